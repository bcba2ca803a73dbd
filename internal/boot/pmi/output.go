package pmi

import (
	"time"

	"golang.org/x/sys/unix"
)

// AwaitOutput gives the launcher a moment to read what this process has printed.
func AwaitOutput() { awaitRead(abortPatience, 1, 2) }

// awaitRead waits until the pipes among the descriptors are empty, or patience ends.
//
// Hydra drops what it has not read when an abort comes, which is most likely the
// reason for the abort. What it has read, it forwards ahead of the request.
func awaitRead(patience time.Duration, descriptors ...int) {
	deadline := time.Now().Add(patience)
	for _, fd := range descriptors {
		for unread(fd) > 0 && time.Now().Before(deadline) {
			time.Sleep(100 * time.Microsecond)
		}
	}
}

// unread returns the bytes in a pipe, and 0 for anything else.
func unread(fd int) int {
	var stat unix.Stat_t
	if unix.Fstat(fd, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFIFO {
		return 0
	}
	n, _ := unix.IoctlGetInt(fd, unix.TIOCINQ)
	return n
}
