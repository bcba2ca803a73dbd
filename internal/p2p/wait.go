package p2p

import (
	"context"

	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// Wait blocks until q is complete and returns its result. Its caller records it.
func (q Request) Wait() (Status, error) {
	if q.r == nil {
		return Empty, nil
	}
	e := q.r.engine
	e.Lock()
	if r := q.r; r.receipt && r.generation == q.generation && e.receipt == nil {
		r.endClaim()
		r.generation++
		e.receipt = r
		e.Unlock()
		return Empty, nil
	}
	if err := q.check(); err != nil {
		e.Unlock()
		return Empty, err
	}
	return e.finish(q.r)
}

// finish waits for r, retires it and leaves.
func (e *Engine) finish(r *request) (Status, error) {
	if r.state != complete {
		e.awaitRequest(r)
	}
	status, err := e.retire(r)
	e.Release()
	return status, err
}

// awaitRequest blocks until r is complete.
func (e *Engine) awaitRequest(r *request) {
	if e.Quiet() && e.PollQuietly() && r.state == complete {
		return
	}
	if e.departures.seen && e.outlookOf(r) == hopeless {
		if e.giveUp(r); r.state == complete {
			return
		}
	}
	w := e.NewWaiter()
	w.Need, r.waiter = 1, w
	e.block(w, r.handle())
	r.waiter = nil
	e.DropWaiter(w)
}

// awaitContext blocks until r is complete, or else returns ctx's error.
func (e *Engine) awaitContext(ctx context.Context, r *request) error {
	w := e.NewWaiter()
	w.Need, r.waiter, r.doomed = 1, w, false
	if e.recorder != nil {
		defer e.noteWaited(e.noteWait(r.handle()), r.handle())
	}
	err := e.BlockContext(ctx, w)
	r.waiter = nil
	e.DropWaiter(w)
	return err
}

// WaitContext is Wait, but if ctx ends first it returns ctx's error, reports
// that q is not done, and leaves it live.
func (q Request) WaitContext(ctx context.Context) (status Status, done bool, err error) {
	defer recorder.Enter().Leave()
	if q.r == nil {
		return Empty, true, nil
	}
	r, e := q.r, q.r.engine
	e.Lock()
	defer e.Release()
	if err := q.check(); err != nil {
		return Empty, true, err
	}
	if r.state != complete {
		if err := e.awaitContext(ctx, r); r.state != complete {
			return Empty, false, err
		}
	}
	status, err = e.retire(r)
	return status, true, err
}

// Succeeded takes q's result if it is complete and has no error. It makes no progress.
func (q Request) Succeeded() bool {
	e := q.r.engine
	e.Lock()
	defer e.Unlock()
	if q.check() != nil || q.r.state != complete || q.r.err != nil {
		return false
	}
	e.recycle(q.r)
	return true
}

// Test makes progress, and returns q's result if it is complete.
func (q Request) Test() (status Status, done bool, err error) { return q.test(true) }

// Peek is Test, but leaves q live.
func (q Request) Peek() (status Status, done bool, err error) { return q.test(false) }

func (q Request) test(take bool) (status Status, done bool, err error) {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			status, done, err := q.test(take)
			call.Leave()
			return status, done, err
		}
	}
	if q.r == nil {
		return Empty, true, nil
	}
	r, e := q.r, q.r.engine
	e.Lock()
	defer e.Release()
	if q.live() && r.state != complete && !e.PollLocked() && e.suspicious() {
		e.testedInVain([]Request{q}, Any)
	}
	if err := q.check(); err != nil {
		return Empty, true, err
	}
	if r.state != complete {
		return Empty, false, nil
	}
	if !take {
		r.endClaim()
		return r.status, true, r.err
	}
	status, err = e.retire(r)
	return status, true, err
}
