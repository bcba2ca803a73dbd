package p2p

import "context"

// Wait blocks until q is complete and returns its result.
func (q Request) Wait() (Status, error) {
	if q.r == nil {
		return Empty, nil
	}
	e := q.r.engine
	e.lock()
	if err := q.check(); err != nil {
		e.mu.Unlock()
		return Empty, err
	}
	return e.finish(q.r)
}

// finish waits for r, retires it and leaves.
func (e *Engine) finish(r *request) (Status, error) {
	if r.state != complete {
		e.awaitRequest(r, false)
	}
	status, err := e.retire(r)
	e.leave()
	return status, err
}

// awaitRequest blocks until r is complete. If more waits are to follow, the
// poll that completes r need not end there.
func (e *Engine) awaitRequest(r *request, more bool) {
	w := e.newWaiter()
	w.need, w.more, r.waiter = 1, more, w
	e.await(w)
	r.waiter = nil
	e.dropWaiter(w)
}

// WaitContext is Wait, but if ctx ends first it returns ctx's error, reports
// that q is not done, and leaves it live.
func (q Request) WaitContext(ctx context.Context) (status Status, done bool, err error) {
	if q.r == nil {
		return Empty, true, nil
	}
	r, e := q.r, q.r.engine
	e.lock()
	defer e.leave()
	if err := q.check(); err != nil {
		return Empty, true, err
	}
	if r.state != complete {
		w := e.newWaiter()
		w.need, r.waiter = 1, w
		err := e.awaitContext(ctx, w)
		r.waiter = nil
		e.dropWaiter(w)
		if r.state != complete {
			return Empty, false, err
		}
	}
	status, err = e.retire(r)
	return status, true, err
}

// Test makes progress, and returns q's result if it is complete.
func (q Request) Test() (status Status, done bool, err error) { return q.test(true) }

// Peek is Test, but leaves q live.
func (q Request) Peek() (status Status, done bool, err error) { return q.test(false) }

func (q Request) test(take bool) (status Status, done bool, err error) {
	if q.r == nil {
		return Empty, true, nil
	}
	r, e := q.r, q.r.engine
	e.lock()
	defer e.leave()
	if q.live() && r.state != complete {
		e.glance()
	}
	if err := q.check(); err != nil {
		return Empty, true, err
	}
	if r.state != complete {
		return Empty, false, nil
	}
	if !take {
		return r.status, true, r.err
	}
	status, err = e.retire(r)
	return status, true, err
}

// A Condition is something other than a request that a goroutine can wait for.
// Met is called under the engine's lock, by any goroutine, until it first
// reports true. Whoever makes it true does so by an atomic store, and then rings
// this rank's bell.
type Condition interface {
	Met() bool
}

// WaitUntil keeps the engine going until c is met.
func (e *Engine) WaitUntil(c Condition) error {
	e.lock()
	defer e.leave()
	return e.waitUntil(context.Background(), c)
}

func (e *Engine) waitUntil(ctx context.Context, c Condition) error {
	if e.closed {
		return ErrClosed
	}
	if c.Met() {
		return nil
	}
	w := e.newWaiter()
	w.condition = c
	e.progress.watchers.push(&w.watchLink)
	err := e.awaitContext(ctx, w)
	e.dropWaiter(w)
	return err
}

// Ring wakes this rank's waiters to look at their conditions.
func (e *Engine) Ring() {
	e.lock()
	defer e.mu.Unlock()
	e.rouseDriver()
}

// Poll makes progress once, for a caller that polls something by itself.
func (e *Engine) Poll() error {
	e.lock()
	defer e.leave()
	if e.closed {
		return ErrClosed
	}
	e.glance()
	return nil
}
