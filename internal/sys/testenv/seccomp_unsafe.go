package testenv

import (
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// DenyCMA makes process_vm_readv and process_vm_writev fail with errno, as a
// container's seccomp profile does. See Deny.
func DenyCMA(errno unix.Errno) error {
	return Deny(errno, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV)
}

// Deny makes the system calls fail with errno in all threads of the calling
// process and in its future children. That cannot be undone, so call it only in
// a process that the test has started. It needs no privilege.
func Deny(errno unix.Errno, calls ...uint32) error {
	// The call's number is the first word of seccomp_data. A Go program makes
	// no calls of a foreign architecture, so the filter does not look at that.
	filter := []unix.SockFilter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}}
	for _, call := range calls {
		filter = append(filter,
			unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: call, Jf: 1},
			unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(errno)})
	}
	filter = append(filter, unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW})
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}

	runtime.LockOSThread() // both calls must come from one thread
	defer runtime.UnlockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("giving up new privileges: %w", err)
	}
	thread, _, failure := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER,
		unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program)))
	if failure != 0 {
		return fmt.Errorf("installing a seccomp filter: %w", failure)
	}
	if thread != 0 {
		return fmt.Errorf("thread %d cannot take the seccomp filter", thread)
	}
	return nil
}
