// Package clean finds and removes the shared memory that dead jobs of this user
// have left: Tandem's own segments and, on request, those of other MPI libraries.
//
// It removes only what it can show to be unused, by evidence from the kernel
// that holds across PID namespaces. What it is unsure of, it reports and leaves.
package clean

import (
	"errors"
	"io/fs"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
)

// Item is a file or SysV segment that no live job is known to use.
type Item struct {
	Name   string // a path, or "SysV segment ID"
	Size   int64
	Origin string // the library that made it, if known
	Doubt  error  // why it was left although it may be stale
	Err    error  // why removing it failed
}

// Cleaner removes stale items, and tells Report about each item that it finds.
// Its methods fail only when they cannot search.
type Cleaner struct {
	DryRun bool // report, but remove nothing
	Report func(Item)
}

// Segments cleans dir of Tandem's segments.
func (c Cleaner) Segments(dir string) error {
	leftovers, err := shmfile.Leftovers(dir)
	for _, l := range leftovers {
		c.settle(Item{Name: l.Path, Size: l.Size, Origin: "Tandem", Doubt: l.Doubt}, func() error { return unix.Unlink(l.Path) })
	}
	return err
}

func (c Cleaner) settle(item Item, remove func() error) {
	if item.Doubt == nil && !c.DryRun {
		item.Err = remove()
	}
	if !errors.Is(item.Err, fs.ErrNotExist) { // else another cleaner was quicker
		c.Report(item)
	}
}
