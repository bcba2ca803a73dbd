package abi

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// An Errhandler keeps its handle while the program or a site refers to it.
type Errhandler struct {
	object
	serves   kind // 0 if predefined
	function Addr
	refs     atomic.Int32
}

var (
	errorsAreFatal = errhandlers.define(MPI_ERRORS_ARE_FATAL, &Errhandler{})
	_              = errhandlers.define(MPI_ERRORS_ABORT, &Errhandler{})
	errorsReturn   = errhandlers.define(MPI_ERRORS_RETURN, &Errhandler{})
)

func (h *Errhandler) retain() *Errhandler {
	h.refs.Add(1)
	return h
}

func (h *Errhandler) release() {
	if h.refs.Add(-1) == 0 && !h.handle.predefined() {
		errhandlers.remove(h.handle)
	}
}

// A site is where errors are raised: a communicator, a window, a file or a session.
type site struct {
	object
	chosen atomic.Pointer[Errhandler] // nil means MPI_ERRORS_ARE_FATAL
}

// noFile takes the errors of MPI_FILE_NULL, and a new file inherits its handler.
var noFile = func() *site {
	s := &site{object: object{MPI_FILE_NULL}}
	s.setHandler(errorsReturn)
	return s
}()

func (s *site) handler() *Errhandler {
	if h := s.chosen.Load(); h != nil {
		return h
	}
	return errorsAreFatal
}

func (s *site) setHandler(h *Errhandler) {
	if old := s.chosen.Swap(h.retain()); old != nil {
		old.release()
	}
}

// close is for a site that has been freed. Its pending requests still use the handler.
func (s *site) close() {
	if h := s.chosen.Load(); h != nil {
		h.release()
	}
}

// An owner says which argument of a function names its site.
type owner struct {
	kind     kind // 0 if none does
	index    int
	indirect bool
}

func (o owner) site(a *Args) *site {
	var h Handle
	if o.indirect {
		if p := at[Handle](Addr(a[o.index])); p != nil {
			h = *p
		}
	} else if o.kind != 0 && o.index >= 0 {
		h = Handle(a[o.index])
	}
	switch o.kind {
	case commKind:
		if c := comms.find(h); c != nil {
			return &c.site
		}
	case winKind:
		if w := wins.find(h); w != nil {
			return &w.site
		}
	case sessionKind:
		if s := sessions.find(h); s != nil {
			return &s.site
		}
	case fileKind:
		if f := files.find(h); f != nil {
			return &f.site
		}
		return noFile
	case errhandlerKind:
		if handler := errhandlers.find(h); handler != nil {
			s := &site{object: object{MPI_COMM_NULL}}
			if handler.serves == sessionKind {
				s.handle = MPI_SESSION_NULL
			}
			s.chosen.Store(handler)
			return s
		}
	}
	// Programs from before MPI 4.0 expect these errors on MPI_COMM_WORLD, and set no
	// handler on MPI_COMM_SELF.
	for _, h := range [...]Handle{MPI_COMM_SELF, MPI_COMM_WORLD} {
		if c := comms.find(h); c != nil && c.chosen.Load() != nil {
			return &c.site
		}
	}
	return &site{}
}

// A sitedError belongs to another site than its function's, as a request's does.
type sitedError struct {
	error
	site *site
}

func (e sitedError) Unwrap() error { return e.error }

// own keeps an error for s's handler, where the arguments do not lead there. s may be nil.
func (s *site) own(err error) error {
	if err == nil {
		return nil
	}
	return sitedError{err, s}
}

// A code is an error that the program has made, as a callback's result.
type code int

func (c code) Error() string { return errorText(int(c)) }

// errorOf returns a callback's result as an error.
func errorOf(result int) error {
	if result == MPI_SUCCESS {
		return nil
	}
	return code(result)
}

func codeOf(err error) int {
	if c, ok := errors.AsType[code](err); ok {
		return int(c)
	}
	return int(mpierr.ClassOf(err))
}

func (f *function) raise(a *Args, err error) int {
	if result, isTool := f.toolCode(err); isTool {
		return result
	}
	s := f.owner.site(a)
	if sited, ok := errors.AsType[sitedError](err); ok && sited.site != nil {
		s = sited.site
	}
	text := f.name + ": " + strings.ReplaceAll(err.Error(), "mpi: ", "")
	result := codeOf(err)
	rememberError(result, text)
	errorRaised.raise(result, s.handle.low())
	s.invoke(result, text)
	return result
}

func (s *site) invoke(result int, text string) {
	switch h := s.handler(); {
	case h.function != 0:
		Host.Raise(h.function, s.handle, result)
	case h != errorsReturn:
		if world := comms.find(MPI_COMM_WORLD); world != nil {
			text = fmt.Sprintf("rank %d: %s", world.Rank(), text)
		}
		fmt.Fprintln(os.Stderr, text)
		abort(result)
	}
}

func abort(status int) {
	Host.Flush()
	core.Abort(status)
}

func newErrhandler(serves kind, function Addr) *Errhandler {
	need(int(function), "the function")
	return errhandlers.add(&Errhandler{serves: serves, function: function}).retain()
}

func (h *Errhandler) mustServe(k kind) {
	if h.serves != 0 && h.serves != k {
		fail(mpierr.Errhandler, "the handler was made for another kind of object")
	}
}

func (s *site) choose(k kind, h *Errhandler) {
	h.mustServe(k)
	s.setHandler(h)
}

func fileSite(h Handle) *site {
	if h == MPI_FILE_NULL {
		return noFile
	}
	return &files.get(h).site
}

func mpiCommCreateErrhandler(f Addr) *Errhandler { return newErrhandler(commKind, f) }
func mpiWinCreateErrhandler(f Addr) *Errhandler  { return newErrhandler(winKind, f) }
func mpiFileCreateErrhandler(f Addr) *Errhandler { return newErrhandler(fileKind, f) }

func mpiCommSetErrhandler(c *Comm, h *Errhandler)  { c.choose(commKind, h) }
func mpiWinSetErrhandler(w *Win, h *Errhandler)    { w.choose(winKind, h) }
func mpiFileSetErrhandler(f Handle, h *Errhandler) { fileSite(f).choose(fileKind, h) }

func mpiCommGetErrhandler(c *Comm) *Errhandler  { return c.handler().retain() }
func mpiWinGetErrhandler(w *Win) *Errhandler    { return w.handler().retain() }
func mpiFileGetErrhandler(f Handle) *Errhandler { return fileSite(f).handler().retain() }

func mpiCommCallErrhandler(c *Comm, result int)  { c.invoke(result, errorText(result)) }
func mpiWinCallErrhandler(w *Win, result int)    { w.invoke(result, errorText(result)) }
func mpiFileCallErrhandler(f Handle, result int) { fileSite(f).invoke(result, errorText(result)) }

func mpiErrhandlerFree(h *Handle) {
	errhandlers.get(*h).release()
	*h = MPI_ERRHANDLER_NULL
}
