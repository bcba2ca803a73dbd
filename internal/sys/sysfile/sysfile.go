// Package sysfile reads the small files of /proc and /sys. Every rank reads
// several as it starts, and os.ReadFile would double their cost with its calls of
// stat and of the poller.
package sysfile

import (
	"errors"
	"io/fs"
	"slices"

	"golang.org/x/sys/unix"
)

// maxSize is far above any real file of /sys or /proc that is read here.
const maxSize = 16 << 20

// ErrTooLarge means that the file is no real one of its kind.
var ErrTooLarge = errors.New("larger than 16 MiB")

// Read returns a file's text, which is empty after an error.
func Read(name string) (string, error) {
	fd, err := unix.Open(name, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	if err != nil {
		return "", &fs.PathError{Op: "open", Path: name, Err: err}
	}
	defer unix.Close(fd)
	for text := make([]byte, 0, 2<<10); len(text) <= maxSize; text = slices.Grow(text, 1) {
		n, err := unix.Read(fd, text[len(text):cap(text)])
		switch {
		case errors.Is(err, unix.EINTR):
		case err != nil:
			return "", &fs.PathError{Op: "read", Path: name, Err: err}
		case n == 0:
			return string(text), nil
		default:
			text = text[:len(text)+n]
		}
	}
	return "", ErrTooLarge
}
