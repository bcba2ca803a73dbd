package abi

import (
	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/datatype"
	"github.com/tandem-mpi/tandem/internal/mpierr"
)

// A Datatype is a type with what C adds to it.
type Datatype struct {
	object
	*datatype.Type
	committed  bool
	name       string
	attributes core.Attributes[Handle]
}

// committed returns the type of a handle that may describe a buffer.
func committed(h Handle) *datatype.Type {
	t := datatypes.get(h)
	if !t.committed {
		fail(mpierr.Type, "the datatype is not committed; call MPI_Type_commit first")
	}
	return t.Type
}
