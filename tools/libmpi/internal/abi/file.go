package abi

import (
	"io"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/fileio"
)

// A File is an open file with what C adds to it.
type File struct {
	site
	*core.File
	types atomic.Pointer[viewTypes]
}

type viewTypes struct {
	etype, filetype *Datatype
	registered      *representation // nil for a built-in one
}

func mpiFileOpen(c *Comm, name string, mode fileio.Mode, info *Info) (*File, error) {
	opened, err := c.OpenFile(name, mode, info.hints())
	if err != nil {
		return nil, err
	}
	f, bytes := &File{File: opened}, datatypes.get(MPI_BYTE)
	f.types.Store(&viewTypes{etype: bytes, filetype: bytes})
	f.setHandler(noFile.handler())
	return files.add(f), nil
}

func mpiFileClose(h *Handle) error {
	f := files.get(*h)
	err := f.Close()
	f.close()
	files.free(h)
	return f.own(err)
}

func mpiFileDelete(name string, _ *Info) error { return fileio.Delete(name) }

func mpiFileGetAmode(f *File) (fileio.Mode, error)   { return f.Mode() }
func mpiFileGetGroup(f *File) (core.Group, error)    { return f.Group() }
func mpiFileGetSize(f *File) (int, error)            { return f.Size() }
func mpiFileSetSize(f *File, size int) error         { return f.SetSize(size) }
func mpiFilePreallocate(f *File, size int) error     { return f.Preallocate(size) }
func mpiFileSync(f *File) error                      { return f.Sync() }
func mpiFileGetAtomicity(f *File) (bool, error)      { return f.Atomic() }
func mpiFileSetAtomicity(f *File, atomic bool) error { return f.SetAtomic(atomic) }
func mpiFileGetInfo(f *File) *Info                   { return newInfo(must(f.Hints())) }
func mpiFileSetInfo(f *File, info *Info) error       { return f.SetHints(info.hints()) }

func mpiFileSetView(f *File, disp int, etype, filetype Handle, representation string, info *Info) error {
	view, types := fileio.View{Disp: disp, Representation: representation, Strict: true}, new(viewTypes)
	var refusal error
	func() {
		defer keep(&refusal)
		types.etype, types.filetype = committedObject(etype), committedObject(filetype)
		view.Etype, view.Filetype = types.etype.Type, types.filetype.Type
		types.registered = registered(&view, types.etype, types.filetype)
	}()
	err := f.SetView(view, info.hints(), refusal)
	if err == nil {
		f.types.Store(types)
	}
	return err
}

func mpiFileGetView(f *File, disp Ints, etype, filetype *Handle, representation Addr) {
	view, types := must(f.View()), f.types.Load()
	disp.set(view.Disp)
	representation.setText(view.Representation, MPI_MAX_DATAREP_STRING)
	*etype, *filetype = types.etype.again().handle, types.filetype.again().handle
}

func mpiFileGetTypeExtent(f *File, t *Datatype) (int, error) {
	if r := f.types.Load().registered; r != nil {
		r.measure(t)
	}
	return f.TypeExtent(t.Type)
}

func mpiFileGetByteOffset(f *File, offset int) (int, error) { return f.ByteOffset(offset) }
func mpiFileGetPosition(f *File) (int, error)               { return f.Position() }
func mpiFileGetPositionShared(f *File) (int, error)         { return f.SharedPosition() }

// whenceOf leaves any other value invalid, for all ranks to learn of.
func whenceOf(whence int) int {
	switch whence {
	case MPI_SEEK_SET:
		return io.SeekStart
	case MPI_SEEK_CUR:
		return io.SeekCurrent
	case MPI_SEEK_END:
		return io.SeekEnd
	}
	return -1
}

func mpiFileSeek(f *File, offset, whence int) { must(f.SetPosition(offset, whenceOf(whence))) }

func mpiFileSeekShared(f *File, offset, whence int) {
	must(f.SetSharedPosition(offset, whenceOf(whence)))
}
