package core

import "github.com/tandem-mpi/tandem/internal/sys/mpierr"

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
	kind    TopologyKind
	in, out Edges   // this rank's
	grid    grid    // of a Cartesian one
	graph   [][]int // of a Graph: each rank's neighbours
}

// Topology returns the kind of c's topology.
func (c *Comm) Topology() TopologyKind {
	if c == nil || c.topo == nil {
		return NoTopology
	}
	return c.topo.kind
}

// neighbours returns whom a neighbourhood collective receives from and sends to,
// in MPI's order. Past the edge of a grid that is ProcNull. Callers must not
// change the slices.
func (c *Comm) neighbours() (sources, destinations []int) {
	if c.topo == nil {
		return nil, nil
	}
	return c.topo.in.Ranks, c.topo.out.Ranks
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
// rest. Only those ranks call describe.
func (c *Comm) withTopology(size int, describe func() *topology) (*Comm, error) {
	context, err := c.freshContext()
	if err != nil || c.base.Rank >= size {
		return nil, err
	}
	d := c.job.newComm(context, c.base.Local[:size], c.base.Rank)
	d.topo = describe()
	return d, nil
}
