package core

import (
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// collectives is a communicator's state for its collective operations.
type collectives struct {
	team atomic.Pointer[coll.Team] // nil until first use
}

func (s *collectives) release() {
	if t := s.team.Load(); t != nil {
		t.Release()
	}
}

// team returns what runs the collectives of a usable communicator.
func (c *Comm) team() *coll.Team {
	if t := c.coll.team.Load(); t != nil {
		return t
	}
	var remote []int32
	if c.base.Inter {
		remote = c.base.Peers
	}
	c.coll.team.CompareAndSwap(nil, c.job.collectives.NewTeam(c.base.Context+uint64(comm.Collective), c.base.Rank, c.base.Local, remote))
	return c.coll.team.Load()
}

// usedTeam returns nil for a communicator that has made no collective call.
func (c *Comm) usedTeam() *coll.Team {
	if c == nil {
		return nil
	}
	return c.coll.team.Load()
}

// TryAllreduce is a short way to reduce a few packed instances of elem. If it is
// not done, nothing has happened, and the call is Collective's.
func (c *Comm) TryAllreduce(in, out []byte, elem *datatype.Type, op *reduce.Op) (done bool, err error) {
	if t := c.usedTeam(); t != nil {
		return t.TryAllreduce(in, out, elem, op)
	}
	return false, nil
}

// admit gives a call the communicator's topology, and returns who runs it.
func (c *Comm) admit(call *coll.Call) (*coll.Team, error) {
	if err := c.Err(); err != nil {
		return nil, err
	}
	if call.Kind.Neighbourly() && c.topo != nil {
		near := &call.Neighbours
		near.Sources, near.Destinations = c.neighbours()
		near.Known, near.Cartesian = true, c.Topology() == Cartesian
	}
	return c.team(), nil
}

// Blocks is coll.Team's. If c cannot make the call, both buffers are ignored.
func (c *Comm) Blocks(call *coll.Call) (out, in int) {
	t, err := c.admit(call)
	if err != nil {
		return coll.Ignored, coll.Ignored
	}
	return t.Blocks(call)
}

// Collective returns when this rank's part in a collective operation is done.
func (c *Comm) Collective(call *coll.Call) error {
	t, err := c.admit(call)
	if err != nil {
		return err
	}
	return t.Run(call)
}

// StartCollective starts a Collective.
func (c *Comm) StartCollective(call *coll.Call) p2p.Request {
	t, err := c.admit(call)
	if err != nil {
		return c.Finished(err)
	}
	return t.Start(call)
}

// CollectiveInit prepares a StartCollective. It is itself collective.
func (c *Comm) CollectiveInit(call *coll.Call) (*Persistent, error) {
	t, err := c.admit(call)
	if err != nil {
		return nil, err
	}
	start, err := t.Prepare(call)
	if err != nil {
		return nil, err
	}
	return &Persistent{comm: c, start: start}, nil
}

// served is c's comm.Collectives.
type served struct{ c *Comm }

func (s served) Barrier(string) error { return s.c.Barrier() }

func (s served) Allgather(_ string, send, recv []byte) error {
	return s.c.Collective(&coll.Call{Kind: coll.Allgather, Send: datatype.Bytes(send), Recv: datatype.Bytes(recv)})
}

func (s served) Bcast(_ string, mem []byte, root int) error {
	return s.c.Collective(&coll.Call{Kind: coll.Bcast, Recv: datatype.Bytes(mem), Root: root})
}
