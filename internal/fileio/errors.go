package fileio

import (
	"errors"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

var errNoFile = mpierr.File.Errorf("the file is nil, zero or closed; open one first")

// classify gives an error of the operating system its class. err may be nil.
func classify(err error) error {
	if err == nil {
		return nil
	}
	class := mpierr.IO
	switch errnoOf(err) {
	case unix.ENOENT, unix.ENOTDIR:
		class = mpierr.NoSuchFile
	case unix.EACCES, unix.EPERM:
		class = mpierr.Access
	case unix.EROFS:
		class = mpierr.ReadOnly
	case unix.EEXIST:
		class = mpierr.FileExists
	case unix.ENOSPC:
		class = mpierr.NoSpace
	case unix.EDQUOT:
		class = mpierr.Quota
	case unix.EBUSY, unix.ETXTBSY:
		class = mpierr.FileInUse
	case unix.ENAMETOOLONG, unix.ELOOP, unix.EISDIR, unix.ESPIPE, unix.ENXIO:
		class = mpierr.BadFile
	}
	return class.Errorf("%w", err)
}

func errnoOf(err error) unix.Errno {
	errno, _ := errors.AsType[unix.Errno](err)
	return errno
}

// A peerError is another rank's failure. It keeps the errno, so that a test such
// as errors.Is(err, fs.ErrNotExist) sends all ranks the same way.
type peerError struct {
	text  string
	class mpierr.Class
	errno unix.Errno
}

func (e *peerError) Error() string { return e.text }

func (e *peerError) Unwrap() []error {
	if e.errno == 0 {
		return []error{e.class}
	}
	return []error{e.class, e.errno}
}
