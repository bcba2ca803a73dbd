package core

import (
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Edges are the edges into or out of one rank. Ranks may repeat.
type Edges struct {
	Ranks   []int // the other ends
	Weights []int // nil in an unweighted graph; in a weighted one never, even if empty
}

func (e Edges) clone() Edges { return Edges{slices.Clone(e.Ranks), slices.Clone(e.Weights)} }

func (e Edges) check(in Group) error {
	for _, rank := range e.Ranks {
		if err := in.checkRank(rank); err != nil {
			return err
		}
	}
	if e.Weights != nil && len(e.Weights) != len(e.Ranks) {
		return mpierr.Arg.Errorf("%d weights for %d edges; give one for each, or nil", len(e.Weights), len(e.Ranks))
	}
	if i := slices.IndexFunc(e.Weights, func(w int) bool { return w < 0 }); i >= 0 {
		return mpierr.Arg.Errorf("an edge has the weight %d; use weights from 0 up", e.Weights[i])
	}
	return nil
}

// CreateGraph returns a communicator in which rank i has the neighbours graph[i],
// or nil to the ranks that are left over. Every rank gives the whole graph.
func (c *Comm) CreateGraph(graph [][]int) (*Comm, error) {
	if err := c.needIntra("a topology"); err != nil {
		return nil, err
	}
	if len(graph) > c.Size() {
		return c.Refuse(mpierr.Arg.Errorf("the graph has %d nodes, more than the communicator's %d ranks; shrink it or start more", len(graph), c.Size()))
	}
	for _, ranks := range graph {
		if err := (Edges{Ranks: ranks}).check(Group{c.base.Local[:len(graph)]}); err != nil {
			return c.Refuse(err)
		}
	}
	maxDegree, imbalance := 0, 0
	for rank, ranks := range graph {
		maxDegree, imbalance = max(maxDegree, len(ranks)), imbalance+imbalanceOf(rank, ranks, ranks)
	}
	return c.withTopology("CreateGraph", termsOf(graph...), len(graph), func() *topology {
		own := cloneGraph(graph)
		around := Edges{Ranks: own[c.base.Rank]}
		return &topology{kind: Graph, graph: own, in: around, out: around, maxDegree: maxDegree, lopsided: imbalance != 0}
	})
}

// imbalanceOf adds up to 0, over all ranks, if both ends of every edge list it.
func imbalanceOf(rank int, sources, destinations []int) (sum int) {
	hash := func(from, to int) int { return int(digest.Mix(digest.Mix(0, uint64(from)), uint64(to))) }
	for _, from := range sources {
		sum += hash(from, rank)
	}
	for _, to := range destinations {
		sum -= hash(rank, to)
	}
	return sum
}

func cloneGraph(graph [][]int) [][]int {
	clone := make([][]int, len(graph))
	for i, ranks := range graph {
		clone[i] = slices.Clone(ranks)
	}
	return clone
}

// Graph returns a copy of what CreateGraph was given.
func (c *Comm) Graph() ([][]int, error) {
	if err := c.needTopology(Graph); err != nil {
		return nil, err
	}
	return cloneGraph(c.topo.graph), nil
}

// GraphNeighbors returns the neighbours of any rank of a Graph.
func (c *Comm) GraphNeighbors(rank int) ([]int, error) {
	if err := cmp.Or(c.needTopology(Graph), c.Group().checkRank(rank)); err != nil {
		return nil, err
	}
	return slices.Clone(c.topo.graph[rank]), nil
}

// CreateDistGraphAdjacent returns a communicator with a directed graph, of which
// each rank gives its own edges, in the order that collectives will use.
func (c *Comm) CreateDistGraphAdjacent(in, out Edges) (*Comm, error) {
	if err := c.needIntra("a topology"); err != nil {
		return nil, err
	}
	if err := cmp.Or(in.check(c.Group()), out.check(c.Group())); err != nil {
		return c.Refuse(err)
	}
	t := &topology{kind: DistGraph, in: in.clone(), out: out.clone()}
	if in.Weights != nil || out.Weights != nil {
		for _, e := range []*Edges{&t.in, &t.out} {
			if len(e.Weights) != len(e.Ranks) {
				return c.Refuse(mpierr.Arg.Errorf("only the edges of one direction have weights; weigh both or neither"))
			}
			e.Weights = append([]int{}, e.Weights...)
		}
	}
	const name = "CreateDistGraphAdjacent"
	imbalance, degree := []int{imbalanceOf(c.base.Rank, in.Ranks, out.Ranks)}, []int{len(out.Ranks)}
	if err := c.agree(combining(name, reduce.Sum, imbalance)); err != nil {
		return nil, err
	}
	if err := c.agree(combining(name, reduce.Max, degree)); err != nil {
		return nil, err
	}
	t.maxDegree, t.lopsided = degree[0], imbalance[0] != 0
	return c.withTopology(name, 0, c.Size(), func() *topology { return t })
}

// An Edge leads from one rank to another.
type Edge struct{ Source, Dest, Weight int }

// CreateDistGraph is CreateDistGraphAdjacent where any rank may give any edges.
// Both ends list them by the rank that gave them, and then in its order. The
// graph is weighted if any rank says so.
func (c *Comm) CreateDistGraph(edges []Edge, weighted bool) (*Comm, error) {
	if err := c.needIntra("a topology"); err != nil {
		return nil, err
	}
	ends := make([][]int, c.Size()) // for each rank, the edges that it is an end of
	for _, e := range edges {
		if err := (Edges{[]int{e.Source, e.Dest}, []int{e.Weight, e.Weight}}).check(c.Group()); err != nil {
			return c.Refuse(err)
		}
		for _, end := range slices.Compact([]int{e.Source, e.Dest}) {
			ends[end] = append(ends[end], e.Source, e.Dest, e.Weight)
		}
	}
	mine, weighted, err := c.exchangeEdges(ends, weighted)
	if err != nil {
		return nil, err
	}
	var in, out Edges
	if weighted {
		in.Weights, out.Weights = []int{}, []int{}
	}
	for e := range slices.Chunk(mine, 3) {
		if e[1] == c.base.Rank {
			in.add(e[0], e[2])
		}
		if e[0] == c.base.Rank {
			out.add(e[1], e[2])
		}
	}
	return c.CreateDistGraphAdjacent(in, out)
}

func (e *Edges) add(rank, weight int) {
	e.Ranks = append(e.Ranks, rank)
	if e.Weights != nil {
		e.Weights = append(e.Weights, weight)
	}
}

// exchangeEdges sends each list to its rank, and returns those for this one, joined
// in their senders' order. It also tells whether any rank has weights.
func (c *Comm) exchangeEdges(lists [][]int, weighted bool) (mine []int, anyWeighted bool, err error) {
	if c.Size() == 1 {
		return lists[0], weighted, nil
	}
	const name = "CreateDistGraph"
	flag := asInts([]bool{weighted})
	if err := c.agree(combining(name, reduce.Max, flag)); err != nil {
		return nil, false, err
	}
	sent, received, total := make([]int, c.Size()), make([]int, c.Size()), 0
	for rank, list := range lists {
		sent[rank] = len(list)
	}
	if err := c.agree(&coll.Call{Kind: coll.Alltoall, Name: name, Send: wordBuffer(sent), Recv: wordBuffer(received)}); err != nil {
		return nil, false, err
	}
	for _, n := range received {
		total += n
	}
	mine = make([]int, total)
	return mine, flag[0] != 0, c.agree(&coll.Call{
		Kind: coll.Alltoallv, Name: name, Send: wordBuffer(slices.Concat(lists...)), Recv: wordBuffer(mine),
		SendLayout: coll.Layout{Counts: sent}, RecvLayout: coll.Layout{Counts: received},
	})
}
