package core

import (
	"cmp"
	"maps"
	"slices"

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
	return c.withTopology(len(graph), func() *topology {
		own := cloneGraph(graph)
		around := Edges{Ranks: own[c.base.Rank]}
		return &topology{kind: Graph, graph: own, in: around, out: around}
	})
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
	return c.withTopology(c.Size(), func() *topology { return t })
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
	letters := map[int][]int{} // to each rank, the edges that it is an end of
	for _, e := range edges {
		if err := (Edges{[]int{e.Source, e.Dest}, []int{e.Weight, e.Weight}}).check(c.Group()); err != nil {
			return c.Refuse(err)
		}
		for _, end := range slices.Compact([]int{e.Source, e.Dest}) {
			letters[end] = append(letters[end], e.Source, e.Dest, e.Weight)
		}
	}
	mine, err := construct(c, func() (mine []int, err error) {
		mine, weighted, err = c.deliver(letters, weighted)
		return mine, err
	})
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

// deliver sends each letter to its rank, and returns those for this one, joined in
// their senders' order. It also tells whether any rank raised the flag.
func (c *Comm) deliver(letters map[int][]int, flag bool) (mine []int, raised bool, err error) {
	size := c.Size()
	counts := make([]int, size+1) // the letters for each rank, then the flags
	for rank := range letters {
		counts[rank] = 1
	}
	if flag {
		counts[size] = 1
	}
	counts, err = c.meet().combine(counts, func(a, b []int) []int {
		for i := range min(len(a), len(b)) {
			a[i] += b[i]
		}
		return a
	})
	if err != nil {
		return nil, false, err
	}
	if len(counts) != size+1 {
		return nil, false, errMismatchedConstructors
	}
	mail := c.meet()
	for rank, words := range letters {
		mail.post(append([]int{c.base.Rank}, words...), c.base.Local[rank])
	}
	bySender := map[int][]int{}
	for range counts[c.base.Rank] {
		words, err := mail.take(AnySource)
		if err != nil {
			return nil, false, err
		}
		bySender[words[0]] = words[1:]
	}
	for _, sender := range slices.Sorted(maps.Keys(bySender)) {
		mine = append(mine, bySender[sender]...)
	}
	return mine, counts[size] != 0, nil
}
