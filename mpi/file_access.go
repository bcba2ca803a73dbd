package mpi

import (
	"github.com/tandem-mpi/tandem/internal/fileio"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// Every access of a [File] takes a place: an offset, which counts etypes of the
// view, or one of these. A pointer moves when the access starts, by all that was
// asked for, even past the end of the file.
const (
	// AtPointer is the place of this rank's own pointer.
	AtPointer int64 = fileio.AtPointer
	// AtShared is the place of the pointer that all ranks share. If their views
	// differ, the access gives [ErrNotSame]. In a collective access the ranks follow
	// each other in order, as in MPI_File_write_ordered.
	AtShared int64 = fileio.AtShared
)

func reading(b Buffer, at int64, collective bool) fileio.Access {
	return fileio.Access{Buffer: b.data, Err: b.err, Offset: int(at), Collective: collective}
}

func writing(b Buffer, at int64, collective bool) fileio.Access {
	a := reading(b, at, collective)
	a.Write = true
	return a
}

// Read fills b from the view. At the end of the file it reads less, which is no
// error: [Count] tells how much.
func (f *File) Read(b Buffer, at int64) (Status, error) {
	defer recorder.Enter().Leave()
	return result(f.core().Do(reading(b, at, false)))
}

// Write stores b in the view. It changes no other byte of the file.
func (f *File) Write(b Buffer, at int64) (Status, error) {
	defer recorder.Enter().Leave()
	return result(f.core().Do(writing(b, at, false)))
}

// ReadAll is a collective [File.Read]. It is much faster where the ranks' pieces
// are small and interleaved.
func (f *File) ReadAll(b Buffer, at int64) (Status, error) {
	defer recorder.Enter().Leave()
	return result(f.core().Do(reading(b, at, true)))
}

// WriteAll is a collective [File.Write]. When it returns, all ranks' data is in
// the file.
func (f *File) WriteAll(b Buffer, at int64) (Status, error) {
	defer recorder.Enter().Leave()
	return result(f.core().Do(writing(b, at, true)))
}

// Iread starts a [File.Read], which goes on while the program computes.
func (f *File) Iread(b Buffer, at int64) Request {
	defer recorder.Enter().Leave()
	return started(f.core().Start(reading(b, at, false))).owning(nil, &b.data)
}

// Iwrite starts a [File.Write].
func (f *File) Iwrite(b Buffer, at int64) Request {
	defer recorder.Enter().Leave()
	return started(f.core().Start(writing(b, at, false))).owning(&b.data, nil)
}

// IreadAll starts a [File.ReadAll]. Any number may be under way.
func (f *File) IreadAll(b Buffer, at int64) Request {
	defer recorder.Enter().Leave()
	return started(f.core().Start(reading(b, at, true))).owning(nil, &b.data)
}

// IwriteAll starts a [File.WriteAll]. Any number may be under way.
func (f *File) IwriteAll(b Buffer, at int64) Request {
	defer recorder.Enter().Leave()
	return started(f.core().Start(writing(b, at, true))).owning(&b.data, nil)
}

// ReadAllBegin starts a split [File.ReadAll]: an IreadAll whose request the file
// keeps. A file has one split access at a time.
func (f *File) ReadAllBegin(b Buffer, at int64) error {
	defer recorder.Enter().Leave()
	return f.core().Begin(reading(b, at, true))
}

// ReadAllEnd waits for the access of [File.ReadAllBegin], and returns its result.
func (f *File) ReadAllEnd() (Status, error) {
	defer recorder.Enter().Leave()
	return result(f.core().End(false))
}

// WriteAllBegin starts a split [File.WriteAll].
func (f *File) WriteAllBegin(b Buffer, at int64) error {
	defer recorder.Enter().Leave()
	return f.core().Begin(writing(b, at, true))
}

// WriteAllEnd waits for the access of [File.WriteAllBegin], and returns its result.
func (f *File) WriteAllEnd() (Status, error) {
	defer recorder.Enter().Leave()
	return result(f.core().End(true))
}

// ReadAt implements [io.ReaderAt]. It counts bytes from the start of the file,
// whatever the view.
func (f *File) ReadAt(p []byte, off int64) (int, error) {
	defer recorder.Enter().Leave()
	return f.core().ReadAt(p, off)
}

// WriteAt implements [io.WriterAt]. It counts bytes from the start of the file,
// whatever the view.
func (f *File) WriteAt(p []byte, off int64) (int, error) {
	defer recorder.Enter().Leave()
	return f.core().WriteAt(p, off)
}

// Read is [File.Read] for a slice. It returns the number of whole elements read.
func Read[T any](f *File, buf []T, at int64) (int, error) {
	return readElements(f, reading(Slice(buf), at, false))
}

// ReadAll is [File.ReadAll] for a slice. It returns the number of whole elements read.
func ReadAll[T any](f *File, buf []T, at int64) (int, error) {
	return readElements(f, reading(Slice(buf), at, true))
}

func readElements(f *File, a fileio.Access) (n int, err error) {
	defer recorder.Enter().Leave()
	var status p2p.Status
	if status, err = f.core().Do(a); status.Bytes > 0 {
		n = status.Bytes / a.Buffer.Type.Size()
	}
	return n, err
}

// Write is [File.Write] for a slice.
func Write[T any](f *File, buf []T, at int64) error {
	_, err := f.Write(Slice(buf), at)
	return err
}

// WriteAll is [File.WriteAll] for a slice.
func WriteAll[T any](f *File, buf []T, at int64) error {
	_, err := f.WriteAll(Slice(buf), at)
	return err
}

// Iread is [File.Iread] for a slice.
func Iread[T any](f *File, buf []T, at int64) Request { return f.Iread(Slice(buf), at) }

// Iwrite is [File.Iwrite] for a slice.
func Iwrite[T any](f *File, buf []T, at int64) Request { return f.Iwrite(Slice(buf), at) }

// IreadAll is [File.IreadAll] for a slice.
func IreadAll[T any](f *File, buf []T, at int64) Request { return f.IreadAll(Slice(buf), at) }

// IwriteAll is [File.IwriteAll] for a slice.
func IwriteAll[T any](f *File, buf []T, at int64) Request { return f.IwriteAll(Slice(buf), at) }
