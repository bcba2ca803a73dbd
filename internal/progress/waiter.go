package progress

import (
	"context"

	"github.com/tandem-mpi/tandem/internal/sys/list"
)

const waiterBatch = 64

// A Waiter is a goroutine that is blocked in the loop.
type Waiter struct {
	// Need is the number of CountDowns still to come.
	Need int
	// Interruptible is set while a context can end the wait.
	Interruptible bool

	condition Condition // set while on the list of watchers
	ready     bool
	err       error  // why it was released early
	epoch     uint64 // tells a late context from the current wait's

	parked    bool
	wake      chan struct{} // holds the one token that ends a parking
	parkLink  list.Link[Waiter]
	watchLink list.Link[Waiter]
}

// Ready reports whether the wait has ended.
func (w *Waiter) Ready() bool { return w.ready }

// Condition returns what w waits for in WaitUntil, or else nil.
func (w *Waiter) Condition() Condition { return w.condition }

// NewWaiter returns a waiter for one Block.
func (l *Loop) NewWaiter() *Waiter {
	if w := l.spare.Take(); w != nil {
		return w
	}
	w := l.spare.Get()
	if w == nil {
		w = &Waiter{wake: make(chan struct{}, 1)}
		w.parkLink.Owner, w.watchLink.Owner = w, w
	}
	return w
}

// DropWaiter recycles w.
func (l *Loop) DropWaiter(w *Waiter) {
	w.epoch++
	w.Need, w.Interruptible, w.ready, w.err = 0, false, false, nil
	if !l.spare.TryPut(&w.parkLink) {
		l.spare.Put(&w.parkLink)
	}
}

// CountDown ends w's wait once it has come w.Need times.
func (l *Loop) CountDown(w *Waiter) {
	if w.Need--; w.Need == 0 {
		l.satisfy(w, nil)
	}
}

// Readied notes that the caller has made a goroutine runnable, which may need this P.
func (l *Loop) Readied() { l.readied = true }

// satisfy ends w's wait, wherever its goroutine is.
func (l *Loop) satisfy(w *Waiter, err error) {
	if w.ready {
		return
	}
	w.ready, w.err = true, err
	if w.condition != nil {
		w.condition = nil
		l.watchers.Remove(&w.watchLink)
	}
	if w.parked {
		l.unpark(w)
		return
	}
	if l.asleep && w == l.driver {
		l.bell.Ring()
	}
	l.enough = true
}

func (l *Loop) park(w *Waiter) {
	w.parked = true
	l.parked.Push(&w.parkLink)
	l.Rouse() // the driver may have peers to wake for w
	l.Unlock()
	<-w.wake
	l.Lock()
}

func (l *Loop) unpark(w *Waiter) {
	w.parked = false
	l.parked.Remove(&w.parkLink)
	l.readied = true
	w.wake <- struct{}{}
}

// BlockContext is Block, but if ctx ends first it returns ctx's error.
func (l *Loop) BlockContext(ctx context.Context, w *Waiter) error {
	if ctx.Done() != nil {
		epoch := w.epoch
		w.Interruptible = true
		stop := context.AfterFunc(ctx, func() {
			l.Lock()
			defer l.Unlock()
			if w.epoch == epoch {
				l.satisfy(w, ctx.Err())
			}
		})
		defer stop()
	}
	l.Block(w)
	return w.err
}
