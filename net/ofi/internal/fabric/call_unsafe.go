package fabric

import (
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// A caller calls C for one goroutine at a time. It allocates nothing, since the
// arguments lie in it.
type caller struct {
	words  [9]uintptr
	pinner runtime.Pinner
}

// word calls f, and returns its result as it is.
func (c *caller) word(f function, args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(uintptr(f), c.words[:copy(c.words[:], args)]...)
	return result
}

// call is for a function that returns an int, or a ssize_t that fits one.
func (c *caller) call(f function, args ...uintptr) int { return int(int32(c.word(f, args...))) }

// lend returns the address of Go's memory, which stays there until c.pinner.Unpin.
func lend[T any](c *caller, p *T) uintptr {
	c.pinner.Pin(p)
	return at(p)
}

// at returns the address of memory that cannot move: C's, or that of a live object on the heap.
func at[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

// pointer is the inverse of at, for C's memory.
func pointer[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

func bytesAt(p *byte, n uintptr) []byte { return unsafe.Slice(p, n) }

// A disposition is the kernel's struct sigaction.
type disposition [4]uint64

func swapDisposition(signal int, next, previous *disposition) {
	const setSize = 8
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(next)), uintptr(unsafe.Pointer(previous)), setSize, 0, 0) // every signal may be read
}
