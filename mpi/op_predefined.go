package mpi

import "github.com/tandem-mpi/tandem/internal/data/reduce"

// Integer is any integer type. One that stands for another kind of number, such as
// a half-precision float in a uint16, gives [ErrOp] with an operator that would
// misread its bits: use [Float16] or [BFloat16] for those.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Real is any integer or floating-point type.
type Real interface{ Integer | ~float32 | ~float64 }

// Number is any integer, floating-point or complex type.
type Number interface {
	Real | ~complex64 | ~complex128
}

// Logical is bool, or an integer type in which all but zero is true.
type Logical interface{ ~bool | Integer }

// Loc is a value and where it was found, for [MinLoc] and [MaxLoc]. It is laid
// out as MPI's pair types are in C.
type Loc[V Real] struct {
	Value V
	Index int32
}

// Sum adds.
func Sum[T Number | ShortFloat]() Operator[T] { return Operator[T]{reduce.Sum.Op()} }

// Prod multiplies.
func Prod[T Number | ShortFloat]() Operator[T] { return Operator[T]{reduce.Prod.Op()} }

// Min takes the smaller value. As with the built-in min, NaN wins and -0 is below +0.
func Min[T Real | ShortFloat]() Operator[T] { return Operator[T]{reduce.Min.Op()} }

// Max takes the larger value. As with the built-in max, NaN wins and +0 is above -0.
func Max[T Real | ShortFloat]() Operator[T] { return Operator[T]{reduce.Max.Op()} }

// BitAnd is a & b.
func BitAnd[T Integer]() Operator[T] { return Operator[T]{reduce.BitAnd.Op()} }

// BitOr is a | b.
func BitOr[T Integer]() Operator[T] { return Operator[T]{reduce.BitOr.Op()} }

// BitXor is a ^ b.
func BitXor[T Integer]() Operator[T] { return Operator[T]{reduce.BitXor.Op()} }

// LogicalAnd is a && b. On integers it yields 0 or 1.
func LogicalAnd[T Logical]() Operator[T] { return Operator[T]{reduce.LogicalAnd.Op()} }

// LogicalOr is a || b. On integers it yields 0 or 1.
func LogicalOr[T Logical]() Operator[T] { return Operator[T]{reduce.LogicalOr.Op()} }

// LogicalXor is true if exactly one operand is. On integers it yields 0 or 1.
func LogicalXor[T Logical]() Operator[T] { return Operator[T]{reduce.LogicalXor.Op()} }

// MinLoc takes the [Min] of the values with its index; on a tie, the smaller index.
func MinLoc[V Real]() Operator[Loc[V]] { return Operator[Loc[V]]{reduce.MinLoc.Op()} }

// MaxLoc takes the [Max] of the values with its index; on a tie, the smaller index.
func MaxLoc[V Real]() Operator[Loc[V]] { return Operator[Loc[V]]{reduce.MaxLoc.Op()} }

// Replace stores the origin's value in a window. Reductions refuse it.
func Replace[T any]() Operator[T] { return Operator[T]{reduce.Replace.Op()} }

// NoOp leaves a window as it is, which makes an atomic read. Reductions refuse it.
func NoOp[T any]() Operator[T] { return Operator[T]{reduce.NoOp.Op()} }
