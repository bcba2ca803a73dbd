package shm

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
)

// Sweep removes from dir the segments of this user whose creator has died, and
// returns their paths. For "" or [DefaultDir] it also sweeps the hugetlbfs
// mounts, where [Create] may have put them instead. It follows no symlink and
// leaves whatever is not certainly a stale segment. A missing directory is clean.
func Sweep(dir string) (removed []string, err error) {
	dirs := []string{dir}
	if dir == "" || filepath.Clean(dir) == DefaultDir {
		dirs = shmfile.DefaultDirs()
	}
	note := func(failure error) bool {
		if !errors.Is(failure, fs.ErrNotExist) { // another sweep was quicker
			err = errors.Join(err, failure)
		}
		return failure == nil
	}
	for _, dir := range dirs {
		leftovers, failure := shmfile.Leftovers(dir)
		note(failure)
		for _, leftover := range leftovers {
			if leftover.Doubt == nil && note(os.Remove(leftover.Path)) {
				removed = append(removed, leftover.Path)
			}
		}
	}
	return removed, err
}
