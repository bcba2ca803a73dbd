package coll

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll/sm"
	"github.com/tandem-mpi/tandem/internal/proc"
)

// maxLayeredGather bounds the data for which fewer messages between nodes repay
// a copy of it all.
const maxLayeredGather = 1 << 20

// nodes is how a group's members lie on nodes.
type nodes struct {
	own view // those on this member's
	// The rest is set only if there are several, numbered by their lowest ranks.
	members [][]int // of each node, as ranks
	of      []int32 // each member's node
	leaders []int32 // the process of each node's first member
	ordered bool    // each node has a range of ranks
}

func (n *nodes) several() bool { return n.of != nil }

func findNodes(v view, procs *proc.Table) *nodes {
	if !slices.ContainsFunc(v.ranks, func(id int32) bool { return !procs.Local(int(id)) }) {
		return &nodes{own: v}
	}
	n := &nodes{of: make([]int32, len(v.ranks)), ordered: true}
	numbers := map[int]int32{}
	for rank, id := range v.ranks {
		node, ok := numbers[procs.Node(int(id))]
		if !ok {
			node = int32(len(n.members))
			numbers[procs.Node(int(id))] = node
			n.members, n.leaders = append(n.members, nil), append(n.leaders, id)
		}
		n.of[rank], n.members[node] = node, append(n.members[node], rank)
		n.ordered = n.ordered && int(node) == len(n.members)-1
	}
	for i, rank := range n.members[n.of[v.me]] {
		if n.own.ranks = append(n.own.ranks, v.ranks[rank]); rank == v.me {
			n.own.me = i
		}
	}
	return n
}

// layered reports whether the call runs within nodes and between their leaders.
func (s *schedule) layered() bool {
	if !s.nodes.several() || len(s.nodes.leaders) == len(s.own.ranks) {
		return false
	}
	switch s.kind {
	case Barrier, Bcast:
		return true
	case Reduce, Allreduce:
		return s.nodes.ordered || s.key.op.Commutative()
	case Allgather:
		return s.size <= maxLayeredGather/len(s.own.ranks)
	}
	return false
}

func (s *schedule) planLayers(g *sm.Group) {
	node := s.nodes.own
	leaders, leader, root := view{s.nodes.leaders, int(s.nodes.of[s.own.me])}, 0, 0
	if s.kind.rooted() { // the root leads its node
		root = int(s.nodes.of[s.root])
		s.leaders = append(s.leaders[:0], leaders.ranks...)
		if leaders.ranks, s.leaders[root] = s.leaders, s.own.ranks[s.root]; root == leaders.me {
			leader = slices.Index(s.nodes.members[root], s.root)
		}
	}
	leads := node.me == leader
	switch s.kind {
	case Barrier:
		s.reduceOnNode(g, nothing, nothing, leader)
		if leads {
			s.barrier(leaders, auto)
		}
		s.bcastOnNode(g, nothing, leader)
	case Bcast:
		if leads {
			s.bcast(leaders, auto, s.output, root)
		}
		s.bcastOnNode(g, s.output, leader)
	case Allgather:
		s.allgatherInLayers(g, leaders)
	default:
		in, out := s.operands()
		if leads && s.receives == unused {
			out = s.temp(in.Count)
		}
		s.reduceOnNode(g, in, out, leader)
		if leads && s.kind == Reduce {
			s.reduce(leaders, auto, out, out, root)
		} else if leads {
			s.allreduce(leaders, auto, out, out)
		}
		if s.kind == Allreduce {
			s.bcastOnNode(g, out, leader)
		}
		s.deliver(out)
	}
}

// allgatherInLayers passes the blocks packed in the order of the nodes.
func (s *schedule) allgatherInLayers(g *sm.Group, leaders view) {
	nodes := s.nodes
	all := s.temp(len(s.in) * s.size)
	ofNodes, ofMates, at := s.list(len(nodes.members)), s.list(len(nodes.own.ranks)), 0
	for i, members := range nodes.members {
		ofNodes[i] = part(all, at, at+len(members)*s.size)
		at += ofNodes[i].Count
	}
	for i := range ofMates {
		ofMates[i] = part(ofNodes[leaders.me], i*s.size, (i+1)*s.size)
	}
	if streams(g, s.size) {
		s.program().Gather(g, s.input, ofMates, s.size, 0)
	} else {
		s.gatherDirect(nodes.own, s.input, ofMates, 0)
	}
	if nodes.own.me == 0 {
		s.allgather(leaders, auto, ofNodes)
	}
	s.bcastOnNode(g, all, 0)
	for i, members := range nodes.members {
		for j, rank := range members {
			if rank != s.own.me || !s.inPlace {
				s.copy(s.in[rank], part(ofNodes[i], j*s.size, (j+1)*s.size))
			}
		}
	}
}

func (s *schedule) bcastOnNode(g *sm.Group, b block, root int) {
	if s.sharesBcast(g, b.Size()) {
		s.program().Bcast(g, b, root)
	} else {
		s.bcast(s.nodes.own, auto, b, root)
	}
}

func (s *schedule) reduceOnNode(g *sm.Group, in, out block, root int) {
	if s.sharesReduction(g, in.Size(), 1) {
		s.program().Reduce(g, s.kernel, in, out, root)
	} else {
		s.reduce(s.nodes.own, auto, in, out, root)
	}
}
