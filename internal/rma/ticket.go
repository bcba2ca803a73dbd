package rma

import "sync/atomic"

// A windowLock is what Lock and LockAll take at one target. proof/lock.pml checks it.
//
// Origins queue by tickets, except for the LockAll of a far rank. That asks each
// target only with its first operation there, in any order, and two of them could
// block each other through the queues. So it comes as a guest, which waits for
// an exclusive holder but not, for long, behind one that is waiting itself.
type windowLock struct {
	ticketLock
	// guests counts those that hold the lock or are next. An exclusive holder sets
	// barred, which it can only while there are none.
	guests atomic.Uint32
	// sleepers counts the near origins that are past spinning, and proxies the far
	// ones for which the owner's server waits. A waiter counts itself and then looks
	// at the lock; a releaser changes the lock and then looks at the counts.
	sleepers, proxies atomic.Uint32
	// Each is 1 more than a rank that has entered Finalize or died with such a lock, or 0.
	lostShared, lostExclusive atomic.Uint32
}

const barred = 1 << 31

// enter gives the lock to a ticket whose turn has come. Without far ranks there
// are no guests to keep out.
func (l *windowLock) enter(t ticket, far bool) bool {
	return l.admits(t) && (!far || !t.exclusive || l.guests.Load() == 0 && l.guests.CompareAndSwap(0, barred))
}

func (l *windowLock) exit(h hold, far bool) {
	if h == heldAsGuest {
		l.guests.Add(^uint32(0))
		return
	}
	if h == heldExclusive && far {
		l.guests.And(barred - 1)
	}
	l.release(h == heldExclusive)
}

// lose notes that a rank will never give the lock back.
func (l *windowLock) lose(rank int, exclusive bool) {
	word := &l.lostShared
	if exclusive {
		word = &l.lostExclusive
	}
	word.CompareAndSwap(0, uint32(rank)+1)
}

// lostTo returns a rank that keeps a waiter out for ever, or -1.
func (l *windowLock) lostTo(exclusive bool) int {
	mark := l.lostExclusive.Load()
	if mark == 0 && exclusive {
		mark = l.lostShared.Load()
	}
	return int(mark) - 1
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

// tail returns the end of the queue, without taking a place there.
func (l *ticketLock) tail() ticket { return ticket{before: l.taken.Load()} }

// passed reports whether the exclusive tickets before a tail are back. Later ones may be too.
func (l *ticketLock) passed(tail ticket) bool { return int32(l.returned.Load()-tail.before) >= 0 }

func (l *ticketLock) release(exclusive bool) { l.returned.Add(weight(exclusive)) }
