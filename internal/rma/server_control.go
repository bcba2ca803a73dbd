package rma

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// control does a request that is not an operation.
func (s *server) control() {
	w, h := s.w, &s.header
	own, from := w.self.control, &w.targets[s.origin]
	var err error
	switch h.Kind {
	case kindLock:
		own.proxies.Add(1)
		s.waiting = append(s.waiting, proxy{own.lock.take(h.Flags&exclusiveLock != 0), s.origin})
		s.grantLocked()
	case kindUnlock:
		w.handOver(w.self, h.Flags&exclusiveLock != 0)
		fallthrough
	case kindPing:
		s.grantLocked()
		err = s.refusals[s.origin]
		delete(s.refusals, s.origin)
	case kindPost:
		from.posts.Add(1)
		w.ring(w.self)
	case kindComplete:
		own.completes.Add(1)
		w.ring(w.self)
	case kindForget:
		w.forget(from.regions.remove(h.Offset))
	case kindAsk:
		s.describe()
		return
	}
	s.finish(err)
}

// grant tells the far origins whose turn has come that they have the lock.
func (s *server) grant() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.grantLocked()
}

func (s *server) grantLocked() {
	own, n := s.w.self.control, 0
	for ; n < len(s.waiting) && own.lock.admits(s.waiting[n].ticket); n++ {
		own.proxies.Add(^uint32(0))
		_ = s.w.send(&datatype.Buffer{}, s.waiting[n].origin, forGrants, 0).Free()
	}
	s.waiting = slices.Delete(s.waiting, 0, n)
}

// describe exposes a region to the origin, and tells it how to get there.
func (s *server) describe() {
	h := &s.header
	var r *region
	if h.Offset >= 0 && h.Offset <= 2*datatype.MaxSize && h.Size <= 2*datatype.MaxSize {
		r, _ = s.w.self.regions.find(h.Offset, h.Offset+h.Size)
	}
	if r == nil || h.Flags&wantsReply == 0 {
		s.finish(mpierr.RMARange)
		return
	}
	e, known := r.askers[s.origin]
	if !known {
		remote, ok := s.w.engine.Register(s.w.peer(s.origin), r.reach.Mem)
		if e = (exposure{Base: r.base, Remote: remote}); ok {
			e.Exposed = 1
		}
		e.Remote.Size = r.size
		if r.askers == nil {
			r.askers = map[int]exposure{}
		}
		r.askers[s.origin] = e
	}
	s.reply(&stage{datatype.AsBytes([]exposure{e})})
}

// takeAskers returns who knows of a region that has been removed.
func (s *server) takeAskers(r *region) map[int]exposure {
	s.mu.Lock()
	defer s.mu.Unlock()
	return r.askers
}
