package rma

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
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
)

func holdOf(kind LockType, a Assert) hold {
	switch {
	case a&NoCheck != 0:
		return unchecked
	case kind == LockShared:
		return heldShared
	}
	return heldExclusive
}

// Lock opens an epoch on one target, once this rank has its lock.
func (w *Window) Lock(kind LockType, rank int, a Assert) error {
	t, err := w.target(rank)
	if err == nil && kind != LockExclusive && kind != LockShared {
		err = mpierr.LockType.Errorf("%d is not a lock type; use LockShared or LockExclusive", kind)
	}
	if err = cmp.Or(err, a.check("Lock", NoCheck, "NoCheck")); err != nil || t == nil {
		return err
	}
	err = w.change(func(e *epochs) error {
		if e.access != locked {
			if err := e.accessEnded("call Lock"); err != nil {
				return err
			}
		} else if t.hold != unheld {
			return mpierr.RMASync.Errorf("this process has locked rank %d already; its goroutines share the epoch, so lock once", rank)
		}
		e.access, t.hold = locked, inTransit
		e.locks++
		return nil
	})
	if err != nil {
		return err
	}
	h, rights := holdOf(kind, a), uint32(mayAccess|mayFlush)
	if h == heldExclusive {
		rights |= isExclusive
	}
	if err := w.acquire(t, h); err != nil {
		return err
	}
	w.order()
	return w.change(func(*epochs) error {
		t.hold = h
		t.open.Store(rights)
		return nil
	})
}

// Unlock completes the operations on a target and ends the epoch of Lock.
func (w *Window) Unlock(rank int) error {
	t, err := w.target(rank)
	if t == nil {
		return err
	}
	var h hold
	err = w.change(func(e *epochs) error {
		if h = t.hold; e.access != locked || h <= inTransit {
			return mpierr.RMASync.Errorf("Lock has opened no epoch on rank %d, so there is nothing to unlock", rank)
		}
		t.hold = inTransit
		t.open.Store(0)
		return nil
	})
	if err != nil {
		return err
	}
	err = cmp.Or(w.relinquish(t, h), t.link.Load().drain())
	w.tick()
	return cmp.Or(w.change(func(e *epochs) error {
		t.hold = unheld
		if e.locks--; e.locks == 0 {
			e.access = idle
		}
		return nil
	}), err)
}

// LockAll opens an epoch with a shared lock on every rank. It takes them in
// order of rank, so that two calls cannot block each other through the queues.
func (w *Window) LockAll(a Assert) error {
	h := holdOf(LockShared, a)
	err := w.change(func(e *epochs) error {
		err := cmp.Or(a.check("LockAll", NoCheck, "NoCheck"), e.accessEnded("call LockAll"))
		if err == nil {
			e.access, e.holdAll = changing, h
		}
		return err
	})
	for i := 0; err == nil && i < len(w.targets); i++ {
		err = w.acquire(&w.targets[i], h)
	}
	if err != nil {
		return err
	}
	w.order()
	return w.settle(lockedAll, mayAccess|mayFlush)
}

// UnlockAll completes all operations and ends the epoch of LockAll.
func (w *Window) UnlockAll() error {
	var h hold
	err := w.change(func(e *epochs) error {
		if e.access != lockedAll {
			return mpierr.RMASync.Errorf("LockAll has opened no epoch, so there is nothing to unlock")
		}
		e.access, h = changing, e.holdAll
		w.open.Store(0)
		return nil
	})
	if err != nil {
		return err
	}
	for i := range w.targets {
		err = cmp.Or(err, w.relinquish(&w.targets[i], h))
	}
	err = cmp.Or(err, w.flushAll(false))
	return cmp.Or(w.settle(idle, 0), err)
}

// acquire returns once this rank has t's lock. It fails only after Finalize.
func (w *Window) acquire(t *target, h hold) error {
	switch {
	case h == unchecked:
		return nil
	case !t.near:
		t.awaiting(h.need())
		defer t.awaiting(0)
		return w.linkTo(t).lock(h == heldExclusive)
	}
	c := t.control
	mine := c.lock.take(h == heldExclusive)
	if c.lock.admits(mine) || w.spinFor(func() bool { return c.lock.admits(mine) }) {
		return nil
	}
	t.awaiting(h.need())
	defer t.awaiting(0)
	w.self.control.asleep.Add(1)
	c.sleepers.Add(1)
	defer w.self.control.asleep.Add(^uint32(0))
	defer c.sleepers.Add(^uint32(0))
	return w.engine.WaitUntil(condition(func() bool { return c.lock.admits(mine) }))
}

// relinquish gives up t's lock after the operations on t. The caller then
// drains the link.
func (w *Window) relinquish(t *target, h hold) error {
	l := t.link.Load()
	if t.near || h == unchecked {
		l.confirm()
	}
	err := l.drain()
	w.order()
	switch {
	case h == unchecked:
	case !t.near: // the server takes requests in order, so this one confirms the others
		err = cmp.Or(err, l.unlock(h == heldExclusive))
	default:
		w.handOver(t, h == heldExclusive)
		if t.control.proxies.Load() == 0 {
			break
		}
		if t == w.self {
			w.server.grant()
		} else {
			err = cmp.Or(err, w.linkTo(t).ping())
		}
	}
	return err
}

// handOver returns a ticket of a near rank's lock, and wakes the near ranks that
// may be next.
func (w *Window) handOver(t *target, exclusive bool) {
	t.control.lock.release(exclusive)
	if t.control.sleepers.Load() == 0 {
		return
	}
	for _, mate := range w.mates {
		if mate.control.asleep.Load() != 0 {
			w.ring(mate)
		}
	}
}
