package rma

import (
	"sync"

	"github.com/tandem-mpi/tandem/cma"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

const (
	// maxStage bounds the memory that is kept for staging bytes.
	maxStage = 16 << 20
	// maxSparseness is how many times its own bytes a Get may read, to take its
	// whole span in one piece. The kernel pins pages anew for every piece.
	maxSparseness = 16
)

// A stage is scratch memory. Whatever is in it is stale.
type stage struct{ mem []byte }

var stages = sync.Pool{New: func() any { return new(stage) }}

func newStage(size int) *stage {
	s := stages.Get().(*stage)
	if cap(s.mem) < size {
		s.mem = make([]byte, size)
	}
	s.mem = s.mem[:size]
	return s
}

func (s *stage) release() {
	if s != nil && cap(s.mem) <= maxStage {
		stages.Put(s)
	}
}

// copyByKernel does a Put or Get by cross-memory attach. It reports false if that
// is refused or would be slower than messages.
func (a *attempt) copyByKernel(o *Operation, r *region) bool {
	pid, at := r.reach.PID, uintptr(r.remote.Addr)+uintptr(a.lo-r.base)
	local, flat := a.local(o)
	switch span := a.hi - a.lo; {
	case o.Kind == Put && a.contiguous() && flat:
		return cma.Write(pid, local, at) == nil
	case o.Kind == Get && a.contiguous() && flat:
		return cma.Read(pid, local, at) == nil
	case o.Kind == Put && a.contiguous() && a.size <= maxStage:
		s := newStage(a.size)
		defer s.release()
		o.Origin.Pack(s.mem, 0)
		return cma.Write(pid, s.mem, at) == nil
	case o.Kind == Get && span <= min(maxStage, max(a.size*maxSparseness, 4096)):
		s := newStage(span)
		defer s.release()
		if cma.Read(pid, s.mem, at) != nil {
			return false
		}
		copied := a.over(s.mem, a.lo)
		datatype.Copy(&o.Result, &copied, a.size)
		return true
	}
	return false
}

// local returns the bytes that a Put sends or a Get fills, if they are contiguous.
func (a *attempt) local(o *Operation) (mem []byte, ok bool) {
	switch o.Kind {
	case Put:
		return o.Origin.Contiguous()
	case Get:
		if mem, ok = o.Result.Contiguous(); ok {
			return mem[:a.size], true
		}
	}
	return nil, false
}
