package rma

import (
	"cmp"
	"sync/atomic"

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

// refuse is the error of a call that does not take some of a.
func (a Assert) refuse(call, takes string) error {
	return mpierr.Assert.Errorf("%s does not take the assertions %#x; it takes %s", call, int(a), takes)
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
	closed error // why the window is of no use any more
	access access
	fences uint32 // how many it has entered

	locks   int // how many targets are locked, or on their way
	heldAll int // how many of the near ranks LockAll has locked

	exposed bool
	targets []*target // of Start
	origins []*target // those of Post that may not have completed
}

// The rights of an origin, in Window.open and target.open. The bits above them
// are the hold that a link must ask for before it operates, if any.
const (
	mayAccess = 1 << iota
	mayFlush
	holdShift = iota
)

func (w *Window) rights(t *target) uint32 {
	return atomic.LoadUint32(&w.open) | atomic.LoadUint32(&t.open)
}

// enter takes w.mu, unless the window is of no use.
func (w *Window) enter() error {
	if w == nil {
		return errNoWindow
	}
	w.mu.Lock()
	if err := w.epochs.closed; err != nil {
		w.mu.Unlock()
		return err
	}
	return nil
}

// exit releases w.mu, and returns err.
func (w *Window) exit(err error) error {
	w.mu.Unlock()
	return err
}

// grant sets rights, unless the window was closed during a wait. w.mu is held.
func (w *Window) grant(open *uint32, rights uint32) error {
	if w.epochs.closed == nil {
		storeRelease(open, rights)
	}
	return w.epochs.closed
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

// admits reports whether this rank may access t.
func (w *Window) admits(t *target) bool { return w.rights(t)&mayAccess != 0 || w.useFence() }

// useFence makes an epoch of the last fence, if there is one.
func (w *Window) useFence() bool {
	w.mu.Lock()
	e := &w.epochs
	ok := e.closed == nil && (e.access == fenced || e.access == fenceUsed)
	if ok {
		e.access = fenceUsed
		storeRelease(&w.open, mayAccess)
	}
	w.mu.Unlock()
	return ok
}

func noEpoch(t *target) error {
	return mpierr.RMASync.Errorf("no epoch is open on rank %d; call Lock, LockAll, Fence or Start first", t.rank)
}
