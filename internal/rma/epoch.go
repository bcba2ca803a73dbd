package rma

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Assert holds promises that a program makes to a synchronization call.
type Assert int

// The assertions, with the values of the MPI 5.0 ABI.
const (
	NoCheck Assert = 1024 << iota
	NoPrecede
	NoPut
	NoStore
	NoSucceed
)

func (a Assert) check(call string, allowed Assert, names string) error {
	if a&^allowed != 0 {
		return mpierr.Assert.Errorf("%s does not take the assertion %#x; it takes %s", call, int(a&^allowed), names)
	}
	return nil
}

// access is the kind of access epoch that a rank is in.
type access uint8

const (
	idle access = iota
	// fenced follows a fence. It is an epoch only once an operation comes, so a
	// lock or a Start may still take its place.
	fenced
	fenceUsed
	started
	locked // some targets
	lockedAll
	changing // a goroutine is opening or closing an epoch on all its targets
)

var remedies = [...]string{
	fenceUsed: "operations have followed the last Fence; call Fence again first",
	started:   "Start has opened an epoch; call Complete first",
	locked:    "a target is locked; call Unlock first",
	lockedAll: "LockAll has opened an epoch; call UnlockAll first",
	changing:  "another goroutine is opening or closing an epoch; let it finish first",
}

// epochs is a rank's state of synchronization.
type epochs struct {
	closed  error // why the window is of no use any more
	access  access
	locks   int       // how many targets are locked, or on their way
	holdAll hold      // of LockAll
	group   []*target // of Start

	exposed   bool
	completes uint32 // what control.completes is once the exposure has ended
}

