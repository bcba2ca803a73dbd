// Package stdfd keeps the library's descriptors off 0, 1 and 2.
//
// Linux hands out the lowest free number. If the program has closed its standard
// output, the next segment, socket or file would take that place, and the next
// line that it prints would be written there.
package stdfd

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// Reserve puts /dev/null on each standard descriptor that is closed, as Go's
// runtime does when a program starts. Call it before opening anything that is
// writable or stays open. Moving a descriptor up afterwards would leave a moment
// in which another thread could print to it.
func Reserve() {
	standard := [...]unix.PollFd{{Fd: 0}, {Fd: 1}, {Fd: 2}}
	for {
		if _, err := unix.Poll(standard[:], 0); err != unix.EINTR {
			break
		}
	}
	for _, s := range standard {
		if s.Revents&unix.POLLNVAL == 0 {
			continue
		}
		fd, err := unix.Open("/dev/null", unix.O_RDWR|unix.O_CLOEXEC, 0)
		if err == nil && fd >= len(standard) { // another thread was first
			unix.Close(fd)
		}
	}
}

// Accept waits for a connection to a nonblocking listener, and returns it as
// accept4 does with those flags, or os.ErrClosed. The program may close a standard
// descriptor during the wait, and net's Accept offers no moment after it to Reserve.
func Accept(listener *os.File, flags int) (fd int, err error) {
	raw, err := listener.SyscallConn()
	if err != nil {
		return -1, os.ErrClosed
	}
	closed := raw.Read(func(socket uintptr) bool {
		Reserve()
		fd, _, err = unix.Accept4(int(socket), flags)
		return !errors.Is(err, unix.EAGAIN)
	})
	if closed != nil {
		return -1, os.ErrClosed
	}
	return fd, err
}
