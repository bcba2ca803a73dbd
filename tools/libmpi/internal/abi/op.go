package abi

import (
	"runtime"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// An Op is an operator with a handle.
type Op struct {
	object
	// For a program's own operator this only tells its kind: use on.
	*reduce.Op
	function Addr
	latest   atomic.Pointer[boundOp]
}

// A boundOp is a C function together with the datatype whose handle it is given.
type boundOp struct {
	function Addr
	datatype *Datatype
	op       *reduce.Op
}

func init() {
	for h, id := range map[Handle]reduce.ID{
		MPI_SUM: reduce.Sum, MPI_PROD: reduce.Prod, MPI_MIN: reduce.Min, MPI_MAX: reduce.Max,
		MPI_BAND: reduce.BitAnd, MPI_BOR: reduce.BitOr, MPI_BXOR: reduce.BitXor,
		MPI_LAND: reduce.LogicalAnd, MPI_LOR: reduce.LogicalOr, MPI_LXOR: reduce.LogicalXor,
		MPI_MINLOC: reduce.MinLoc, MPI_MAXLOC: reduce.MaxLoc, MPI_REPLACE: reduce.Replace, MPI_NO_OP: reduce.NoOp,
	} {
		ops.define(h, &Op{Op: id.Op()})
	}
}

// on returns the operator for a reduction of t.
func (o *Op) on(t *Datatype) *reduce.Op {
	if o.function == 0 {
		return o.Op
	}
	b := o.latest.Load()
	if b == nil || b.datatype != t {
		b = &boundOp{function: o.function, datatype: t}
		b.op = reduce.New(b.apply, o.Commutative())
		o.latest.Store(b)
	}
	return b.op
}

func (b *boundOp) apply(in, inout datatype.Buffer) {
	t := b.datatype
	if datatypes.find(t.handle) != t { // freed since the operation started
		t = t.again()
		defer datatypes.remove(t.handle)
	}
	// Both CPUs are little-endian, so the count serves as an int and as an MPI_Count.
	count, handle := scratch(in.Count), scratch(t.handle)
	b.function.call(int(startOf(in.Mem))+in.Origin, int(startOf(inout.Mem))+inout.Origin, int(addrOf(count)), int(addrOf(handle)))
	release(count)
	release(handle)
	// An operand in Go's memory is on the heap, which does not move.
	runtime.KeepAlive(in.Mem)
	runtime.KeepAlive(inout.Mem)
}

func mpiOpCreate(function Addr, commutative bool) *Op {
	need(int(function), "the function")
	return ops.add(&Op{Op: reduce.New(nil, commutative), function: function})
}

func mpiOpFree(h *Handle)         { ops.free(h) }
func mpiOpCommutative(o *Op) bool { return o.Commutative() }

func mpiReduceLocal(in, inout Addr, count int, h Handle, o *Op) error {
	if in == MPI_IN_PLACE || inout == MPI_IN_PLACE {
		return mpierr.Buffer.Errorf("MPI_IN_PLACE does not fit here; pass both operands")
	}
	t := committedObject(h)
	a, b := in.buffer(count, t.Type), inout.buffer(count, t.Type)
	return reduce.Local(o.on(t), &a, &b)
}
