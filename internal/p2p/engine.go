package p2p

import (
	"errors"
	"runtime"

	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/biased"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// ErrClosed is the error of every operation after Close.
var ErrClosed = mpierr.Other.Errorf("called after Finalize; finish all communication before it")

// Config describes an engine.
type Config struct {
	// Procs names the peers: a "world rank" here is an index into it.
	Procs *proc.Table
	// Transports, the best first. One of them must reach each peer.
	Transports []transport.Transport
	// Budget is the bytes that waiting messages may take before their senders
	// are throttled.
	Budget int
	// MaxStreamed is the longest announced message whose waiting sender would
	// rather move it in messages than copy half of it with KernelAccess.
	MaxStreamed int
	// Fail ends the job after a peer was lost or broke the protocol.
	Fail func(peer int, err error)
}

// An Engine is one rank's end of all point-to-point traffic.
type Engine struct {
	mu biased.Mutex

	cfg     Config
	bell    *transport.Bell
	crowded bool

	// mu guards the rest.
	closed     bool
	only       transport.Transport // set if it is the only one, and this rank has a CPU to spin on
	lone       loneRecv
	draining   bool    // in the receiver's Drain, until its part is copied
	peers      []*peer // by index in Procs; grows, and is nil until first use
	posted     postedQueue
	unexpected unexpectedQueue
	requests   []*request // by the index in their ids
	spare      *request
	store      store
	outbox     outbox
	undecided  list[request] // matched receives that have yet to choose a path
	openSends  int           // announced and not complete
	callbacks  callbacks
	departures departures
	progress   progress
	assistant  assistant
	control    [8 * maxWords]byte // staging for one control message
}

// New starts the transports and the assistant.
func New(cfg Config) *Engine {
	e := newEngine(cfg)
	for _, t := range cfg.Transports {
		if s, ok := t.(transport.Shared); ok {
			e.bell, e.crowded = s.Bell(), s.Crowded()
			if len(cfg.Transports) == 1 && !e.crowded {
				e.only = t
			}
		} else {
			e.assistant.debts++ // no peer can nudge through it
		}
	}
	for _, t := range cfg.Transports {
		t.Start((*receiver)(e), e.bell)
	}
	e.lock()
	e.startAssistant()
	e.leave()
	return e
}

// Closed returns an engine that only makes requests which have failed.
func Closed() *Engine {
	e := newEngine(Config{})
	e.closed = true
	return e
}

func newEngine(cfg Config) *Engine {
	e := &Engine{cfg: cfg, bell: transport.NewBell(make([]byte, transport.BellSize))}
	e.progress.oneP = runtime.GOMAXPROCS(0) == 1
	return e
}

// Procs returns the table of the processes that the engine can address.
func (e *Engine) Procs() *proc.Table { return e.cfg.Procs }

// Crowded reports whether this node's ranks outnumber its CPUs, so that
// spinning for a neighbour only delays it.
func (e *Engine) Crowded() bool { return e.crowded }

// Close fails all that is pending with ErrClosed and closes the transports. It
// follows a barrier of all ranks.
func (e *Engine) Close() error {
	e.lock()
	if e.closed {
		e.mu.Unlock()
		return ErrClosed
	}
	e.closed, e.only = true, nil
	for _, r := range e.requests {
		if r.state != free && r.state != complete {
			r.err = ErrClosed
			e.complete(r)
		}
	}
	for !e.progress.watchers.empty() {
		e.satisfy(e.progress.watchers.first(), ErrClosed)
	}
	// The bell may lie in a transport's memory: after its Close no ring wakes a sleeper.
	for e.progress.waiters > 0 {
		e.breathe()
	}
	e.disarm()
	e.mu.Unlock()
	e.stopAssistant()

	var errs []error
	for _, t := range e.cfg.Transports {
		errs = append(errs, t.Close())
	}
	return errors.Join(errs...)
}

func (e *Engine) lock() { e.mu.Lock() }

// leave unlocks on the way back to the program, which may now compute for as
// long as it likes.
func (e *Engine) leave() {
	if e.assistant.debts != 0 {
		e.handOverDebts()
	}
	e.mu.Unlock()
}

// wanted reports whether another goroutine needs the lock or this one's P.
func (e *Engine) wanted() bool { return e.mu.Contended() || e.progress.readied }

// breathe lets other goroutines run and take the lock.
func (e *Engine) breathe() {
	e.progress.readied = false
	e.mu.Unlock()
	runtime.Gosched()
	if e.mu.Contended() {
		spin.Yield() // its thread may be waiting for this very CPU
	}
	e.lock()
}
