package worlds

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// Config is the job as its ties see it.
type Config struct {
	// Job is what the world's transports were, or would have been, opened with.
	Job         transport.Job
	Transports  []transport.Transport // those that are open
	Engine      *p2p.Engine
	Collectives *coll.Job
	Nodes       *Nodes
	Version     int // of the protocols
	// Dead reports whether the launcher has told of a death, as for Died.
	Dead func(proc.Name) bool
	// Lost is told of a guest that has failed while it was needed. The cause is nil after Died.
	Lost func(guest int, cause error)
}

// Ties are a process's ties to its guests. Its methods are safe from any goroutine.
type Ties struct {
	cfg     Config
	engine  *p2p.Engine
	procs   *proc.Table
	byIndex sync.Map // of *tie, for callers that hold the engine's lock

	start     sync.Once     // of the goroutine that reviews the ties
	changed   chan struct{} // wakes it
	ended     atomic.Bool   // it has: no tie is left after Finalize
	closing   sync.WaitGroup
	reviewing sync.Mutex // so that a review finds all that was freed before it

	// mu guards the rest, and each tie. It comes before the engine's lock, and is
	// never held during a poll that could step a task.
	mu         sync.Mutex
	host       transport.Host // nil without shared memory, and in a world of one until it is needed
	byName     map[proc.Name]*tie
	held       map[uint64][]*tie // by the context of a live communicator
	freed      []hold            // those whose operations may be under way
	finalizing bool
}

// A hold is a communicator's claim to its guests.
type hold struct {
	context uint64
	ties    []*tie
	// mayStart says that its persistent sends and receives stay valid, as after a Free.
	mayStart bool
}

type stage uint8

const (
	forming stage = iota // it belongs to one meeting
	tied
	parting // both have said goodbye
)

type tie struct {
	name  proc.Name
	index int // 0 until it has one, which no guest has
	stage stage

	seated    bool            // in shared memory
	link      *transport.Link // or else
	stopWatch func()          // nil if its process is not watched

	holds        int
	meetings     uint64
	disconnected bool
	said         bool          // goodbye, since the last meeting
	heard        atomic.Uint64 // the number in its last goodbye
	gone         bool          // its process or its connection has ended
}

// New returns the ties of a process that has no guests yet.
func New(cfg Config) *Ties {
	t := &Ties{
		cfg: cfg, engine: cfg.Engine, procs: cfg.Engine.Procs(), changed: make(chan struct{}, 1),
		byName: map[proc.Name]*tie{}, held: map[uint64][]*tie{},
	}
	if len(cfg.Transports) != 0 {
		t.host, _ = cfg.Transports[0].(transport.Host)
	}
	return t
}

func (t *Ties) at(index int) *tie {
	stored, _ := t.byIndex.Load(index)
	k, _ := stored.(*tie)
	return k
}

func (t *Ties) wake() {
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

// Heard is the engine's Goodbye.
func (t *Ties) Heard(guest int, number uint64) {
	if k := t.at(guest); k != nil {
		k.heard.Store(number)
		t.wake()
	}
}

// Died takes the launcher's word that a process has died.
func (t *Ties) Died(name proc.Name) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if k := t.byName[name]; k != nil {
		go t.lose(k.index, nil)
	}
}

// CheckConnected refuses a group, which may have outlived its communicator, if a member has parted.
func (t *Ties) CheckConnected(members []int32) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	for rank, member := range members {
		if k := t.at(int(member)); t.procs.IsGuest(int(member)) && (k == nil || k.said) {
			return mpierr.Group.Errorf("member %d of the group has been disconnected; connect to it again, and take the group from that communicator", rank)
		}
	}
	return nil
}

// Hold keeps the guests of a new communicator until Release.
func (t *Ties) Hold(c *comm.Comm) {
	var ties []*tie
	for _, member := range slices.Concat(c.Local, c.Peers) {
		if k := t.at(int(member)); k != nil {
			ties = append(ties, k)
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, k := range ties {
		k.holds++
	}
	t.held[c.Context] = ties
}

// Release follows the Free of a communicator. Its guests are kept until its operations have ended.
func (t *Ties) Release(context uint64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if ties, found := t.held[context]; found {
		delete(t.held, context)
		t.freed = append(t.freed, hold{context, ties, true})
		t.wake()
	}
}

// Disconnect calls free, which frees c once all members have come, and waits for c's
// operations. Then it says goodbye to the guests that nothing else holds.
func (t *Ties) Disconnect(c *comm.Comm, free func() error) error {
	t.mu.Lock()
	ties := t.held[c.Context]
	delete(t.held, c.Context) // from Release
	t.mu.Unlock()

	err := free()
	for pause := time.Microsecond; err == nil && t.busy(c.Context) && !t.abandoned(c, ties); pause = min(2*pause, lastPoll) {
		err = t.engine.Poll()
		time.Sleep(pause)
	}
	if len(ties) != 0 {
		t.mu.Lock()
		for _, k := range ties {
			k.disconnected = true
		}
		t.freed = append(t.freed, hold{c.Context, ties, false})
		t.mu.Unlock()
		t.review()
		t.wake()
	}
	return err
}

// abandoned reports whether an operation may be waiting for a match that will never come.
func (t *Ties) abandoned(c *comm.Comm, ties []*tie) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.ContainsFunc(c.Peers, func(member int32) bool { return t.engine.Left(int(member)) }) ||
		len(ties) != 0 && !slices.ContainsFunc(ties, func(k *tie) bool { return k.heard.Load() < k.meetings })
}

// busy reports whether a freed communicator has an operation under way, or a persistent collective.
func (t *Ties) busy(context uint64) bool {
	return t.cfg.Collectives.Needs(context) || t.engine.Pending(context, comm.Uses)
}
