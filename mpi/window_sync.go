package mpi

import "github.com/tandem-mpi/tandem/internal/rma"

// Assert is a promise that a program makes to a synchronization call. A call
// refuses one that it does not take with [ErrAssert].
type Assert int

// The assertions. Only the first two change what Tandem does.
const (
	// NoCheck promises a lock that no other conflicts with it, so that none is
	// taken. To Post and Start it says that the Post comes first.
	NoCheck = Assert(rma.NoCheck)
	// NoSucceed promises Fence that no operation follows it.
	NoSucceed = Assert(rma.NoSucceed)
	// NoPrecede promises Fence that no operation came before it.
	NoPrecede = Assert(rma.NoPrecede)
	// NoPut promises Fence or Post that no rank will write this one's part.
	NoPut = Assert(rma.NoPut)
	// NoStore promises Fence or Post that this rank has not written its own part.
	NoStore = Assert(rma.NoStore)
)

func combineAsserts(asserts []Assert) (all rma.Assert) {
	for _, a := range asserts {
		all |= rma.Assert(a)
	}
	return all
}

// LockType says whom a lock keeps out.
type LockType int

// The lock types.
const (
	// LockShared keeps out only exclusive locks.
	LockShared = LockType(rma.LockShared)
	// LockExclusive keeps out all others.
	LockExclusive = LockType(rma.LockExclusive)
)

// Fence is collective. It completes all ranks' operations since the last Fence,
// and opens an epoch on every rank until the next.
func (w *Window[T]) Fence(asserts ...Assert) error { return w.rma().Fence(combineAsserts(asserts)) }

// Post opens this rank's part to a group of origins, until [Window.Wait].
func (w *Window[T]) Post(origins Group, asserts ...Assert) error {
	return w.core().Post(origins.g, combineAsserts(asserts))
}

// Start opens an epoch on a group of targets. It returns once they have all
// called [Window.Post], so a rank that is also a target posts first.
func (w *Window[T]) Start(targets Group, asserts ...Assert) error {
	return w.core().Start(targets.g, combineAsserts(asserts))
}

// Complete completes this rank's operations, and ends the epoch of [Window.Start].
func (w *Window[T]) Complete() error { return w.rma().Complete() }

// Wait returns once all the origins of [Window.Post] have called Complete.
func (w *Window[T]) Wait() error { return w.rma().Wait() }

// Test is [Window.Wait] if that would not block, and otherwise reports that it would.
func (w *Window[T]) Test() (done bool, err error) { return w.rma().Test() }

// Lock opens an epoch on one target. Ranks get its lock in the order in which they
// ask, so none starves. On this node Lock returns with the lock. A target on another
// node is asked with the first operation; after a [Window.Flush] the lock is held.
func (w *Window[T]) Lock(kind LockType, target int, asserts ...Assert) error {
	return w.rma().Lock(rma.LockType(kind), target, combineAsserts(asserts))
}

// Unlock completes the operations on a target, and ends the epoch of [Window.Lock].
func (w *Window[T]) Unlock(target int) error { return w.rma().Unlock(target) }

// LockAll opens an epoch with a shared lock on every rank. It is not collective, and
// sends nothing to a rank on another node before the first operation on it.
func (w *Window[T]) LockAll() error { return w.rma().LockAll(0) }

// LockAllNoCheck is [Window.LockAll] with the promise that no rank holds or asks
// for an exclusive lock meanwhile. It takes no locks.
func (w *Window[T]) LockAllNoCheck() error { return w.rma().LockAll(rma.NoCheck) }

// UnlockAll completes all operations, and ends the epoch of [Window.LockAll].
func (w *Window[T]) UnlockAll() error { return w.rma().UnlockAll() }

// Flush completes this process's operations on a locked target: they have taken
// effect there, and their buffers may be used again.
func (w *Window[T]) Flush(target int) error { return w.rma().Flush(target) }

// FlushAll is [Window.Flush] for every target.
func (w *Window[T]) FlushAll() error { return w.rma().FlushAll() }

// FlushLocal completes the operations on a locked target here only: their buffers
// may be used again, but a write may not have arrived.
func (w *Window[T]) FlushLocal(target int) error { return w.rma().FlushLocal(target) }

// FlushLocalAll is [Window.FlushLocal] for every target.
func (w *Window[T]) FlushLocalAll() error { return w.rma().FlushLocalAll() }

// Sync orders this rank's own loads and stores of window memory with those of
// other ranks. Call it after stores and before the barrier or message that
// publishes them, and again before loads after that. It needs no epoch.
func (w *Window[T]) Sync() error { return w.rma().Sync() }
