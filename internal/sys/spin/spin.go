// Package spin holds the ways in which a thread can wait for another process,
// from the cheapest to the deepest: Pause, Yield, and Sleep on a futex.
package spin

import "golang.org/x/sys/unix"

// Yield offers the CPU to another thread of any process. It keeps the
// goroutine's P, so it does nothing for the goroutines that wait for that.
func Yield() { _, _ = unix.RawSyscallNoError(unix.SYS_SCHED_YIELD, 0, 0, 0) }
