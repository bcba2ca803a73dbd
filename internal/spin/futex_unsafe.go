package spin

import (
	"math"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Without FUTEX_PRIVATE_FLAG, so that the word may be in a shared mapping.
const (
	futexWait = 0
	futexWake = 1
)

// Forever is the timeout of a Sleep that only a Wake ends.
const Forever time.Duration = -1

// Sleep blocks while word holds value, until a Wake or the timeout. It may also
// return for no reason, so the caller checks its condition again.
func Sleep(word *atomic.Uint32, value uint32, timeout time.Duration) {
	var limit *unix.Timespec
	if timeout != Forever {
		t := unix.NsecToTimespec(int64(timeout))
		limit = &t
	}
	_, _, _ = unix.Syscall6(unix.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWait, uintptr(value), uintptr(unsafe.Pointer(limit)), 0, 0)
}

// Wake ends every Sleep on word. The caller changes the word first.
func Wake(word *atomic.Uint32) {
	_, _, _ = unix.RawSyscall(unix.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWake, math.MaxInt32)
}

// Words32 views mem, which starts on a multiple of 4 bytes, as atomic words.
func Words32(mem []byte) []atomic.Uint32 {
	return unsafe.Slice((*atomic.Uint32)(unsafe.Pointer(unsafe.SliceData(mem))), len(mem)/4)
}
