package abi

import (
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A generalized request ends when it is both complete and taken or freed.
type generalized struct {
	request                          *Request
	querier, freer, canceller, state Addr
	promise                          p2p.Promise
	completed                        atomic.Bool
	left                             atomic.Int32
}

func (g *generalized) query(to *Status) error {
	status := scratch(Status{})
	defer release(status)
	status.setEmpty()
	err := errorOf(g.querier.call(int(g.state), int(addrOf(status))))
	if to != nil {
		status.code = to.code
		*to = *status
	}
	return err
}

func (g *generalized) leave() error {
	if g.left.Add(1) != 2 {
		return nil
	}
	g.request.recycle()
	return errorOf(g.freer.call(int(g.state)))
}

func mpiGrequestStart(querier, freer, canceller, state Addr) Handle {
	need(int(min(querier, freer, canceller)), "a callback")
	g := &generalized{querier: querier, freer: freer, canceller: canceller, state: state, promise: job().Promise()}
	g.request = track(g.promise.Request, nil)
	g.request.generalized = g
	return g.request.handle
}

func mpiGrequestComplete(r *Request) error {
	g := r.generalized
	if g == nil || g.completed.Swap(true) {
		fail(mpierr.Request, "the request is not a generalized one, or is complete already")
	}
	err := g.leave() // first, so that a waiter is the one to call the free function
	g.promise.Fulfil(p2p.Empty, nil)
	return err
}
