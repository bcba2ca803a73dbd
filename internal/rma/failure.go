package rma

import (
	"cmp"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A window outlives a member. The calls that need that rank fail, and so do the locks
// that it held or waited for, since what they guard may be half changed.

// byDeath marks the rank that keeps a lock for ever as dead, and not in Finalize.
const byDeath = p2p.MaxRanks + 1

// Uses lists the contexts of a window's messages.
var Uses = []comm.Use{forRequests, forParts, forReplies, forGrants}

// failures is a window's part of all that.
type failures struct {
	failure atomic.Pointer[error] // the first death, or the revocation
	revoked atomic.Pointer[error]
	halted  atomic.Bool  // no device may begin a transfer
	moving  atomic.Int32 // transfers that devices have begun
}

// Failure returns why the window's collective calls can no longer succeed, or nil.
func (w *Window) Failure() error {
	if w == nil || w.failure.Load() == nil {
		return nil
	}
	return *w.failure.Load()
}

// lost returns why nothing more can be had of t, or nil.
func (w *Window) lost(t *target) error {
	if err := w.revoked.Load(); err != nil {
		return *err
	}
	if w.engine.Dead(w.peer(t.rank)) {
		return w.engine.ErrDied(w.peer(t.rank))
	}
	return nil
}

// Mourn follows the burial of a member.
func (w *Window) Mourn(rank int) {
	t := &w.targets[rank]
	w.failure.CompareAndSwap(nil, new(w.engine.ErrDied(w.peer(rank))))
	l := w.linkTo(t)
	l.mu.Lock()
	l.busy.Store(true) // for good, which takes flushes off their fast paths
	l.mu.Unlock()
	w.forget(t.regions.removeAll()...)

	if s := w.server; s != nil { // which takes no more locks for it
		s.mu.Lock()
	}
	h := hold(atomic.LoadUint32(t.claimed))
	if s := w.server; s != nil {
		s.mu.Unlock()
	}
	if t.near && !w.survives { // it has kept no record
		h = heldExclusive
	}
	if h != unheld {
		w.lose(w.self, rank|byDeath, h == heldExclusive)
	}
	w.engine.Ring()
}

// Revoke fails the pending and later calls with err, and ends the service to other
// ranks. Once it returns, this rank begins no copy from or to their memory. The
// caller then bars the Uses.
func (w *Window) Revoke(err error) {
	w.revoked.Store(&err)
	w.failure.Store(&err)
	w.mu.Lock()
	w.close(err)
	w.mu.Unlock()
	w.stop()
	w.engine.Ring()
}

// Halt returns once this rank's devices have finished with the memory of others, which
// may then abandon the window. Later operations travel as messages.
func (w *Window) Halt() {
	w.halted.Store(true)
	_ = w.engine.WaitUntil((*stillness)(w)) // a closed engine moves nothing
}

type stillness Window

func (w *stillness) Met() bool { return w.moving.Load() == 0 }

// beginMove reports whether a device may begin a transfer. If so, endMove follows.
func (w *Window) beginMove() bool {
	if w.moving.Add(1); w.halted.Load() {
		w.endMove()
		return false
	}
	return true
}

func (w *Window) endMove() {
	if w.moving.Add(-1) == 0 && w.halted.Load() {
		w.engine.Ring()
	}
}

// Abandon takes the place of a Free that a failure prevents. The other ranks must
// have halted. Release follows.
func (w *Window) Abandon() {
	w.Revoke(errNoWindow)
	w.withdraw()
	for l := w.links.Load(); l != nil; l = l.next {
		_ = l.waitFor(l.issued.Load()) // until the buffers are free; the program knows of the failure
	}
}

// spoil closes the window if a failure has ended a Start or a Wait, after which the
// counts of posts could pair up wrongly. It returns err. w.mu is held.
func (w *Window) spoil(err error) error {
	if mpierr.IsFailure(err) {
		w.failure.CompareAndSwap(nil, &err)
		w.close(err)
	}
	return err
}

// acquireOnRecord is acquire in a job that survives deaths. The record comes before
// the ticket and outlasts it, so a target knows of every lock that dies with its holder.
func (w *Window) acquireOnRecord(t *target, h hold) error {
	storeRelease(t.claim, uint32(h))
	return w.acquire(t, h)
}

// releaseOnRecord also reports whether the target is lost.
func (w *Window) releaseOnRecord(t *target, h hold) error {
	w.release(t, h)
	storeRelease(t.claim, uint32(unheld))
	return w.lost(t)
}

// recordAll is the record of LockAll and its end. It reports a near rank that is lost.
func (w *Window) recordAll(h hold) (err error) {
	for _, t := range w.mates {
		storeRelease(t.claim, uint32(h))
		err = cmp.Or(err, w.lost(t))
	}
	return err
}

// errLost is the error of a lock that a rank will never give back.
func (w *Window) errLost(t *target, holder int) error {
	if holder&byDeath != 0 {
		return mpierr.ProcFailed.Errorf("rank %d of the window died with the lock of rank %d, so what that guards may be half changed; free the window, and make a new one",
			holder&^byDeath, t.rank)
	}
	return mpierr.Other.Errorf("the lock of rank %d was never unlocked: %w", t.rank, w.engine.ErrLeft(w.peer(holder)))
}
