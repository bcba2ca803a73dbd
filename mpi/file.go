package mpi

import (
	"cmp"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/fileio"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// FileMode is a set of access modes. It holds exactly one of the first three.
type FileMode int

// The access modes.
const (
	FileReadOnly  = FileMode(fileio.ReadOnly)
	FileWriteOnly = FileMode(fileio.WriteOnly)
	FileReadWrite = FileMode(fileio.ReadWrite)
	// FileCreate makes the file if it is missing. It does not cut one that exists.
	FileCreate = FileMode(fileio.Create)
	// FileExclusive makes FileCreate fail if the file exists.
	FileExclusive = FileMode(fileio.Exclusive)
	// FileDeleteOnClose has Close delete the file.
	FileDeleteOnClose = FileMode(fileio.DeleteOnClose)
	// FileUniqueOpen promises that nothing else has the file open.
	FileUniqueOpen = FileMode(fileio.UniqueOpen)
	// FileSequential allows accesses only at the shared pointer.
	FileSequential = FileMode(fileio.Sequential)
	// FileAppend starts both pointers at the end of the file.
	FileAppend = FileMode(fileio.Append)
)

// Representation is the form that data has in a file.
type Representation string

// The representations.
const (
	// Native stores data as it lies in memory, without gaps.
	Native Representation = "native"
	// External32 is MPI's portable form, which is big-endian.
	External32 Representation = "external32"
)

// DisplacementCurrent is the displacement of every view of a sequential file. It
// starts the view at the shared pointer.
const DisplacementCurrent = fileio.DisplacementCurrent

// File is a file that the ranks of a communicator have opened together.
//
// All of them must make its collective calls in the same order. If such a call
// fails on one rank it fails on all, and the file stays usable.
type File struct {
	file  *core.File
	types atomic.Pointer[viewTypes] // nil until SetView
}

type viewTypes struct{ etype, filetype *Datatype }

func (f *File) core() *core.File {
	if f == nil || f.file == nil {
		return new(core.File)
	}
	return f.file
}

// OpenFile opens a file on all ranks of c. It is collective, and all ranks give
// the same mode and a name of the same file. The hints may be nil: see
// [File.SetHints]. The view is at first the whole file, as bytes.
//
// It fails if the ranks see different files, as when the name lies on each node's
// own disk, unless they open equal copies read-only.
func OpenFile(c *Comm, name string, mode FileMode, hints map[string]string) (*File, error) {
	defer recorder.Enter().Leave()
	f, err := c.core().OpenFile(name, fileio.Mode(mode), hints)
	if err != nil {
		return nil, err
	}
	return &File{file: f}, nil
}

// DeleteFile removes a file. It is not collective.
func DeleteFile(name string) error { return fileio.Delete(name) }

// Close waits for the accesses that are under way, and then does what
// [File.Sync] does. It is collective. The file is closed even if it fails.
func (f *File) Close() error {
	defer recorder.Enter().Leave()
	return f.core().Close()
}

// Sync returns once all ranks' writes are on the storage device. It is collective.
// It fails if a nonblocking write has failed and no Wait or Test has returned that.
func (f *File) Sync() error {
	defer recorder.Enter().Leave()
	return f.core().Sync()
}

// Size returns the file's size in bytes.
func (f *File) Size() (int64, error) { return wide(f.core().Size()) }

// SetSize cuts the file, or extends it with zeros. It is collective.
func (f *File) SetSize(size int64) error {
	defer recorder.Enter().Leave()
	return f.core().SetSize(int(size))
}

// Preallocate gives storage to the first size bytes, and extends a file that is
// shorter. It is collective.
func (f *File) Preallocate(size int64) error {
	defer recorder.Enter().Leave()
	return f.core().Preallocate(int(size))
}

// SetAtomic turns atomic mode on or off. In it, accesses that overlap happen one
// after the other, each as a whole. It is collective.
func (f *File) SetAtomic(atomic bool) error {
	defer recorder.Enter().Leave()
	return f.core().SetAtomic(atomic)
}

// Atomic reports whether the file is in atomic mode.
func (f *File) Atomic() (bool, error) { return f.core().Atomic() }

// Mode returns the mode that the file was opened with.
func (f *File) Mode() (FileMode, error) {
	mode, err := f.core().Mode()
	return FileMode(mode), err
}

// Group returns the ranks that opened the file.
func (f *File) Group() (Group, error) { return newGroup(f.core().Group()) }

// SetHints tunes collective accesses. It is collective, and rank 0's values
// count. Names other than these are ignored:
//
//	cb_buffer_size        the bytes that an aggregator moves at once
//	cb_nodes              the number of aggregators
//	collective_buffering  true, false or automatic
//	file_perm             a new file's permissions, in octal; only for OpenFile
func (f *File) SetHints(hints map[string]string) error {
	defer recorder.Enter().Leave()
	return f.core().SetHints(hints)
}

// Hints returns the hints in effect, and the file's name as "filename".
func (f *File) Hints() (map[string]string, error) { return f.core().Hints() }

// SetView chooses the bytes that this rank sees: the data of filetype, repeated
// without end from byte disp on. Offsets and pointers then count instances of
// etype within those bytes, and both pointers return to 0. It is collective, and
// all ranks give the same representation.
func (f *File) SetView(disp int64, etype, filetype *Datatype, rep Representation) error {
	defer recorder.Enter().Leave()
	unit, err1 := etype.get()
	layout, err2 := filetype.get()
	view := fileio.View{Disp: int(disp), Etype: unit, Filetype: layout, Representation: string(rep)}
	err := f.core().SetView(view, nil, cmp.Or(err1, err2))
	if err == nil {
		f.types.Store(&viewTypes{etype, filetype})
	}
	return err
}

// View returns the arguments of this rank's last [File.SetView].
func (f *File) View() (disp int64, etype, filetype *Datatype, rep Representation, err error) {
	view, err := f.core().View()
	if err != nil {
		return 0, nil, nil, "", err
	}
	types := cmp.Or(f.types.Load(), &viewTypes{TypeOf[byte](), TypeOf[byte]()})
	return int64(view.Disp), types.etype, types.filetype, Representation(view.Representation), nil
}

// TypeExtent returns the extent that t has in the view's representation.
func (f *File) TypeExtent(t *Datatype) (extent int, err error) {
	var layout *datatype.Type
	if layout, err = t.get(); err != nil {
		return 0, err
	}
	return f.core().TypeExtent(layout)
}

// ByteOffset returns where in the file the etype at an offset of the view starts.
func (f *File) ByteOffset(offset int64) (int64, error) { return wide(f.core().ByteOffset(int(offset))) }

// Position returns this rank's pointer.
func (f *File) Position() (int64, error) { return wide(f.core().Position()) }

// Seek moves this rank's pointer and returns it. As in [io.Seeker], whence is
// io.SeekStart, io.SeekCurrent or io.SeekEnd, but offsets count the view's etypes.
func (f *File) Seek(offset int64, whence int) (int64, error) {
	return wide(f.core().SetPosition(int(offset), whence))
}

// SharedPosition returns the shared pointer.
func (f *File) SharedPosition() (int64, error) { return wide(f.core().SharedPosition()) }

// SeekShared is [File.Seek] for the shared pointer. It is collective, and all
// ranks give the same arguments.
func (f *File) SeekShared(offset int64, whence int) (int64, error) {
	defer recorder.Enter().Leave()
	return wide(f.core().SetSharedPosition(int(offset), whence))
}

func wide(n int, err error) (int64, error) { return int64(n), err }
