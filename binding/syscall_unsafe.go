package binding

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// A kernel mask is an array of longs, and on little-endian machines that is
// the layout of a CPUSet's bytes.

// getAffinity returns a thread's mask; tid 0 is the calling thread.
func getAffinity(tid int) (CPUSet, error) {
	// The kernel refuses a buffer that is smaller than its own mask.
	for size := 128; ; size *= 4 {
		mask := make(bitmap, size)
		_, _, errno := unix.RawSyscall(unix.SYS_SCHED_GETAFFINITY, uintptr(tid), uintptr(size), uintptr(unsafe.Pointer(&mask[0])))
		if errno == 0 {
			return mask.set(), nil
		}
		if errno != unix.EINVAL || size*8 >= maxCPUs {
			return CPUSet{}, errno
		}
	}
}

// setAffinity sets a thread's mask; tid 0 is the calling thread.
func setAffinity(tid int, cpus CPUSet) error {
	mask := kernelMask(cpus)
	_, _, errno := unix.Syscall(unix.SYS_SCHED_SETAFFINITY, uintptr(tid), uintptr(len(mask)), uintptr(unsafe.Pointer(&mask[0])))
	return errnoError(errno)
}

// kernelMask pads a set to whole longs, at least one.
func kernelMask(s CPUSet) []byte {
	mask := make([]byte, len(s.bitmap)/8*8+8)
	copy(mask, s.bitmap)
	return mask
}

func errnoError(errno unix.Errno) error {
	if errno != 0 {
		return errno
	}
	return nil
}

func address(b []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(b))) }

// maxNode is the argument that makes the kernel use all of mask: it ignores
// the last bit of the count.
func maxNode(mask []byte) uintptr { return uintptr(len(mask))*8 + 1 }

func mbind(b []byte, mode Mode, nodes CPUSet, flags uintptr) error {
	mask := kernelMask(nodes)
	_, _, errno := unix.Syscall6(unix.SYS_MBIND, uintptr(unsafe.Pointer(unsafe.SliceData(b))), uintptr(len(b)),
		uintptr(mode), uintptr(unsafe.Pointer(&mask[0])), maxNode(mask), flags)
	return errnoError(errno)
}

func setMempolicy(mode Mode, nodes CPUSet) error {
	mask := kernelMask(nodes)
	_, _, errno := unix.Syscall(unix.SYS_SET_MEMPOLICY, uintptr(mode), uintptr(unsafe.Pointer(&mask[0])), maxNode(mask))
	return errnoError(errno)
}

// getMempolicy returns a mode or a node, and a set of nodes, as flags choose.
func getMempolicy(b []byte, flags uintptr) (int, CPUSet, error) {
	const maxNodes = 1024 // the most that Linux can be built for
	var value int32
	mask := make(bitmap, maxNodes/8)
	_, _, errno := unix.Syscall6(unix.SYS_GET_MEMPOLICY, uintptr(unsafe.Pointer(&value)), uintptr(unsafe.Pointer(&mask[0])),
		maxNode(mask), uintptr(unsafe.Pointer(unsafe.SliceData(b))), flags, 0)
	return int(value), mask.set(), errnoError(errno)
}

// pageStatus returns the node of the page that holds b[0], or a negated errno.
func pageStatus(b []byte) (int, error) {
	page := &b[0] // a real pointer, which follows a stack that moves
	var status int32
	_, _, errno := unix.Syscall6(unix.SYS_MOVE_PAGES, 0, 1, uintptr(unsafe.Pointer(&page)), 0, uintptr(unsafe.Pointer(&status)), 0)
	return int(status), errnoError(errno)
}
