package abi

import (
	"encoding/binary"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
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

func (w *Win) do(o rma.Operation) error                     { return w.Do(&o) }
func (w *Win) request(o rma.Operation) (p2p.Request, error) { return w.Request(&o) }

func mpiPut(origin Region, rank, disp, count int, t Handle, w *Win) error {
	to := target{rank, disp, count, t}
	if rank >= 0 && w.TryPut(to.plain(origin), rank, disp) {
		return nil
	}
	return w.do(to.operation(rma.Put, origin, Region{}, nil))
}

func mpiGet(result Region, rank, disp, count int, t Handle, w *Win) error {
	from := target{rank, disp, count, t}
	if rank >= 0 && w.TryGet(from.plain(result), rank, disp) {
		return nil
	}
	return w.do(from.operation(rma.Get, Region{}, result, nil))
}

func mpiAccumulate(origin Region, rank, disp, count int, t Handle, op *Op, w *Win) error {
	to := target{rank, disp, count, t}
	var old [8]byte
	if rank >= 0 && count == 1 && op.ID() != reduce.NoOp && w.tryFetchAndOp(to.plain(origin), old[:], to, op) {
		return nil
	}
	return w.do(to.operation(rma.Accumulate, origin, Region{}, op.Op))
}

func mpiGetAccumulate(origin, result Region, rank, disp, count int, t Handle, op *Op, w *Win) error {
	return w.do(target{rank, disp, count, t}.operation(rma.GetAccumulate, origin, result, op.Op))
}

func mpiRput(origin Region, rank, disp, count int, t Handle, w *Win) (p2p.Request, error) {
	return w.request(target{rank, disp, count, t}.operation(rma.Put, origin, Region{}, nil))
}

func mpiRget(result Region, rank, disp, count int, t Handle, w *Win) (p2p.Request, error) {
	return w.request(target{rank, disp, count, t}.operation(rma.Get, Region{}, result, nil))
}

func mpiRaccumulate(origin Region, rank, disp, count int, t Handle, op *Op, w *Win) (p2p.Request, error) {
	return w.request(target{rank, disp, count, t}.operation(rma.Accumulate, origin, Region{}, op.Op))
}

func mpiRgetAccumulate(origin, result Region, rank, disp, count int, t Handle, op *Op, w *Win) (p2p.Request, error) {
	return w.request(target{rank, disp, count, t}.operation(rma.GetAccumulate, origin, result, op.Op))
}

// tryFetchAndOp is the fast path for one element. old is at least as long as any word in value.
func (w *Win) tryFetchAndOp(value, old []byte, at target, op *Op) bool {
	if len(value) == 0 || len(value) > len(old) {
		return false
	}
	elem := committed(at.datatype)
	if kind := elem.Kind(); (kind == datatype.Int64 || kind == datatype.Uint64) && len(value) == 8 && op.ID() == reduce.Sum {
		if held, ok := w.TryAdd(binary.NativeEndian.Uint64(value), at.rank, at.disp); ok {
			binary.NativeEndian.PutUint64(old, held)
			return true
		}
	}
	return w.TryFetchAndOp(value, old[:len(value)], elem, at.rank, at.disp, op.Op)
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
	return w.do(at.operation(rma.GetAccumulate, value, old, op.Op))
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
