package shm

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/fdpass"
	"github.com/tandem-mpi/tandem/internal/sys/memlimit"
	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
)

// ErrNoSpace matches the error of a segment that does not fit. That error names
// the place, and the bytes needed and free.
var ErrNoSpace = memlimit.ErrNoSpace

// Segment is one process's mapping of a piece of shared memory. Its methods are
// safe from any goroutine.
type Segment struct {
	header      shmfile.Header
	handle      string
	path        string // "" for a memfd
	pageSize    int
	fallback    error
	transparent atomic.Int64

	mu        sync.RWMutex
	file      *shmfile.File  // nil once closed
	abandoned *shmfile.File  // between Abandon and Close
	server    *fdpass.Server // while the file is on offer
	ownsName  bool           // in the creator, while path exists
	sealed    bool
}

// Backing tells what a segment really got.
type Backing struct {
	// Path is the name that the file was given, or "" for a memfd.
	Path string
	// HugePageSize is the size of its hugetlb pages, or 0 if it has none.
	HugePageSize int
	// Transparent counts the bytes that this process's reservations have put
	// on transparent huge pages.
	Transparent int
	// Fallback is why the directory was not used, if it was tried in vain.
	// Only the creator knows.
	Fallback error
}

// String describes the backing in a few words.
func (b Backing) String() string {
	text := "memfd"
	if b.Path != "" {
		text = "file in " + filepath.Dir(b.Path)
	}
	if b.HugePageSize != 0 {
		text += fmt.Sprintf(", hugetlb pages of %d KiB", b.HugePageSize>>10)
	}
	if b.Transparent != 0 {
		text += fmt.Sprintf(", %d KiB on transparent huge pages", b.Transparent>>10)
	}
	if b.Fallback != nil {
		text += fmt.Sprintf(" (%v)", b.Fallback)
	}
	return text
}

// Bytes returns the memory, zero at first, or nil after Close. It starts on a
// page border, and on a huge-page border if it is large enough to hold one.
func (s *Segment) Bytes() []byte {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.file == nil {
		return nil
	}
	return s.file.Mem[:s.header.Size:s.header.Size]
}

// Handle returns the token that [Attach] takes: under 300 bytes of printable
// ASCII, without spaces, quotes, commas, semicolons or equals signs.
func (s *Segment) Handle() string { return s.handle }

// Backing reports what the segment lies on.
func (s *Segment) Backing() Backing {
	b := Backing{Path: s.path, Transparent: int(s.transparent.Load()), Fallback: s.fallback}
	if s.pageSize > os.Getpagesize() {
		b.HugePageSize = s.pageSize
	}
	return b
}

// Reserve gives pages to a range of a deferred segment: on the caller's NUMA
// node, unless a memory policy was set on the range before. Some process must
// reserve a byte before any touches it. Ranges need no alignment and may
// overlap; bytes that are already reserved keep their value.
func (s *Segment) Reserve(offset, length int) error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.file == nil || s.sealed {
		return fmt.Errorf("shm: reserve: %w", fs.ErrClosed)
	}
	if offset < 0 || length < 0 || length > s.header.Size-offset {
		return fmt.Errorf("shm: cannot reserve %d bytes at offset %d of a segment of %d", length, offset, s.header.Size)
	}
	if err := s.reserve(offset, length); err != nil {
		return fmt.Errorf("shm: %w", err)
	}
	return nil
}

func (s *Segment) reserve(offset, length int) error {
	transparent, err := s.file.Reserve(offset, length, s.header.Collapse)
	s.transparent.Add(int64(transparent))
	return err
}

// Unlink makes the handle useless: it removes the file's name, or stops
// offering the memfd. Mappings stay. It does nothing the second time, or in a
// process that only attached and made no Offer.
func (s *Segment) Unlink() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.unlink()
}

func (s *Segment) unlink() error {
	if s.server != nil {
		s.server.Close()
		s.server = nil
	}
	if s.ownsName {
		if err := os.Remove(s.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("shm: %w", err)
		}
		s.ownsName = false
	}
	return nil
}

// Offer returns a handle that works until this process's next Unlink, whoever created
// the segment and whether or not it has been unlinked. The segment must not be sealed.
func (s *Segment) Offer() (handle string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file == nil || s.sealed {
		return "", fmt.Errorf("shm: offer: %w", fs.ErrClosed)
	}
	if s.server == nil {
		s.server = fdpass.NewServer()
	}
	if err := s.server.Offer(0, s.file.OS); err != nil {
		return "", fmt.Errorf("shm: %w", err)
	}
	return memfdScheme + s.server.Address(), nil
}

// Seal is Unlink for a process that will call [Segment.Reserve] no more. It also
// closes the file, so that the segment takes no descriptor from then on.
func (s *Segment) Seal() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.unlink(); err != nil || s.file == nil {
		return err
	}
	s.sealed = true
	return s.file.CloseDescriptor()
}

// Abandon is Close for a process whose goroutines may still touch the bytes. It
// gives up the shared memory, but leaves private zeros at its addresses until Close.
func (s *Segment) Abandon() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file == nil {
		return nil
	}
	s.abandoned, s.file = s.file, nil
	return errors.Join(s.unlink(), s.abandoned.Abandon())
}

// Close unlinks the segment and unmaps it from this process, which must not
// touch its bytes again. Other processes keep theirs. A second Close does nothing.
func (s *Segment) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if file := s.abandoned; file != nil {
		s.abandoned = nil
		return file.Unmap()
	}
	if s.file == nil {
		return nil
	}
	err := errors.Join(s.unlink(), s.file.Close())
	s.file = nil
	return err
}
