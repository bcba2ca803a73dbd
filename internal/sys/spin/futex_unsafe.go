package spin

import (
	"math"
	"sync/atomic"
	"syscall"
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
	if simulator != nil {
		simulator.Sleep(word, value)
		return
	}
	var limit *unix.Timespec
	if timeout != Forever {
		t := unix.NsecToTimespec(int64(timeout))
		limit = &t
	}
	_, _, _ = unix.Syscall6(unix.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWait, uintptr(value), uintptr(unsafe.Pointer(limit)), 0, 0)
}

// Park is Sleep without a timeout, for a goroutine that expects to wait long. It
// gives up its P at once. If the runtime's monitor has to take that back, it wakes
// every 20 µs for a while afterwards, which can take a fifth of a bound rank's CPU.
//
//go:nosplit
//go:norace
func Park(word *atomic.Uint32, value uint32) {
	if simulator != nil {
		simulator.Sleep(word, value)
		return
	}
	entersyscallblock()
	_, _, _ = syscall.RawSyscall6(unix.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWait, uintptr(value), 0, 0, 0)
	exitsyscall()
}

// The runtime promises to keep these two.

//go:linkname entersyscallblock runtime.entersyscallblock
func entersyscallblock()

//go:linkname exitsyscall runtime.exitsyscall
func exitsyscall()

// Wake ends every Sleep on word. The caller changes the word first.
func Wake(word *atomic.Uint32) {
	if simulator != nil {
		simulator.Wake(word)
		return
	}
	_, _, _ = unix.RawSyscall(unix.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWake, math.MaxInt32)
}

// Words32 views mem, which starts on a multiple of 4 bytes, as atomic words.
func Words32(mem []byte) []atomic.Uint32 {
	return unsafe.Slice((*atomic.Uint32)(unsafe.Pointer(unsafe.SliceData(mem))), len(mem)/4)
}
