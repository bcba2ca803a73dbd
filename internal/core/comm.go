package core

import (
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/mpierr"
	"github.com/tandem-mpi/tandem/internal/pml"
)

// Special ranks, tags and results, with the values of the MPI 5.0 ABI.
const (
	AnySource = pml.AnySource
	AnyTag    = pml.AnyTag
	ProcNull  = -3
	Undefined = -32766
	MaxTag    = pml.MaxTag
)

// A context's low bits say what its messages are for, so that those of a
// communicator's different uses never match each other.
const (
	usePointToPoint = iota
	useCollective
	useFinalize
	contextUses = 16
)

var errNoComm = mpierr.Comm.Errorf("the communicator is nil, zero or freed; get one from Init or from another communicator")

// A Comm is a communicator.
type Comm struct {
	job     *Job
	engine  *pml.Engine
	context uint64 // a multiple of contextUses
	rank    int
	peers   []int32 // the world rank of each rank that a message can name
	freed   atomic.Bool
	local   []int32 // the world ranks of its own group: peers, unless inter
	inter   bool
	coll    collectives
}

func (j *Job) predefinedComms() (world, self *Comm) {
	all := make([]int32, len(j.nodes))
	for i := range all {
		all[i] = int32(i)
	}
	world = &Comm{job: j, engine: j.engine, context: 0, rank: j.rank, peers: all, local: all}
	self = &Comm{job: j, engine: j.engine, context: contextUses, peers: all[j.rank:][:1], local: all[j.rank:][:1]}
	return world, self
}

func (c *Comm) usable() bool { return c != nil && c.job != nil && !c.freed.Load() }

// Rank returns this process's rank, or Undefined without a communicator.
func (c *Comm) Rank() int {
	if c == nil {
		return Undefined
	}
	return c.rank
}

// Size returns the number of ranks, or 0 without a communicator.
func (c *Comm) Size() int {
	if c == nil {
		return 0
	}
	return len(c.peers)
}

var noEngine = sync.OnceValue(pml.Closed)

// Finished returns a complete request whose Wait returns err, which may be nil.
func (c *Comm) Finished(err error) pml.Request {
	if c != nil && c.job != nil {
		return c.engine.Finished(pml.Empty, err)
	}
	if j := current.Load(); j != nil {
		return j.engine.Finished(pml.Empty, err)
	}
	return noEngine().Finished(pml.Empty, err)
}
