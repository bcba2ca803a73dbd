package cma

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// Allow lets the process pid and all its descendants attach to the caller,
// which Yama's ptrace_scope 1 otherwise grants only to the caller's ancestors.
// Sibling processes name their common parent. Each call replaces the last, and
// 0 takes the permission back. Without Yama it does nothing.
func Allow(pid int) error {
	err := unix.Prctl(unix.PR_SET_PTRACER, uintptr(pid), 0, 0, 0)
	if err == nil || errors.Is(err, unix.EINVAL) && yamaScope() == "" {
		return nil
	}
	return fmt.Errorf("cma: allowing process %d to attach: %w", pid, err)
}

// Anyone, passed to [Allow], admits every process that would be admitted
// without Yama: in short, those of the same user.
const Anyone = -1

// Token lets a peer test its access to a process. It holds that process's id,
// and the address and value of 16 random bytes in it. Send it by any means.
type Token [32]byte

// Where a token's fields start; the numbers are little-endian.
const (
	tokenAddress = 8
	tokenValue   = 16
)

// beacon is what probes read and write. Only the kernel touches it after Self.
var beacon [len(Token{}) - tokenValue]byte

// Self returns the calling process's token.
func Self() Token { return self() }

var self = sync.OnceValue(func() (token Token) {
	rand.Read(beacon[:])
	binary.LittleEndian.PutUint64(token[:], uint64(os.Getpid()))
	binary.LittleEndian.PutUint64(token[tokenAddress:], uint64(Address(beacon[:])))
	copy(token[tokenValue:], beacon[:])
	return token
})

// PID returns the id that the token's process has in its own PID namespace.
// Trust it only after [Probe] has succeeded.
func (t Token) PID() int { return int(binary.LittleEndian.Uint64(t[:])) }

// UnavailableError says why CMA does not reach a process.
type UnavailableError struct {
	Reason string
	Remedy string
	Err    error // the system call's error; nil if it reached the wrong process
}

func (e *UnavailableError) Error() string {
	return fmt.Sprintf("cma: unavailable: %s; %s", e.Reason, e.Remedy)
}

// Unwrap returns Err.
func (e *UnavailableError) Unwrap() error { return e.Err }

// Probe returns nil if Read and Write reach the token's process under its PID,
// and an [*UnavailableError] if not. It reads the random value, and only if
// that is right, writes the same value back. The answer holds for this
// direction alone: the peer must make its own probe.
func Probe(peer Token) error {
	err := exchange(peer)
	if err == nil {
		return nil
	}
	return explain(err, exchange(Self()) != nil, yamaScope())
}

var errStranger = errors.New("the value differs")

func exchange(peer Token) error {
	var value [len(beacon)]byte
	addr := uintptr(binary.LittleEndian.Uint64(peer[tokenAddress:]))
	if err := Read(peer.PID(), value[:], addr); err != nil {
		return err
	}
	if !bytes.Equal(value[:], peer[tokenValue:]) {
		return errStranger
	}
	return Write(peer.PID(), value[:], addr)
}

// explain names the cause of a failed probe. No permission check stands between
// a process and itself, so selfFails points at a filter on the system call.
func explain(err error, selfFails bool, yamaScope string) *UnavailableError {
	e := &UnavailableError{Err: err}
	switch {
	case errors.Is(err, unix.ENOSYS):
		e.Reason = "the kernel lacks process_vm_readv and process_vm_writev, or a seccomp filter or an emulator hides them"
		e.Remedy = "use a kernel with CONFIG_CROSS_MEMORY_ATTACH, and allow both calls in the container's seccomp profile"
	case selfFails:
		e.Reason = "a seccomp filter forbids process_vm_readv or process_vm_writev"
		e.Remedy = "allow both calls in the container's seccomp profile (Docker: --cap-add SYS_PTRACE)"
	case !errors.Is(err, unix.EPERM) && !errors.Is(err, unix.EACCES):
		e.Reason = "the peer has ended, or is in another PID namespace"
		e.Remedy = "run both processes in one PID namespace (Docker: --pid)"
		if errors.Is(err, errStranger) {
			e.Err = nil
		}
	case yamaScope == "2" || yamaScope == "3":
		e.Reason = "Yama forbids it: kernel.yama.ptrace_scope is " + yamaScope
		e.Remedy = "have the administrator set it to 1 (from 3, that takes a reboot)"
	case yamaScope == "1":
		e.Reason = "Yama's ptrace_scope is 1 and the peer has not allowed this process, or it belongs to another user or namespace"
		e.Remedy = "have the peer call cma.Allow, and run both as one user in the same namespaces"
	default:
		e.Reason = "the peer belongs to another user, user namespace or PID namespace, has more capabilities, or is not dumpable"
		e.Remedy = "run both as one user in the same namespaces, from a program that is not setuid"
	}
	return e
}

// yamaScope returns kernel.yama.ptrace_scope, or "" without Yama.
func yamaScope() string {
	text, _ := os.ReadFile("/proc/sys/kernel/yama/ptrace_scope")
	return strings.TrimSpace(string(text))
}
