package rma

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/progress"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

// A gate keeps the accumulates on one target atomic, although single words change
// by hardware atomics and all else by the plain loads and stores of a vector
// kernel. proof/gate.pml checks it.
//
// While the gate is open, an origin flags its own line, sees that the gate is still
// open, and does its atomic. A kernel runs under the mutex. Its origin first shuts
// the gate, and waits until no flag names the target. The gate stays shut, so the
// next kernel has only the mutex to take. Atomics then take that too, and open the
// gate once enough have come in a row to repay the next shutting.
type gate struct {
	mutex  uint32 // held for one piece of work, never while waiting, so a callback may take it
	shut   atomic.Uint32
	streak uint32 // under mutex: the atomics since the last kernel
}

// minStreak and the number of flags to look at make the streak that opens a gate.
const minStreak = 32

// Met takes the mutex if it is free.
func (g *gate) Met() bool {
	return atomic.LoadUint32(&g.mutex) == 0 && atomic.CompareAndSwapUint32(&g.mutex, 0, 1)
}

// flag lets the caller do one hardware atomic on t, until unflag. It fails if the
// gate is shut, or another goroutine is in an atomic.
func (w *Window) flag(t *target) bool {
	shut := &t.control.gate.shut
	if shut.Load() == 0 && atomic.CompareAndSwapUint32(w.inside, 0, t.mark) {
		if shut.Load() == 0 {
			w.witness()
			return true
		}
		storeRelease(w.inside, 0)
	}
	return false
}

func (w *Window) unflag() {
	w.witness()
	storeRelease(w.inside, 0)
}

// beginAtomic is flag that falls back on the mutex. endAtomic takes its result.
func (w *Window) beginAtomic(t *target) (flagged bool) {
	if flagged = w.flag(t); !flagged {
		w.lockGate(&t.control.gate)
	}
	return flagged
}

func (w *Window) endAtomic(t *target, flagged bool) {
	if flagged {
		w.unflag()
	} else {
		w.countAtomic(&t.control.gate)
	}
}

func (w *Window) countAtomic(g *gate) {
	if g.streak++; g.streak == minStreak+uint32(len(w.sharers)) {
		g.shut.Store(0)
	}
	w.unlockGate(g)
}

// beginKernel keeps all other accumulates off t until endKernel.
func (w *Window) beginKernel(t *target) {
	g := &t.control.gate
	w.lockGate(g)
	if g.streak = 0; g.shut.Load() == 0 {
		w.shutGate(t)
	}
}

func (w *Window) endKernel(t *target) { w.unlockGate(&t.control.gate) }

func (w *Window) shutGate(t *target) {
	t.control.gate.shut.Store(1)
	for _, origin := range w.sharers {
		if atomic.LoadUint32(&origin.control.inside) == t.mark {
			c := flagWaits.Get().(*flagWait)
			*c = flagWait{&origin.control.inside, t.mark}
			w.spinUntil(c)
			flagWaits.Put(c)
		}
	}
	w.witness()
}

// A flagWait, unlike a wait, serves no mailbox: its goroutine holds the mutex.
type flagWait struct {
	flag *uint32
	mark uint32
}

var flagWaits = sync.Pool{New: func() any { return new(flagWait) }}

func (c *flagWait) Met() bool { return atomic.LoadUint32(c.flag) != c.mark }

func (w *Window) lockGate(g *gate) {
	if !atomic.CompareAndSwapUint32(&g.mutex, 0, 1) {
		w.spinUntil(g)
	}
	w.witness()
}

func (w *Window) unlockGate(g *gate) {
	w.witness()
	storeRelease(&g.mutex, 0)
}

// spinUntil waits for somebody who needs nothing but a CPU, which may be this one.
func (w *Window) spinUntil(c progress.Condition) {
	for !w.engine.Spin(c) {
		runtime.Gosched()
		spin.Yield()
	}
}
