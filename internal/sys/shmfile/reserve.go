package shmfile

import (
	"errors"
	"os"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/sys/memlimit"
)

// step is how much Reserve allocates between two looks at the free memory,
// which other processes may be taking at the same moment.
const step = 8 << 20

// Reserve gives pages to a range of the file, on the NUMA node that the range's
// memory policy names, or else on the caller's. It keeps what the range holds.
// With collapse it tries transparent huge pages, and returns how many bytes got them.
func (f *File) Reserve(offset, length int, collapse bool) (transparent int, err error) {
	end := RoundUp(offset+length, f.PageSize)
	collapse = collapse && !f.HugeTLB() && !f.onDisk
	for at := offset &^ (f.PageSize - 1); at < end && length > 0; {
		next := min(end, RoundUp(at+1, max(step, f.PageSize, hugepage.TransparentSize())))
		needed := min(end-at, f.unreserved())
		if err := f.fits(needed); err != nil {
			return transparent, err
		}
		if collapse {
			var n int
			n, collapse = f.collapse(at, next)
			transparent += n
		}
		// On hugetlb only a fault obeys the range's memory policy. A kernel that
		// cannot populate says EINVAL; EFAULT stands for the SIGBUS of a touch.
		if f.HugeTLB() && errors.Is(unix.Madvise(f.Mem[at:next], unix.MADV_POPULATE_WRITE), unix.EFAULT) {
			return transparent, f.shortage(needed)
		}
		if err := f.Allocate(at, next-at); errors.Is(err, memlimit.ErrNoSpace) {
			return transparent, f.shortage(needed)
		} else if err != nil {
			return transparent, err
		}
		at = next
	}
	return transparent, nil
}

// Allocate is Reserve without the look at free memory, for a page or two of a
// file that has just been made.
func (f *File) Allocate(offset, length int) error {
	err := allocate(offset, length, f.PageSize, func(offset, length int) error {
		return unix.Fallocate(int(f.OS.Fd()), 0, int64(offset), int64(length))
	})
	if errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.ENOMEM) || errors.Is(err, unix.EDQUOT) {
		return f.shortage(length)
	}
	return os.NewSyscallError("fallocate", err)
}

// allocate covers a range with calls of fallocate. On older kernels any signal
// makes tmpfs undo the whole call, and Go's runtime and profiler send signals
// all the time, so each interruption halves the size of the calls.
func allocate(offset, length, pageSize int, fallocate func(offset, length int) error) error {
	for end := offset + length; offset < end; {
		length = min(length, end-offset)
		switch err := fallocate(offset, length); {
		case err == nil:
			offset += length
		case errors.Is(err, unix.EINTR):
			length = RoundUp(length/2+length%2, pageSize)
		default:
			return err
		}
	}
	return nil
}

// collapse puts the whole huge pages between two offsets on transparent ones,
// and tells whether further tries are worth while. The kernel wants one small
// page present in each, which also decides the NUMA node. That is far cheaper
// than allocating all the small pages first and having them copied.
func (f *File) collapse(start, end int) (int, bool) {
	size := hugepage.TransparentSize()
	if size == 0 {
		return 0, false
	}
	start, end = RoundUp(start, size), end&^(size-1)
	if start >= end {
		return 0, true
	}
	for at := start; at < end; at += size {
		if f.Allocate(at, f.PageSize) != nil {
			return 0, false
		}
	}
	if hugepage.Collapse(f.Mem[start:end]) != nil {
		return 0, false
	}
	return end - start, true
}

// Release gives back the pages of a range, in every process that maps them.
func (f *File) Release(offset, length int) error {
	const mode = unix.FALLOC_FL_PUNCH_HOLE | unix.FALLOC_FL_KEEP_SIZE
	return os.NewSyscallError("fallocate", unix.Fallocate(int(f.OS.Fd()), mode, int64(offset), int64(length)))
}

// Prefault maps a reserved file's pages now, which is several times cheaper
// than a fault on each. It stops at 64 MiB, to bound the caller's delay.
func (f *File) Prefault() {
	_ = unix.Madvise(f.Mem[:min(len(f.Mem), 64<<20)], unix.MADV_POPULATE_WRITE) // a hint; Linux 5.14
}

// unreserved returns how many of the file's bytes have no page yet.
func (f *File) unreserved() int {
	var stat unix.Stat_t
	if unix.Fstat(int(f.OS.Fd()), &stat) != nil {
		return len(f.Mem)
	}
	return int(max(0, stat.Size-stat.Blocks*512))
}

// A look at the limits takes longer than making a small file, and leaves a reserve
// of many times maxUnchecked. So that many bytes may follow it without another.
const maxUnchecked = 256 << 10

var unchecked atomic.Int64

// fits checks the limits that the kernel enforces with a signal.
func (f *File) fits(size int) error {
	switch {
	case size == 0 || f.onDisk:
		return nil
	case f.HugeTLB():
		return memlimit.CheckHuge(int64(size), int64(f.PageSize))
	case size <= maxUnchecked && unchecked.Add(int64(size)) <= maxUnchecked:
		return nil
	}
	err := memlimit.Check(int64(size))
	if err == nil {
		unchecked.Store(0)
	}
	return err
}

// Room returns the free bytes of the file's filesystem, if that has a size.
func (f *File) Room() (free int64, limited bool) {
	var fs unix.Statfs_t
	if unix.Fstatfs(int(f.OS.Fd()), &fs) != nil || fs.Blocks == 0 {
		return 0, false
	}
	return int64(fs.Bavail) * fs.Bsize, true
}

// shortage describes a refusal by the file's filesystem or pool.
func (f *File) shortage(needed int) error {
	free, limited := f.Room()
	if limited && free < int64(needed) {
		return &memlimit.Shortage{Place: f.OS.Name(), Needed: int64(needed), Free: free}
	}
	pools, _ := hugepage.Pools() // only for the message
	for _, pool := range pools {
		if pool.PageSize == f.PageSize {
			free = int64(pool.Free) * int64(pool.PageSize)
		}
	}
	return &memlimit.Shortage{Place: f.place, Needed: int64(needed), Free: free}
}
