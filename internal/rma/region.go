package rma

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// A region is a stretch of a rank's window that is not in this rank's segment:
// the rank's whole part, or something that it has attached.
type region struct {
	base, size int // in bytes of the window
	reach      p2p.Reach
	remote     transport.Region
	forgotten  bool // under Window.guard
	links           // under regions.mu

	// askers holds, at the owner and under server.mu, the ranks that know of it.
	askers map[int]exposure
}

// An exposure is the answer to a rank that asks for a region.
type exposure struct {
	Base       int
	Remote     transport.Region // its Size is the region's, even if it is not registered
	Registered int              // 1 or 0
}

// regions holds what is known of one rank's regions. A rank knows all its own.
type regions struct {
	last atomic.Pointer[region] // the latest hit; changed under mu

	mu    sync.Mutex
	known tree // none is empty
	// removals tells an answer that a later removal has overtaken.
	removals uint64
}

func (r *region) holds(lo, hi int) bool { return r != nil && lo >= r.base && hi-r.base <= r.size }

// find returns the region that holds the bytes from lo to hi, or nil.
func (s *regions) find(lo, hi int) (r *region, removals uint64) {
	if r = s.last.Load(); r.holds(lo, hi) {
		return r, 0
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if r = s.known.after(lo); r.holds(lo, hi) {
		s.last.Store(r)
		return r, 0
	}
	return nil, s.removals
}

// overlap reports whether any region holds any of the bytes from lo to hi.
func (s *regions) overlap(lo, hi int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.known.after(lo)
	return r != nil && r.base < hi
}

// add reports false if r overlaps another region.
func (s *regions) add(r *region) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.known.insert(r)
}

// remove takes out the region that starts at base, if there is one.
func (s *regions) remove(base int) *region {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.removals++
	s.last.Store(nil)
	return s.known.remove(base)
}

func (s *regions) removeAll() []*region {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := s.known.root.appendTo(nil)
	s.known = tree{}
	s.removals++
	s.last.Store(nil)
	return all
}

func ownRegion(base int, mem []byte) *region {
	return &region{base: base, size: len(mem), reach: p2p.Reach{Access: transport.MappedAccess, Mem: mem}}
}

func notAttached(rank, lo, hi int) error {
	return mpierr.RMARange.Errorf("rank %d has attached no memory that holds the %d bytes at address %#x", rank, hi-lo, lo)
}

// resolve returns t's region that holds the bytes from lo to hi. It asks t unless
// the region is known.
func (w *Window) resolve(t *target, lo, hi int) (*region, error) {
	for {
		r, removals := t.regions.find(lo, hi)
		if r != nil {
			return r, nil
		}
		if t == w.self {
			return nil, cmp.Or(w.Check(), notAttached(t.rank, lo, hi))
		}
		answer := make([]exposure, 1)
		l := w.linkTo(t)
		if err := l.verdict(l.call(header{Kind: kindAsk, Offset: lo, Count: hi - lo}, datatype.AsBytes(answer)).Wait()); err != nil {
			if mpierr.ClassOf(err) == mpierr.RMARange {
				err = notAttached(t.rank, lo, hi)
			}
			return nil, cmp.Or(w.Check(), err)
		}
		r = &region{base: answer[0].Base, size: answer[0].Remote.Size, remote: answer[0].Remote}
		if r.base < 0 || r.size > datatype.MaxSize || !r.holds(lo, hi) {
			return nil, mpierr.Intern.Errorf("rank %d described a region of the window wrongly", t.rank)
		}
		if answer[0].Registered != 0 {
			r.reach = w.engine.Reach(w.peer(t.rank), r.remote)
		}
		if err := w.learn(t, r, removals); err != nil {
			return nil, err
		}
	}
}

// learn keeps an answer, unless it is out of date or another goroutine was first.
func (w *Window) learn(t *target, r *region, removals uint64) error {
	if err := w.enter(); err != nil { // so that it cannot follow Free's forgetAll
		return err
	}
	defer w.mu.Unlock()
	t.regions.mu.Lock()
	defer t.regions.mu.Unlock()
	if t.regions.removals == removals {
		t.regions.known.insert(r)
	}
	return nil
}

// forget returns once no goroutine of this rank touches the regions any more.
func (w *Window) forget(regions ...*region) {
	w.guard.Lock()
	defer w.guard.Unlock()
	for _, r := range regions {
		if r != nil {
			r.forgotten = true
		}
	}
}

// forgetAll forgets the other ranks' regions. This rank's own stay for its server.
func (w *Window) forgetAll() {
	for l := w.links.Load(); l != nil; l = l.next {
		if l.t != w.self {
			w.forget(l.t.regions.removeAll()...)
		}
	}
}

// register opens one of this rank's regions to an origin. server.mu is held.
func (w *Window) register(r *region, origin int) exposure {
	e, known := r.askers[origin]
	if !known {
		remote, ok := w.engine.Register(w.peer(origin), r.reach.Mem)
		if e = (exposure{Base: r.base, Remote: remote}); ok {
			e.Registered = 1
		}
		e.Remote.Size = r.size
		if r.askers == nil {
			r.askers = map[int]exposure{}
		}
		r.askers[origin] = e
	}
	return e
}

func (w *Window) deregister(askers map[int]exposure) {
	for rank, e := range askers {
		if e.Registered != 0 {
			w.engine.Deregister(w.peer(rank), e.Remote)
		}
	}
}
