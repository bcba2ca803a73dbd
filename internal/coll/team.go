package coll

import (
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/shm"
)

var (
	errBusy     = mpierr.Comm.Errorf("another goroutine is in a blocking collective on this communicator; give each goroutine a Dup of its own")
	errReleased = mpierr.Comm.Errorf("the communicator has been freed")
)

// A Job is what all teams of a process share.
type Job struct {
	engine   *p2p.Engine
	heap     *heap.Heap
	rank     int32
	nodes    []int
	check    bool
	forced   [kindCount]algorithm
	segments shm.Options

	closed atomic.Bool
	shared atomic.Int64 // the bytes of this rank's parts of areas
}

// NewJob takes this process's world rank, and the node of each world rank.
func NewJob(engine *p2p.Engine, shared *heap.Heap, rank int, nodes []int, settings *param.Values) *Job {
	return &Job{
		engine: engine, heap: shared, rank: int32(rank), nodes: nodes,
		check: param.Check.Get(settings), forced: forcedAlgorithms(settings), segments: param.Segments(settings),
	}
}

// Checks reports whether the setting check is on.
func (j *Job) Checks() bool { return j.check }

// Close makes all later operations fail. It comes before the engine's Close.
func (j *Job) Close() { j.closed.Store(true) }

// A view is the ranks that an algorithm runs among.
type view struct {
	ranks []int32 // world ranks
	me    int     // this process's index in them
}

// A form is a way to run a call.
type form uint8

const (
	blocking form = iota
	nonblocking
	persistent
	formCount
)

// The bits of a team's state.
const (
	busy     = 1 << iota // a blocking operation is running
	released             // whoever clears the last other bit closes the area
)

// A Team is the members of a communicator, which all make the same calls in the
// same order. It runs one blocking operation at a time, and any number of others.
type Team struct {
	job     *Job
	context uint64
	own     view
	peers   []int32 // the ranks that calls name: the remote group, or else its own
	inter   bool
	cells   cells

	started [formCount]atomic.Uint32
	state   atomic.Uint32

	// The holder of the busy bit owns the rest.
	area  *area
	tries int // the calls that would have used an area
}

// NewTeam returns the team of the given world ranks, of which this process is
// number rank. remote is an intercommunicator's other group, or else nil. The
// team keeps both slices, and owns the context. Making it takes no messages.
func (j *Job) NewTeam(context uint64, rank int, members, remote []int32) *Team {
	t := &Team{job: j, context: context, own: view{members, rank}, peers: members}
	if remote != nil {
		t.peers, t.inter = remote, true
	} else {
		t.cells = findCells(t.own, j.nodes)
	}
	return t
}

// Release gives back the team's shared memory, without waiting for anybody.
// Operations that have been started or prepared go on working.
func (t *Team) Release() {
	if t.state.Or(released) == 0 {
		t.closeArea()
	}
}

// nextTag names an operation. Each form counts by itself, so that one goroutine
// can start operations while another makes blocking calls. A check must meet
// whatever the others have called, so then all count together.
func (t *Team) nextTag(f form) int {
	if t.job.check {
		f = blocking
	}
	return int(t.started[f].Add(1)<<2&p2p.MaxTag) | int(f)
}

// Run returns when this member's part in c is done.
func (t *Team) Run(c *Call) error {
	if t.job.closed.Load() {
		return p2p.ErrClosed
	}
	if !t.state.CompareAndSwap(0, busy) {
		return t.refusal()
	}
	defer t.vacate() // also if a user's operator panics
	fatal := t.inspect(c)
	if t.job.check {
		if err := t.compare(c, blocking, fatal); err != nil {
			return err
		}
	} else if fatal != nil {
		return fatal
	}
	direct := t.mayShare(c) && (t.area != nil || t.seekArea())
	if direct && !t.cells.several() && c.sends <= even {
		if c.size >= mappedFrom {
			return t.area.runLarge(c)
		}
		return t.area.run(c)
	}
	s := t.newSchedule(blocking)
	if direct {
		s.area = t.area
	}
	if s.load(c); direct && c.sends > even {
		if err := t.area.alltoallv(s, c); err != nil {
			return err
		}
	}
	s.plan(c)
	return s.runOnce()
}

// Construct runs f, which makes a communicator by messages of its own, as one of
// the team's blocking operations.
func (t *Team) Construct(f func() error) error {
	if !t.state.CompareAndSwap(0, busy) {
		return t.refusal()
	}
	defer t.vacate()
	if t.job.check {
		if err := t.compare(&Call{Kind: construct}, blocking, nil); err != nil {
			return err
		}
	}
	return f()
}

// CheckIdup starts to compare an Idup with the others' calls, as the setting check
// asks. If they agree, so do their tags, whatever calls have failed before.
func (t *Team) CheckIdup() (q p2p.Request, tag int) {
	s, c := t.newSchedule(nonblocking), &Call{Kind: construct}
	s.load(c)
	s.planCheck(c, nonblocking, nil)
	tag = s.tag
	return s.start(), tag
}

func (t *Team) refusal() error {
	if t.state.Load()&released != 0 {
		return errReleased
	}
	return errBusy
}

func (t *Team) vacate() {
	if t.state.Add(^uint32(busy-1)) == released {
		t.closeArea()
	}
}

// Start starts c. It advances while the program computes.
func (t *Team) Start(c *Call) p2p.Request {
	fatal := t.inspect(c)
	if fatal != nil && !t.job.check {
		return t.job.engine.Finished(p2p.Empty, fatal)
	}
	s := t.newSchedule(nonblocking)
	if fatal == nil {
		s.load(c)
	}
	if t.job.check {
		s.planCheck(c, nonblocking, fatal)
	}
	if fatal == nil {
		s.plan(c)
	}
	return s.start()
}

// Prepare returns a function that starts c, and may be called again once its
// request is complete. Members prepare in the same order, but may start in any.
func (t *Team) Prepare(c *Call) (start func() p2p.Request, err error) {
	if t.job.closed.Load() {
		return nil, p2p.ErrClosed
	}
	if err = t.inspect(c); t.job.check {
		err = t.compare(c, persistent, err)
	}
	if err != nil {
		return nil, err
	}
	s := t.newSchedule(persistent)
	if s.load(c); s.err != nil {
		return nil, s.err
	}
	s.plan(c)
	return s.start, nil
}
