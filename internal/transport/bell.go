package transport

import (
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

// BellSize is the bytes of memory that a Bell takes.
const BellSize = 256

// A Sleeper is whoever a ring of the bell wakes.
type Sleeper uint32

const (
	nobody Sleeper = iota
	// Waiter is the goroutine that drives progress, in Sleep.
	Waiter
	// Background is the background goroutine, in AwaitWakeUp.
	Background
)

// A Bell wakes a sleeping rank. Ringing costs one load of a line that rarely
// changes, unless the rank has armed it.
//
// No wake-up is lost: the owner stores armed and then looks for work, a sender
// stores the work and then loads armed, and all four are sequentially
// consistent, so at least one of them sees the other.
type Bell struct {
	armed   *atomic.Uint32 // a Sleeper; set by the owner, cleared by anyone
	woken   *atomic.Uint32 // set by anyone, cleared by the progress goroutine
	waiting *atomic.Uint32 // the owner's, on a line of its own because it changes often

	stirred uint32 // in the owner's own memory, so it outlasts the rest
}

// NewBell returns the bell in mem: BellSize bytes, aligned, and at first zero.
func NewBell(mem []byte) *Bell {
	w := spin.Words32(mem[:BellSize])
	return &Bell{armed: &w[0], woken: &w[1], waiting: &w[len(w)/2]}
}

// Ring wakes whoever the bell is armed for. The work to be found must have been
// published by an atomic store.
func (b *Bell) Ring() {
	if b.armed.Load() != uint32(nobody) {
		b.wake()
	}
}

func (b *Bell) wake() {
	switch Sleeper(b.armed.Swap(uint32(nobody))) {
	case Waiter:
		spin.Wake(b.armed)
	case Background:
		b.WakeUp()
	}
}

// Arm makes the next Ring wake s. The owner then looks for work once more.
func (b *Bell) Arm(s Sleeper) { b.armed.Store(uint32(s)) }

// Disarm makes ringing cheap again.
func (b *Bell) Disarm() { b.armed.Store(uint32(nobody)) }

// Sleep blocks until the bell, armed for the Waiter, has rung, or for at most
// timeout unless that is spin.Forever. It reports whether the bell has rung.
func (b *Bell) Sleep(timeout time.Duration) (rung bool) {
	spin.Sleep(b.armed, uint32(Waiter), timeout)
	return b.armed.Load() != uint32(Waiter)
}

// WakeUp wakes the progress goroutine, whether or not the bell is armed.
func (b *Bell) WakeUp() {
	if b.woken.Swap(1) == 0 {
		spin.Wake(b.woken)
	}
}

// AwaitWakeUp blocks until there has been a WakeUp since it last returned.
func (b *Bell) AwaitWakeUp() {
	for b.woken.Swap(0) == 0 {
		spin.Park(b.woken, 0)
	}
}

// Jolt ends a sleep that a neighbour has left behind, by dying halfway through a
// Ring or a WakeUp. Later ones would take it to be done.
func (b *Bell) Jolt() {
	b.woken.Store(1)
	spin.Wake(b.armed)
	spin.Wake(b.woken)
}

// Stir says that a network may have work. Until then, a short wait polls only shared memory.
func (b *Bell) Stir() {
	if !b.Stirred() {
		atomic.StoreUint32(&b.stirred, 1)
	}
}

// Stirred reports whether there has been a Stir since the last Settle.
func (b *Bell) Stirred() bool { return atomic.LoadUint32(&b.stirred) != 0 }

// Settle comes before a poll of all networks, which stir again while they have traffic.
func (b *Bell) Settle() {
	if b.Stirred() {
		atomic.StoreUint32(&b.stirred, 0)
	}
}

// SetWaiting tells neighbours whether the owner is waiting with a large send
// open, and so would help to copy it.
func (b *Bell) SetWaiting(waiting bool) {
	var v uint32
	if waiting {
		v = 1
	}
	b.waiting.Store(v)
}

// Waiting is a hint, which may be out of date by the time it returns.
func (b *Bell) Waiting() bool { return b.waiting.Load() != 0 }
