package fileio

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A File is one rank's handle of a file that a team has opened. Its methods
// accept a nil receiver, and report it as an error.
type File struct {
	team   *Team
	name   string
	path   string // the name, safe from a change of directory; for DeleteOnClose
	mode   Mode
	disk   *disk
	client client
	keeper *keeper // nil except at rank 0

	collective, independent lane
	calls                   sync.WaitGroup // those that use the disk or the keeper
	windows                 *windows       // the collective lane's; made on first use

	// Only the collective lane changes view, atomic and tuning, so it reads them
	// without the lock.
	mu      sync.Mutex
	open    bool
	view    *view
	atomic  bool
	tuning  tuning
	pointer int // the individual one, in etypes
	ordered int // the ordered accesses that have yet to finish
	split   *split
}

// Open is collective. Rank 0 creates the file, and the others then open it.
func Open(t *Team, name string, mode Mode, hints map[string]string) (*File, error) {
	f := &File{team: t, name: name, mode: mode, client: client{team: t}, view: wholeFile(), open: true}
	if err := f.start(hints); err != nil {
		if f.keeper != nil {
			f.keeper.stop()
		}
		if f.disk != nil {
			f.disk.file.Close()
		}
		return nil, err
	}
	return f, nil
}

func (f *File) start(hints map[string]string) error {
	t := f.team
	perm, err1 := permissionHint(hints)
	_, err2 := f.tuning.with(hints, t.size())
	err := cmp.Or(f.mode.check(), checkName(f.name), err1, err2)
	if err := t.agreeOn(callOpen, err, "the access mode", figures{int(f.mode)}); err != nil {
		return err
	}
	pointer, err := t.first(callOpen, func() (int, error) { return f.create(perm) })
	if err != nil {
		return err
	}
	if f.pointer = pointer; t.Rank != 0 {
		if f.disk, err = openDisk(f.name, f.mode&^Create, 0); errnoOf(err) == unix.ENOENT {
			err = fmt.Errorf("%w, though rank 0 has opened its file; name the same one, on a filesystem that all nodes share", err)
		}
	}
	if err = f.agreeOnFile(err); err != nil {
		return err
	}
	f.tuning = tuning{window: storageWindow, aggregators: defaultAggregators(t.Nodes)}
	if f.disk.filesystem == unix.TMPFS_MAGIC {
		f.tuning.window = memoryWindow
	}
	if !f.mode.has(ReadOnly) && slices.Min(t.Nodes) != slices.Max(t.Nodes) {
		err = f.disk.bypassClientCache()
	}
	f.tuning, err = f.agreeOnTuning(callOpen, hints, err)
	return err
}

// agreeOnFile is a vote that fails if two ranks have surely opened different files.
// Only the inodes of one device on one node can be compared.
func (f *File) agreeOnFile(failure error) error {
	var own figures
	if failure == nil {
		own = f.disk.identity
	}
	all, err := f.team.vote(callOpen, failure, own)
	openers := map[[2]int]int{}
	for rank, b := range all {
		device := [2]int{f.team.Nodes[rank], b.figures[0]}
		if other, seen := openers[device]; seen && all[other].figures != b.figures {
			return mpierr.NotSame.Errorf("ranks %d and %d named different files; name the same one, or open a file for each rank on Self", other, rank)
		}
		openers[device] = rank
	}
	return err
}

// create is rank 0's part of Open. It returns where the pointers start.
func (f *File) create(perm fs.FileMode) (pointer int, err error) {
	if f.path = f.name; f.mode.has(DeleteOnClose) && !filepath.IsAbs(f.name) {
		dir, err := os.Getwd()
		if err != nil {
			return 0, classify(err)
		}
		f.path = dir + "/" + f.name // filepath.Join would drop a symlink before ".."
	}
	if f.disk, err = openDisk(f.name, f.mode, perm); err != nil {
		return 0, err
	}
	if f.mode.has(Append) {
		pointer, err = f.disk.size()
	}
	f.keeper = startKeeper(f.team, pointer)
	return pointer, err
}

