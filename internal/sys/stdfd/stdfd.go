// Package stdfd keeps the library's descriptors off 0, 1 and 2.
//
// Linux hands out the lowest free number. If the program has closed its standard
// output, the next segment, socket or file would take that place, and the next
// line that it prints would be written there.
package stdfd

import "golang.org/x/sys/unix"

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
