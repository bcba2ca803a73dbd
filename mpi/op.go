package mpi

import "github.com/tandem-mpi/tandem/internal/data/reduce"

// Op names a reduction operator on values of T. It is a function type so that
// Go infers T when a predefined operator is passed by its bare name:
//
//	mpi.Allreduce(c, in, out, mpi.Sum)
//
// Integers wrap. A floating-point result that is not a number is always the same
// quiet NaN, whatever the CPU and the order of the operands.
type Op[T any] func() Operator[T]

// Operator is what an [Op] returns. The zero Operator is invalid.
type Operator[T any] struct{ op *reduce.Op }

// AnyOp is an operator for the calls that take a [Buffer]: any [Op] or
// [Operator], such as mpi.Sum[float64](). A predefined operator then works on
// whichever elements the buffer holds.
type AnyOp interface{ get() *reduce.Op }

// get returns the engines' operator, or nil, which they refuse.
func (op Op[T]) get() *reduce.Op {
	if op == nil {
		return nil
	}
	return op().op
}

func (o Operator[T]) get() *reduce.Op { return o.op }

// anyOp is AnyOp.get for an operator that may be nil.
func anyOp(op AnyOp) *reduce.Op {
	if op == nil {
		return nil
	}
	return op.get()
}

// Commutative reports whether the operator's operands may change places.
func (o Operator[T]) Commutative() bool { return o.op.Commutative() }

// String names the operator.
func (o Operator[T]) String() string { return o.op.String() }

// NewOp returns the operator that combines two values with f, which must be
// associative. Unless it is also commutative, a always stands for lower ranks
// than b. f may run on any goroutine, and must not call MPI.
func NewOp[T any](f func(a, b T) T, commutative bool) Op[T] {
	if f == nil {
		return NewSliceOp[T](nil, commutative)
	}
	return NewSliceOp(func(in, inout []T) {
		for i := range inout {
			inout[i] = f(in[i], inout[i])
		}
	}, commutative)
}

// NewSliceOp is [NewOp] for a function in MPI's own form, which saves a call for
// each value: f sets inout[i] = in[i] op inout[i]. It is given a buffer in
// pieces of any length, and must neither write to in nor keep either slice.
func NewSliceOp[T any](f func(in, inout []T), commutative bool) Op[T] {
	return fixedOp[T](reduce.NewOf(f, commutative))
}

// Elementwise applies op to each element of T, an array or struct made of E alone:
//
//	mpi.Allreduce(c, in, out, mpi.Elementwise[[3]float64](mpi.Sum[float64]))
func Elementwise[T, E any](op Op[E]) Op[T] { return fixedOp[T](op.get()) }

func fixedOp[T any](op *reduce.Op) Op[T] {
	return func() Operator[T] { return Operator[T]{op} }
}

// ReduceLocal sets inout[i] = in[i] op inout[i], without communication. The
// slices must be equally long. It needs no [Init].
func ReduceLocal[T any](in, inout []T, op Op[T]) error {
	return ReduceLocalBuffer(Slice(in), Slice(inout), Operator[T]{op.get()})
}

// ReduceLocalBuffer is [ReduceLocal] for buffers, whose layouts may differ.
func ReduceLocalBuffer(in, inout Buffer, op AnyOp) error {
	if in.err != nil {
		return in.err
	}
	if inout.err != nil {
		return inout.err
	}
	return reduce.Local(anyOp(op), &in.data, &inout.data)
}
