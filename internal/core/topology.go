package core

import (
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A TopologyKind is the kind of a communicator's virtual topology. The values are
// those of the MPI 5.0 ABI.
type TopologyKind int

// The kinds.
const (
	NoTopology TopologyKind = Undefined
	Cartesian  TopologyKind = 211
	Graph      TopologyKind = 212
	DistGraph  TopologyKind = 213
)

func (k TopologyKind) String() string {
	switch k {
	case Cartesian:
		return "Cartesian"
	case Graph:
		return "graph"
	case DistGraph:
		return "distributed-graph"
	}
	return "none"
}

// A topology never changes, and never reorders ranks.
type topology struct {
	kind      TopologyKind
	in, out   Edges   // this rank's
	lopsided  bool    // some edge is listed at only one of its ends
	maxDegree int     // the most edges out of any rank
	grid      grid    // of a Cartesian one
	graph     [][]int // of a Graph: each rank's neighbours
}

// Topology returns the kind of c's topology.
func (c *Comm) Topology() TopologyKind {
	if c == nil || c.topo == nil {
		return NoTopology
	}
	return c.topo.kind
}

// setTopology comes before open.
func (c *Comm) setTopology(t *topology) {
	c.topo, c.base.Neighbours = t, comm.NewNeighbours(t.in.Ranks, t.out.Ranks, t.kind == Cartesian, t.maxDegree)
	c.base.Neighbours.Lopsided = t.lopsided
}

// Neighbors returns copies of this rank's edges in a topology of any kind.
func (c *Comm) Neighbors() (in, out Edges, err error) {
	if err := c.Err(); err != nil {
		return Edges{}, Edges{}, err
	}
	if c.topo == nil {
		return Edges{}, Edges{}, mpierr.Topology.Errorf("the communicator has no topology; make one that has with CreateCart, CreateGraph or CreateDistGraph")
	}
	return c.topo.in.clone(), c.topo.out.clone(), nil
}

func (c *Comm) needTopology(kind TopologyKind) error {
	err := c.Err()
	if err == nil && c.Topology() != kind {
		return mpierr.Topology.Errorf("the communicator has no %v topology; use the one that the topology's constructor returned", kind)
	}
	return err
}

// withTopology returns the communicator of c's first size ranks, or nil to the
// rest. Only those ranks call describe. terms is a hash of what all must give alike.
func (c *Comm) withTopology(name string, terms uint32, size int, describe func() *topology) (*Comm, error) {
	defer c.job.collectives.Opening()()
	context, err := c.agreeOnContext(name, terms, nil)
	if err != nil || c.base.Rank >= size {
		return nil, err
	}
	d := c.job.unopened(c.base.Local[:size], c.base.Rank)
	d.setTopology(describe())
	return d.open(context), nil
}
