package mpi

import (
	"context"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/race"
)

// Request is an operation that has been started. Until it completes, the program
// must not write its buffers, nor read those that it fills. The race detector
// reports a program that does.
//
// A Request is a small value that costs no allocation. The zero Request is MPI's
// null request, which is always complete. Once a call has returned a request's
// result, every copy of it is stale: waiting for one gives [ErrRequest], and
// cancelling one does nothing. Wait for or free each request, or its memory is
// never reused.
type Request struct{ q p2p.Request }

// failed returns a request whose Wait returns err. c may be nil.
func (c *Comm) failed(err error) Request { return started(c.core().Finished(err)) }

// Wait blocks until the operation is complete, and returns its status and error.
func (r Request) Wait() (Status, error) {
	if recording() {
		return r.waitWatched()
	}
	return result(r.q.Wait())
}

// WaitContext is Wait, but if ctx ends first it returns ctx's error and leaves
// the request live.
func (r Request) WaitContext(ctx context.Context) (Status, error) {
	status, _, err := r.q.WaitContext(ctx)
	return statusOf(status), err
}

// Test is Wait if the operation is complete, and otherwise reports that it is not.
func (r Request) Test() (status Status, done bool, err error) {
	s, done, err := r.q.Test()
	return statusOf(s), done, err
}

// Done returns a channel, for select, that is closed once Wait would not block.
// Wait must still be called.
func (r Request) Done() <-chan struct{} { return r.q.Done() }

// Cancel asks that a send or receive not happen. Wait must still be called, from
// any goroutine, and returns whatever the peer's program is doing. Its status
// tells whether the operation was cancelled or completed after all. Any other
// operation, an Isendrecv too, gives [ErrRequest] and goes on.
func (r Request) Cancel() error { return r.q.Cancel() }

// Free gives up the request's result. The operation goes on. If it is a receive
// that fails, [Finalize] returns its error.
func (r Request) Free() error { return r.q.Free() }

// Persistent is an operation with fixed arguments, which can be started any
// number of times. It needs no freeing.
type Persistent struct {
	p     *core.Persistent
	claim *standingClaim // only with the race detector
}

func persistent(p *core.Persistent, err error) (Persistent, error) { return Persistent{p: p}, err }

// Start starts the operation with what its buffers hold now. While the last start
// is not complete, the request fails with [ErrRequest].
func (p Persistent) Start() Request {
	if race.Enabled && p.claim != nil {
		return p.claim.start(p.p)
	}
	return started(p.p.Start())
}

// StartAll starts the operations in order, and appends their requests to dst.
func StartAll(dst []Request, ops ...Persistent) []Request {
	for _, p := range ops {
		dst = append(dst, p.Start())
	}
	return dst
}
