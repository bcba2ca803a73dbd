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
