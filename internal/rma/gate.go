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
	// mutex holds its holder's mark, or 0. It is held for one piece of work, never while
	// waiting, so a callback may take it.
	mutex  uint32
	shut   atomic.Uint32
	streak uint32 // under mutex: the atomics since the last kernel
}

// minStreak and the number of flags to look at make the streak that opens a gate.
const minStreak = 32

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
			w.outwait(&origin.control.inside, t.mark, origin)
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

// outwait reports whether a rank has taken its mark from a word. If not, it has died.
func (w *Window) outwait(word *uint32, mark uint32, rank *target) bool {
	c := flagWaits.Get().(*flagWait)
	*c = flagWait{word, mark}
	met := w.spinUntil(c, rank)
	flagWaits.Put(c)
	return met
}

func (w *Window) lockGate(g *gate) {
	if !atomic.CompareAndSwapUint32(&g.mutex, 0, w.mark) {
		w.awaitGate(g)
	}
	w.witness()
}

// awaitGate takes the mutex from a holder that has died. That one may have shut the
// gate and not yet waited for the flags, so the next kernel must shut it anew.
func (w *Window) awaitGate(g *gate) {
	for {
		holder := atomic.LoadUint32(&g.mutex)
		if holder != 0 && w.outwait(&g.mutex, holder, &w.targets[holder-1]) {
			holder = 0
		}
		if atomic.CompareAndSwapUint32(&g.mutex, holder, w.mark) {
			if holder != 0 {
				g.shut.Store(0)
			}
			return
		}
	}
}

func (w *Window) unlockGate(g *gate) {
	w.witness()
	storeRelease(&g.mutex, 0)
}

// spinUntil waits for a rank that needs nothing but a CPU, which may be this one. It
// reports whether c was met before that rank died.
func (w *Window) spinUntil(c progress.Condition, rank *target) bool {
	for !w.engine.Spin(c) {
		if w.engine.Doomed(w.peer(rank.rank)) {
			return c.Met()
		}
		runtime.Gosched()
		spin.Yield()
	}
	return true
}
