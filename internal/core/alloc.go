package core

import (
	"errors"

	"github.com/tandem-mpi/tandem/internal/comm"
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

// FreeMem gives back the block that starts where mem does, unless it is in use.
// It works after Finalize too, since blocks outlive the job.
func FreeMem(mem []byte) error {
	j := current.Load()
	if j == nil {
		return errNotInitialized
	}
	if user := j.userOf(j.heap.Block(mem), nil); user != "" {
		return mpierr.Base.Errorf("cannot free the block, which stays valid: %s", user)
	}
	switch err := j.heap.Free(mem); {
	case errors.Is(err, heap.ErrNotAllocated):
		return mpierr.Base.Errorf("%w", err)
	case err != nil:
		return mpierr.Other.Errorf("%w", err)
	}
	return nil
}

// userOf says what still needs any of mem and how to end that, or returns "". It
// leaves out one window, which may be nil, and what that does for other ranks.
func (j *Job) userOf(mem []byte, except *Window) string {
	if len(mem) == 0 || j.finalized.Load() {
		return ""
	}
	for key := range j.windows.Range {
		if w := key.(*Window); w != except && w.Uses(mem) {
			_, name := j.commOf(w.comm.base.Context)
			return name + " still uses the memory; complete its operations, and free the window or detach the memory first"
		}
	}
	if j.collectives.Uses(mem) {
		return "a pending collective still uses the memory; wait for it first"
	}
	// A message of the library's own belongs to a window, which has been asked, or to a promise.
	own := func(context uint64) bool { return comm.Use(context%comm.Uses) >= comm.Owner }
	if what := j.engine.UserOf(mem, own); what != "" {
		return "a pending " + what + " still uses the memory; wait for it first"
	}
	return ""
}
