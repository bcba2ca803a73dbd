package coll

import (
	"slices"
	"sync"

	"github.com/tandem-mpi/tandem/internal/coll/sm"
	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
)

// nodes is how a group's members lie on nodes.
type nodes struct {
	nodemap.Map
	own view // those on this member's
	// The rest is set only if there are several.
	here  int
	mates []int // own, as ranks
	// These grow with the job, so only the members and calls that need them make them.
	census func() *census
	order  func() []int // all ranks, node after node
}

// A census has an entry for each node.
type census struct {
	leaders []int32 // the process of its first member
	starts  []int   // how many members the nodes before it have; then comes the total
	largest int     // the most members of one
}

func (n *nodes) several() bool { return n.Count() > 1 }

// on returns the ranks of a node.
func (n *nodes) on(node int) []int {
	starts := n.census().starts
	return n.order()[starts[node]:starts[node+1]]
}

func findNodes(v view, procs *proc.Table) *nodes {
	n := &nodes{Map: procs.NodesOf(v.ranks), own: v}
	if !n.several() {
		return n
	}
	n.here = n.Node(v.me)
	n.mates = slices.Collect(n.Ranks(n.here))
	n.own = view{make([]int32, len(n.mates)), slices.Index(n.mates, v.me)}
	for i, rank := range n.mates {
		n.own.ranks[i] = v.ranks[rank]
	}
	n.census = sync.OnceValue(func() *census { return takeCensus(n.Map, v.ranks) })
	n.order = sync.OnceValue(func() []int {
		order, next := make([]int, n.Len()), slices.Clone(n.census().starts)
		for rank := range order {
			node := n.Node(rank)
			order[next[node]] = rank
			next[node]++
		}
		return order
	})
	return n
}

func takeCensus(m nodemap.Map, processes []int32) *census {
	c, rank := &census{leaders: make([]int32, m.Count()), starts: make([]int, m.Count()+1)}, 0
	for node, ranks := range m.Spans {
		if c.starts[node+1] == 0 {
			c.leaders[node] = processes[rank]
		}
		c.starts[node+1] += ranks
		rank += ranks
	}
	for node := range m.Count() {
		c.largest = max(c.largest, c.starts[node+1])
		c.starts[node+1] += c.starts[node]
	}
	return c
}

// layers is a member's place in a call that runs within nodes, and between their leaders.
type layers struct {
	leader  int // among the members on this node
	leads   bool
	leaders view // only if it leads
	root    int  // the root's node
}

// layersOf has the root lead its node, and the first member every other.
func (s *schedule) layersOf(root int) layers {
	n := s.nodes
	l := layers{root: n.Node(root), leader: max(slices.Index(n.mates, root), 0)}
	if l.leads = n.own.me == l.leader; !l.leads {
		return l
	}
	if l.leaders = (view{n.census().leaders, n.here}); l.leaders.ranks[l.root] != s.own.ranks[root] {
		s.leaders = append(s.leaders[:0], l.leaders.ranks...)
		l.leaders.ranks, s.leaders[l.root] = s.leaders, s.own.ranks[root]
	}
	return l
}

// The rest of this file is a node's part in such a call: in shared memory if g has
// room for it, and else by messages. Nothing between nodes depends on which.

// roomy returns g, unless a call on so many bytes would run out of steps there.
func roomy(g *sm.Group, size int) *sm.Group {
	if !fits(g, size) {
		return nil
	}
	return g
}

func (s *schedule) bcastOnNode(g *sm.Group, b block, root int) {
	if s.sharesBcast(g, b.Size()) {
		s.program().Bcast(g, b, root)
	} else {
		s.bcast(s.nodes.own, auto, b, root)
	}
}

// reduceOnNode returns where the root has the result: in out, unless it is alone.
func (s *schedule) reduceOnNode(g *sm.Group, in, out block, root int) block {
	switch {
	case len(s.nodes.mates) == 1:
		return in
	case s.sharesReduction(g, in.Size(), 1):
		s.program().Reduce(g, s.kernel, in, out, root)
	default:
		s.reduce(s.nodes.own, auto, in, out, root)
	}
	return out
}

func (s *schedule) scanOnNode(g *sm.Group, node view, in, out block) {
	switch {
	case s.sharesReduction(g, in.Size(), 1):
		s.program().Scan(g, s.kernel, in, out, s.kind == Exscan)
	case s.kind == Exscan:
		s.exscan(node, in, out)
	default:
		s.scan(node, in, out)
	}
}

// gatherOnNode and scatterOnNode need blocks only at the root. Unless the call has a
// layout, all are as long as mine.
func (s *schedule) gatherOnNode(g *sm.Group, mine block, blocks []block, root int) {
	if !s.kind.varies() && streams(g, mine.Size()) {
		s.program().Gather(g, mine, blocks, mine.Size(), root)
	} else {
		s.gatherDirect(s.nodes.own, mine, blocks, root)
	}
}

func (s *schedule) scatterOnNode(g *sm.Group, blocks []block, mine block, root int) {
	if !s.kind.varies() && streams(g, mine.Size()) && deals(g, mine.Size(), len(s.nodes.mates)-1) {
		s.program().Scatter(g, blocks, mine, mine.Size(), root)
	} else {
		s.scatterDirect(s.nodes.own, blocks, mine, root)
	}
}

func (s *schedule) allgatherOnNode(g *sm.Group, mine block, blocks []block) {
	if s.sharesBcast(g, total(blocks)/len(blocks)) {
		s.program().Allgather(g, mine, blocks)
	} else {
		s.copy(blocks[s.nodes.own.me], mine)
		s.allgather(s.nodes.own, auto, blocks)
	}
}
