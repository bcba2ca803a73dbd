package cma

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// sink is never written, but the compiler cannot know that.
var sink struct {
	enabled bool
	pointer *byte
}

// Address returns where buf starts, for a peer's Read or Write. It makes the
// compiler put buf on the heap, because stacks move. The address is good only
// while the caller keeps buf reachable, with runtime.KeepAlive for example.
func Address(buf []byte) uintptr {
	pointer := unsafe.SliceData(buf)
	if sink.enabled {
		sink.pointer = pointer
	}
	return uintptr(unsafe.Pointer(pointer))
}

// maxRaw is the longest copy that keeps its P. It ends before the scheduler would
// hand that to another thread, so telling the scheduler would only add to its time.
const maxRaw = 64 << 10

// call makes one system call over lists that are not empty. A Region has the
// layout of an iovec. The local iovecs hold real pointers, and no stack moves
// during a system call, so they may point into one.
func (k kernel) call(pid int, local []unix.Iovec, remote []Region) (int, error) {
	var n uintptr
	var errno unix.Errno
	if len(local) == 1 && local[0].Len <= maxRaw {
		n, _, errno = unix.RawSyscall6(k.trap, uintptr(pid),
			uintptr(unsafe.Pointer(&local[0])), 1,
			uintptr(unsafe.Pointer(&remote[0])), uintptr(len(remote)), 0)
	} else {
		n, _, errno = unix.Syscall6(k.trap, uintptr(pid),
			uintptr(unsafe.Pointer(&local[0])), uintptr(len(local)),
			uintptr(unsafe.Pointer(&remote[0])), uintptr(len(remote)), 0)
	}
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}
