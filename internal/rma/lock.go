package rma

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// LockType says whom a lock keeps out.
type LockType int

// The lock types, with the values of the MPI 5.0 ABI.
const (
	LockExclusive LockType = 301 + iota
	LockShared
)

// hold is what this rank has of a target's lock.
type hold uint8

const (
	unheld hold = iota
	inTransit
	unchecked // the program vouches that no lock conflicts, so none was taken
	heldShared
	heldExclusive
	heldAsGuest // shared, by the LockAll of a far rank
)

// rights returns those of an epoch with such a hold.
func (h hold) rights() uint32 {
	if h == unchecked {
		return mayAccess | mayFlush
	}
	return mayAccess | mayFlush | uint32(h)<<holdShift
}

// Lock opens an epoch on one target. It returns once this rank has the lock of a
// near one. A far one is asked with the first operation.
func (w *Window) Lock(kind LockType, rank int, a Assert) error {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, w.Lock(kind, rank, a))
		}
	}
	t, err := w.target(rank)
	switch {
	case err != nil:
		return err
	case kind != LockExclusive && kind != LockShared:
		return mpierr.LockType.Errorf("%d is not a lock type; use LockShared or LockExclusive", kind)
	case a&^NoCheck != 0:
		return a.refuse("Lock", "NoCheck")
	case t == nil:
		return nil
	case a == 0:
		lazyLocks.catchUp()
	}
	if err := w.enter(); err != nil {
		return err
	}
	e, h := &w.epochs, heldShared
	if kind == LockExclusive {
		h = heldExclusive
	}
	switch {
	case e.access > fenced && e.access != locked:
		return w.exit(e.accessEnded("call Lock"))
	case t.hold != unheld:
		return w.exit(mpierr.RMASync.Errorf("this process has locked rank %d already; its goroutines share the epoch, so lock once", rank))
	case a != 0:
		h = unchecked
	}
	e.access, t.hold = locked, inTransit
	e.locks++
	switch {
	case h == unchecked:
	case t.carefree:
		err = w.acquire(t, h)
	case w.lost(t) != nil:
		err = w.lost(t)
	case t.near:
		err = w.acquireOnRecord(t, h)
	case w.flavor == Shared: // operations do not go through the link
		err = w.secure(t, h)
	default:
		lazyLocks.add(w.linkTo(t))
	}
	if err != nil {
		w.dropHold(t)
		return w.exit(err)
	}
	w.order()
	t.hold = h
	return w.exit(w.grant(&t.open, h.rights()))
}

// secure returns once this rank has the lock of a far target. Like acquire, it
// releases w.mu while it waits.
func (w *Window) secure(t *target, h hold) error {
	w.mu.Unlock()
	defer w.mu.Lock()
	l := w.linkTo(t)
	l.lock(h)
	return l.drain()
}

// acquire returns once this rank has the lock of a near target.
func (w *Window) acquire(t *target, h hold) error {
	l := &t.control.lock
	if mine := l.take(h == heldExclusive); !l.enter(mine, w.far) {
		return w.awaitTurn(t, h, mine)
	}
	return nil
}

func (w *Window) awaitTurn(t *target, h hold, mine ticket) (err error) {
	w.mu.Unlock()
	defer w.mu.Lock()
	c := newWait(wait{met: sharedTurn, w: w, t: t, goal: mine.before})
	if mine.exclusive {
		c.met = exclusiveTurn
	}
	if !w.spin(c) {
		t.awaiting(h.need())
		w.self.control.asleep.Add(1)
		t.control.lock.sleepers.Add(1)
		err = w.waitFor(recorder.Unknown, c)
		t.control.lock.sleepers.Add(^uint32(0))
		w.self.control.asleep.Add(^uint32(0))
		t.awaiting(0)
	}
	if c.err != nil && mine.exclusive { // the ticket stays in the queue, in the way of all behind it
		w.lose(t, t.control.lock.lostTo(true), true)
	}
	return cmp.Or(err, c.recycle())
}

func sharedTurn(c *wait) bool    { return c.turn(false) }
func exclusiveTurn(c *wait) bool { return c.turn(true) }

func (c *wait) turn(exclusive bool) bool {
	l := &c.t.control.lock
	if l.enter(ticket{c.goal, exclusive}, c.w.far) {
		return true
	}
	// The mark of a death may outrun its news, without which the program could not learn who has died.
	if rank := l.lostTo(exclusive); rank >= 0 && (rank&byDeath == 0 || c.w.Failure() != nil) {
		c.err = c.w.errLost(c.t, rank)
	} else {
		c.err = c.w.lost(c.t)
	}
	return c.err != nil
}

// Unlock completes the operations on a target and ends the epoch of Lock.
func (w *Window) Unlock(rank int) error {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, w.Unlock(rank))
		}
	}
	t, err := w.target(rank)
	if t == nil {
		return err
	}
	if err := w.enter(); err != nil {
		return err
	}
	h := t.hold
	if h <= inTransit {
		return w.exit(mpierr.RMASync.Errorf("Lock has opened no epoch on rank %d, so there is nothing to unlock", rank))
	}
	storeRelease(&t.open, 0)
	if !t.near || t.link.Load().unsettled() {
		err = w.unlockLink(t, h)
	}
	switch {
	case h == unchecked:
	case t.carefree:
		w.release(t, h)
	case t.near:
		err = cmp.Or(err, w.releaseOnRecord(t, h))
	}
	w.dropHold(t)
	w.mu.Unlock()
	if h == unchecked {
		w.tick()
	} else {
		w.pollSometimes()
	}
	return err
}

