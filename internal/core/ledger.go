package core

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/callsite"
	"github.com/tandem-mpi/tandem/internal/sys/race"
)

// maxRoutes bounds the sends that a ledger can tell apart.
const maxRoutes = 1 << 14

// Books is nil unless it was set before Init. The Note functions need it.
var Books *Ledger

// watching is set by Init.
var watching atomic.Bool

// Watched reports whether a ledger, a recorder or the race detector must hear of the program's calls.
func Watched() bool { return race.Enabled || watching.Load() }

// A Ledger knows where a Go program made what it has to use up or free.
type Ledger struct {
	mu      sync.Mutex
	entries []entry // a superset of what is open
	sends   map[route]origin
	balance Balance

	dropping sync.Mutex // taken within the engine's lock, which is taken within mu
	dropped  []Route
}

// A Balance is what a process had left at Finalize.
type Balance struct {
	Open       []Leftover
	Unreceived []Route
	Sent       []Sent // the last on each route, which is the one to be left
}

// A Leftover is a request, a probed message, a communicator or a window.
type Leftover struct {
	What string
	Site callsite.Site
}

// A Route is the way of a message.
type Route struct {
	From, To proc.Name
	Context  uint64
	Tag      int
}

// Sent says where the program sent on a route.
type Sent struct {
	Route Route
	Site  callsite.Site
}

type route struct {
	context   uint64
	peer, tag int
}

// An origin holds enough of a stack to climb out of the library.
type origin [10]uintptr

func (o *origin) site() (s callsite.Site) {
	s.Climb(slices.DeleteFunc(slices.Clone(o[:]), func(pc uintptr) bool { return pc == 0 })...)
	return s
}

type entry struct {
	what    string
	origin  origin
	request p2p.Request // so that noting one allocates nothing
	isOpen  func() bool // of all else
}

func (e entry) closed() bool {
	if e.isOpen != nil {
		return !e.isOpen()
	}
	return e.request.IsNull() || e.request.Stale()
}

func (l *Ledger) note(e entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.entries) == cap(l.entries) {
		l.entries = slices.DeleteFunc(l.entries, entry.closed)
		l.entries = slices.Grow(l.entries, len(l.entries)+16)
	}
	l.entries = append(l.entries, e)
	runtime.Callers(3, l.entries[len(l.entries)-1].origin[:])
}

// NoteRequest enters a request that the program has got.
func NoteRequest(q p2p.Request) {
	Books.note(entry{what: "a request was never waited for or freed", request: q})
}

// Note enters a message that the program has probed.
func (m Message) Note() {
	if m.comm != nil && !m.null {
		Books.note(entry{what: "a probed message was never received", isOpen: func() bool { return m.comm.base.Engine.Holds(m.message) }})
	}
}

// Note enters a communicator that the program has got, which may be nil or still in the making.
func (c *Comm) Note() {
	if c != nil {
		Books.note(entry{what: "a communicator was never freed", isOpen: func() bool {
			return !c.opened.Load() && !c.job.finalizing.Load() || c.usable()
		}})
	}
}

// Note enters a window that the program has got.
func (w *Window) Note() { Books.note(entry{what: "a window was never freed", isOpen: w.comm.usable}) }

// NoteSend enters a send.
func (c *Comm) NoteSend(dest, tag int) {
	if !c.CanSend(dest, tag) {
		return
	}
	var o origin
	runtime.Callers(2, o[:])
	l, r := Books, route{c.messageContext(), int(c.base.Peers[dest]), tag}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.sends == nil || len(l.sends) == maxRoutes {
		l.sends = map[route]origin{}
	}
	l.sends[r] = o
}

// noteDropped enters a message that will never be received, if there are books.
func (j *Job) noteDropped(peer int, env p2p.Envelope) {
	if _, use := comm.UseOf(env.Context); Books == nil || use != comm.PointToPoint {
		return
	}
	Books.dropping.Lock()
	defer Books.dropping.Unlock()
	if len(Books.dropped) < maxRoutes {
		Books.dropped = append(Books.dropped, Route{j.procs.Name(peer), j.procs.Name(j.procs.Self()), env.Context, env.Tag})
	}
}

// close follows the barrier of Finalize.
func (l *Ledger) close(j *Job) {
	for _, m := range j.engine.Unreceived() {
		j.noteDropped(m.Peer, m.Envelope)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	b, self := &l.balance, j.procs.Name(j.procs.Self())
	for _, e := range slices.DeleteFunc(l.entries, entry.closed) {
		b.Open = append(b.Open, Leftover{e.what, e.origin.site()})
	}
	sites := map[origin]callsite.Site{}
	for r, o := range l.sends {
		if _, known := sites[o]; !known {
			sites[o] = o.site()
		}
		b.Sent = append(b.Sent, Sent{Route{self, j.procs.Name(r.peer), r.context, r.tag}, sites[o]})
	}
	l.entries, l.sends = nil, nil
}

// Balance returns what each Finalize has found.
func (l *Ledger) Balance() Balance {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.dropping.Lock()
	defer l.dropping.Unlock()
	l.balance.Unreceived = l.dropped
	return l.balance
}
