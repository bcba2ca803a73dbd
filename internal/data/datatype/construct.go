package datatype

import (
	"slices"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// construct checks the member types in c, has fill add the blocks, and returns
// the type, which keeps c.
func construct(c Contents, fill func(*builder)) (*Type, error) {
	depth := 0
	for _, member := range c.Types {
		if member == nil {
			return nil, missingType()
		}
		depth = max(depth, member.depth)
	}
	if depth >= MaxDepth {
		return nil, mpierr.Type.Errorf("the %s is nested more than %d constructors deep; list its blocks side by side instead", c.Combiner, MaxDepth)
	}
	var b builder
	fill(&b)
	t := b.finish()
	if b.exceeded {
		return nil, mpierr.Type.Errorf("the %s's size, extent or a displacement passes the limit of 2^60 bytes", c.Combiner)
	}
	t.depth, t.contents, t.wire = depth+1, c, new(atomic.Pointer[[]byte])
	return t, nil
}

// Dup returns a distinct type with the layout of elem.
func Dup(elem *Type) (*Type, error) {
	return construct(Contents{CombinerDup, nil, nil, []*Type{elem}}, func(b *builder) {
		b.add(0, 1, 0, elem)
	})
}

// Resized returns elem with explicit bounds, which every type built from it inherits.
func Resized(elem *Type, lb, extent int) (*Type, error) {
	return construct(Contents{CombinerResized, nil, []int{lb, extent}, []*Type{elem}}, func(b *builder) {
		b.add(0, 1, 0, elem)
		b.resize(lb, extent)
	})
}

// Contiguous returns count consecutive instances of elem.
func Contiguous(count int, elem *Type) (*Type, error) {
	if count < 0 {
		return nil, negative("count", count)
	}
	return construct(Contents{CombinerContiguous, []int{count}, nil, []*Type{elem}}, func(b *builder) {
		b.add(0, count, elem.extent, elem)
	})
}

// Vector returns count blocks of blockLen instances, stride extents of elem apart.
func Vector(count, blockLen, stride int, elem *Type) (*Type, error) {
	return vector(Contents{CombinerVector, []int{count, blockLen, stride}, nil, []*Type{elem}}, count, blockLen, stride)
}

// HVector is Vector with the stride in bytes.
func HVector(count, blockLen, stride int, elem *Type) (*Type, error) {
	return vector(Contents{CombinerHVector, []int{count, blockLen}, []int{stride}, []*Type{elem}}, count, blockLen, stride)
}

func vector(c Contents, count, blockLen, stride int) (*Type, error) {
	if count < 0 {
		return nil, negative("count", count)
	}
	if blockLen < 0 {
		return nil, negative("the block length", blockLen)
	}
	return construct(c, func(b *builder) {
		elem := c.Types[0]
		if count == 0 || blockLen == 0 {
			b.add(0, 0, 0, elem)
			return
		}
		if c.Combiner == CombinerVector && count > 1 {
			stride = b.mul(stride, elem.extent)
		}
		b.add(0, blockLen, elem.extent, elem)
		b.add(0, count, stride, b.nest())
	})
}

// Indexed returns blocks of blockLens[i] instances at displs[i] extents of elem.
func Indexed(blockLens, displs []int, elem *Type) (*Type, error) {
	if err := checkBlocks(blockLens, displs); err != nil {
		return nil, err
	}
	ints := slices.Concat([]int{len(displs)}, blockLens, displs)
	return blocks(Contents{CombinerIndexed, ints, nil, []*Type{elem}}, blockLens, displs)
}

// HIndexed is Indexed with displacements in bytes.
func HIndexed(blockLens, displs []int, elem *Type) (*Type, error) {
	if err := checkBlocks(blockLens, displs); err != nil {
		return nil, err
	}
	ints := slices.Concat([]int{len(displs)}, blockLens)
	return blocks(Contents{CombinerHIndexed, ints, slices.Clone(displs), []*Type{elem}}, blockLens, displs)
}

// IndexedBlock is Indexed with one length for all blocks.
func IndexedBlock(blockLen int, displs []int, elem *Type) (*Type, error) {
	if err := checkLengths(len(displs), blockLen); err != nil {
		return nil, err
	}
	ints := slices.Concat([]int{len(displs), blockLen}, displs)
	return blocks(Contents{CombinerIndexedBlock, ints, nil, []*Type{elem}}, []int{blockLen}, displs)
}

// HIndexedBlock is IndexedBlock with displacements in bytes.
func HIndexedBlock(blockLen int, displs []int, elem *Type) (*Type, error) {
	if err := checkLengths(len(displs), blockLen); err != nil {
		return nil, err
	}
	ints := []int{len(displs), blockLen}
	return blocks(Contents{CombinerHIndexedBlock, ints, slices.Clone(displs), []*Type{elem}}, []int{blockLen}, displs)
}

// Struct returns blocks of blockLens[i] instances of types[i] at displs[i] bytes.
func Struct(blockLens, displs []int, types []*Type) (*Type, error) {
	if err := checkBlocks(blockLens, displs); err != nil {
		return nil, err
	}
	if len(types) != len(displs) {
		return nil, mpierr.Arg.Errorf("%d types for %d displacements; give one of each for every block", len(types), len(displs))
	}
	ints := slices.Concat([]int{len(displs)}, blockLens)
	return blocks(Contents{CombinerStruct, ints, slices.Clone(displs), slices.Clone(types)}, blockLens, displs)
}

// blocks builds any listed type. A single length or type serves every block.
func blocks(c Contents, blockLens, displs []int) (*Type, error) {
	inExtents := c.Combiner == CombinerIndexed || c.Combiner == CombinerIndexedBlock
	return construct(c, func(b *builder) {
		if len(c.Types) == 1 {
			b.t.element = c.Types[0].element // even if there are no blocks
		}
		b.pieces = make([]piece, 0, len(displs))
		for i, disp := range displs {
			n, elem := blockLens[min(i, len(blockLens)-1)], c.Types[min(i, len(c.Types)-1)]
			if inExtents && n > 0 {
				disp = b.mul(disp, elem.extent)
			}
			b.add(disp, n, elem.extent, elem)
		}
	})
}

func checkBlocks(blockLens, displs []int) error {
	if len(blockLens) != len(displs) {
		return mpierr.Arg.Errorf("%d block lengths for %d displacements; give one of each for every block", len(blockLens), len(displs))
	}
	return checkLengths(len(displs), blockLens...)
}

func checkLengths(blockCount int, blockLens ...int) error {
	if blockCount > MaxBlocks {
		return mpierr.Count.Errorf("%d blocks pass the limit of %d; describe regular parts with Vector", blockCount, MaxBlocks)
	}
	for _, n := range blockLens {
		if n < 0 {
			return negative("a block length", n)
		}
	}
	return nil
}
