package abi

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// fortran is what a Fortran binding has said of its compiler. The predefined
// types are fixed, so it can only agree with them.
var fortran struct {
	info     atomic.Pointer[map[string]string]
	booleans sync.Map // each size for which they are set
}

func mpiAbiSetFortranInfo(h Handle) {
	hints := infos.get(h).hints()
	for key, size := range map[string]string{"mpi_logical_size": "4", "mpi_integer_size": "4", "mpi_real_size": "4", "mpi_double_precision_size": "8"} {
		if given, ok := hints[key]; ok && given != size {
			fail(mpierr.ABI, "%s is %s, and only %s is supported", key, given, size)
		}
	}
	if !fortran.info.CompareAndSwap(nil, &hints) {
		fail(mpierr.ABI, "the Fortran info has been set already")
	}
}

func mpiAbiGetFortranInfo() *Info {
	if hints := fortran.info.Load(); hints != nil {
		return newInfo(maps.Clone(*hints))
	}
	return nil
}

// logical returns the bytes of a Fortran logical that holds value.
func logical(size int, value byte) []byte {
	if !slices.Contains([]int{1, 2, 4, 8, 16}, size) {
		fail(mpierr.Arg, "no logical has %d bytes", size)
	}
	return append([]byte{value}, make([]byte, size-1)...)
}

func mpiAbiSetFortranBooleans(size int, yes, no Addr) {
	if !slices.Equal(logical(size, 1), array[byte](yes, size)) || !slices.Equal(logical(size, 0), array[byte](no, size)) {
		fail(mpierr.ABI, "only 1 for true and 0 for false are supported")
	}
	if _, again := fortran.booleans.Swap(size, true); again {
		fail(mpierr.ABI, "the Fortran booleans have been set already")
	}
}

func mpiAbiGetFortranBooleans(size int, yes, no Addr) bool {
	_, set := fortran.booleans.Load(size)
	if set {
		copy(array[byte](yes, size), logical(size, 1))
		copy(array[byte](no, size), logical(size, 0))
	}
	return set
}

// A status is the same eight integers in C and in both forms of Fortran.
func mpiStatusC2f(from, to Addr) { *required[Status](int(to)) = *required[Status](int(from)) }
