// Package sysfile reads the small files of /proc and /sys. Every rank reads
// several as it starts, and os.ReadFile would double their cost with its calls of
// stat and of the poller.
package sysfile

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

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

// Field returns the word that follows key on its line, in a file such as meminfo,
// or "". A key that must start its line starts with a newline.
func Field(text, key string) string {
	_, rest, _ := strings.Cut(text, key)
	line, _, _ := strings.Cut(rest, "\n")
	for word := range strings.FieldsSeq(line) {
		return word
	}
	return ""
}
