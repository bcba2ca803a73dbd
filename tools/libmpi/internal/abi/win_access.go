package abi

import (
	"encoding/binary"

	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/rma"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A target is the buffer in another rank's window, as C gives it.
type target struct {
	rank, disp, count int
	datatype          Handle
}

// plain returns the bytes of a local buffer if the target is the same run of
// them, and otherwise none, which no fast path takes.
func (t target) plain(local Region) []byte {
	if local.datatype != t.datatype || local.count != t.count || uint(t.count) >= 1<<31 {
		return nil
	}
	elem := committed(t.datatype)
	if !elem.IsRun(t.count) || elem.TrueLB() != 0 || elem.Size() >= 1<<31 {
		return nil
	}
	return local.span(0, t.count*elem.Size())
}

// operation leaves out the buffers that MPI ignores.
func (t target) operation(kind rma.Kind, origin, result Region, op *reduce.Op) rma.Operation {
	o := rma.Operation{Kind: kind, Op: op, Rank: t.rank, Disp: t.disp, Count: t.count}
	if t.rank == MPI_PROC_NULL {
		return o
	}
	o.Type = committed(t.datatype)
	if kind != rma.Get && op.ID() != reduce.NoOp {
		o.Origin = origin.buffer()
	}
	if kind != rma.Put && kind != rma.Accumulate {
		o.Result = result.buffer()
	}
	return o
}

// try is the fast path of an operation whose buffers are all the same plain run.
func (w *Win) try(kind rma.Kind, origin, result Region, at target, op *reduce.Op) bool {
	switch {
	case at.rank < 0 || op.ID() == reduce.NoOp:
		return false
	case kind == rma.Put:
		return w.TryPut(at.plain(origin), at.rank, at.disp)
	case kind == rma.Get:
		return w.TryGet(at.plain(result), at.rank, at.disp)
	}
	var old []byte
	if kind == rma.GetAccumulate {
		if old = at.plain(result); old == nil {
			return false
		}
	}
	return w.TryAccumulate(at.plain(origin), old, committed(at.datatype), at.rank, at.disp, op)
}

func (w *Win) do(kind rma.Kind, origin, result Region, at target, op *reduce.Op) error {
	if w.try(kind, origin, result, at, op) {
		return nil
	}
	o := at.operation(kind, origin, result, op)
	return w.Do(&o)
}

func (w *Win) request(kind rma.Kind, origin, result Region, at target, op *reduce.Op) (p2p.Request, error) {
	if w.try(kind, origin, result, at, op) {
		return w.Done(), nil
	}
	o := at.operation(kind, origin, result, op)
	return w.Request(&o)
}

func mpiPut(origin Region, rank, disp, count int, t Handle, w *Win) error {
	return w.do(rma.Put, origin, Region{}, target{rank, disp, count, t}, nil)
}

func mpiGet(result Region, rank, disp, count int, t Handle, w *Win) error {
	return w.do(rma.Get, Region{}, result, target{rank, disp, count, t}, nil)
}

func mpiAccumulate(origin Region, rank, disp, count int, t Handle, op *Op, w *Win) error {
	return w.do(rma.Accumulate, origin, Region{}, target{rank, disp, count, t}, op.Op)
}

func mpiGetAccumulate(origin, result Region, rank, disp, count int, t Handle, op *Op, w *Win) error {
	return w.do(rma.GetAccumulate, origin, result, target{rank, disp, count, t}, op.Op)
}

func mpiRput(origin Region, rank, disp, count int, t Handle, w *Win) (p2p.Request, error) {
	return w.request(rma.Put, origin, Region{}, target{rank, disp, count, t}, nil)
}

func mpiRget(result Region, rank, disp, count int, t Handle, w *Win) (p2p.Request, error) {
	return w.request(rma.Get, Region{}, result, target{rank, disp, count, t}, nil)
}

func mpiRaccumulate(origin Region, rank, disp, count int, t Handle, op *Op, w *Win) (p2p.Request, error) {
	return w.request(rma.Accumulate, origin, Region{}, target{rank, disp, count, t}, op.Op)
}

func mpiRgetAccumulate(origin, result Region, rank, disp, count int, t Handle, op *Op, w *Win) (p2p.Request, error) {
	return w.request(rma.GetAccumulate, origin, result, target{rank, disp, count, t}, op.Op)
}

// tryFetchAndOp is the fast path for one element.
func (w *Win) tryFetchAndOp(value, old []byte, at target, op *Op) bool {
	elem := committed(at.datatype)
	if rma.Adds(elem) && len(value) == 8 && op.ID() == reduce.Sum {
		if held, ok := w.TryAdd(binary.NativeEndian.Uint64(value), elem.Kind(), at.rank, at.disp); ok {
			binary.NativeEndian.PutUint64(old, held)
			return true
		}
	}
	return w.TryFetchAndOp(value, old, elem, at.rank, at.disp, op.Op)
}

func mpiFetchAndOp(origin, result Addr, t *Datatype, rank, disp int, op *Op, w *Win) error {
	if !t.Predefined() {
		return mpierr.Type.Errorf("the datatype must be predefined; use MPI_Get_accumulate for a derived one")
	}
	if op.ID() == reduce.NoOp {
		origin = result // it is ignored, and may be null
	}
	at, value, old := target{rank, disp, 1, t.handle}, Region{origin, 1, t.handle}, Region{result, 1, t.handle}
	if rank >= 0 && t.IsRun(1) && w.tryFetchAndOp(origin.span(0, t.Size()), result.span(0, t.Size()), at, op) {
		return nil
	}
	return w.do(rma.GetAccumulate, value, old, at, op.Op)
}

func mpiCompareAndSwap(origin, compare, result Addr, t *Datatype, rank, disp int, w *Win) error {
	if n := t.Size(); rank >= 0 && t.Predefined() &&
		w.TryCompareAndSwap(origin.span(0, n), compare.span(0, n), result.span(0, n), t.Type, rank, disp) {
		return nil
	}
	o := target{rank, disp, 1, t.handle}.operation(rma.CompareAndSwap, Region{origin, 1, t.handle}, Region{result, 1, t.handle}, nil)
	if rank != MPI_PROC_NULL {
		o.Compare = compare.buffer(1, t.Type)
	}
	return w.Do(&o)
}
