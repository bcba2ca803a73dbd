package mpi

import (
	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// Topology is the kind of a communicator's virtual topology, which gives each rank
// its neighbours. Ranks keep their numbers in a new topology.
type Topology int

// The kinds of topology.
const (
	NoTopology        = Topology(core.NoTopology)
	CartTopology      = Topology(core.Cartesian) // from CreateCart or CartSub
	GraphTopology     = Topology(core.Graph)     // from CreateGraph
	DistGraphTopology = Topology(core.DistGraph) // from CreateDistGraph or CreateDistGraphAdjacent
)

// Topology returns the kind of c's topology.
func (c *Comm) Topology() Topology { return Topology(c.core().Topology()) }

// DimsCreate replaces the zeros in dims, so that a grid of those dimensions has the
// given number of points. The new entries are as close to each other as can be,
// the largest first.
func DimsCreate(points int, dims []int) error { return core.DimsCreate(points, dims) }

// CreateCart returns a communicator whose ranks form a grid, in row-major order, or
// nil to the ranks that are left over. periodic tells which dimensions wrap around;
// if it is nil, none does.
func (c *Comm) CreateCart(dims []int, periodic []bool) (*Comm, error) {
	defer recorder.Enter().Leave()
	return newComm(c.core().CreateCart(dims, periodic))
}

// Cart returns c's grid, and this rank's coordinates in it.
func (c *Comm) Cart() (dims []int, periodic []bool, coords []int, err error) { return c.core().Cart() }

// CartCoords returns the coordinates of a rank.
func (c *Comm) CartCoords(rank int) ([]int, error) { return c.core().CartCoords(rank) }

// CartRank returns the rank at some coordinates. Periodic dimensions wrap around.
func (c *Comm) CartRank(coords []int) (int, error) { return c.core().CartRank(coords) }

// CartShift returns the ranks to receive from and to send to, for data to move by
// disp along a dimension. Past the edge of the grid they are [ProcNull].
func (c *Comm) CartShift(dim, disp int) (source, dest int, err error) {
	return c.core().CartShift(dim, disp)
}

// CartSub cuts the grid into grids of the dimensions to keep, such as its rows, and
// returns the one that this rank is in.
func (c *Comm) CartSub(keep []bool) (*Comm, error) {
	defer recorder.Enter().Leave()
	return newComm(c.core().CartSub(keep))
}

// CreateGraph returns a communicator in which rank i has the neighbours graph[i], or
// nil to the ranks that are left over. Every rank gives the whole graph.
func (c *Comm) CreateGraph(graph [][]int) (*Comm, error) {
	defer recorder.Enter().Leave()
	return newComm(c.core().CreateGraph(graph))
}

// Graph returns a copy of what [Comm.CreateGraph] was given.
func (c *Comm) Graph() ([][]int, error) { return c.core().Graph() }

// GraphNeighbors returns one rank's entry in [Comm.Graph].
func (c *Comm) GraphNeighbors(rank int) ([]int, error) { return c.core().GraphNeighbors(rank) }

// Edges are the edges into or out of one rank.
type Edges struct {
	Ranks   []int // their other ends, which may repeat
	Weights []int // one for each, none negative; nil in an unweighted graph
}

// CreateDistGraphAdjacent returns a communicator with a directed graph, of which
// each rank gives just its own edges. Both ends of an edge must give it.
func (c *Comm) CreateDistGraphAdjacent(in, out Edges) (*Comm, error) {
	defer recorder.Enter().Leave()
	return newComm(c.core().CreateDistGraphAdjacent(core.Edges(in), core.Edges(out)))
}

// Edge leads from one rank to another.
type Edge struct{ Source, Dest, Weight int }

// CreateDistGraph returns a communicator with the directed graph of all the edges
// that any rank gives. [Comm.Neighbors] lists a rank's edges by the rank that gave
// them, and then in that rank's order. Unless weighted, it leaves out the weights.
func (c *Comm) CreateDistGraph(edges []Edge, weighted bool) (*Comm, error) {
	defer recorder.Enter().Leave()
	converted := make([]core.Edge, len(edges))
	for i, e := range edges {
		converted[i] = core.Edge(e)
	}
	return newComm(c.core().CreateDistGraph(converted, weighted))
}

// Neighbors returns this rank's edges in a topology of any kind, in the order of the
// blocks of a neighbourhood collective. In a grid they are, for each dimension, the
// rank before and the rank after, or [ProcNull].
func (c *Comm) Neighbors() (in, out Edges, err error) {
	from, to, err := c.core().Neighbors()
	return Edges(from), Edges(to), err
}
