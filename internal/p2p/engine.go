package p2p

import (
	"errors"

	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/progress"
	"github.com/tandem-mpi/tandem/internal/sys/cpaths"
	"github.com/tandem-mpi/tandem/internal/sys/list"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// ErrClosed is the error of every operation after Close.
var ErrClosed = mpierr.Other.Errorf("called after Finalize; finish all communication before it")

// poolBatch is the batch of the pools of requests, messages and packets.
const poolBatch = 256

// Config describes an engine.
type Config struct {
	// Procs names the peers: a "world rank" here is an index into it.
	Procs *proc.Table
	// Transports, the best first. One of them must reach each peer.
	Transports []transport.Transport
	// Budget is the bytes that waiting messages may take before their senders
	// are throttled.
	Budget int
	// MaxStreamed is the longest rendezvous whose waiting sender would rather
	// move it in messages than copy half of it with KernelAccess.
	MaxStreamed int
	// Fail ends the job after a peer was lost or broke the protocol.
	Fail func(peer int, err error)
	// Goodbye hears a guest's SayGoodbye, with the lock held.
	Goodbye func(peer int, number uint64)
	// Unclaimed hides from the race detector that requests own their buffers.
	Unclaimed bool
	// Dropped, unless it is nil, hears of each message in a retired context, with the lock held.
	Dropped func(peer int, env Envelope)
	// Survives says that the job is meant to outlive its processes.
	Survives bool
	// Buried, unless it is nil, is called without the lock for each death: see Bury.
	Buried func(process int)
	// Lost, unless it is nil, is called in place of Fail for a lost connection.
	Lost func(peer int, err error)
	// Callers returns an upper bound on the program's goroutines that are in a call
	// or could yet make one. Without it, a rank may always still send to itself.
	Callers func() int
}

// An Engine is one rank's end of all point-to-point traffic.
type Engine struct {
	progress.Loop // its lock guards all but cfg, and there Transports

	cfg        Config
	closed     bool
	released   bool // Close has been called, and not only Break
	draining   bool // in the receiver's Drain, until its part is copied
	unpolled   int  // the cost of the eager sends since one of them last polled
	lone       loneRecv
	firstPeer  int           // the lowest rank on this node
	peers      []*peer       // those on this node that it has met, by index in Procs from there on
	farPeers   map[int]*peer // the others, which are few of a large job's
	posted     postedQueue
	unexpected unexpectedQueue
	requests   list.Pool[request]
	receipt    *request // a spare one, or nil
	active     table
	store      store
	outbox     outbox
	undecided  list.List[request] // matched receives that have yet to choose a path
	probes     postedQueue
	callbacks  callbacks
	contexts   contexts
	departures departures
	notices    noticeBoard
	deaths     deaths
	refusals
	recording
	unreported error                    // of the first receive that failed after it was freed
	control    [8 * maxWords]byte       // staging for one control message
	sync       [transport.MaxShort]byte // and for one of kindSync
}

// New starts the transports and the progress goroutine.
func New(cfg Config) *Engine {
	e := &Engine{cfg: cfg, farPeers: map[int]*peer{}}
	if p := cfg.Procs; p != nil {
		e.firstPeer = p.Nodes().First(p.Node(p.Self()))
	}
	e.requests.Batch, e.outbox.spare.Batch = poolBatch, poolBatch
	e.store.init()
	if cfg.Survives {
		e.suspendC()
	}
	e.Init((*protocol)(e), (*receiver)(e), cfg.Transports)
	return e
}

// Closed returns an engine that only makes requests which have failed.
func Closed() *Engine {
	e := New(Config{})
	_ = e.Close() // it has nothing that could fail
	return e
}

// Procs returns the table of the processes that the engine can address.
func (e *Engine) Procs() *proc.Table { return e.cfg.Procs }

// IsClosed reports whether Close or Break has been called.
func (e *Engine) IsClosed() bool {
	e.Lock()
	defer e.Unlock()
	return e.closed
}

// Close fails all that is pending with ErrClosed and closes the transports. It
// follows a barrier of all ranks.
func (e *Engine) Close() error {
	e.Lock()
	if e.released {
		e.Unlock()
		return ErrClosed
	}
	if e.released = true; e.suspended {
		defer cpaths.Resume()
	}
	errs := []error{e.unreported}
	e.end(ErrClosed)
	for _, t := range e.cfg.Transports {
		errs = append(errs, t.Close())
	}
	return errors.Join(errs...)
}

// protocol is the engine's face towards its loop.
type protocol Engine

func (p *protocol) Advance() (worked bool) {
	e := (*Engine)(p)
	worked = e.sendBacklog()
	if !e.callbacks.due.Empty() && !e.callbacks.running {
		e.runCallbacks()
		return true
	}
	return worked
}

// sendBacklog sends what has waited for room or for a decision.
func (e *Engine) sendBacklog() (worked bool) {
	worked = !e.undecided.Empty() && e.decide()
	return !e.outbox.busy.Empty() && e.flush() || worked
}

func (p *protocol) HasWork() bool {
	return !p.outbox.busy.Empty() || !p.undecided.Empty() || !p.callbacks.due.Empty()
}

func (p *protocol) Expecting() bool { return len(p.outbox.awaited) != 0 || !p.outbox.busy.Empty() }

func (p *protocol) WakePeers(onlySilent bool) { (*Engine)(p).wakePeers(onlySilent) }

func (p *protocol) Review() (again bool) { return (*Engine)(p).review() }
