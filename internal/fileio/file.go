package fileio

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/shm"
)

// A Job is what a file needs from outside its communicator.
type Job struct {
	Segments shm.Options
	Err      func() error // why the job can no longer be used, if so
	// Part is called when Close has failed, so that other ranks may still be using the file.
	Part func()
}

// A File is one rank's handle of a file that the ranks of a communicator have
// opened. Its methods accept a nil receiver, and report it as an error.
type File struct {
	comm   *comm.Comm // the file's own
	nodes  []int      // each rank's
	job    Job
	name   string
	path   string // the name, safe from a change of directory; for DeleteOnClose
	mode   Mode
	disk   *disk
	server *server // nil except at rank 0

	collective, independent queue
	calls                   sync.WaitGroup // those that use the disk or the server
	windows                 *windows       // the collective queue's; made on first use
	tags                    atomic.Uint32  // pairs each answer of the server with its request

	// broken is set once some ranks have closed the file while others were in
	// another call. Nobody can then count on an agreement, or on the server.
	broken atomic.Pointer[error]

	failedMu sync.Mutex
	failed   []*failedWrite

	// Only the collective queue changes view, atomic and tuning, so it reads them
	// without the lock.
	mu       sync.Mutex
	open     bool
	view     *view
	atomic   bool
	tuning   tuning
	pointer  int // the individual one, in etypes
	ordered  int // the ordered accesses that have yet to finish
	split    *split
	unshared error // why the views do not allow accesses at the shared pointer, if so
}

// Open is collective. Rank 0 creates the file, and the others then open it.
func Open(c *comm.Comm, job Job, name string, mode Mode, hints map[string]string) (*File, error) {
	f := &File{comm: c, job: job, name: withoutPrefix(name), mode: mode, view: wholeFile(), open: true}
	for rank := range c.Size() {
		f.nodes = append(f.nodes, c.Node(rank))
	}
	if err := f.start(hints); err != nil {
		if f.server != nil {
			f.server.stop()
		}
		if f.disk != nil {
			f.disk.file.Close()
		}
		return nil, err
	}
	return f, nil
}

func (f *File) start(hints map[string]string) error {
	perm, err1 := permissionHint(hints)
	_, err2 := f.tuning.with(hints, f.comm.Size())
	err := cmp.Or(f.mode.check(), checkName(f.name), err1, err2)
	if err := f.agreeOn(callOpen, err, operands{int(f.mode)}, describeMode); err != nil {
		return err
	}
	pointer, err := f.atRoot(callOpen, func() (int, error) { return f.create(perm) })
	if err != nil {
		return err
	}
	if f.pointer = pointer; f.comm.Rank != 0 {
		if f.disk, err = openDisk(f.name, f.mode&^Create, 0); errnoOf(err) == unix.ENOENT {
			// Without the errno, or a program that tests for fs.ErrNotExist would start afresh.
			err = mpierr.NoSuchFile.Errorf("%s is missing although rank 0 has opened it, so the ranks see different files; %s", f.name, sharingRemedy)
		}
	}
	if err = f.agreeOnFile(err); err != nil {
		return err
	}
	f.tuning = tuning{window: storageWindow, aggregators: defaultAggregators(f.nodes)}
	if f.disk.filesystem == unix.TMPFS_MAGIC {
		f.tuning.window = memoryWindow
	}
	if !f.mode.has(ReadOnly) && slices.Min(f.nodes) != slices.Max(f.nodes) {
		err = f.disk.bypassClientCache()
	}
	f.tuning, err = f.agreeOnTuning(callOpen, hints, err)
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
	f.server = startServer(f.comm, pointer)
	return pointer, err
}

// lock takes f.mu if the file is open and the job is not over.
func (f *File) lock() error {
	err := f.lockIfOpen()
	if err == nil {
		if err = f.job.Err(); err != nil {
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
	f.collective.flush() // a task records its failure after its call has ended

	err := f.agree(callClose, cmp.Or(f.commit(), classify(f.disk.file.Close())))
	if err != nil {
		f.job.Part()
	}
	f.dropWindows()
	if f.server != nil {
		f.server.stop()
	}
	if f.mode.has(DeleteOnClose) {
		_, failure := f.atRoot(callClose, func() (int, error) {
			if err := unlink(f.path); errnoOf(err) != unix.ENOENT {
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
		if err := f.agreeOn(c, err, operands{size}, func(o operands) string { return fmt.Sprintf("%d bytes", o[0]) }); err != nil {
			return err
		}
		_, err = f.atRoot(c, func() (int, error) { return 0, change(f.disk, size) })
		return err
	})
}

// Sync is collective. It returns once all ranks' writes are on the storage device.
func (f *File) Sync() error {
	return f.collectively(func() error { return f.agree(callSync, f.commit()) })
}

// SetAtomic is collective. In atomic mode, accesses that overlap take turns.
func (f *File) SetAtomic(atomic bool) error {
	return f.collectively(func() error {
		f.independent.flush()
		var own operands
		if atomic {
			own[0] = 1
		}
		if err := f.agreeOn(callSetAtomic, nil, own, func(o operands) string { return fmt.Sprint(o[0] == 1) }); err != nil {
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
