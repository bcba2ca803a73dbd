package rma

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Flush completes this rank's operations on a target, there and here.
func (w *Window) Flush(rank int) error {
	if w != nil && uint(rank) < uint(len(w.targets)) {
		if t := &w.targets[rank]; (w.open.Load()|t.open.Load())&mayFlush != 0 && t.link.Load() == nil {
			w.tick()
			return nil
		}
	}
	return w.flush(rank, true)
}

// FlushLocal completes them here: their buffers may be used again.
func (w *Window) FlushLocal(rank int) error { return w.flush(rank, false) }

func (w *Window) flush(rank int, remote bool) error {
	t, err := w.target(rank)
	if t == nil {
		return err
	}
	if (w.open.Load()|t.open.Load())&mayFlush == 0 {
		return cmp.Or(w.Check(), mpierr.RMASync.Errorf("rank %d is not locked; a flush belongs after Lock or LockAll", rank))
	}
	l := t.link.Load()
	if remote {
		l.confirm()
	}
	err = l.drain()
	w.tick()
	return err
}

// FlushAll is Flush for every target.
func (w *Window) FlushAll() error { return w.flushLocked(true) }

// FlushLocalAll is FlushLocal for every target.
func (w *Window) FlushLocalAll() error { return w.flushLocked(false) }

func (w *Window) flushLocked(remote bool) error {
	if w == nil || w.open.Load()&mayFlush == 0 {
		err := w.change(func(e *epochs) error {
			if e.access != locked {
				return mpierr.RMASync.Errorf("no rank is locked; a flush belongs after Lock or LockAll")
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return w.flushAll(remote)
}

func (w *Window) flushAll(remote bool) (err error) {
	if w.server != nil { // or else there are no links
		for i := 0; remote && i < len(w.targets); i++ {
			w.targets[i].link.Load().confirm()
		}
		for i := range w.targets {
			err = cmp.Or(err, w.targets[i].link.Load().drain())
		}
	}
	w.tick()
	return err
}

// Sync orders this rank's loads and stores of window memory with the operations
// of others. It needs no epoch.
func (w *Window) Sync() error {
	if w == nil || w.open.Load() == 0 {
		if err := w.Check(); err != nil {
			return err
		}
	}
	w.tick()
	return nil
}
