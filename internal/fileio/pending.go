package fileio

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/p2p"
)

// A failedWrite is the error of a nonblocking write. The file keeps it, and reports
// it too unless the program takes it from the request.
type failedWrite struct {
	error
	request p2p.Request
	dropped atomic.Bool
}

func (w *failedWrite) Unwrap() error { return w.error }

// Dropped makes w a [p2p.DropWatcher].
func (w *failedWrite) Dropped() { w.dropped.Store(true) }

// taken asks in this order because a request is dropped before it goes stale.
func (w *failedWrite) taken() bool { return w.request.Stale() && !w.dropped.Load() }

// failWrite completes a nonblocking write that has failed.
func (f *File) failWrite(promise p2p.Promise, status p2p.Status, err error) {
	w := &failedWrite{error: err, request: promise.Request}
	promise.Fulfil(status, w)
	f.failedMu.Lock()
	defer f.failedMu.Unlock()
	if len(f.failed) == cap(f.failed) { // room for as many again keeps this linear
		f.failed = slices.DeleteFunc(f.failed, (*failedWrite).taken)
		f.failed = slices.Grow(f.failed, len(f.failed))
	}
	f.failed = append(f.failed, w)
}

// commit waits for the independent accesses so far, and syncs. It also fails if a
// write has, and the program has not learnt of that.
func (f *File) commit() error {
	f.independent.flush()
	var err error
	if !f.mode.has(DeleteOnClose) { // else it is scratch space
		err = f.disk.sync()
	}
	f.failedMu.Lock()
	defer f.failedMu.Unlock()
	for _, w := range f.failed {
		if !w.taken() {
			return fmt.Errorf("%w (in a write to %s that was freed or never waited for)", w.error, f.name)
		}
	}
	return err
}

// Finalize is for a file that is still open when its rank is about to leave the job.
// It does this rank's part of Sync, but waits for other ranks only if an access does.
func (f *File) Finalize() error {
	if f.enter() != nil {
		return nil // Close has answered for it
	}
	defer f.calls.Done()
	f.collective.flush()
	return f.commit()
}
