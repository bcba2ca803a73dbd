package core

import (
	"errors"

	"github.com/tandem-mpi/tandem/internal/rma"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// AllocMem returns memory that the ranks of this node can map. An empty block
// has capacity 1, so that it too has an address for FreeMem.
func AllocMem(size int, r heap.Request) ([]byte, error) {
	j, err := Current()
	switch {
	case err != nil:
		return nil, err
	case size < 0:
		return nil, mpierr.Size.Errorf("cannot allocate %d bytes; ask for zero or more", size)
	}
	if err := rma.CheckAlignment(r.Align); err != nil {
		return nil, err
	}
	mem, err := j.heap.Alloc(size, r)
	if err != nil && !errors.Is(err, mpierr.Arg) {
		err = mpierr.NoMem.Errorf("%w", err)
	}
	return mem, err
}

// FreeMem gives back the block that starts where mem does. It works after
// Finalize too, since blocks outlive the job.
func FreeMem(mem []byte) error {
	j := current.Load()
	if j == nil {
		return errNotInitialized
	}
	switch err := j.heap.Free(mem); {
	case errors.Is(err, heap.ErrNotAllocated):
		return mpierr.Base.Errorf("%w", err)
	case err != nil:
		return mpierr.Other.Errorf("%w", err)
	}
	return nil
}
