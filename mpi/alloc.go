package mpi

import (
	"math"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// AllocMem returns n zero values in memory that the ranks of this node copy from
// and to directly. Messages, collectives and windows recognise such memory by
// themselves, and any part of it. It starts on a multiple of 64 bytes.
//
// The garbage collector does not free it: pass it to [FreeMem].
func AllocMem[T any](n int) ([]T, error) { return allocMem[T](n, heap.Request{Zero: true}) }

// AllocMemOn is [AllocMem] on the NUMA node that the kernel knows by that number.
func AllocMemOn[T any](n, numaNode int) ([]T, error) {
	return allocMem[T](n, heap.Request{Zero: true, OnNode: true, Node: numaNode})
}

func allocMem[T any](n int, r heap.Request) ([]T, error) {
	elem, _, err := sizeOf[T](n)
	if err != nil {
		return nil, err
	}
	// Even an empty slice has a value behind it, whose address FreeMem needs.
	mem, err := core.AllocMem(max(n, 1)*elem.Extent(), r)
	if err != nil {
		return nil, err
	}
	return datatype.FromBytes[T](mem)[:n], nil
}

// sizeOf returns the type of T and the bytes that n values take.
func sizeOf[T any](n int) (elem *datatype.Type, size int, err error) {
	switch elem, err = datatype.Of[T](); {
	case err != nil:
		return nil, 0, err
	case elem.Extent() == 0:
		return nil, 0, mpierr.Type.Errorf("%s takes no memory; use a type that does", elem)
	case n < 0:
		return nil, 0, mpierr.Size.Errorf("cannot allocate %d values; ask for zero or more", n)
	case n > math.MaxInt/elem.Extent():
		return nil, 0, mpierr.NoMem.Errorf("%d of %s are more than any address space holds", n, elem)
	}
	return elem, n * elem.Extent(), nil
}

// FreeMem gives back a slice that [AllocMem] returned, of whatever length it has
// now. The program must not touch it again. FreeMem also works after [Finalize].
//
// While a window or a pending operation uses any of the slice, FreeMem gives
// [ErrBase] and the slice stays valid. Freeing it twice, or any other memory, gives
// ErrBase too.
func FreeMem[T any](buf []T) error { return core.FreeMem(datatype.AsBytes(buf)) }
