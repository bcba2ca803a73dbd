package abi

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

func (p Ints) readFlags(n int) []bool {
	ints := p.read(n)
	flags := make([]bool, n)
	for i, v := range ints {
		flags[i] = v != 0
	}
	return flags
}

// fill writes as much of list as there is room for.
func (p Ints) fill(list []int, room int) {
	if room < 0 {
		fail(mpierr.Arg, "an array cannot have room for %d elements", room)
	}
	p.write(list[:min(len(list), room)])
}

// firstOf returns c's rank in a topology of its first size ranks, which is never reordered.
func (c *Comm) firstOf(size int) int {
	if c.Rank() >= size {
		return MPI_UNDEFINED
	}
	return c.Rank()
}

func mpiTopoTest(c *Comm) (core.TopologyKind, error) { return c.Topology(), c.Err() }

func mpiDimsCreate(points, n int, dims Ints) {
	if n < 0 {
		fail(mpierr.Dims, "a grid cannot have %d dimensions", n)
	}
	list := dims.read(n)
	check(core.DimsCreate(points, list))
	dims.write(list)
}

func mpiCartCreate(c *Comm, n int, dims, periodic Ints, _ bool) (*Comm, error) {
	if n < 0 {
		return c.child(c.Refuse(mpierr.Dims.Errorf("a grid cannot have %d dimensions", n)))
	}
	return c.child(c.CreateCart(dims.read(n), periodic.readFlags(n)))
}

func mpiCartMap(c *Comm, n int, dims, _ Ints) int { return c.firstOf(must(c.GridSize(dims.read(n)))) }

func mpiCartdimGet(c *Comm) int {
	dims, _, _, err := c.Cart()
	return len(must(dims, err))
}

func mpiCartGet(c *Comm, room int, dimsTo, periodicTo, coordsTo Ints) {
	dims, periodic, coords, err := c.Cart()
	check(err)
	flags := make([]int, len(dims))
	for i, wraps := range periodic {
		flags[i] = int(flag(wraps))
	}
	dimsTo.fill(dims, room)
	periodicTo.fill(flags, room)
	coordsTo.fill(coords, room)
}

func mpiCartCoords(c *Comm, rank, room int, to Ints) { to.fill(must(c.CartCoords(rank)), room) }
func mpiCartRank(c *Comm, coords Ints) (int, error)  { return c.CartRank(coords.read(mpiCartdimGet(c))) }
func mpiCartShift(c *Comm, dim, disp int) (source, dest int, err error) {
	return c.CartShift(dim, disp)
}

// mpiCartSub gives a grid of no dimensions to rank 0 alone, as MPICH does and as
// MPI_Cart_create would.
func mpiCartSub(c *Comm, flags Ints) (*Comm, error) {
	keep := flags.readFlags(mpiCartdimGet(c))
	sub := must(c.CartSub(keep))
	if !slices.Contains(keep, true) && c.Rank() != 0 {
		return nil, sub.Free()
	}
	return c.child(sub, nil)
}

// readGraph reads each node's neighbours. ends holds where each one's end in edges.
func readGraph(nodes int, ends, edges Ints) (graph [][]int) {
	start := 0
	for _, end := range ends.read(nodes) {
		if end < start {
			fail(mpierr.Arg, "the index falls from %d to %d; it holds running totals of the degrees", start, end)
		}
		var neighbours []int
		if end > start {
			neighbours = edges.index(start).read(end - start)
		}
		graph, start = append(graph, neighbours), end
	}
	return graph
}

func mpiGraphCreate(c *Comm, nodes int, ends, edges Ints, _ bool) (*Comm, error) {
	return c.child(c.CreateGraph(readGraph(nodes, ends, edges)))
}

func mpiGraphMap(c *Comm, nodes int, _, _ Ints) int {
	if nodes < 0 || nodes > c.Size() {
		fail(mpierr.Arg, "a graph of %d nodes does not fit %d ranks", nodes, c.Size())
	}
	return c.firstOf(nodes)
}

func mpiGraphdimsGet(c *Comm) (nodes, edges int) {
	graph := must(c.Graph())
	return len(graph), len(slices.Concat(graph...))
}

func mpiGraphGet(c *Comm, endsRoom, edgesRoom int, endsTo, edgesTo Ints) {
	var ends, edges []int
	for _, neighbours := range must(c.Graph()) {
		edges = append(edges, neighbours...)
		ends = append(ends, len(edges))
	}
	endsTo.fill(ends, endsRoom)
	edgesTo.fill(edges, edgesRoom)
}

func mpiGraphNeighborsCount(c *Comm, rank int) int       { return len(must(c.GraphNeighbors(rank))) }
func mpiGraphNeighbors(c *Comm, rank, room int, to Ints) { to.fill(must(c.GraphNeighbors(rank)), room) }

func readEdges(n int, ranks, weights Ints) core.Edges {
	e := core.Edges{Ranks: ranks.read(n)}
	if weights.Addr != MPI_UNWEIGHTED {
		e.Weights = weights.read(n)
	}
	return e
}

func mpiDistGraphCreateAdjacent(c *Comm, in int, sources, inWeights Ints, out int, dests, outWeights Ints, _ *Info, _ bool) (*Comm, error) {
	return c.child(c.CreateDistGraphAdjacent(readEdges(in, sources, inWeights), readEdges(out, dests, outWeights)))
}

func mpiDistGraphCreate(c *Comm, n int, sources, degrees, dests, weights Ints, _ *Info, _ bool) (*Comm, error) {
	var edges []core.Edge
	weighted := weights.Addr != MPI_UNWEIGHTED
	for i, degree := range degrees.read(n) {
		if degree < 0 {
			fail(mpierr.Arg, "a source has the degree %d; use degrees from 0 up", degree)
		}
		for range degree {
			e := core.Edge{Source: sources.index(i).get(), Dest: dests.index(len(edges)).get()}
			if weighted {
				e.Weight = weights.index(len(edges)).get()
			}
			edges = append(edges, e)
		}
	}
	return c.child(c.CreateDistGraph(edges, weighted))
}

func (c *Comm) distGraph() (in, out core.Edges) {
	if c.Topology() != core.DistGraph {
		fail(mpierr.Topology, "the communicator has no %v topology", core.DistGraph)
	}
	in, out, err := c.Neighbors()
	check(err)
	return in, out
}

func mpiDistGraphNeighborsCount(c *Comm) (inDegree, outDegree int, weighted bool) {
	in, out := c.distGraph()
	return len(in.Ranks), len(out.Ranks), in.Weights != nil
}

func mpiDistGraphNeighbors(c *Comm, inRoom int, sources, inWeights Ints, outRoom int, dests, outWeights Ints) {
	in, out := c.distGraph()
	sources.fill(in.Ranks, inRoom)
	dests.fill(out.Ranks, outRoom)
	if inWeights.Addr != MPI_UNWEIGHTED {
		inWeights.fill(in.Weights, inRoom)
	}
	if outWeights.Addr != MPI_UNWEIGHTED {
		outWeights.fill(out.Weights, outRoom)
	}
}
