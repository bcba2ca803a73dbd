package rma

import (
	"sync/atomic"
	"unsafe"
)

func address(mem []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(mem))) }

// aligned reports whether mem starts on a multiple of size, a power of two.
func aligned(mem []byte, size int) bool { return address(mem)&uintptr(size-1) == 0 }

// word64 and word32 view the start of mem, which is aligned.
func word64(mem []byte) *atomic.Uint64 { return (*atomic.Uint64)(unsafe.Pointer(&mem[0])) }
func word32(mem []byte) *atomic.Uint32 { return (*atomic.Uint32)(unsafe.Pointer(&mem[0])) }

// enclosing returns the aligned 32-bit word around the start of mem, and the bit
// at which mem starts in it. The word may reach past mem, but never past its page.
//
//go:nocheckptr
func enclosing(mem []byte) (word *atomic.Uint32, shift uint) {
	skip := address(mem) & 3
	return (*atomic.Uint32)(unsafe.Add(unsafe.Pointer(&mem[0]), -int(skip))), uint(8 * skip)
}
