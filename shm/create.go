package shm

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/sys/fdpass"
	"github.com/tandem-mpi/tandem/internal/sys/memlimit"
	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
)

// DefaultDir is where segments go unless [Options] name another directory.
const DefaultDir = shmfile.DefaultDir

// Options are the choices of [Create]. The zero value is a good default.
type Options struct {
	// Dir is the directory of the segment's file; "" means [DefaultDir]. It may
	// be a hugetlbfs mount. Any but the default is preferred to the hugetlb
	// pool, unless huge pages are required.
	Dir string
	// HugePages says how much the segment wants huge pages.
	HugePages hugepage.Mode
	// Deferred leaves the pages to [Segment.Reserve], so that each process can
	// put its own part on its own NUMA node. Create still checks that all fits.
	Deferred bool
}

// maxSize is beyond every address space, and far from overflowing when rounded.
const maxSize = 1 << 60

// Create makes a segment of size bytes, which may be 0.
func Create(size int, opts Options) (*Segment, error) {
	if size < 0 {
		return nil, fmt.Errorf("shm: the size %d is negative", size)
	}
	if _, err := hugepage.ParseMode(opts.HugePages.String()); err != nil {
		return nil, err
	}
	s, err := request{opts, min(size, maxSize)}.create()
	if err != nil {
		return nil, fmt.Errorf("shm: creating a segment of %d bytes: %w", size, err)
	}
	return s, nil
}

// request is a segment in search of a place.
type request struct {
	Options
	size int
}

// fileSize leaves the header a page of its own, which no Reserve shares.
func (r request) fileSize() int {
	return shmfile.RoundUp(r.size, os.Getpagesize()) + shmfile.HeaderSize
}

func (r request) create() (*Segment, error) {
	dir := filepath.Clean(cmp.Or(r.Dir, DefaultDir))
	var fallback error
	if dir != DefaultDir {
		s, err := r.inDir(dir)
		if err == nil {
			return s, nil
		}
		fallback = err
	}
	s, err := shmfile.OnHugeTLB(r.fileSize(), r.HugePages, r.inPool)
	if s == nil && err == nil && dir == DefaultDir {
		s, fallback = r.inDir(dir)
	}
	if s == nil && err == nil {
		s, err = r.inMemfd(0)
	}
	if err == nil {
		s.fallback = fallback
	} else if fallback != nil && !errors.Is(err, ErrNoSpace) {
		err = fmt.Errorf("%w; nor did a memfd work: %w", fallback, err)
	}
	return s, err
}

// inPool prefers a hugetlbfs file, which peers reach without the creator's help.
func (r request) inPool(pageSize int) (*Segment, error) {
	mounts, _ := hugepage.Mounts() // a memfd needs none
	for _, mount := range mounts {
		if mount.Writable && mount.PageSize == pageSize {
			if s, err := r.inDir(mount.Dir); err == nil {
				return s, nil
			}
		}
	}
	return r.inMemfd(pageSize)
}

func (r request) inDir(dir string) (*Segment, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, shmfile.Prefix+rand.Text())
	handle := fileHandle(path)
	if len(handle) > maxHandleLength {
		return nil, fmt.Errorf("the name of %s is too long for a handle", dir)
	}
	file, err := shmfile.Temp(dir, r.fileSize())
	if err != nil {
		return nil, err
	}
	s := &Segment{file: file, handle: handle, path: path}
	if err = r.suits(file, dir); err == nil {
		err = r.fill(s)
	}
	if err == nil {
		err = file.Link(path)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	s.ownsName = true
	return s, nil
}

// suits checks a new file's filesystem against the request.
func (r request) suits(file *shmfile.File, dir string) error {
	if file.HugeTLB() && r.HugePages == hugepage.Off {
		return fmt.Errorf("%s is a hugetlbfs, but huge pages are off", dir)
	}
	if !file.HugeTLB() && r.HugePages == hugepage.Required {
		return fmt.Errorf("%s is not a hugetlbfs, but huge pages are required", dir)
	}
	free, limited := file.Room()
	needed := int64(len(file.Mem))
	switch {
	case !limited || file.HugeTLB(): // mapping a hugetlbfs file has claimed its room
	case needed > free:
		return &memlimit.Shortage{Place: dir, Needed: needed, Free: free}
	case r.Deferred && needed > free/4:
		// Nothing holds the room until Reserve, when it is too late to move.
		return fmt.Errorf("%d bytes, reserved later, are too large a share of the %d free in %s", needed, free, dir)
	}
	return nil
}

func (r request) inMemfd(hugePageSize int) (*Segment, error) {
	file, err := shmfile.Memfd("segment", r.fileSize(), hugePageSize)
	if err != nil {
		return nil, err
	}
	server := fdpass.NewServer()
	s := &Segment{file: file, handle: memfdScheme + server.Address(), server: server}
	if err = r.fill(s); err == nil {
		err = server.Offer(0, file.OS)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return s, nil
}

// fill gives a new file its header and, unless they are deferred, its pages.
func (r request) fill(s *Segment) error {
	s.header = shmfile.Header{Size: r.size, Collapse: r.HugePages == hugepage.Auto}
	s.pageSize = s.file.PageSize
	if err := s.file.WriteHeader(s.header); err != nil || r.Deferred {
		return err
	}
	return s.reserve(0, r.size)
}
