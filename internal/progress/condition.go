package progress

import "github.com/tandem-mpi/tandem/internal/sys/spin"

// A Condition is something other than a request that a goroutine can wait for.
// Met is called by one goroutine at a time, until it first reports true: by any,
// and with the lock held, once the wait is in WaitUntil. Whoever makes it true does
// so by a store, and then rings this rank's bell. The store must be a sequentially
// consistent one only where ranks are oversubscribed.
type Condition interface {
	Met() bool
}

// Spin reports whether c was met within a moment. It takes no lock, and does not poll.
func (l *Loop) Spin(c Condition) bool {
	if l.Oversubscribed() {
		return c.Met() || l.yieldUntil(c)
	}
	for range spins {
		if c.Met() {
			return true
		}
		spin.Pause()
	}
	return false
}

// yieldUntil runs little code between its yields, since each comes back with cold caches.
func (l *Loop) yieldUntil(c Condition) bool {
	for i, before := 0, Now(); i < spinYields && l.yields.Allows(before); i++ {
		spin.Yield()
		after := Now()
		l.yields.Note(before, after)
		if before = after; c.Met() {
			return true
		}
	}
	return false
}

// WaitUntil keeps the rank going until c is met.
func (l *Loop) WaitUntil(c Condition) error {
	l.Lock()
	defer l.Release()
	if l.closed != nil || c.Met() {
		return l.closed
	}
	w := l.NewWaiter()
	w.condition = c
	l.watchers.Push(&w.watchLink)
	l.Block(w)
	err := w.err
	l.DropWaiter(w)
	return err
}
