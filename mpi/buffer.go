package mpi

import (
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Buffer is memory together with the layout of a message in it. It refers to the
// slice that it was made from, and may be used any number of times. The zero
// Buffer is an empty message.
//
// The functions that make a Buffer return no error. A bad one carries its error,
// and the call that is given it returns that before any byte moves.
type Buffer struct {
	data datatype.Buffer // with an err, only a size, from which a collective picks the others' algorithm
	err  error
}

// Slice returns the buffer of all the elements of buf.
func Slice[T any](buf []T) Buffer {
	t, err := datatype.Of[T]()
	if err != nil {
		return Buffer{err: err}
	}
	return Buffer{data: datatype.Buffer{Mem: datatype.AsBytes(buf), Count: len(buf), Type: t}}
}

// View returns the buffer of count instances of t, with displacement 0 at
// buf[0]. Every data byte must lie within buf; gaps and bounds need not.
func View[T any](buf []T, count int, t *Datatype) Buffer { return ViewAt(buf, 0, count, t) }

// ViewAt is [View] with displacement 0 at buf[origin], so that negative
// displacements can reach the elements before it.
func ViewAt[T any](buf []T, origin, count int, t *Datatype) Buffer {
	elem, err := datatype.Of[T]()
	if err != nil {
		return Buffer{err: err}
	}
	return view(datatype.AsBytes(buf), elem.Extent(), origin, count, t)
}

func view(mem []byte, elemSize, origin, count int, t *Datatype) Buffer {
	layout, err := t.get()
	if err != nil {
		return Buffer{err: err}
	}
	if origin != 0 {
		if limit := datatype.MaxSize / max(elemSize, 1); origin > limit || origin < -limit {
			return Buffer{err: mpierr.Buffer.Errorf("an origin at element %d passes the limit of 2^60 bytes", origin)}
		}
	}
	data, err := datatype.NewBuffer(mem, origin*elemSize, count, layout)
	return Buffer{data, err}
}

// Block returns the buffer of a box within buf, which holds a row-major array of
// the given shape. Along dimension d the box has size[d] elements from index
// start[d]. Repeating a shape and size allocates nothing, so Block suits a loop.
func Block[T any](buf []T, shape, start, size []int) Buffer {
	elem, err := datatype.Of[T]()
	if err != nil {
		return Buffer{err: err}
	}
	data, err := datatype.Box(datatype.AsBytes(buf), shape, start, size, elem)
	return Buffer{data, err}
}

// Matrix returns the buffer of a row-major matrix whose rows start stride elements
// apart, from data[0] on. data may end with the last row, as that of a gonum view does:
//
//	m := view.RawMatrix()
//	b := mpi.Matrix(m.Data, m.Rows, m.Cols, m.Stride)
//
// Collectives split it by rows, and their counts are of rows. It allocates as [Block] does.
func Matrix[T any](data []T, rows, cols, stride int) Buffer {
	elem, err := datatype.Of[T]()
	if err != nil {
		return Buffer{err: err}
	}
	matrix, err := datatype.Matrix(datatype.AsBytes(data), rows, cols, stride, elem)
	return Buffer{matrix, err}
}

// Err returns why b cannot be used, or nil if it can.
func (b Buffer) Err() error { return b.err }

// Size returns the number of bytes in the message, without gaps; of a bad buffer, 0.
func (b Buffer) Size() int {
	if b.err != nil {
		return 0
	}
	return b.data.Size()
}
