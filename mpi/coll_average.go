package mpi

import (
	"slices"
	"sync"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// Fractional is any type that can hold a mean. Integers cannot.
type Fractional interface {
	~float32 | ~float64 | ~complex64 | ~complex128 | ShortFloat
}

// Average is an [Allreduce] with [Sum], divided by the number of ranks that gave
// operands. All ranks get the same bits. Floats of 16 bits travel and are summed as
// float32, so that a long sum keeps its digits; other types are summed as they are.
func Average[T Fractional](c *Comm, send, recv []T) error {
	defer recorder.Enter().Leave()
	t, _ := datatype.Of[T]() // every Fractional has one
	switch t.Kind() {
	case datatype.Float16:
		return averageShort(c, recast[Float16](send), recast[Float16](recv))
	case datatype.BFloat16:
		return averageShort(c, recast[BFloat16](send), recast[BFloat16](recv))
	}
	if err := Allreduce(c, send, recv, Sum); err != nil {
		return err
	}
	if t.Kind() == datatype.Float32 || t.Kind() == datatype.Complex64 {
		divide(recast[float32](recv), c.peerCount())
	} else {
		divide(recast[float64](recv), c.peerCount())
	}
	return nil
}

func divide[T float32 | float64](sums []T, n int) {
	for i := range sums {
		sums[i] /= T(n)
	}
}

// widened holds room for the operands and sums of averageShort.
var widened = sync.Pool{New: func() any { return new([]float32) }}

func averageShort[S ShortFloat](c *Comm, send, recv []S) error {
	room := widened.Get().(*[]float32)
	defer widened.Put(room)
	*room = slices.Grow((*room)[:0], len(send)+len(recv))
	in, out := (*room)[:len(send)], (*room)[len(send):len(send)+len(recv)]
	formatOf[S]().WidenAll(in, recast[uint16](send))
	if err := Average(c, in, out); err != nil {
		return err
	}
	return Narrow(recv, out)
}
