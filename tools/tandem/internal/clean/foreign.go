package clean

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
)

// foreignNames are the whole names that other libraries give their segments. Open
// MPI's have the host, and then numbers such as the job's in hexadecimal.
var foreignNames = map[string]string{
	"Open MPI":  `^(((sm|vader)_segment|osc_(sm|rdma|ucx))\..+\.[0-9a-f]+\.\d+(\.\d+)*|open_mpi\.\d{4})$`,
	"MPICH":     `^mpich_((shm|vci)_[0-9a-f]+(_\d+)*|(s_)?shar_tmp[[:alnum:]]{6})$`,
	"Intel MPI": `^Intel_MPI_[[:alnum:]]{6}$`,
	"UCX":       `^ucx_shm_posix_[0-9a-f]+$`,
}

// settleTime is how long a file must have existed. Its name shows a moment
// before the kernel counts its creator as having it open.
const settleTime = time.Second

// ForeignFiles cleans dir of the files of other MPI libraries.
func (c Cleaner) ForeignFiles(dir string) error {
	entries, err := os.ReadDir(dir)
	listed := time.Now()
	patterns := map[string]*regexp.Regexp{}
	for origin, pattern := range foreignNames {
		patterns[origin] = regexp.MustCompile(pattern)
	}
	for _, entry := range entries {
		for origin, pattern := range patterns {
			if pattern.MatchString(entry.Name()) {
				c.foreignFile(Item{Name: filepath.Join(dir, entry.Name()), Origin: origin}, listed)
			}
		}
	}
	return err
}

// foreignFile rests on a write lease, which the kernel grants only if nobody
// else, in any namespace, has the file open or mapped.
func (c Cleaner) foreignFile(item Item, listed time.Time) {
	var stat unix.Stat_t
	if unix.Lstat(item.Name, &stat) != nil {
		return
	}
	item.Size = stat.Size
	file, _, err := shmfile.OpenOwn(item.Name, os.O_RDONLY)
	if errors.Is(err, shmfile.ErrNotOwn) || errors.Is(err, fs.ErrNotExist) {
		return
	} else if err != nil {
		item.Doubt = fmt.Errorf("cannot open it: %w", errors.Unwrap(err))
		c.Report(item)
		return
	}
	defer file.Close()
	// The file was there when it was listed, whatever its clock says.
	time.Sleep(settleTime - max(time.Since(time.Unix(stat.Ctim.Unix())), time.Since(listed)))

	var filesystem unix.Statfs_t
	err = unix.Fstatfs(int(file.Fd()), &filesystem)
	if err == nil && !isLocal(filesystem.Type) {
		err = errors.New("other machines may share its filesystem")
	}
	if err == nil {
		_, err = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_WRLCK)
	}
	if errors.Is(err, unix.EAGAIN) {
		return
	} else if err != nil {
		item.Doubt = fmt.Errorf("cannot tell by a lease whether it is in use: %w", err)
	} else {
		item.Doubt = checkSegment(file, &stat, isMemory(filesystem.Type))
	}
	c.settle(item, func() error { return unix.Unlink(item.Name) })
}

// checkSegment says why a file may be the user's own, and only named like a segment.
// Other libraries write no header, so a file must either hold nothing but zeros, or be
// all that theirs are: in memory, private, and with the zeros that pad shared structures.
func checkSegment(file *os.File, stat *unix.Stat_t, inMemory bool) error {
	const page, padding = 4096, 32
	chunk, zeros := make([]byte, 64<<10), make([]byte, 64<<10)
	n, err := file.Read(chunk)
	if inMemory && stat.Mode&0o7777 == 0o600 && stat.Nlink == 1 && bytes.Contains(chunk[:min(n, page)], zeros[:padding]) {
		return nil
	}
	for ; err == nil; n, err = file.Read(chunk) {
		if !bytes.Equal(chunk[:n], zeros[:n]) {
			return errOnlyNamed
		}
	}
	switch {
	case !errors.Is(err, io.EOF):
		return fmt.Errorf("cannot read it: %w", errors.Unwrap(err))
	case stat.Size == 0 && !inMemory:
		return errOnlyNamed
	}
	return nil
}

var errOnlyNamed = errors.New("nothing but its name says that it is a segment")

func isMemory(kind int64) bool {
	return kind == unix.TMPFS_MAGIC || kind == unix.HUGETLBFS_MAGIC || kind == unix.RAMFS_MAGIC
}

// isLocal reports whether this kernel sees every user of a filesystem's files.
func isLocal(kind int64) bool {
	switch kind {
	case unix.OVERLAYFS_SUPER_MAGIC, unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC:
		return true
	}
	return isMemory(kind)
}
