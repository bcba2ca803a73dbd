package rma

import (
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

const (
	// cacheLine covers the pair of 64-byte lines that some CPUs fetch together.
	cacheLine   = 128
	controlSize = 3 * cacheLine
)

// A control block holds one rank's words of synchronization, in shared memory.
type control struct {
	lock ticketLock
	// sleepers counts the near origins that are past spinning for the lock, and
	// proxies the tickets that the owner's server holds for far ones. A waiter
	// counts itself and then looks at the lock; a releaser changes the lock and
	// then looks at the counts.
	sleepers, proxies atomic.Uint32
	_                 [cacheLine - 24]byte

	elements atomic.Uint32 // the word of a mutex, for the accumulates that hardware atomics do not serve
	_        [cacheLine - 4]byte

	completes atomic.Uint32 // how many origins have completed an epoch here
	asleep    atomic.Uint32 // how many of the owner's goroutines sleep for any rank's lock
	_         [cacheLine - 8]byte
}

// A ticketLock is a readers-writer lock that admits in order of arrival. Both
// words count exclusive holders in their low half, and shared ones in the high.
type ticketLock struct{ taken, returned atomic.Uint64 }

// A ticket is a place in the queue: what had been taken before it.
type ticket struct {
	before    uint64
	exclusive bool
}

func weight(exclusive bool) uint64 {
	if exclusive {
		return 1
	}
	return 1 << 32
}

func (l *ticketLock) take(exclusive bool) ticket {
	return ticket{l.taken.Add(weight(exclusive)) - weight(exclusive), exclusive}
}

// admits reports whether all earlier tickets that conflict with t are back.
func (l *ticketLock) admits(t ticket) bool {
	if t.exclusive {
		return l.returned.Load() == t.before
	}
	return uint32(l.returned.Load()) == uint32(t.before)
}

func (l *ticketLock) release(exclusive bool) { l.returned.Add(weight(exclusive)) }

// A mutex is held for one short piece of work, never while waiting. So it needs
// no progress, and a callback may take it.
type mutex struct {
	// local lets one goroutine of this process spin while the others sleep, and
	// shows the race detector an order that it cannot see in shared memory.
	local sync.Mutex
	held  *atomic.Uint32
}

func (m *mutex) lock() {
	m.local.Lock()
	for tries := 0; m.held.Load() != 0 || !m.held.CompareAndSwap(0, 1); tries++ {
		if tries < spins {
			spin.Pause()
		} else { // the holder may need this CPU
			spin.Yield()
		}
	}
}

func (m *mutex) unlock() {
	m.held.Store(0)
	m.local.Unlock()
}
