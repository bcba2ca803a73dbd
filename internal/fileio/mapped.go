package fileio

import (
	"os"
	"runtime/debug"

	"github.com/edsrzf/mmap-go"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

// writeMapped sieves a write through the page cache: it maps the addresses
// [lo, hi) and stores only the stripes, so it needs no lock. On any failure it
// reports false, and plain writes of the same bytes then find the cause.
func (d *disk) writeMapped(lo, hi int, stripes []datatype.Stripe, packed []byte) (ok bool) {
	switch d.filesystem {
	case unix.TMPFS_MAGIC, unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.OVERLAYFS_SUPER_MAGIC:
	default:
		return false // elsewhere a dirty page may be written back over another node's bytes
	}
	// Unlike ftruncate, a write extends the file and can never cut it.
	if _, err := d.write(packed[len(packed)-1:], hi-1); err != nil {
		return false
	}
	start := lo - lo%os.Getpagesize()
	mem, err := mmap.MapRegion(d.file, hi-start, mmap.RDWR, 0, int64(start))
	if err != nil {
		return false
	}
	defer func() { ok = mem.Unmap() == nil && ok }()
	defer d.dirty.Store(true)
	// This reports a full disk, where a store would raise SIGBUS.
	if unix.Madvise(mem, unix.MADV_POPULATE_WRITE) != nil {
		return false
	}
	// Another process can still cut the file under the mapping.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if v := recover(); v != nil {
			if _, fault := v.(interface{ Addr() uintptr }); !fault {
				panic(v)
			}
		}
	}()
	scatter(mem[lo-start:], stripes, packed)
	return true
}
