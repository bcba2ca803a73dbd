package core

import (
	"cmp"
	"errors"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/fileio"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/param"
)

// A File is an open file and its private communicator. In the zero File every
// method reports an error.
type File struct {
	*fileio.File
	comm   *Comm
	closed atomic.Bool
}

// OpenFile is collective.
func (c *Comm) OpenFile(name string, mode fileio.Mode, hints map[string]string) (*File, error) {
	if err := c.needIntra("opening a file"); err != nil {
		return nil, err
	}
	private, err := c.dupToOwn("OpenFile", fileio.Uses)
	if err != nil {
		return nil, err
	}
	opened, err := fileio.Open(&private.base, fileio.Job{Segments: param.Segments(c.job.settings), Err: private.Err, Part: private.part}, name, mode, hints)
	if err != nil {
		return nil, cmp.Or(err, private.abandon())
	}
	private.ownedBy(opened)
	f := &File{File: opened, comm: private}
	c.job.files.Store(f, nil)
	return f, nil
}

// finalizeFiles completes the accesses of the files that are still open.
func (j *Job) finalizeFiles() (err error) {
	for f := range j.files.Range {
		err = errors.Join(err, f.(*File).Finalize())
	}
	return err
}

// Close is collective. The file is closed whatever it returns.
func (f *File) Close() error {
	err := f.File.Close()
	if f.comm != nil && !f.closed.Swap(true) {
		f.comm.job.files.Delete(f)
		err = cmp.Or(err, f.comm.disown())
	}
	return err
}

// Group returns the ranks that opened the file.
func (f *File) Group() (Group, error) {
	if _, err := f.Mode(); err != nil {
		return Group{}, err
	}
	return f.comm.Group(), nil
}

// Start starts an access. Its error comes from the request.
func (f *File) Start(a fileio.Access) p2p.Request {
	q, err := f.File.Start(a)
	if err != nil {
		return f.comm.Finished(err)
	}
	return q
}
