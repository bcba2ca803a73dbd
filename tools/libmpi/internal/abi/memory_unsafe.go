package abi

import (
	"math"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Addr is a C pointer. It stays an integer until it is used, because Go's
// pointers must not hold small values such as MPI_IN_PLACE.
type Addr uintptr

// firstPage is never mapped, and holds MPI's special addresses.
const firstPage = 4096

// at returns p as a Go pointer, which is nil for a special address.
func at[T any](p Addr) *T {
	if p < firstPage {
		return nil
	}
	return (*T)(unsafe.Add(nil, p))
}

// addrOf returns the address of memory that does not move: C's or a mapping's.
func addrOf[T any](p *T) Addr { return Addr(unsafe.Pointer(p)) }

// startOf is addrOf for a slice, which may be empty.
func startOf(mem []byte) Addr { return addrOf(unsafe.SliceData(mem)) }

func need(p int, name string) {
	if uint(p) < firstPage {
		failNull(name)
	}
}

//go:noinline
func failNull(name string) { fail(mpierr.Arg, "%s is a null pointer", name) }

// required is at for a pointer that must not be null.
func required[T any](p int) *T {
	need(p, "an argument")
	return (*T)(unsafe.Add(nil, p))
}

// array returns the n values at p, in place.
func array[T any](p Addr, n int) []T {
	if n == 0 {
		return nil
	}
	if n < 0 || n > 1<<47 {
		fail(mpierr.Count, "an array cannot have %d elements", n)
	}
	return unsafe.Slice(required[T](int(p)), n)
}

// text copies the C string at p.
func (p Addr) text() string { return unix.BytePtrToString(required[byte](int(p))) }

// setText stores as much of s as fits into room bytes with its final zero, and
// returns the length of that.
func (p Addr) setText(s string, room int) int {
	s = s[:min(len(s), room-1)]
	to := array[byte](p, len(s)+1)
	to[copy(to, s)] = 0
	return len(s)
}

// call runs the C function at p. Pointers among args must be to C's memory.
func (p Addr) call(args ...int) int {
	var words [6]int
	copy(words[:], args)
	return Host.Call(p, words)
}

// scratch returns a value in C's memory, whose address a callback may be given.
// The caller passes it to release.
func scratch[T any](value T) *T {
	p := at[T](Host.Malloc(int(unsafe.Sizeof(value))))
	*p = value
	return p
}

func release[T any](p *T) { Host.Free(unsafe.Pointer(p)) }

func flag(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// Ints points to C's ints, or to its 64-bit integers.
type Ints struct {
	Addr
	wide bool
}

// read copies n of them. The result is never nil.
func (p Ints) read(n int) []int { return p.readInto(nil, n) }

// readInto is read, into the memory of list if that has room.
func (p Ints) readInto(list []int, n int) []int {
	if list == nil {
		list = []int{}
	}
	if p.wide {
		return append(list[:0], array[int](p.Addr, n)...)
	}
	narrow := array[int32](p.Addr, n)
	list = slices.Grow(list[:0], n)[:n]
	for i, v := range narrow {
		list[i] = int(v)
	}
	return list
}

func (p Ints) write(list []int) {
	for i, v := range list {
		p.index(i).set(v)
	}
}

func (p Ints) index(i int) Ints {
	need(int(p.Addr), "an array")
	if p.wide {
		return Ints{p.Addr + Addr(8*i), true}
	}
	return Ints{p.Addr + Addr(4*i), false}
}

func (p Ints) get() int {
	if p.wide {
		return *required[int](int(p.Addr))
	}
	return int(*required[int32](int(p.Addr)))
}

// set stores v, or MPI_UNDEFINED if it does not fit.
func (p Ints) set(v int) {
	if p.wide {
		*required[int](int(p.Addr)) = v
		return
	}
	if v < math.MinInt32 || v > math.MaxInt32 {
		v = MPI_UNDEFINED
	}
	*required[int32](int(p.Addr)) = int32(v)
}

// A Region is a buffer as C gives it, before any check.
type Region struct {
	Addr
	count    int
	datatype Handle
}

func (r Region) inPlace() bool { return r.Addr == MPI_IN_PLACE }

func (r Region) buffer() datatype.Buffer {
	if r.count == 0 && r.datatype == MPI_DATATYPE_NULL {
		return datatype.Bytes(nil)
	}
	return r.Addr.buffer(r.count, committed(r.datatype))
}

// flat returns r's bytes if it is of the usual kind: valid, not empty, and one run
// of a predefined type.
func (r Region) flat() ([]byte, bool) {
	if !r.datatype.predefined() || r.Addr < firstPage || uint(r.count) >= 1<<40 {
		return nil, false
	}
	n := r.count * int(runSizes[r.datatype])
	return (*[1 << 48]byte)(unsafe.Add(nil, r.Addr))[:n:n], n != 0
}

// buffer lays count instances of t over the memory at p, which may be MPI_BOTTOM.
func (p Addr) buffer(count int, t *datatype.Type) datatype.Buffer {
	if size := t.Size(); uint(count|size) < 1<<30 && t.IsRun(count) && t.TrueLB() == 0 { // as nearly all are
		return datatype.Buffer{Mem: p.span(0, count*size), Count: count, Type: t}
	}
	lo, hi, err := t.Span(count)
	check(err)
	return datatype.Buffer{Mem: p.span(lo, hi), Origin: -lo, Count: count, Type: t}
}

// span returns the bytes from p+lo up to p+hi.
func (p Addr) span(lo, hi int) []byte {
	if lo >= hi {
		return nil
	}
	if start := int(p) + lo; start < firstPage || p == MPI_IN_PLACE {
		fail(mpierr.Buffer, "the data would start at address %#x; a null pointer or MPI_IN_PLACE does not fit here", start)
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, int(p)+lo)), hi-lo)
}
