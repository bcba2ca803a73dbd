package abi

import "github.com/tandem-mpi/tandem/internal/core"

// A File is an open file with what C adds to it.
type File struct {
	site
	*core.File
}
