package core

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Special ranks, tags and results, with the values of the MPI 5.0 ABI.
const (
	AnySource = p2p.AnySource
	AnyTag    = p2p.AnyTag
	ProcNull  = p2p.ProcNull
	Undefined = -32766
	MaxTag    = p2p.MaxTag
)

var errNoComm = mpierr.Comm.Errorf("the communicator is nil, zero, freed or still being made; get one from Init or from another communicator")

// A Comm is a communicator. Its rank tables and its topology never change, so
// communicators and groups share them.
type Comm struct {
	base    comm.Comm
	job     *Job
	freed   atomic.Bool   // also set until an Idup has stored the context
	channel *coll.Channel // of its collectives

	topo       *topology // nil if it has none
	name       atomic.Pointer[string]
	attributes Attributes[*Comm]
	opened     atomic.Bool // it has been usable
	recovery
	partitions lazyPartitionTags
}

// predefinedComms gives World and Self the first two contexts.
func (j *Job) predefinedComms() (world, self *Comm) {
	all, rank := j.procs.World(), j.procs.Self()
	world, self = j.newComm(0, all, rank), j.newComm(comm.Uses, all[rank:][:1], 0)
	world.name.Store(new("MPI_COMM_WORLD"))
	self.name.Store(new("MPI_COMM_SELF"))
	return world, self
}

// newContext returns a proposal. A communicator takes the largest of its members'.
func (j *Job) newContext() uint64 { return j.clock.Propose() }

func (j *Job) unopened(members []int32, rank int) *Comm {
	return &Comm{job: j, base: comm.Comm{Engine: j.engine, Procs: j.procs, Rank: rank, Peers: members, Local: members}}
}

func (j *Job) newComm(context uint64, members []int32, rank int) *Comm {
	return j.unopened(members, rank).open(context)
}

func (j *Job) newIntercomm(context uint64, local, remote []int32, rank int) *Comm {
	c := j.unopened(local, rank)
	c.base.Peers, c.base.Inter = remote, true
	return c.open(context)
}

// open makes c usable. Its groups and its topology must be final.
func (c *Comm) open(context uint64) *Comm {
	c.base.Context = context
	if c.job.clock.Pass(context); c.base.SpansWorlds() {
		c.job.ties.Hold(&c.base)
	}
	c.channel = c.job.collectives.Open(&c.base)
	c.base.Engine.Open(c.messageContext(), c.base.Peers)
	c.freed.Store(false) // publishes the context to usable
	c.opened.Store(true)
	c.job.comms.Store(context, c)
	c.catchUp()
	return c
}

// liveComm returns the communicator that a context of any use belongs to, or nil.
func (j *Job) liveComm(context uint64) *Comm {
	stored, _ := j.comms.Load(context - context%comm.Uses)
	c, _ := stored.(*Comm)
	return c
}

func (c *Comm) usable() bool { return c != nil && c.job != nil && !c.freed.Load() }

// Err returns why c cannot be used, or nil if it can.
func (c *Comm) Err() error {
	switch {
	case !c.usable():
		return errNoComm
	case c.job.finalized.Load():
		return p2p.ErrClosed
	}
	return nil
}

// needIntra is Err for a call that an intercommunicator does not have.
func (c *Comm) needIntra(call string) error {
	err := c.Err()
	if err == nil && c.base.Inter {
		return mpierr.Comm.Errorf("%s does not work on an intercommunicator; merge it first", call)
	}
	return err
}

// Rank returns this process's rank, or Undefined without a communicator.
func (c *Comm) Rank() int {
	if c == nil {
		return Undefined
	}
	return c.base.Rank
}

// Size returns the number of ranks in c's own group, or 0 without a communicator.
func (c *Comm) Size() int { return c.Group().Size() }

// Group returns c's own group, which is empty without a communicator.
func (c *Comm) Group() Group {
	if c == nil {
		return Group{}
	}
	return Group{c.base.Local}
}

// Name returns what SetName stored. A new communicator has no name.
func (c *Comm) Name() string {
	if c != nil {
		if name := c.name.Load(); name != nil {
			return *name
		}
	}
	return ""
}

// SetName names c on this rank.
func (c *Comm) SetName(name string) error {
	if err := c.Err(); err != nil {
		return err
	}
	c.name.Store(&name)
	return nil
}

// Compare tells how alike two communicators are.
func (c *Comm) Compare(other *Comm) (Comparison, error) {
	switch err := cmp.Or(c.Err(), other.Err()); {
	case err != nil:
		return Unequal, err
	case c == other:
		return Identical, nil
	case c.base.Inter != other.base.Inter:
		return Unequal, nil
	}
	return max(Congruent, c.Group().Compare(other.Group()), Group{c.base.Peers}.Compare(Group{other.base.Peers})), nil
}

// empty deletes c's attributes, unless c cannot be freed.
func (c *Comm) empty() error {
	if err := c.Err(); err != nil {
		return err
	}
	if c == c.job.world || c == c.job.self {
		return mpierr.Comm.Errorf("World and Self cannot be freed; Finalize ends them")
	}
	return c.attributes.Clear(c)
}

// Free deletes c's attributes and gives it up. If a delete callback fails, c
// stays usable. Pending operations hold all that they need, and complete.
func (c *Comm) Free() error {
	if err := c.empty(); err != nil {
		return err
	}
	if c.freed.Swap(true) {
		return errNoComm
	}
	c.job.comms.Delete(c.base.Context)
	c.base.Engine.Retire(c.messageContext())
	defer c.job.ties.Release(c.base.Context)
	return c.channel.Free()
}

var noEngine = sync.OnceValue(p2p.Closed)

// Finished returns a complete request whose Wait returns err, which may be nil.
func (c *Comm) Finished(err error) p2p.Request {
	if c != nil && c.job != nil {
		return c.base.Engine.Finished(p2p.Empty, err)
	}
	if j := current.Load(); j != nil {
		return j.engine.Finished(p2p.Empty, err)
	}
	return noEngine().Finished(p2p.Empty, err)
}