// unlockLink releases w.mu while it waits.
func (w *Window) unlockLink(t *target, h hold) error {
	t.hold = inTransit
	w.mu.Unlock()
	defer w.mu.Lock()
	l := w.linkTo(t)
	lazyLocks.drop(l)
	// An epoch without operations still waits for those that held the lock before.
	return cmp.Or(l.unlock(h), l.drain())
}

func (w *Window) dropHold(t *target) {
	t.hold = unheld
	if w.epochs.locks--; w.epochs.locks == 0 {
		w.epochs.access = idle
	}
}

// LockAll opens an epoch with a shared lock on every rank. It takes those of the
// near ranks in their order, so that two calls cannot block each other through the
// queues. A far rank is asked with the first operation on it.
func (w *Window) LockAll(a Assert) (err error) {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, w.LockAll(a))
		}
	}
	if a == 0 {
		lazyLocks.catchUp()
	}
	if err := w.enter(); err != nil {
		return err
	}
	e := &w.epochs
	switch {
	case a&^NoCheck != 0:
		return w.exit(a.refuse("LockAll", "NoCheck"))
	case e.access > fenced:
		return w.exit(e.accessEnded("call LockAll"))
	case a != 0:
		w.order()
		e.access = lockedAll
		return w.exit(w.grant(&w.open, unchecked.rights()))
	}
	e.access = changing
	if w.survives {
		if err := w.recordAll(heldShared); err != nil {
			return w.exit(cmp.Or(err, w.releaseAll()))
		}
	}
	for _, t := range w.mates {
		if err = w.acquire(t, heldShared); err != nil {
			break
		}
		e.heldAll++
	}
	for i := 0; w.far && w.flavor == Shared && i < len(w.targets) && err == nil; i++ {
		if t := &w.targets[i]; !t.near {
			err = w.secure(t, heldAsGuest)
		}
	}
	if err != nil {
		return w.exit(cmp.Or(err, w.releaseAll()))
	}
	w.order()
	e.access = lockedAll
	return w.exit(w.grant(&w.open, heldAsGuest.rights()))
}

// UnlockAll completes all operations and ends the epoch of LockAll.
func (w *Window) UnlockAll() error {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, w.UnlockAll())
		}
	}
	if err := w.enter(); err != nil {
		return err
	}
	if w.epochs.access != lockedAll {
		return w.exit(mpierr.RMASync.Errorf("LockAll has opened no epoch, so there is nothing to unlock"))
	}
	storeRelease(&w.open, 0)
	unordered := w.epochs.heldAll == 0
	err := w.exit(w.releaseAll())
	if unordered {
		w.tick()
	} else {
		w.pollSometimes()
	}
	return err
}

// releaseAll gives up what LockAll has taken. It releases w.mu while it waits.
func (w *Window) releaseAll() (err error) {
	e := &w.epochs
	if first := w.links.Load(); first != nil {
		e.access = changing
		w.mu.Unlock()
		for l := first; l != nil; l = l.next {
			if !l.t.near || l.unsettled() {
				err = cmp.Or(err, l.unlock(unchecked))
			}
		}
		err = cmp.Or(err, w.drainLinks())
		w.mu.Lock()
	}
	for _, t := range w.mates[:e.heldAll] {
		w.release(t, heldShared)
	}
	if w.survives {
		err = cmp.Or(err, w.recordAll(unheld))
	}
	e.access, e.heldAll = idle, 0
	return err
}

// release gives back the lock of a near rank.
func (w *Window) release(t *target, h hold) {
	w.order()
	l := &t.control.lock
	if l.exit(h, w.far); l.sleepers.Load()|l.proxies.Load() != 0 {
		w.wakeSleepers(t)
		w.wakeProxies(t)
	}
}

// lose fails those who wait for a near rank's lock, which a rank will never give back.
func (w *Window) lose(t *target, holder int, exclusive bool) {
	t.control.lock.lose(holder, exclusive)
	w.wakeSleepers(t)
	w.wakeProxies(t)
}

func (w *Window) wakeSleepers(t *target) {
	if t.control.lock.sleepers.Load() == 0 {
		return
	}
	for _, mate := range w.mates {
		if mate.control.asleep.Load() != 0 {
			w.ring(mate)
		}
	}
}

func (w *Window) wakeProxies(t *target) {
	switch {
	case t.control.lock.proxies.Load() == 0:
	case t == w.self:
		w.server.grant()
	default:
		w.linkTo(t).signal(pingMessage)
	}
}

// loseLocks is for a rank that enters Finalize. w.mu is held.
func (w *Window) loseLocks() {
	for i, t := range w.mates {
		if t.hold >= heldShared || i < w.epochs.heldAll {
			w.lose(t, w.self.rank, t.hold == heldExclusive)
		}
	}
}
