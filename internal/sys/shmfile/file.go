// Package shmfile is the mapped file under a segment or a piece of the shared
// heap: how it is made, given pages, labelled, and found again when stale.
//
// A page of a file may be touched only after Reserve has covered it. That is
// what turns a lack of memory into an error instead of a signal.
package shmfile

import (
	"errors"
	"fmt"
	"math/bits"
	"os"

	"github.com/edsrzf/mmap-go"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/sys/memlimit"
	"github.com/tandem-mpi/tandem/internal/sys/stdfd"
)

// Prefix starts the name of every file and memfd.
const Prefix = "tandem-"

// File is an open file, mapped whole.
type File struct {
	OS       *os.File
	Mem      []byte
	PageSize int // larger than the system's on hugetlb pages

	place   string    // where its pages come from, for errors
	onDisk  bool      // its pages can be written back, so no memory limit applies
	mapping mmap.MMap // holds Mem
}

// HugeTLB reports whether the file lies on hugetlb pages.
func (f *File) HugeTLB() bool { return f.PageSize > os.Getpagesize() }

// RoundUp returns the least multiple of unit, a power of two, that holds n.
func RoundUp(n, unit int) int { return (n + unit - 1) &^ (unit - 1) }

// Memfd makes a file of at least size bytes that belongs to no directory, on
// hugetlb pages if hugePageSize is not 0. Nothing of it is reserved yet.
func Memfd(name string, size, hugePageSize int) (*File, error) {
	flags := unix.MFD_CLOEXEC | unix.MFD_ALLOW_SEALING
	if hugePageSize != 0 {
		flags |= unix.MFD_HUGETLB | bits.TrailingZeros(uint(hugePageSize))<<unix.MFD_HUGE_SHIFT
	}
	stdfd.Reserve()
	fd, err := unix.MemfdCreate(Prefix+name, flags)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	f, err := create(os.NewFile(uintptr(fd), "memfd"), size)
	if err != nil {
		return nil, err
	}
	// No holder may cut the file short under the others' mappings.
	if _, err := unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, unix.F_SEAL_SHRINK|unix.F_SEAL_GROW|unix.F_SEAL_SEAL); err != nil {
		f.Close()
		return nil, os.NewSyscallError("sealing a memfd", err)
	}
	return f, nil
}

// Temp makes a locked file of at least size bytes in dir. It has no name until
// Link, and nothing of it is reserved yet.
func Temp(dir string, size int) (*File, error) {
	stdfd.Reserve()
	fd, err := unix.Open(dir, unix.O_TMPFILE|unix.O_RDWR|unix.O_CLOEXEC, 0o600)
	if err != nil {
		return nil, &os.PathError{Op: "creating a file in", Path: dir, Err: err}
	}
	if err := unix.FcntlFlock(uintptr(fd), unix.F_OFD_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}); err != nil {
		unix.Close(fd)
		return nil, &os.PathError{Op: "locking a file in", Path: dir, Err: err}
	}
	return create(os.NewFile(uintptr(fd), dir), size)
}

// Link gives a file from Temp its name. It never replaces another file.
func (f *File) Link(path string) error {
	self := fmt.Sprintf("/proc/self/fd/%d", f.OS.Fd())
	if err := unix.Linkat(unix.AT_FDCWD, self, unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW); err != nil {
		return &os.PathError{Op: "link", Path: path, Err: err}
	}
	return nil
}

func create(file *os.File, size int) (*File, error) {
	f, err := describe(file)
	if err == nil {
		size = RoundUp(size, f.PageSize)
		err = f.fits(size)
	}
	if err == nil {
		err = errors.Join(file.Chmod(0o600), file.Truncate(int64(size))) // whatever the umask
	}
	if err == nil {
		err = f.mapAll(size)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return f, nil
}

// Open maps a file that another process made. It takes file over, on error too.
func Open(file *os.File) (*File, error) {
	f, err := describe(file)
	var info os.FileInfo
	if err == nil {
		info, err = file.Stat()
	}
	if err == nil {
		err = f.mapAll(int(info.Size()))
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return f, nil
}

func describe(file *os.File) (*File, error) {
	var fs unix.Statfs_t
	if err := unix.Fstatfs(int(file.Fd()), &fs); err != nil {
		return nil, &os.PathError{Op: "statfs", Path: file.Name(), Err: err}
	}
	f := &File{OS: file, PageSize: os.Getpagesize(), place: file.Name()}
	if fs.Type == unix.HUGETLBFS_MAGIC {
		f.PageSize = int(fs.Bsize)
		f.place = fmt.Sprintf("the pool of %d KiB pages", f.PageSize>>10)
	} else {
		f.onDisk = fs.Type != unix.TMPFS_MAGIC
	}
	return f, nil
}

func (f *File) mapAll(size int) (err error) {
	align := hugepage.TransparentSize()
	if f.HugeTLB() || size < align {
		align = 0
	}
	f.mapping, err = mmap.MapRegion(f.OS, size+align, mmap.RDWR, 0, 0)
	f.Mem = f.mapping
	if err == nil && align != 0 {
		if f.Mem, err = remapAligned(f.mapping, f.OS, size, align); err != nil {
			err = errors.Join(err, f.mapping.Unmap())
		}
	}
	if errors.Is(err, unix.ENOMEM) && f.HugeTLB() { // mmap is where the pool promises its pages
		return f.shortage(size)
	}
	if errors.Is(err, unix.ENOMEM) {
		return fmt.Errorf("%w to map %d bytes: see ulimit -v and vm.max_map_count", memlimit.ErrNoSpace, size)
	}
	return os.NewSyscallError("mmap", err)
}

// Unmap ends the mapping, which may have outlived OS.
func (f *File) Unmap() error {
	f.Mem = nil
	return f.mapping.Unmap()
}

// Close unmaps and closes the file.
func (f *File) Close() error { return errors.Join(f.Unmap(), f.CloseDescriptor()) }

// CloseDescriptor closes OS, if it is still open. The mapping stays.
func (f *File) CloseDescriptor() error {
	if err := f.OS.Close(); !errors.Is(err, os.ErrClosed) {
		return err
	}
	return nil
}
