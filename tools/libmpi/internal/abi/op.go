package abi

import "github.com/tandem-mpi/tandem/internal/reduce"

// An Op is an operator with a handle.
type Op struct {
	object
	*reduce.Op
}
