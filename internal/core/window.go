package core

import (
	"cmp"
	"errors"

	"github.com/tandem-mpi/tandem/internal/rma"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// A Window is a window of package rma, with what ties it to the job: its group and
// its name. The zero Window reports every call as an error. The memory model is always
// the unified one.
type Window struct {
	*rma.Window
	comm *Comm // its own
}

// WindowSpec returns a Spec with what the settings ask of every window.
func (c *Comm) WindowSpec(flavor rma.Flavor) rma.Spec {
	spec := rma.Spec{Flavor: flavor, Unit: 1}
	if c.usable() {
		spec.Segment = param.Segments(c.job.settings)
	}
	return spec
}

// NewWindow makes a window together with c's other ranks. It fails on all of them
// or on none.
func (c *Comm) NewWindow(spec rma.Spec) (*Window, error) {
	if err := c.needIntra("making a window"); err != nil {
		return nil, err
	}
	own, err := c.dupToOwn("a constructor of windows", rma.Uses)
	if err != nil {
		return nil, err
	}
	w := &Window{comm: own}
	w.Window, err = rma.New(&own.base, spec)
	if err != nil {
		return nil, errors.Join(err, own.abandon())
	}
	own.ownedBy(w.Window)
	if c.job.windows.Store(w, nil); c.job.finalized.Load() {
		_ = w.Leave() // it has done nothing
		w.Finalize()
	}
	return w, nil
}

func (j *Job) leaveWindows() (err error) {
	for w := range j.windows.Range {
		if failed := w.(*Window).Leave(); !mpierr.IsFailure(failed) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

func (j *Job) finalizeWindows() {
	for w := range j.windows.Range {
		w.(*Window).Finalize()
	}
}

// CheckFree returns what would stop Free now: an open epoch, or a pending
// operation on the memory that it would give back.
func (w *Window) CheckFree() error {
	if w.failed() { // its epochs cannot all be ended
		return nil
	}
	if err := w.Window.CheckFree(); err != nil {
		return err
	}
	if user := w.comm.job.userOf(w.Owned()); user != "" {
		return mpierr.RMASync.Errorf("cannot free the window, which stays valid: %s", user)
	}
	return nil
}

func (w *Window) failed() bool { return w.Failure() != nil && w.comm.usable() }

// Free ends w once all ranks have called it. If CheckFree objects, w stays usable. A
// death does not stop it.
func (w *Window) Free() error {
	if err := w.CheckFree(); err != nil {
		return err
	}
	freed, err := false, w.Failure()
	if err == nil {
		freed, err = w.Window.Free()
	}
	if mpierr.IsFailure(err) {
		if err = nil; !freed {
			w.Halt()
			w.comm.part()
			w.Abandon()
		}
	} else if !freed {
		return err
	}
	w.comm.job.windows.Delete(w)
	w.comm.job.freedWindows.Store(w.Window, nil)
	return cmp.Or(err, w.comm.job.releaseWindows(), w.comm.disown())
}

// releaseWindows gives back the memory of the freed windows, unless it lies in a
// live one. Programs create a window over a shared one, and free them in either order.
func (j *Job) releaseWindows() (err error) {
	for key := range j.freedWindows.Range {
		if w := key.(*rma.Window); j.windowOver(w.Owned()) == nil {
			j.freedWindows.Delete(w)
			err = errors.Join(err, w.Release())
		}
	}
	return err
}

// Group returns w's ranks.
func (w *Window) Group() Group { return w.comm.Group() }

// Post exposes this rank's memory to a group of origins, until Wait.
func (w *Window) Post(origins Group, a rma.Assert) error { return w.Window.Post(origins.members, a) }

// Start opens an epoch on a group of targets, once they have posted.
func (w *Window) Start(targets Group, a rma.Assert) error {
	return w.Window.Start(targets.members, a)
}

// Name returns what SetName stored. A new window has no name.
func (w *Window) Name() string { return w.comm.Name() }

// SetName names w on this rank.
func (w *Window) SetName(name string) error {
	if err := w.Check(); err != nil {
		return err
	}
	return w.comm.SetName(name)
}