// change runs f on the epochs of an open window. f must not wait.
func (w *Window) change(f func(*epochs) error) error {
	if w == nil {
		return errNoWindow
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.epochs.closed != nil {
		return w.epochs.closed
	}
	return f(&w.epochs)
}

// settle ends a change that had to wait.
func (w *Window) settle(a access, rights uint32) error {
	return w.change(func(e *epochs) error {
		e.access = a
		w.open.Store(rights)
		return nil
	})
}

func (e *epochs) accessEnded(action string) error {
	if e.access > fenced {
		return mpierr.RMASync.Errorf("cannot %s: %s", action, remedies[e.access])
	}
	return nil
}

func (e *epochs) exposureEnded(action string) error {
	if e.exposed {
		return mpierr.RMASync.Errorf("cannot %s: Post has opened an epoch; call Wait first", action)
	}
	return nil
}

func (e *epochs) allEnded(action string) error {
	return cmp.Or(e.accessEnded(action), e.exposureEnded(action))
}

// admit returns this rank's rights on t, if they include access.
func (w *Window) admit(t *target) (uint32, error) {
	if rights := w.open.Load() | t.open.Load(); rights&mayAccess != 0 {
		return rights, nil
	}
	return mayAccess, w.change(func(e *epochs) error {
		if e.access != fenced && e.access != fenceUsed {
			return mpierr.RMASync.Errorf("no epoch is open on rank %d; call Lock, LockAll, Fence or Start first", t.rank)
		}
		e.access = fenceUsed
		w.open.Store(mayAccess)
		return nil
	})
}

// Fence completes all ranks' operations, and lets new ones follow.
func (w *Window) Fence(a Assert) error {
	err := w.change(func(e *epochs) error {
		err := cmp.Or(a.check("Fence", NoPrecede|NoPut|NoStore|NoSucceed, "NoPrecede, NoPut, NoStore and NoSucceed"), e.exposureEnded("call Fence"))
		if err == nil && e.access != fenceUsed {
			err = e.accessEnded("call Fence")
		}
		if err == nil {
			e.access = changing
			w.open.Store(0)
		}
		return err
	})
	if err != nil {
		return err
	}
	// Operations take effect at once, so even with NoPrecede all must have arrived.
	refused := w.flushAll(true)
	err = w.team.Barrier()
	w.order()
	next := fenced
	if a&NoSucceed != 0 {
		next = idle
	}
	return cmp.Or(w.settle(next, 0), err, refused)
}

func (w *Window) group(ranks []int) ([]*target, error) {
	group := make([]*target, len(ranks))
	for i, rank := range ranks {
		if uint(rank) >= uint(len(w.targets)) {
			return nil, mpierr.Group.Errorf("member %d of the group is not a rank of the window", i)
		}
		group[i] = &w.targets[rank]
	}
	return group, nil
}

// Post exposes this rank's memory to the origins, which are distinct, until Wait.
func (w *Window) Post(origins []int, a Assert) error {
	var group []*target
	err := w.change(func(e *epochs) (err error) {
		group, err = w.group(origins)
		if err = cmp.Or(err, a.check("Post", NoCheck|NoPut|NoStore, "NoCheck, NoPut and NoStore"), e.exposureEnded("call Post")); err == nil {
			e.exposed = true
			e.completes += uint32(len(group))
		}
		return err
	})
	if err != nil {
		return err
	}
	w.order()
	// NoCheck saves no signal: counting them all keeps an origin from completing
	// its next epoch into this one.
	for _, t := range group {
		if t.near {
			t.postTo.Add(1)
			w.ring(t)
		} else {
			err = cmp.Or(err, w.linkTo(t).signal(kindPost))
		}
	}
	return err
}

// Start opens an epoch on the targets, which are distinct, once they have posted.
func (w *Window) Start(targets []int, a Assert) error {
	var group []*target
	err := w.change(func(e *epochs) (err error) {
		group, err = w.group(targets)
		if err = cmp.Or(err, a.check("Start", NoCheck, "NoCheck"), e.accessEnded("call Start")); err == nil {
			e.access = changing
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, t := range group {
		if used := t.starts; t.posts.Load() == used {
			if err := w.await(t, PostCall, func() bool { return t.posts.Load() != used }); err != nil {
				return err
			}
		}
	}
	return w.change(func(e *epochs) error {
		e.access, e.group = started, group
		for _, t := range group {
			t.starts++
			t.open.Store(mayAccess)
		}
		return nil
	})
}

// Complete ends the epoch of Start.
func (w *Window) Complete() error {
	var group []*target
	err := w.change(func(e *epochs) error {
		if e.access != started {
			return mpierr.RMASync.Errorf("there is no epoch to complete; call Start first")
		}
		e.access, group, e.group = changing, e.group, nil
		for _, t := range group {
			t.open.Store(0)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, t := range group {
		t.link.Load().confirm()
	}
	for _, t := range group {
		err = cmp.Or(err, t.link.Load().drain())
		if w.order(); t.near {
			t.control.completes.Add(1)
			w.ring(t)
		} else {
			err = cmp.Or(err, w.linkTo(t).signal(kindComplete))
		}
	}
	return cmp.Or(w.settle(idle, 0), err)
}

// Wait ends the epoch of Post, once all its origins have completed.
func (w *Window) Wait() error {
	for {
		done, goal, err := w.endExposure()
		if done || err != nil {
			return err
		}
		if err := w.await(w.self, CompleteCall, func() bool { return int32(w.self.control.completes.Load()-goal) >= 0 }); err != nil {
			return err
		}
	}
}

// Test is Wait if that would not block, and otherwise reports that it would.
func (w *Window) Test() (bool, error) {
	done, _, err := w.endExposure()
	if !done && err == nil {
		w.poll()
	}
	return done, err
}

func (w *Window) endExposure() (done bool, goal uint32, err error) {
	err = w.change(func(e *epochs) error {
		if !e.exposed {
			return mpierr.RMASync.Errorf("there is no epoch to wait for; call Post first")
		}
		if goal = e.completes; w.self.control.completes.Load() == goal {
			done, e.exposed = true, false
			w.order()
		}
		return nil
	})
	return done, goal, err
}
