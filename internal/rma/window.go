package rma

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/shm"
)

// Flavor says where a window's memory comes from.
type Flavor int

// The flavors, with the values of the MPI 5.0 ABI.
const (
	Created Flavor = 311 + iota
	Allocated
	Dynamic
	Shared
)

var errNoWindow = mpierr.Win.Errorf("the window is nil, zero or freed; check the error of the call that made it")

// A Window is one rank's end of a window.
type Window struct {
	targets  []target      // by rank
	open     atomic.Uint32 // the rights that hold for all targets
	pollMask uint32

	team    Team
	engine  *p2p.Engine
	flavor  Flavor
	self    *target
	mates   []*target    // the near ones, self included
	segment *shm.Segment // nil if there is nothing to share
	server  *server      // nil if no rank will send requests

	// guard is held shared, and never while waiting, to touch a bell or a region.
	guard sync.RWMutex
	gone  bool // under guard: the bells and the regions may be unmapped

	mu      sync.Mutex
	epochs  epochs
	empties map[int]int // how many empty regions are attached at each address

	// Every flush or read writes these, so they are kept off the lines above.
	_     [cacheLine]byte
	ticks atomic.Uint32
	reads uint32
	_     [cacheLine]byte
}

// The rights of an origin, in Window.open and target.open.
const (
	mayAccess = 1 << iota
	mayFlush
	isExclusive
)

// A target is one rank of the window, as this rank sees it.
type target struct {
	mem      []byte // its part, if that is in the segment or is this rank's own
	unit     int
	lastDisp int           // size/unit, so that scaling a valid displacement cannot overflow
	open     atomic.Uint32 // the rights that hold for this target alone
	link     atomic.Pointer[link]

	rank, size int
	// near means that locks and signals go through control, and that bell wakes
	// the rank. This rank is near itself, and has no bell.
	near     bool
	bell     *transport.Bell
	control  *control       // nil unless it shares the segment
	posts    *atomic.Uint32 // how often it has posted to this rank
	postTo   *atomic.Uint32 // how often this rank has posted to it, if near
	awaited  atomic.Uint32  // a Need
	regions  regions
	elements mutex // on control's word

	// Window.mu guards these.
	hold   hold
	starts uint32 // how many of its posts have been used
}

func (w *Window) target(rank int) (*target, error) {
	if w == nil {
		return nil, errNoWindow
	}
	if uint(rank) < uint(len(w.targets)) {
		return &w.targets[rank], nil
	}
	if err := w.Check(); err != nil || rank == p2p.ProcNull {
		return nil, err
	}
	return nil, mpierr.Rank.Errorf("the window has no rank %d; name one from 0 to %d, or ProcNull", rank, len(w.targets)-1)
}

// Check returns why w cannot be used, or nil if it can.
func (w *Window) Check() error {
	if w == nil {
		return errNoWindow
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.epochs.closed
}

// Flavor returns where the memory comes from, or 0 without a window.
func (w *Window) Flavor() Flavor {
	if w == nil {
		return 0
	}
	return w.flavor
}

// Local returns this rank's part and its displacement unit.
func (w *Window) Local() (mem []byte, unit int) {
	if w == nil {
		return nil, 0
	}
	return w.self.mem, w.self.unit
}

// SharedQuery returns a rank's part and unit. The part is empty if this process
// cannot load from it. ProcNull stands for the lowest rank that has any memory.
func (w *Window) SharedQuery(rank int) (mem []byte, unit int, err error) {
	if err := w.Check(); err != nil {
		return nil, 0, err
	}
	if w.flavor == Dynamic {
		return nil, 0, mpierr.RMAFlavor.Errorf("a dynamic window has no parts to query; allocate a shared one")
	}
	t, err := w.target(rank)
	if err != nil {
		return nil, 0, err
	}
	for i := 0; t == nil && i < len(w.targets); i++ {
		if w.targets[i].size != 0 {
			t = &w.targets[i]
		}
	}
	if t == nil {
		t = &w.targets[0]
	}
	return t.mem, t.unit, nil
}

// Owned returns the memory that Free would give back.
func (w *Window) Owned() []byte {
	if w.segment == nil {
		return nil
	}
	return w.segment.Bytes()
}

// Uses reports whether any byte of mem is in this rank's part, is attached, or
// belongs to a buffer of a pending operation.
func (w *Window) Uses(mem []byte) bool {
	lo := datatype.Address(mem)
	if datatype.Intersect(w.self.mem, mem) || w.flavor == Dynamic && w.self.regions.overlap(lo, lo+len(mem)) {
		return true
	}
	for i := range w.targets {
		if l := w.targets[i].link.Load(); l != nil && l.uses(mem) {
			return true
		}
	}
	return false
}

// CheckFree returns what would stop Free now.
func (w *Window) CheckFree() error {
	return w.change(func(e *epochs) error { return e.allEnded("free the window") })
}

// Free ends the window once all ranks have called it. With an epoch open it
// does nothing. Otherwise the window is freed, even if something failed on the way.
func (w *Window) Free() (freed bool, err error) {
	err = w.change(func(e *epochs) error {
		if err := e.allEnded("free the window"); err != nil {
			return err
		}
		w.close(errNoWindow)
		return nil
	})
	if err != nil {
		return false, err
	}
	for i := range w.targets {
		t := &w.targets[i]
		w.forgetAll(t)
		err = errors.Join(err, w.closeLink(t))
	}
	if failed := w.team.Barrier(); failed != nil { // peers may still use the memory
		return true, errors.Join(err, failed)
	}
	return true, errors.Join(err, w.release())
}

// release gives up what no rank will use again.
func (w *Window) release() error {
	w.leave()
	if w.server != nil {
		w.server.stop()
	}
	w.order()
	if w.segment != nil {
		if err := w.segment.Abandon(); err != nil {
			return mpierr.Other.Errorf("%w", err)
		}
	}
	return nil
}

// Finalize makes every later call fail. It comes before the engine's Close, and
// leaves the parts mapped, since programs use results after finalizing.
func (w *Window) Finalize() {
	_ = w.change(func(*epochs) error { // fails only if w is closed already
		w.close(p2p.ErrClosed)
		return nil
	})
	w.leave()
}

func (w *Window) leave() {
	w.guard.Lock()
	defer w.guard.Unlock()
	w.gone = true
}

// close takes away all rights. w.mu is held.
func (w *Window) close(why error) {
	w.epochs.closed = why
	w.open.Store(0)
	for i := range w.targets {
		w.targets[i].open.Store(0)
	}
}
