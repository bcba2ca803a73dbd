package pool

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/tandem-mpi/tandem/mpi/internal/codec"
)

// A failure is a task's error on its way to the host.
type failure struct {
	Text   string
	Causes []cause // the errors that errors.Is would look at
}

// A cause stands for an error of another process.
type cause struct {
	Type, Text string
	Value      []byte // the error itself, if its type is registered with gob
}

// maxCauses ends the walk of an error that wraps itself.
const maxCauses = 64

var (
	failures = codec.NewStream[failure]()
	texts    = codec.NewStream[string]()
	keySets  = codec.NewStream[map[uint64]bool]()
)

func failureOf(err error) failure {
	f := failure{Text: err.Error()}
	for queue := []error{err}; len(queue) > 0 && len(f.Causes) < maxCauses; queue = queue[1:] {
		switch err := queue[0].(type) { //nolint:errorlint // this is the walk that errors.As makes
		case nil:
			continue
		case interface{ Unwrap() error }:
			queue = append(queue, err.Unwrap())
		case interface{ Unwrap() []error }:
			queue = append(queue, err.Unwrap()...)
		case interface{ Is(error) bool }: // as syscall.Errno has
			for _, like := range [...]error{fs.ErrNotExist, fs.ErrExist, fs.ErrPermission, errors.ErrUnsupported} {
				if err.Is(like) {
					queue = append(queue, like)
				}
			}
		}
		f.Causes = append(f.Causes, causeOf(queue[0]))
	}
	return f
}

func causeOf(err error) cause {
	c := cause{Type: fmt.Sprintf("%T", err), Text: err.Error()}
	if codec.Registered(err) {
		c.Value, _ = codec.Append(nil, err) // its type and text go in any case
	}
	return c
}

func (f *failure) Error() string { return f.Text }

// Is takes an error of the same type and text for the same, since addresses differ between processes.
func (f *failure) Is(target error) bool {
	name := fmt.Sprintf("%T", target)
	for _, c := range f.Causes {
		if c.Type == name && c.Text == target.Error() {
			return true
		}
	}
	return false
}

// Unwrap returns the causes that have arrived as themselves.
func (f *failure) Unwrap() (causes []error) {
	for _, c := range f.Causes {
		if c.Value == nil {
			continue
		}
		if err, failed := codec.Decode[error](c.Value); failed == nil {
			causes = append(causes, err)
		}
	}
	return causes
}
