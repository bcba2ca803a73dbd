package rma

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/biased"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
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
	targets  []target // by rank
	open     uint32   // the rights that hold for all targets; written under mu
	pollMask uint32
	inside   *uint32 // in this rank's control block
	barrier  *barrier

	comm    *comm.Comm // the window's alone
	engine  *p2p.Engine
	flavor  Flavor
	far     bool // some rank is not near
	self    *target
	mates   []*target    // the near ones, self included
	sharers []*target    // those with a control block here: the mates, or in a Shared window all
	segment *shm.Segment // nil if there is nothing to share
	server  *server      // nil if no rank will send requests

	links    atomic.Pointer[link] // the latest; added under linking
	linking  sync.Mutex
	closing  atomic.Bool // epochs.closed is set
	survives bool        // the job outlives its ranks
	mark     uint32      // its own target's
	failures

	// Every synchronization writes the rest, so it is kept off the lines above.
	_ [cacheLine]byte

	// guard is held shared, and never while waiting, to touch a region.
	guard    sync.RWMutex
	unmapped bool // under guard: the regions may be

	// mu is never held while waiting. It comes before the server's and the links'.
	mu       biased.Mutex
	epochs   epochs
	rankOf   map[int32]int // made on demand
	empties  map[int]int   // how many empty regions are attached at each address
	joining  joining       // belongs to the goroutine in Fence or Free
	arrivals recorder.Gate // likewise

	arrivedInC bool // likewise: the C library has counted this rank at the barrier, and tired of waiting

	ticks atomic.Uint32
	reads uint32
	_     [cacheLine]byte
}

// A target is one rank of the window, as this rank sees it.
type target struct {
	mem      []byte // its part, if that is in the segment or is this rank's own
	unit     int
	lastDisp int      // size/unit, so that scaling a valid displacement cannot overflow
	open     uint32   // the rights that hold for this target alone; written under Window.mu
	mark     uint32   // its rank plus 1
	control  *control // nil unless it shares the segment
	link     atomic.Pointer[link]
	// near means that locks and signals go through the segment, and that bell wakes
	// the rank. This rank is near itself, and has no bell.
	near bool
	// carefree is near in a job that ends with a death, where locks need no record.
	carefree bool

	rank, size int
	maxDisp    int // beyond it, scaling any displacement could overflow
	bell       *transport.Bell
	in, out    *signals // from it, and if it is near to it
	// claim is the hold that this rank has or wants of its lock, and claimed the reverse.
	claim, claimed *uint32
	awaited        uint32 // a Need
	regions        regions
	mailbox        *mailbox // nil unless it is near, and may have private memory
	detour         detour

	// Window.mu guards these.
	hold      hold
	starts    uint32 // how many of its posts have been used
	exposures uint32 // how often this rank has posted to it
}

// target returns nil and no error for ProcNull.
func (w *Window) target(rank int) (*target, error) {
	if w != nil && uint(rank) < uint(len(w.targets)) {
		return &w.targets[rank], nil
	}
	return nil, w.noTarget(rank)
}

func (w *Window) noTarget(rank int) error {
	if err := w.Check(); err != nil || rank == p2p.ProcNull {
		return err
	}
	return mpierr.Rank.Errorf("the window has no rank %d; name one from 0 to %d, or ProcNull", rank, len(w.targets)-1)
}

// Check returns why w cannot be used, or nil if it can.
func (w *Window) Check() error {
	if w == nil {
		return errNoWindow
	}
	if !w.closing.Load() {
		return nil
	}
	return w.epochs.closed // which changes no more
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

// Owned returns the memory that Release would give back.
func (w *Window) Owned() []byte {
	if w.segment == nil {
		return nil
	}
	return w.segment.Bytes()
}

// Exposes reports whether any byte of mem is in this rank's part, or is attached.
func (w *Window) Exposes(mem []byte) bool {
	lo := datatype.Address(mem)
	return datatype.Intersect(w.self.mem, mem) || w.flavor == Dynamic && w.self.regions.overlap(lo, lo+len(mem))
}

// Uses reports whether any byte of mem is in a buffer of a pending operation.
func (w *Window) Uses(mem []byte) bool {
	for l := w.links.Load(); l != nil; l = l.next {
		if l.uses(mem) {
			return true
		}
	}
	return false
}

// CheckFree returns what would stop Free now.
func (w *Window) CheckFree() error {
	if err := w.enter(); err != nil {
		return err
	}
	return w.exit(w.epochs.allEnded("free the window"))
}

// Free ends the window once all ranks have called it. With an epoch open it does
// nothing. Otherwise the window is closed, but if the ranks do not all come it is
// not freed: they may still use its memory. Release follows if it is.
func (w *Window) Free() (freed bool, err error) {
	if err := w.enter(); err != nil {
		return false, err
	}
	if err := w.epochs.allEnded("free the window"); err != nil {
		return false, w.exit(err)
	}
	w.close(errNoWindow)
	fences := w.epochs.fences
	w.mu.Unlock()

	w.forgetAll()
	err = w.closeLinks()
	if failed := w.join(callFree, fences); failed != nil {
		return false, errors.Join(err, failed)
	}
	w.stop()
	w.withdraw()
	return true, err
}

// stop ends the service to other ranks.
func (w *Window) stop() {
	w.Finalize()
	if w.server != nil {
		w.server.stop()
		w.engine.RemovePoller((*inbox)(w))
	}
	w.order()
}

// withdraw follows stop once no transfer of another rank can be on its way. A device
// would refuse that, and so end the connection.
func (w *Window) withdraw() {
	if w.server != nil {
		w.server.withdraw()
	}
}

// Release gives back the segment of a window that has been freed.
func (w *Window) Release() error {
	if w.segment != nil {
		if err := w.segment.Abandon(); err != nil {
			return mpierr.Other.Errorf("%w", err)
		}
	}
	return nil
}

// Leave is for a rank that enters Finalize, before its engine says so. It completes
// this rank's operations, makes its later calls fail, and fails the waits of others
// that need it. The window goes on serving them.
func (w *Window) Leave() error {
	if w.enter() != nil {
		return nil
	}
	w.close(p2p.ErrClosed)
	w.mu.Unlock()
	err := w.closeLinks()

	w.mu.Lock()
	w.loseLocks()
	w.end(callFinalize, w.epochs.fences)
	return w.exit(err)
}

// Finalize follows Leave, and comes before the engine's Close. It leaves the parts
// mapped, since programs use results after finalizing.
func (w *Window) Finalize() {
	w.guard.Lock()
	defer w.guard.Unlock()
	w.unmapped = true
}

// close takes away all rights. w.mu is held.
func (w *Window) close(why error) {
	if w.epochs.closed != nil {
		return
	}
	w.epochs.closed = why
	w.closing.Store(true)
	storeRelease(&w.open, 0)
	for i := range w.targets {
		storeRelease(&w.targets[i].open, 0)
	}
}

func (w *Window) closeLinks() error {
	for l := w.links.Load(); l != nil; l = l.next {
		l.close()
	}
	return w.drainLinks()
}
