package rma

import (
	"cmp"
	"sync"

	"github.com/tandem-mpi/tandem/internal/progress"
)

// One in so many reads and flushes polls the engine, since a loop of them may be
// how the program waits. More do if peers need this rank's server or its CPU.
const (
	quietPollMask = 256 - 1
	busyPollMask  = 32 - 1
)

// A wait is a progress.Condition that takes no allocation, as a closure would.
type wait struct {
	met  func(*wait) bool
	w    *Window
	t    *target
	goal uint64
	err  error // set by met if the goal can never be reached
}

var waits = sync.Pool{New: func() any { return new(wait) }}

func newWait(value wait) *wait {
	c := waits.Get().(*wait)
	*c = value
	return c
}

// Met also serves this rank's mailbox, since the rank that it waits for may be waiting for that.
func (c *wait) Met() bool {
	c.w.checkMail()
	return c.met(c)
}

// recycle returns the wait's error.
func (c *wait) recycle() error {
	err := c.err
	*c = wait{}
	waits.Put(c)
	return err
}

// spin reports whether c was met within a moment. With far ranks it does not spin,
// since what it waits for may need a message.
func (w *Window) spin(c progress.Condition) bool { return !w.far && w.engine.Spin(c) }

// await returns once t has met a need. Whoever meets it calls ring.
func (w *Window) await(t *target, n Need, goal uint32, met func(*wait) bool) (err error) {
	c := newWait(wait{met: met, w: w, t: t, goal: uint64(goal)})
	if !w.spin(c) {
		t.awaiting(n)
		err = w.waitFor(w.comm.Peers[t.mark-1], c)
		t.awaiting(0)
	}
	return cmp.Or(err, c.recycle())
}

// ring makes a near rank look at what it waits for.
func (w *Window) ring(t *target) {
	if t == w.self {
		w.engine.Ring()
	} else {
		t.bell.Ring()
	}
}

func (w *Window) ringOthers() {
	for _, t := range w.mates {
		if t != w.self {
			t.bell.Ring()
		}
	}
}

// order, beside an atomic read-modify-write or a message, keeps all earlier loads
// and stores before all later ones.
func (w *Window) order() {
	fullBarrier()
	w.witness()
}

// pollSometimes follows a call that a program may wait with. Goroutines race on
// the count, which saves an atomic: a lost step only moves a poll.
//
//go:norace
func (w *Window) pollSometimes() {
	if w.reads++; w.reads&w.pollMask == 0 {
		w.poll()
	}
}

// tick is order, its atomic and pollSometimes in one.
func (w *Window) tick() {
	if fullBarrier(); w.ticks.Add(1)&w.pollMask == 0 {
		w.poll()
	}
}

// poll also sends what has been gathered, since the program may be waiting for its effect.
func (w *Window) poll() {
	for l := w.links.Load(); l != nil; l = l.next {
		if l.unsettled() {
			l.push(false)
		}
	}
	_ = w.engine.Poll() // after Finalize, the next call says so
}
