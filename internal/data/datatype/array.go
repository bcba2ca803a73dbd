package datatype

import (
	"fmt"
	"slices"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Order is the storage order of an array.
type Order int

// The orders.
const (
	RowMajor    Order = iota // the last index varies fastest, as in C and Go
	ColumnMajor              // the first does, as in Fortran
)

// Distribution is how one dimension of an array is dealt to processes.
type Distribution int

// The distributions.
const (
	DistributeNone Distribution = iota
	DistributeBlock
	DistributeCyclic
)

// DefaultBlock asks Darray for a distribution's usual block length.
const DefaultBlock = 0

// Subarray returns the box of the given size and start within an array of elem.
// Its bounds are those of the whole array.
func Subarray(shape, size, start []int, order Order, elem *Type) (*Type, error) {
	if err := checkArray(shape, order); err != nil {
		return nil, err
	}
	if err := checkBox(shape, size, start); err != nil {
		return nil, err
	}
	ints := slices.Concat([]int{len(shape)}, shape, size, start, []int{int(order)})
	return array(Contents{CombinerSubarray, ints, nil, []*Type{elem}}, shape, order, func(b *builder, dim int, row *Type) {
		b.add(b.mul(start[dim], row.extent), size[dim], row.extent, row)
	})
}

// Darray returns the part of an array that rank owns when each dimension is
// dealt, in blocks of the given length, over a row-major grid of procs processes.
// Its bounds are those of the whole array.
func Darray(procs, rank int, shape []int, distributions []Distribution, blockLens, grid []int, order Order, elem *Type) (*Type, error) {
	if err := checkArray(shape, order); err != nil {
		return nil, err
	}
	dims := len(shape)
	if len(distributions) != dims || len(blockLens) != dims || len(grid) != dims {
		return nil, mpierr.Arg.Errorf("%d distributions, %d block lengths and %d grid sizes for %d dimensions; give one of each for every dimension",
			len(distributions), len(blockLens), len(grid), dims)
	}
	coords, err := gridCoords(procs, rank, grid)
	if err != nil {
		return nil, err
	}
	ints := slices.Concat([]int{procs, rank, dims}, shape)
	dealt := make([]int, dims)
	for dim, d := range distributions {
		if dealt[dim], err = dealtLength(d, blockLens[dim], shape[dim], grid[dim]); err != nil {
			return nil, mpierr.Arg.Errorf("dimension %d: %w", dim, err)
		}
		ints = append(ints, int(d))
	}
	ints = slices.Concat(ints, blockLens, grid, []int{int(order)})
	return array(Contents{CombinerDarray, ints, nil, []*Type{elem}}, shape, order, func(b *builder, dim int, row *Type) {
		b.deal(shape[dim], dealt[dim], grid[dim], coords[dim], row)
	})
}

// array builds a type one dimension at a time, from the fastest. For each, pick
// adds the chosen rows, where a row spans all the faster dimensions.
func array(c Contents, shape []int, order Order, pick func(b *builder, dim int, row *Type)) (*Type, error) {
	return construct(c, func(b *builder) {
		row := c.Types[0]
		for i := range shape {
			dim := i
			if order == RowMajor {
				dim = len(shape) - 1 - i
			}
			if i > 0 {
				row = b.nest()
			}
			pick(b, dim, row)
			b.resize(0, b.mul(shape[dim], row.extent))
		}
	})
}

// deal adds the rows, out of length, that fall to the process at coord when
// blocks of blockLen go round procs processes.
func (b *builder) deal(length, blockLen, procs, coord int, row *Type) {
	full, rest := length/blockLen, length%blockLen
	if full > coord {
		b.add(0, blockLen, row.extent, row)
		owned, stride := (full-coord-1)/procs+1, 0
		if owned > 1 {
			stride = b.mul(procs*blockLen, row.extent)
		}
		b.add(b.mul(coord*blockLen, row.extent), owned, stride, b.nest())
	}
	if full%procs != coord {
		rest = 0
	}
	b.add(b.mul(full*blockLen, row.extent), rest, row.extent, row)
}

// dealtLength returns the length of the blocks in which a dimension is dealt.
func dealtLength(d Distribution, blockLen, length, procs int) (int, error) {
	even := max(length-1, 0)/procs + 1
	switch {
	case d == DistributeNone:
		return max(length, 1), nil
	case d != DistributeBlock && d != DistributeCyclic:
		return 0, fmt.Errorf("unknown distribution %d", d)
	case blockLen < 0:
		return 0, fmt.Errorf("the block length is %d; it must not be negative", blockLen)
	case d == DistributeCyclic:
		return max(blockLen, 1), nil
	case blockLen == DefaultBlock:
		return even, nil
	case blockLen < even:
		return 0, fmt.Errorf("%d blocks of %d do not cover %d elements; use at least %d, or a cyclic distribution", procs, blockLen, length, even)
	}
	return blockLen, nil
}

func gridCoords(procs, rank int, grid []int) ([]int, error) {
	if rank < 0 || rank >= procs {
		return nil, mpierr.Rank.Errorf("rank %d is not among %d processes", rank, procs)
	}
	coords := make([]int, len(grid))
	left := procs
	for dim, n := range slices.Backward(grid) {
		if n < 1 || left%n != 0 {
			left = 0
			break
		}
		coords[dim], rank, left = rank%n, rank/n, left/n
	}
	if left != 1 {
		return nil, mpierr.Arg.Errorf("the sizes of the grid %v must be positive and multiply to %d processes", grid, procs)
	}
	return coords, nil
}

func checkArray(shape []int, order Order) error {
	if len(shape) < 1 || len(shape) > MaxDims {
		return mpierr.Dims.Errorf("an array has 1 to %d dimensions, not %d", MaxDims, len(shape))
	}
	if order != RowMajor && order != ColumnMajor {
		return mpierr.Arg.Errorf("unknown storage order %d", order)
	}
	for dim, n := range shape {
		if n < 0 {
			return mpierr.Arg.Errorf("dimension %d has length %d; it must not be negative", dim, n)
		}
	}
	return nil
}

func checkBox(shape, size, start []int) error {
	if len(size) != len(shape) || len(start) != len(shape) {
		return mpierr.Arg.Errorf("%d sizes and %d starts for %d dimensions; give one of each for every dimension", len(size), len(start), len(shape))
	}
	for dim, n := range shape {
		if size[dim] < 0 || start[dim] < 0 || size[dim] > n || start[dim] > n-size[dim] {
			return mpierr.Arg.Errorf("dimension %d: %d elements from index %d do not fit its length of %d", dim, size[dim], start[dim], n)
		}
	}
	return nil
}
