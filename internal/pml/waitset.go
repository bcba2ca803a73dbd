package pml

import "github.com/tandem-mpi/tandem/internal/mpierr"

var errForeign = mpierr.Request.Errorf("it was made without a communicator; wait for it alone to learn why")

// Quorum says which requests of a set a call waits for and takes.
type Quorum uint8

const (
	// Any takes the first complete request.
	Any Quorum = iota
	// Some takes all complete requests, if there is one.
	Some
	// All takes all requests, if all are complete.
	All
)

// Gather is the Wait (if block) and the Test of a set of n requests, whose i-th
// is at(i). It hands each result that it takes to report, with the engine
// locked, and says whether the quorum was reached. Null requests are passed
// over, and a set of only those has its quorum. A stale request counts as
// complete, with an error.
func Gather(n int, at func(i int) Request, quorum Quorum, block bool, report func(i int, s Status, err error)) bool {
	var e *Engine
	for i := 0; i < n && e == nil; i++ {
		if q := at(i); q.r != nil {
			e = q.r.engine
		}
	}
	if e == nil {
		return true
	}
	e.lock()
	defer e.leave()

	if !e.reached(n, at, quorum) {
		if block {
			e.awaitSet(n, at, quorum)
		} else {
			e.glance()
			if !e.reached(n, at, quorum) {
				return false
			}
		}
	}
	for i := range n {
		q := at(i)
		if q.r == nil {
			continue
		}
		switch err := e.checkMember(q); {
		case err != nil:
			report(i, Empty, err)
		case q.r.state == complete:
			status, err := e.retire(q.r)
			report(i, status, err)
		default:
			continue
		}
		if quorum == Any {
			break
		}
	}
	return true
}

func (e *Engine) checkMember(q Request) error {
	if q.r.engine != e {
		return errForeign
	}
	return q.check()
}

func (e *Engine) blocks(q Request) bool {
	return q.r != nil && e.checkMember(q) == nil && q.r.state != complete
}

func (e *Engine) reached(n int, at func(int) Request, quorum Quorum) bool {
	for i := range n {
		switch q := at(i); {
		case q.r == nil:
		case e.blocks(q):
			if quorum == All {
				return false
			}
		case quorum != All:
			return true
		}
	}
	return quorum == All
}

func (e *Engine) awaitSet(n int, at func(int) Request, quorum Quorum) {
	w := e.newWaiter()
	for i := range n {
		if q := at(i); e.blocks(q) { // false for a repeat, which now has a waiter
			q.r.waiter = w
			w.need++
		}
	}
	if quorum != All {
		w.need = 1
	}
	e.await(w)
	for i := range n {
		if r := at(i).r; r != nil && r.engine == e && r.waiter == w {
			r.waiter = nil
		}
	}
	e.dropWaiter(w)
}
