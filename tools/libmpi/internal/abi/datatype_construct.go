package abi

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

func from(old *Datatype, large Large) recipe { return recipe{members: []*Datatype{old}, large: large} }

// made gives a handle to what a constructor has returned, or fails.
func (r recipe) made(t *datatype.Type, err error) *Datatype {
	check(err)
	return datatypes.add(&Datatype{Type: t, recipe: r})
}

// blockCount checks the length of a constructor's arrays before they are copied.
func blockCount(n int) int {
	if n < 0 || n > datatype.MaxBlocks {
		fail(mpierr.Count, "a datatype cannot list %d blocks; give from 0 to %d", n, datatype.MaxBlocks)
	}
	return n
}

func dimensionCount(n int) int {
	if n < 1 || n > datatype.MaxDims {
		fail(mpierr.Dims, "an array has 1 to %d dimensions, not %d", datatype.MaxDims, n)
	}
	return n
}

func mpiTypeContiguous(count int, old *Datatype, large Large) *Datatype {
	return from(old, large).made(datatype.Contiguous(count, old.Type))
}

func mpiTypeVector(count, length, stride int, old *Datatype, large Large) *Datatype {
	return from(old, large).made(datatype.Vector(count, length, stride, old.Type))
}

func mpiTypeCreateHvector(count, length, stride int, old *Datatype, large Large) *Datatype {
	return from(old, large).made(datatype.HVector(count, length, stride, old.Type))
}

func mpiTypeIndexed(n int, lengths, displs Ints, old *Datatype, large Large) *Datatype {
	return from(old, large).made(datatype.Indexed(lengths.read(blockCount(n)), displs.read(n), old.Type))
}

func mpiTypeCreateHindexed(n int, lengths, displs Ints, old *Datatype, large Large) *Datatype {
	return from(old, large).made(datatype.HIndexed(lengths.read(blockCount(n)), displs.read(n), old.Type))
}

func mpiTypeCreateIndexedBlock(n, length int, displs Ints, old *Datatype, large Large) *Datatype {
	return from(old, large).made(datatype.IndexedBlock(length, displs.read(blockCount(n)), old.Type))
}

func mpiTypeCreateHindexedBlock(n, length int, displs Ints, old *Datatype, large Large) *Datatype {
	return from(old, large).made(datatype.HIndexedBlock(length, displs.read(blockCount(n)), old.Type))
}

func mpiTypeCreateResized(old *Datatype, lb, extent int, large Large) *Datatype {
	return from(old, large).made(datatype.Resized(old.Type, lb, extent))
}

func mpiTypeCreateStruct(n int, lengths, displs Ints, handles Addr, large Large) *Datatype {
	members, types := make([]*Datatype, blockCount(n)), make([]*datatype.Type, n)
	for i, h := range array[Handle](handles, n) {
		members[i] = datatypes.get(h)
		types[i] = members[i].Type
	}
	return recipe{members: members, large: large}.made(datatype.Struct(lengths.read(n), displs.read(n), types))
}

func orderOf(order int) datatype.Order {
	if order == MPI_ORDER_FORTRAN {
		return datatype.ColumnMajor
	}
	if order != MPI_ORDER_C {
		fail(mpierr.Arg, "%d is no order; use MPI_ORDER_C or MPI_ORDER_FORTRAN", order)
	}
	return datatype.RowMajor
}

func mpiTypeCreateSubarray(n int, sizes, subsizes, starts Ints, order int, old *Datatype, large Large) *Datatype {
	shape, size, start := sizes.read(dimensionCount(n)), subsizes.read(n), starts.read(n)
	r := from(old, large)
	r.ints = slices.Concat([]int{n}, shape, size, start, []int{order})
	return r.made(datatype.Subarray(shape, size, start, orderOf(order), old.Type))
}

var distributions = map[int]datatype.Distribution{
	MPI_DISTRIBUTE_NONE:   datatype.DistributeNone,
	MPI_DISTRIBUTE_BLOCK:  datatype.DistributeBlock,
	MPI_DISTRIBUTE_CYCLIC: datatype.DistributeCyclic,
}

func mpiTypeCreateDarray(procs, rank, n int, sizes, distribs, dargs, psizes Ints, order int, old *Datatype, large Large) *Datatype {
	shape, ways, lengths, grid := sizes.read(dimensionCount(n)), distribs.read(n), dargs.read(n), psizes.read(n)
	r := from(old, large)
	r.ints = slices.Concat([]int{procs, rank, n}, shape, ways, lengths, grid, []int{order})
	dealt := make([]datatype.Distribution, n)
	for i, way := range ways {
		var known bool
		if dealt[i], known = distributions[way]; !known {
			fail(mpierr.Arg, "%d is no distribution; use MPI_DISTRIBUTE_NONE, _BLOCK or _CYCLIC", way)
		}
		switch lengths[i] {
		case MPI_DISTRIBUTE_DFLT_DARG:
			lengths[i] = datatype.DefaultBlock
		case -MPI_DISTRIBUTE_DFLT_DARG: // that number as a length, which only other ABIs can say
			lengths[i] = MPI_DISTRIBUTE_DFLT_DARG
		}
	}
	return r.made(datatype.Darray(procs, rank, shape, dealt, lengths, grid, orderOf(order), old.Type))
}
