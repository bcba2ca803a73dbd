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
	block := j.heap.Block(mem)
	if w := j.windowOver(block); w != nil {
		_, name := j.commOf(w.comm.base.Context)
		return mpierr.Base.Errorf("cannot free the block, which stays valid: it lies in %s; free the window or detach the block first", name)
	}
	if user := j.userOf(block); user != "" {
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

// windowOver returns a live window that exposes any of mem, or nil.
func (j *Job) windowOver(mem []byte) *Window {
	for key := range j.windows.Range {
		if w := key.(*Window); len(mem) != 0 && !j.finalized.Load() && w.Exposes(mem) {
			return w
		}
	}
	return nil
}

// userOf says which pending operation needs any of mem and how to end that, or returns "".
func (j *Job) userOf(mem []byte) string {
	if len(mem) == 0 || j.finalized.Load() {
		return ""
	}
	for key := range j.windows.Range {
		if w := key.(*Window); w.Uses(mem) {
			_, name := j.commOf(w.comm.base.Context)
			return "a pending operation on " + name + " still uses the memory; flush it or end its epoch first"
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
