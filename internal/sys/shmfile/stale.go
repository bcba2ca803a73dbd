package shmfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/sys/stdfd"
)

// DefaultDir is where segments go unless the user names another directory.
const DefaultDir = "/dev/shm"

// DefaultDirs returns the directories that get segments without being named.
func DefaultDirs() []string {
	dirs := []string{DefaultDir}
	mounts, _ := hugepage.Mounts() // what cannot be listed was not used either
	for _, mount := range mounts {
		if mount.Writable {
			dirs = append(dirs, mount.Dir)
		}
	}
	return dirs
}

// OpenOwn opens path if it is a regular file of this user. It follows no
// symlink and opens no device or pipe.
func OpenOwn(path string, flag int) (*os.File, *unix.Stat_t, error) {
	var named, opened unix.Stat_t
	if err := unix.Lstat(path, &named); err != nil {
		return nil, nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	if named.Mode&unix.S_IFMT != unix.S_IFREG || int(named.Uid) != os.Geteuid() {
		return nil, nil, &os.PathError{Op: "open", Path: path, Err: ErrNotOwn}
	}
	stdfd.Reserve()
	file, err := os.OpenFile(path, flag|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, err
	}
	if unix.Fstat(int(file.Fd()), &opened) != nil || opened.Dev != named.Dev || opened.Ino != named.Ino {
		file.Close()
		return nil, nil, &os.PathError{Op: "open", Path: path, Err: ErrNotOwn}
	}
	return file, &opened, nil
}

// ErrNotOwn is OpenOwn's refusal.
var ErrNotOwn = errors.New("not a regular file of this user")

// Leftover is a file of this user that is named like a segment, and that no
// live owner is known to hold.
type Leftover struct {
	Path  string
	Size  int64
	Doubt error // why it may not be a stale segment; nil if it is one
}

// Leftovers lists those of dir. An owner locks its file before the name
// appears, and names are never reused, so a stale segment stays stale.
func Leftovers(dir string) ([]Leftover, error) {
	entries, err := os.ReadDir(dir)
	var found []Leftover
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), Prefix) {
			continue
		}
		if leftover, ok := inspect(filepath.Join(dir, entry.Name())); ok {
			found = append(found, leftover)
		}
	}
	return found, err
}

func inspect(path string) (Leftover, bool) {
	file, stat, err := OpenOwn(path, os.O_RDONLY)
	if errors.Is(err, ErrNotOwn) || errors.Is(err, fs.ErrNotExist) {
		return Leftover{}, false
	} else if err != nil {
		return Leftover{Path: path, Doubt: fmt.Errorf("cannot open it: %w", errors.Unwrap(err))}, true
	}
	defer file.Close()
	leftover := Leftover{Path: path, Size: stat.Size}
	lock := unix.Flock_t{Type: unix.F_WRLCK}
	if err := unix.FcntlFlock(file.Fd(), unix.F_OFD_GETLK, &lock); err != nil {
		leftover.Doubt = fmt.Errorf("cannot test its lock: %w", err)
	} else if lock.Type != unix.F_UNLCK || unix.Fstat(int(file.Fd()), stat) != nil || stat.Nlink == 0 {
		return Leftover{}, false // live, or its owner has just removed and closed it
	} else {
		_, _, leftover.Doubt = rawHeader(file)
	}
	return leftover, true
}
