package p2p

import (
	"time"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

// freedGrace is how long UserOf waits for a request that has been freed. The
// program may know of its end from a third rank before the news arrives here.
const freedGrace = time.Second

// A MemoryUser is the work behind a promise or a task, if that reads or writes the
// program's buffers.
type MemoryUser interface {
	// Uses reports whether the work involves any byte of mem. Any goroutine may
	// call it, under the engine's lock, until the promise is fulfilled. So it
	// reads only what stays fixed until then.
	Uses(mem []byte) bool
}

// PromiseFor is Promise for work that UserOf should know of.
func (e *Engine) PromiseFor(u MemoryUser) Promise {
	p := e.Promise()
	e.Lock()
	defer e.Unlock()
	if p.r.state == promised {
		p.r.user = u
	}
	return p
}

// UserOf names the kind of a pending operation that involves any byte of mem, or
// returns "". It leaves out the messages of the contexts that skip selects. It
// looks through all requests, so that starting one pays nothing for it.
func (e *Engine) UserOf(mem []byte, skip func(context uint64) bool) string {
	for waited := time.Duration(0); ; waited += time.Millisecond {
		what, freed := e.findUser(mem, skip)
		if !freed || waited >= freedGrace || e.Poll() != nil {
			return what
		}
		time.Sleep(time.Millisecond)
	}
}

func (e *Engine) findUser(mem []byte, skip func(context uint64) bool) (what string, freed bool) {
	e.Lock()
	defer e.Unlock()
	for r := range e.unfinished {
		user := r.user
		if r.task != nil {
			user, _ = r.task.(MemoryUser)
		}
		if user != nil && user.Uses(mem) {
			return "collective or file operation", r.detached
		}
		op, pending := r.operation()
		switch {
		case !pending || skip(op.Context) || !datatype.Intersect(r.flat, mem) && !r.buf.Touches(mem):
		case op.Send:
			return "send", r.detached
		default:
			return "receive", r.detached
		}
	}
	return "", false
}