// lock takes f.mu if the file is open and the job is not over.
func (f *File) lock() error {
	err := f.lockIfOpen()
	if err == nil {
		if err = f.team.Err(); err != nil {
			f.mu.Unlock()
		}
	}
	return err
}

func (f *File) lockIfOpen() error {
	if f == nil {
		return errNoFile
	}
	f.mu.Lock()
	if !f.open {
		f.mu.Unlock()
		return errNoFile
	}
	return nil
}

// enter keeps Close waiting until f.calls.Done.
func (f *File) enter() error {
	if err := f.lock(); err != nil {
		return err
	}
	defer f.mu.Unlock()
	f.calls.Add(1)
	return nil
}

// collectively runs a collective call after the earlier ones.
func (f *File) collectively(task func() error) error {
	err := f.enter()
	if err == nil {
		defer f.calls.Done()
		f.collective.do(func() { err = task() })
	}
	return err
}

// Close is collective. It waits for the accesses that are under way, and syncs.
// The file is closed whatever it returns, after Finalize too.
func (f *File) Close() error {
	if err := f.lockIfOpen(); err != nil {
		return err
	}
	f.open = false
	f.mu.Unlock()
	f.calls.Wait()

	var err error
	if !f.mode.has(DeleteOnClose) {
		err = f.disk.sync()
	}
	err = f.team.agree(callClose, cmp.Or(err, classify(f.disk.file.Close())))
	f.dropWindows()
	if f.keeper != nil {
		f.keeper.stop()
	}
	if f.mode.has(DeleteOnClose) {
		_, failure := f.team.first(callClose, func() (int, error) {
			if err := Delete(f.path); errnoOf(err) != unix.ENOENT {
				return 0, err
			}
			return 0, nil // another handle of the same file was first
		})
		err = cmp.Or(err, failure)
	}
	return err
}

// Mode returns the mode that the file was opened with.
func (f *File) Mode() (Mode, error) {
	if err := f.lock(); err != nil {
		return 0, err
	}
	defer f.mu.Unlock()
	return f.mode, nil
}

// Size returns the file's size in bytes.
func (f *File) Size() (int, error) {
	if err := f.enter(); err != nil {
		return 0, err
	}
	defer f.calls.Done()
	return f.disk.size()
}

// SetSize is collective. It cuts the file, or extends it with zeros.
func (f *File) SetSize(size int) error { return f.resize(callSetSize, size, (*disk).truncate) }

// Preallocate is collective. It gives storage to the first size bytes, and
// extends a file that is shorter.
func (f *File) Preallocate(size int) error { return f.resize(callPreallocate, size, (*disk).allocate) }

func (f *File) resize(c call, size int, change func(*disk, int) error) error {
	return f.collectively(func() error {
		f.independent.flush()
		err := cmp.Or(f.mode.permit(true), f.mode.permitSeeking())
		if size < 0 || size > datatype.MaxSize {
			err = mpierr.Arg.Errorf("a file cannot have %d bytes; give a size from 0 to 2^60", size)
		}
		if err := f.team.agreeOn(c, err, "the size", figures{size}); err != nil {
			return err
		}
		_, err = f.team.first(c, func() (int, error) { return 0, change(f.disk, size) })
		return err
	})
}

// Sync is collective. It returns once all ranks' writes are on the storage device.
func (f *File) Sync() error {
	return f.collectively(func() error {
		f.independent.flush()
		return f.team.agree(callSync, f.disk.sync())
	})
}

// SetAtomic is collective. In atomic mode, accesses that overlap take turns.
func (f *File) SetAtomic(atomic bool) error {
	return f.collectively(func() error {
		f.independent.flush()
		var told figures
		if atomic {
			told[0] = 1
		}
		if err := f.team.agreeOn(callSetAtomic, nil, "atomic mode", told); err != nil {
			return err
		}
		f.mu.Lock()
		defer f.mu.Unlock()
		f.atomic = atomic
		return nil
	})
}

// Atomic reports whether the file is in atomic mode.
func (f *File) Atomic() (bool, error) {
	if err := f.lock(); err != nil {
		return false, err
	}
	defer f.mu.Unlock()
	return f.atomic, nil
}
