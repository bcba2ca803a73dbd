package p2p

import "context"

// A waiter is a goroutine that is blocked in the engine.
type waiter struct {
	need      int       // completions still to come
	condition Condition // set while on the list of watchers
	ready     bool
	more      bool   // its goroutine will wait again at once
	err       error  // why it was released early
	epoch     uint64 // tells a late context from the current wait's

	parked    bool
	wake      chan struct{} // holds the one token that ends a parking
	parkLink  link[waiter]
	watchLink link[waiter]
	spare     *waiter
}

func (e *Engine) newWaiter() *waiter {
	w := e.progress.spare
	if w == nil {
		w = &waiter{wake: make(chan struct{}, 1)}
		w.parkLink.owner, w.watchLink.owner = w, w
	}
	e.progress.spare = w.spare
	return w
}

func (e *Engine) dropWaiter(w *waiter) {
	w.epoch++
	w.need, w.ready, w.more, w.err = 0, false, false, nil
	w.spare, e.progress.spare = e.progress.spare, w
}

func (e *Engine) countDown(w *waiter) {
	if w.need--; w.need == 0 {
		e.satisfy(w, nil)
	}
}

// satisfy ends w's wait, wherever its goroutine is.
func (e *Engine) satisfy(w *waiter, err error) {
	if w.ready {
		return
	}
	w.ready, w.err = true, err
	if w.condition != nil {
		w.condition = nil
		e.progress.watchers.remove(&w.watchLink)
	}
	switch {
	case w.parked:
		e.unpark(w)
	case w == e.progress.driver:
		e.rouseDriver()
		fallthrough
	default:
		e.progress.enough = !w.more
	}
}

func (e *Engine) park(w *waiter) {
	w.parked = true
	e.progress.parked.push(&w.parkLink)
	e.rouseDriver() // it may have peers to nudge for w
	e.mu.Unlock()
	<-w.wake
	e.lock()
}

func (e *Engine) unpark(w *waiter) {
	w.parked = false
	e.progress.parked.remove(&w.parkLink)
	e.progress.readied = true
	w.wake <- struct{}{}
}

// awaitContext returns the error that ended the wait early, if one did.
func (e *Engine) awaitContext(ctx context.Context, w *waiter) error {
	if ctx.Done() != nil {
		epoch := w.epoch
		stop := context.AfterFunc(ctx, func() {
			e.lock()
			defer e.mu.Unlock()
			if w.epoch == epoch {
				e.satisfy(w, ctx.Err())
			}
		})
		defer stop()
	}
	e.await(w)
	return w.err
}
