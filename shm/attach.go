package shm

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/fdpass"
	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
)

// A handle is a scheme, followed by an escaped path or a server's address.
const (
	fileScheme      = "file:"
	memfdScheme     = "memfd:"
	maxHandleLength = 299
)

func fileHandle(path string) string {
	return fileScheme + strings.ReplaceAll(url.QueryEscape(path), "%2F", "/")
}

// Attach maps the segment that handle names, which a process of the same user
// has created and not yet unlinked. The two processes may be in different PID
// and user namespaces. For a file they must see the same directory, and for a
// memfd be in the same network namespace.
func Attach(handle string) (*Segment, error) {
	s := &Segment{handle: handle}
	if err := s.attach(); err != nil {
		return nil, fmt.Errorf("shm: attaching to a segment: %w", err)
	}
	return s, nil
}

func (s *Segment) attach() error {
	file, err := s.open()
	if err != nil {
		return err
	}
	if s.header, err = shmfile.ReadHeader(file); err != nil {
		file.Close()
		return fmt.Errorf("%s: %w", file.Name(), err)
	}
	if s.file, err = shmfile.Open(file); err != nil {
		return err
	}
	if s.header.Size > len(s.file.Mem) {
		s.file.Close()
		return fmt.Errorf("%s was cut short", file.Name())
	}
	s.pageSize = s.file.PageSize
	return nil
}

func (s *Segment) open() (*os.File, error) {
	if address, ok := strings.CutPrefix(s.handle, memfdScheme); ok {
		return fdpass.Fetch(address, 0)
	}
	escaped, ok := strings.CutPrefix(s.handle, fileScheme)
	path, err := url.QueryUnescape(escaped)
	if !ok || err != nil || len(s.handle) > maxHandleLength {
		return nil, errors.New("malformed handle: pass what Segment.Handle returned")
	}
	s.path = path
	file, _, err := shmfile.OpenOwn(path, os.O_RDWR)
	return file, err
}
