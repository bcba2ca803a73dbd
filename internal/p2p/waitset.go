package p2p

import (
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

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

// Gather is the Wait (if block) and the Test of a set of requests.
// It hands each result that it takes to report, with the engine
// locked, and says whether the quorum was reached. Null requests are passed
// over, and a set of only those has its quorum. A stale request counts as
// complete, with an error.
func Gather(reqs []Request, quorum Quorum, block bool, report func(i int, s Status, err error)) bool {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, Gather(reqs, quorum, block, report))
		}
	}
	e := engineOf(reqs)
	if e == nil {
		return true
	}
	e.Lock()
	defer e.Release()

	first, ok := e.reached(reqs, quorum)
	if !ok {
		if block {
			e.awaitSet(reqs, quorum)
		} else if !e.PollLocked() && e.suspicious() {
			e.testedInVain(reqs, quorum)
		}
		if first, ok = e.reached(reqs, quorum); !ok {
			return false
		}
	}
	for i := first; i < len(reqs); i++ {
		q := reqs[i]
		if q.r == nil || e.blocks(q) {
			continue
		}
		if err := e.checkMember(q); err != nil {
			report(i, Empty, err)
		} else {
			status, err := e.retire(q.r)
			report(i, status, err)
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
	return q.r != nil && q.r.engine == e && q.r.state != complete && q.live() && q.r.waiter == nil
}

// reached also returns an index before which there is no result to take.
func (e *Engine) reached(reqs []Request, quorum Quorum) (first int, ok bool) {
	if quorum == All {
		for i := len(reqs) - 1; i >= 0; i-- { // the last to start is the likeliest to block
			if e.blocks(reqs[i]) {
				return 0, false
			}
		}
		return 0, true
	}
	for i, q := range reqs {
		if q.r != nil && !e.blocks(q) {
			return i, true
		}
	}
	return 0, false
}

func (e *Engine) awaitSet(reqs []Request, quorum Quorum) {
	if e.Quiet() && e.PollQuietly() {
		if _, ok := e.reached(reqs, quorum); ok {
			return
		}
	}
	w := e.NewWaiter()
	for _, q := range reqs {
		if e.blocks(q) { // false for a repeat, which now has a waiter
			q.r.waiter = w
			w.Need++
		}
	}
	if quorum != All {
		w.Need = 1
	}
	e.block(w, reqs...)
	for _, q := range reqs {
		if r := q.r; r != nil && r.engine == e && r.waiter == w {
			r.waiter = nil
		}
	}
	e.DropWaiter(w)
}

// WaitEach is a blocking Gather of All that reports only failures. It waits for
// one request after the other, which takes a single pass over them.
func WaitEach(reqs []Request, failed func(i int, err error)) {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			WaitEach(reqs, failed)
			call.Leave()
			return
		}
	}
	e := engineOf(reqs)
	if e == nil {
		return
	}
	e.Lock()
	defer e.Release()
	for i, q := range reqs {
		if q.r == nil {
			continue
		}
		r := q.r
		if r.engine != e || !q.live() || r.waiter != nil {
			failed(i, e.checkMember(q))
			continue
		}
		if r.state != complete {
			e.awaitRequest(r)
		}
		if r.err != nil {
			failed(i, r.err)
		}
		if r.reset(); !e.requests.TryPut(&r.link) { // recycle, without its call
			e.requests.Put(&r.link)
		}
	}
}

func engineOf(reqs []Request) *Engine {
	for _, q := range reqs {
		if q.r != nil {
			return q.r.engine
		}
	}
	return nil
}
