package abi

import (
	"sync/atomic"
	"unsafe"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A Bridge is what needs cgo.
type Bridge struct {
	Call    func(function Addr, args [6]int) int
	Raise   func(handler Addr, h Handle, code int) // C runs it once Enter has returned
	Environ func() Addr
	Stage   *atomic.Int32 // what MPI_Initialized and MPI_Finalized answer from
	Malloc  func(size int) Addr
	Free    func(unsafe.Pointer)
	AtExit  func(id int)      // chooses the function to enter when the process exits; 0 for none
	Flush   func()            // of C's streams
	Buffer  func(mode string) // stdout and stderr, as the setting stream_buffering says
}

// Host is set once, before any call.
var Host Bridge

// Args are a C function's arguments. Only as many exist as it has.
type Args [16]int

// Large tells an implementation that its large-count form was called.
type Large bool

type function struct {
	name  string
	owner owner
	run   func(*Args) error
}

var functions [exitCall + 1]function

// Enter runs a C function and returns its error code.
func Enter(id int, a *Args) int {
	f := &functions[id]
	if err := f.try(a); err != nil {
		return f.raise(a, err)
	}
	return MPI_SUCCESS
}

// A failure is an error on its way from fail to try.
type failure struct{ error }

func (f *function) try(a *Args) (err error) {
	returned := false
	defer func() {
		if !returned {
			cause := recover()
			failed, ok := cause.(failure)
			if !ok {
				panic(cause)
			}
			err = failed.error
		}
	}()
	err = f.run(a)
	returned = true
	return err
}

// fail ends the C function with an error.
func fail(class mpierr.Class, format string, args ...any) {
	panic(failure{class.Errorf(format, args...)})
}

// check ends the C function with err, unless it is nil.
func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// must returns value, or ends the C function with err.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func unsupported(*Args) error {
	return mpierr.UnsupportedOperation.Errorf("Tandem does not have this function; docs/c-functions.md lists those that it has")
}
