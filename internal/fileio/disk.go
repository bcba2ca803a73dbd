package fileio

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/stdfd"
)

// A disk is one rank's descriptor of the file. Its errors have classes.
type disk struct {
	file          *os.File
	fd            int
	filesystem    int64 // the magic number of statfs
	device, inode int
	dirty         atomic.Bool

	syncing sync.Mutex
	// lost is the first failure of fsync. Linux reports it once and drops the
	// pages, so a later success would be a lie.
	lost error
}

// withoutPrefix drops the name of a filesystem, by which ROMIO's users pick a driver.
func withoutPrefix(name string) string {
	if prefix, path, ok := strings.Cut(name, ":"); ok && slices.Contains([]string{"ufs", "nfs", "lustre"}, strings.ToLower(prefix)) {
		return path
	}
	return name
}

func checkName(name string) error {
	if name == "" || strings.ContainsRune(name, 0) {
		return mpierr.BadFile.Errorf("%q is no file name", name)
	}
	return nil
}

// openDisk creates the file only if mode says so.
func openDisk(name string, mode Mode, perm fs.FileMode) (*disk, error) {
	flags := os.O_RDONLY
	if mode.has(Create) {
		flags |= os.O_CREATE
		if mode.has(Exclusive) {
			flags |= os.O_EXCL
		}
	}
	if !mode.has(ReadOnly) {
		flags |= os.O_RDWR // a mapping needs it even to write
	}
	stdfd.Reserve()
	file, err := openFile(name, flags, perm)
	if mode.has(WriteOnly) && errors.Is(err, fs.ErrPermission) {
		file, err = openFile(name, flags&^os.O_RDWR|os.O_WRONLY, perm)
	}
	if err != nil {
		return nil, classify(err)
	}
	d := &disk{file: file, fd: int(file.Fd())}
	if err := d.examine(); err != nil {
		file.Close()
		return nil, err
	}
	return d, nil
}

// openFile does not wait for a FIFO's other end, but does for another process to
// give up its lease, which only a regular file can have.
func openFile(name string, flags int, perm fs.FileMode) (*os.File, error) {
	file, err := os.OpenFile(name, flags|unix.O_NONBLOCK, perm)
	if errors.Is(err, unix.EWOULDBLOCK) {
		return os.OpenFile(name, flags, perm)
	}
	return file, err
}

func (d *disk) examine() error {
	var info unix.Stat_t
	if err := unix.Fstat(d.fd, &info); err != nil {
		return d.failed("open", err)
	}
	if info.Mode&unix.S_IFMT == unix.S_IFDIR {
		return d.failed("open", unix.EISDIR)
	}
	d.device, d.inode = int(info.Dev), int(info.Ino)
	var stat unix.Statfs_t
	if info.Mode&unix.S_IFMT == unix.S_IFREG && unix.Fstatfs(d.fd, &stat) == nil {
		d.filesystem = stat.Type
	}
	_, err := d.size()
	return err
}

// bypassClientCache matters on NFS, whose clients write back whole pages, with
// stale copies of other nodes' bytes. Direct I/O needs no alignment there.
func (d *disk) bypassClientCache() error {
	if d.filesystem != unix.NFS_SUPER_MAGIC {
		return nil
	}
	_, err := unix.FcntlInt(uintptr(d.fd), unix.F_SETFL, unix.O_DIRECT)
	return d.failed("open", err)
}

func (d *disk) failed(op string, err error) error {
	if err == nil {
		return nil
	}
	return classify(&fs.PathError{Op: op, Path: d.file.Name(), Err: err})
}

// size seeks, because that makes NFS ask the server, and works for devices.
func (d *disk) size() (int, error) {
	size, err := unix.Seek(d.fd, 0, io.SeekEnd)
	return int(size), d.failed("seek", err)
}

// read stops early only at the end of the file, or with an error.
func (d *disk) read(dst []byte, address int) (int, error) {
	n, err := d.file.ReadAt(dst, int64(address))
	if errors.Is(err, io.EOF) {
		return n, nil
	}
	return n, classify(err)
}

func (d *disk) write(src []byte, address int) (int, error) {
	defer d.dirty.Store(true) // afterwards, or a sync in between would clear it
	n, err := d.file.WriteAt(src, int64(address))
	return n, classify(err)
}

// vector is read or write with the memory in pieces, which it uses up.
func (d *disk) vector(write bool, pieces [][]byte, address int) (done int, err error) {
	op, move := "read", unix.Preadv
	if write {
		op, move = "write", unix.Pwritev
		defer d.dirty.Store(true)
	}
	for len(pieces) > 0 {
		n, err := move(d.fd, pieces, int64(address+done))
		switch {
		case errors.Is(err, unix.EINTR):
			continue
		case err != nil:
			return done, d.failed(op, err)
		case n == 0 && write:
			return done, d.failed(op, io.ErrShortWrite)
		case n == 0:
			return done, nil
		}
		for done += n; len(pieces) > 0 && n >= len(pieces[0]); pieces = pieces[1:] {
			n -= len(pieces[0])
		}
		if n > 0 {
			pieces[0] = pieces[0][n:]
		}
	}
	return done, nil
}

func (d *disk) truncate(size int) error {
	defer d.dirty.Store(true)
	return classify(d.file.Truncate(int64(size)))
}

// allocationStep is small enough to finish between two signals: tmpfs gives back
// all that an interrupted call had allocated.
const allocationStep = 8 << 20

// allocate gives storage to the first size bytes, and changes none of them.
func (d *disk) allocate(size int) error {
	if d.cannotHold(size) { // or the attempt would leave the disk full
		return d.failed("preallocate", unix.ENOSPC)
	}
	defer d.dirty.Store(true)
	for at := 0; at < size; {
		n := min(size-at, allocationStep)
		err := unix.Fallocate(d.fd, 0, int64(at), int64(n))
		switch {
		case errors.Is(err, unix.EINTR):
			continue
		case errors.Is(err, unix.EOPNOTSUPP):
			return d.rewrite(at, size)
		case err != nil:
			return d.failed("preallocate", err)
		}
		at += n
	}
	return nil
}

// cannotHold is false where the filesystem does not tell.
func (d *disk) cannotHold(size int) bool {
	var info unix.Stat_t
	var stat unix.Statfs_t
	return d.filesystem != 0 && unix.Fstat(d.fd, &info) == nil && unix.Fstatfs(d.fd, &stat) == nil && stat.Blocks != 0 &&
		int64(size)-info.Blocks*512 > int64(stat.Bfree)*stat.Frsize
}

// rewrite allocates without fallocate. No rank may write meanwhile.
func (d *disk) rewrite(from, to int) error {
	buf := make([]byte, min(to-from, allocationStep))
	for ; from < to; from += len(buf) {
		buf = buf[:min(len(buf), to-from)]
		n, err := d.read(buf, from)
		if err == nil {
			clear(buf[n:])
			_, err = d.write(buf, from)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *disk) sync() error {
	d.syncing.Lock()
	defer d.syncing.Unlock()
	if d.dirty.Swap(false) {
		// EINVAL is from a device that stores nothing, such as /dev/null.
		if err := d.file.Sync(); !errors.Is(err, unix.EINVAL) {
			d.lost = cmp.Or(d.lost, classify(err))
		}
	}
	return d.lost
}

// Delete removes a file.
func Delete(name string) error { return unlink(withoutPrefix(name)) }

func unlink(name string) error {
	if err := checkName(name); err != nil {
		return err
	}
	if err := unix.Unlink(name); err != nil {
		return classify(&fs.PathError{Op: "delete", Path: name, Err: err})
	}
	return nil
}
