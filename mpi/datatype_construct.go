package mpi

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

// Order is the storage order of a multidimensional array.
type Order int

// The storage orders.
const (
	RowMajor    = Order(datatype.RowMajor)    // the last index varies fastest, as in Go and C
	ColumnMajor = Order(datatype.ColumnMajor) // the first index does, as in Fortran
)

// Distribution is how [Darray] deals one dimension of an array to processes.
type Distribution int

// The distributions.
const (
	DistributeNone   = Distribution(datatype.DistributeNone)   // all to one process
	DistributeBlock  = Distribution(datatype.DistributeBlock)  // one block each
	DistributeCyclic = Distribution(datatype.DistributeCyclic) // blocks in turn, round and round
)

// DefaultBlockLen asks [Darray] for the usual block length: an even share under
// [DistributeBlock], and 1 under [DistributeCyclic].
const DefaultBlockLen = datatype.DefaultBlock

// deriveDatatype returns the type that build makes from elem.
func deriveDatatype(elem *Datatype, build func(*datatype.Type) (*datatype.Type, error)) (*Datatype, error) {
	layout, err := elem.get()
	if err == nil {
		layout, err = build(layout)
	}
	if err != nil {
		return nil, err
	}
	return &Datatype{layout: layout, members: []*Datatype{elem}}, nil
}

// Contiguous returns the type of count consecutive instances of elem.
func Contiguous(count int, elem *Datatype) (*Datatype, error) {
	return deriveDatatype(elem, func(e *datatype.Type) (*datatype.Type, error) {
		return datatype.Contiguous(count, e)
	})
}

// Vector returns the type of count blocks, each of blockLen instances of elem,
// whose starts are stride instances apart. The stride may be zero or negative.
func Vector(count, blockLen, stride int, elem *Datatype) (*Datatype, error) {
	return deriveDatatype(elem, func(e *datatype.Type) (*datatype.Type, error) {
		return datatype.Vector(count, blockLen, stride, e)
	})
}

// HVector is [Vector] with the stride in bytes.
func HVector(count, blockLen, stride int, elem *Datatype) (*Datatype, error) {
	return deriveDatatype(elem, func(e *datatype.Type) (*datatype.Type, error) {
		return datatype.HVector(count, blockLen, stride, e)
	})
}

// Indexed returns the type whose block i has blockLens[i] instances of elem and
// starts displs[i] instances from the origin.
func Indexed(blockLens, displs []int, elem *Datatype) (*Datatype, error) {
	return deriveDatatype(elem, func(e *datatype.Type) (*datatype.Type, error) {
		return datatype.Indexed(blockLens, displs, e)
	})
}

// HIndexed is [Indexed] with displacements in bytes.
func HIndexed(blockLens, displs []int, elem *Datatype) (*Datatype, error) {
	return deriveDatatype(elem, func(e *datatype.Type) (*datatype.Type, error) {
		return datatype.HIndexed(blockLens, displs, e)
	})
}

// IndexedBlock is [Indexed] with one length for all blocks.
func IndexedBlock(blockLen int, displs []int, elem *Datatype) (*Datatype, error) {
	return deriveDatatype(elem, func(e *datatype.Type) (*datatype.Type, error) {
		return datatype.IndexedBlock(blockLen, displs, e)
	})
}

// HIndexedBlock is [IndexedBlock] with displacements in bytes.
func HIndexedBlock(blockLen int, displs []int, elem *Datatype) (*Datatype, error) {
	return deriveDatatype(elem, func(e *datatype.Type) (*datatype.Type, error) {
		return datatype.HIndexedBlock(blockLen, displs, e)
	})
}

// Struct returns the type whose block i has blockLens[i] instances of types[i]
// and starts displs[i] bytes from the origin. For all the fields of a Go struct,
// use [TypeOf] instead.
func Struct(blockLens, displs []int, types []*Datatype) (*Datatype, error) {
	layouts := make([]*datatype.Type, len(types))
	for i, t := range types {
		var err error
		if layouts[i], err = t.get(); err != nil {
			return nil, err
		}
	}
	layout, err := datatype.Struct(blockLens, displs, layouts)
	if err != nil {
		return nil, err
	}
	return &Datatype{layout: layout, members: slices.Clone(types)}, nil
}

// Subarray returns the type of a box within an array of elem that has the given
// shape. Along dimension d the box has size[d] elements from index start[d]. The
// type's bounds are the whole array's.
//
// As in MPI_Type_create_subarray, and unlike in [Block], size comes before start.
func Subarray(shape, size, start []int, order Order, elem *Datatype) (*Datatype, error) {
	return deriveDatatype(elem, func(e *datatype.Type) (*datatype.Type, error) {
		return datatype.Subarray(shape, size, start, datatype.Order(order), e)
	})
}

// Darray returns the type of the part of an array of elem that one rank out of
// procs owns. Dimension d has shape[d] elements, which are dealt by
// distributions[d], in blocks of blockLens[d], to grid[d] processes. Ranks fill
// the grid in row-major order. The type's bounds are the whole array's.
func Darray(procs, rank int, shape []int, distributions []Distribution, blockLens, grid []int, order Order, elem *Datatype) (*Datatype, error) {
	converted := make([]datatype.Distribution, len(distributions))
	for dim, d := range distributions {
		converted[dim] = datatype.Distribution(d)
	}
	return deriveDatatype(elem, func(e *datatype.Type) (*datatype.Type, error) {
		return datatype.Darray(procs, rank, shape, converted, blockLens, grid, datatype.Order(order), e)
	})
}

// Resized returns elem with the given lower bound and extent, in bytes, which
// decide where consecutive instances lie. Types built from it take their bounds
// from these alone.
func Resized(elem *Datatype, lb, extent int) (*Datatype, error) {
	return deriveDatatype(elem, func(e *datatype.Type) (*datatype.Type, error) {
		return datatype.Resized(e, lb, extent)
	})
}

// Dup returns a distinct type with the same layout.
func (t *Datatype) Dup() (*Datatype, error) { return deriveDatatype(t, datatype.Dup) }
