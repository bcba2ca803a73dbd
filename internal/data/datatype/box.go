package datatype

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A box is a remembered Subarray that starts at index zero. Boxes that differ
// only in their start share it, and differ in their Buffer's Origin.
type box struct {
	elem        *Type
	shape, size []int
	t           *Type
}

// boxes is a set-associative cache, so that it stays bounded when a program's
// shapes keep changing. A 3-D halo exchange needs seven entries for each array.
var (
	boxes        [1 << boxSetBits][8]atomic.Pointer[box]
	boxEvictions atomic.Uint32
)

const boxSetBits = 7

// Box returns the buffer of a box within mem, a row-major array of elem, which
// must be the type of a Go value. It allocates only for a shape and size that it
// has not seen lately, and keeps none of the slices. It fails as NewBuffer does.
func Box(mem []byte, shape, start, size []int, elem *Type) (Buffer, error) {
	misplaced := checkBox(shape, size, start)
	if len(size) != len(shape) {
		return Buffer{}, misplaced
	}
	t, err := boxType(shape, size, elem)
	switch {
	case err != nil:
		return Buffer{}, cmp.Or(misplaced, err)
	case misplaced != nil:
		return Buffer{Count: 1, Type: t}, misplaced
	case t.extent > len(mem):
		return Buffer{Count: 1, Type: t}, mpierr.Buffer.Errorf("an array of shape %v has %d elements, but the slice has only %d",
			append([]int(nil), shape...), t.extent/elem.extent, len(mem)/elem.extent)
	}
	first := 0
	for dim, n := range shape {
		first = first*n + start[dim]
	}
	return Buffer{Mem: mem, Origin: first * elem.extent, Count: 1, Type: t}, nil
}

// Matrix returns the buffer of rows instances of a row: cols elements, with an extent
// of stride. mem may end with the last row's elements. It allocates and fails as Box does.
func Matrix(mem []byte, rows, cols, stride int, elem *Type) (Buffer, error) {
	switch {
	case rows < 0 || cols < 0 || stride < cols:
		return Buffer{}, mpierr.Arg.Errorf("a matrix of %d rows and %d columns with a stride of %d; "+
			"none may be negative, and the stride is at least the number of columns", rows, cols, stride)
	case cols == 0:
		return Buffer{Type: elem}, nil
	}
	row, err := boxType([]int{stride}, []int{cols}, elem)
	if err != nil {
		return Buffer{}, err
	}
	return NewBuffer(mem, 0, rows, row)
}

func boxType(shape, size []int, elem *Type) (*Type, error) {
	hash := uint64(elem.extent)
	for dim, n := range shape {
		hash = (hash + uint64(n)<<20 + uint64(size[dim])) * goldenRatio
	}
	set := &boxes[hash>>(64-boxSetBits)]
	way := 0
	for ; way < len(set); way++ {
		b := set[way].Load()
		if b == nil {
			break
		}
		if b.elem == elem && slices.Equal(b.shape, shape) && slices.Equal(b.size, size) {
			return b.t, nil
		}
	}
	b := &box{elem: elem, shape: append([]int(nil), shape...), size: append([]int(nil), size...)}
	var err error
	if b.t, err = Subarray(b.shape, b.size, make([]int, len(shape)), RowMajor, elem); err != nil {
		return nil, err
	}
	if way == len(set) {
		way = int(boxEvictions.Add(1)) % len(set)
	}
	set[way].Store(b)
	return b.t, nil
}
