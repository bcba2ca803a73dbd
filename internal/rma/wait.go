package rma

import "github.com/tandem-mpi/tandem/internal/sys/spin"

const (
	// spins is how often, for some 2 µs, a word is polled before the engine waits for it.
	spins = 100

	// One in so many reads and flushes polls the engine, since a loop of them
	// may be how the program waits. More do if peers need this rank's server or its CPU.
	quietPollMask = 256 - 1
	busyPollMask  = 32 - 1
)

// A condition is something that an atomic store makes true.
type condition func() bool

func (c condition) Met() bool { return c() }

// spinFor reports whether c was met within a moment.
func (w *Window) spinFor(c condition) bool {
	if w.engine.Oversubscribed() {
		return c()
	}
	for range spins {
		if c() {
			return true
		}
		spin.Pause()
	}
	return false
}

// await serves the engine until c, which is a need of t, is met. Whoever meets it calls ring.
func (w *Window) await(t *target, n Need, c condition) error {
	if w.spinFor(c) {
		return nil
	}
	t.awaiting(n)
	defer t.awaiting(0)
	return w.engine.WaitUntil(c)
}

// ring makes a near rank look at what it waits for.
func (w *Window) ring(t *target) {
	if t == w.self {
		w.engine.Ring()
		return
	}
	w.guard.RLock()
	defer w.guard.RUnlock()
	if !w.gone {
		t.bell.Ring()
	}
}

// order keeps all earlier loads and stores before all later ones. The server
// calls it too, which shows the race detector how its accesses are ordered with
// the program's.
func (w *Window) order() {
	fence()
	w.ticks.Add(1)
}

// glance polls now and then, for a read that a program may wait with. Goroutines
// race on the count, which saves an atomic: a lost step only moves a poll.
//
//go:norace
func (w *Window) glance() {
	if w.reads++; w.reads&w.pollMask == 0 {
		w.poll()
	}
}

// tick is order and glance in one.
func (w *Window) tick() {
	if fence(); w.ticks.Add(1)&w.pollMask == 0 {
		w.poll()
	}
}

func (w *Window) poll() { _ = w.engine.Poll() } // after Finalize, the next call says so
