package biased

import (
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// The commands of membarrier(2).
const (
	privateExpedited         = 1 << 3
	registerPrivateExpedited = 1 << 4
)

var (
	registering sync.Once
	registered  atomic.Bool
)

func membarrier(command uintptr) bool {
	_, _, errno := unix.Syscall(unix.SYS_MEMBARRIER, command, 0, 0)
	return errno == 0
}

// canFenceAll does not wait for the kernel's answer, which takes some milliseconds.
func canFenceAll() bool {
	if plainStores {
		registering.Do(func() {
			go func() { registered.Store(membarrier(registerPrivateExpedited)) }()
		})
	}
	return registered.Load()
}

// fenceAll returns once every thread of this process has passed a memory barrier.
func fenceAll() {
	if !membarrier(privateExpedited) { // a seccomp filter has come since
		registered.Store(false)
		runtime.GC() // which stops every goroutine
	}
}
