package abi

import "github.com/tandem-mpi/tandem/internal/core"

// A Win is a window with what C adds to it.
type Win struct {
	site
	*core.Window
	attributes core.Attributes[Handle]
}
