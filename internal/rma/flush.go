package rma

import (
	"cmp"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// settled reports whether a rank is locked, and all operations on it have ended.
func (w *Window) settled(rank int) bool {
	if w == nil || uint(rank) >= uint(len(w.targets)) {
		return false
	}
	t := &w.targets[rank]
	return w.rights(t)&mayFlush != 0 && t.carefree && !t.link.Load().unsettled()
}

// Flush completes this rank's operations on a target, there and here. Once it
// returns, this rank has the target's lock.
func (w *Window) Flush(rank int) error {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, w.Flush(rank))
		}
	}
	if w.settled(rank) {
		w.tick()
		return nil
	}
	return w.flush(rank, true)
}

// FlushLocal completes them here: their buffers may be used again.
func (w *Window) FlushLocal(rank int) error {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, w.FlushLocal(rank))
		}
	}
	if w.settled(rank) {
		w.pollSometimes()
		return nil
	}
	return w.flush(rank, false)
}

func (w *Window) flush(rank int, remote bool) error {
	t, err := w.target(rank)
	if t == nil {
		return err
	}
	if w.rights(t)&mayFlush == 0 {
		return cmp.Or(w.Check(), mpierr.RMASync.Errorf("rank %d is not locked; a flush belongs after Lock or LockAll", rank))
	}
	if t.near && !t.link.Load().unsettled() { // it may have no server for a link
		err = w.lost(t)
	} else {
		err = w.linkTo(t).flush(remote)
	}
	w.tick()
	return err
}

// FlushAll is Flush for every target that has been accessed.
func (w *Window) FlushAll() error { return w.flushAll(true) }

// FlushLocalAll is FlushLocal for every target.
func (w *Window) FlushLocalAll() error { return w.flushAll(false) }

func (w *Window) flushAll(remote bool) error {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, w.flushAll(remote))
		}
	}
	if w == nil || atomic.LoadUint32(&w.open)&mayFlush == 0 {
		if err := w.enter(); err != nil {
			return err
		}
		if w.epochs.access != locked {
			return w.exit(mpierr.RMASync.Errorf("no rank is locked; a flush belongs after Lock or LockAll"))
		}
		w.mu.Unlock()
	}
	err := w.flushLinks(remote)
	w.tick()
	return err
}

// flushLinks asks all targets before it waits for any.
func (w *Window) flushLinks(remote bool) error {
	for l := w.links.Load(); l != nil; l = l.next {
		if l.unsettled() {
			l.push(remote)
		}
	}
	return w.drainLinks()
}

func (w *Window) drainLinks() (err error) {
	for l := w.links.Load(); l != nil; l = l.next {
		if l.unsettled() {
			err = cmp.Or(err, l.drain())
		}
	}
	return err
}

// Sync orders this rank's loads and stores of window memory with the operations
// of others. It needs no epoch.
func (w *Window) Sync() error {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, w.Sync())
		}
	}
	if w == nil || atomic.LoadUint32(&w.open) == 0 {
		if err := w.Check(); err != nil {
			return err
		}
	}
	w.tick()
	return nil
}
