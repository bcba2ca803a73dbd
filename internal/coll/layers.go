package coll

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

const (
	// maxCell bounds the ranks that share an area, each of which reads the
	// flags of all the others.
	maxCell = 32
	// maxLayeredGather bounds the data for which fewer messages between nodes
	// repay a copy of it all.
	maxLayeredGather = 1 << 20
)

// cells is how a team's members lie on nodes.
type cells struct {
	own view // this member's cell
	// The rest is set only if there are several, numbered by their lowest ranks.
	members [][]int // of each cell, as ranks in the team
	of      []int32 // each member's cell
	leaders []int32 // the world rank of each cell's first member
	ordered bool    // each cell is a range of ranks
}

func (c *cells) several() bool { return c.of != nil }

func findCells(v view, nodes []int) cells {
	home := nodes[v.ranks[0]]
	if len(v.ranks) <= maxCell && !slices.ContainsFunc(v.ranks, func(r int32) bool { return nodes[r] != home }) {
		return cells{own: v}
	}
	c := cells{of: make([]int32, len(v.ranks)), ordered: true}
	filling := map[int]int32{} // the latest cell of each node
	for rank, world := range v.ranks {
		cell, ok := filling[nodes[world]]
		if !ok || len(c.members[cell]) == maxCell {
			cell = int32(len(c.members))
			filling[nodes[world]] = cell
			c.members, c.leaders = append(c.members, nil), append(c.leaders, world)
		}
		c.of[rank], c.members[cell] = cell, append(c.members[cell], rank)
		c.ordered = c.ordered && int(cell) == len(c.members)-1
	}
	for i, rank := range c.members[c.of[v.me]] {
		if c.own.ranks = append(c.own.ranks, v.ranks[rank]); rank == v.me {
			c.own.me = i
		}
	}
	return c
}

// layered reports whether c runs within cells and between their leaders.
func (t *Team) layered(c *Call) bool {
	if !t.cells.several() || len(t.cells.leaders) == len(t.own.ranks) || t.job.forced[c.Kind] != auto {
		return false
	}
	switch c.Kind {
	case Barrier, Bcast:
		return true
	case Reduce, Allreduce:
		return t.cells.ordered || c.Op == nil || c.Op.Commutative()
	case Allgather:
		return c.size <= maxLayeredGather/len(t.own.ranks)
	}
	return false
}

func (s *schedule) planLayers(c *Call) {
	t := s.team
	cell := t.cells.own
	leaders, leader, root := view{t.cells.leaders, int(t.cells.of[t.own.me])}, 0, 0
	if c.Kind.rooted() { // the root leads its cell
		root = int(t.cells.of[c.Root])
		s.leaders = append(s.leaders[:0], leaders.ranks...)
		if leaders.ranks, s.leaders[root] = s.leaders, t.own.ranks[c.Root]; root == leaders.me {
			leader = slices.Index(t.cells.members[root], c.Root)
		}
	}
	leads := cell.me == leader
	switch c.Kind {
	case Barrier:
		s.reduceInCell(nothing, nothing, leader)
		if leads {
			s.barrier(leaders, auto)
		}
		s.bcastInCell(nothing, leader)
	case Bcast:
		if leads {
			s.bcast(leaders, auto, c.Recv, root)
		}
		s.bcastInCell(c.Recv, leader)
	case Allgather:
		s.allgatherInLayers(c, leaders)
	default:
		in, out := s.operands(c)
		if leads && c.receives == unused {
			out = s.temp(in.Count)
		}
		s.reduceInCell(in, out, leader)
		if leads && c.Kind == Reduce {
			s.reduce(leaders, auto, out, out, root)
		} else if leads {
			s.allreduce(leaders, auto, out, out)
		}
		if c.Kind == Allreduce {
			s.bcastInCell(out, leader)
		}
		s.deliver(c, out)
	}
}

// allgatherInLayers passes the blocks packed in the order of the cells.
func (s *schedule) allgatherInLayers(c *Call, leaders view) {
	cells := &s.team.cells
	all := s.temp(len(s.in) * c.size)
	ofCells, ofMates, at := s.list(len(cells.members)), s.list(len(cells.own.ranks)), 0
	for i, members := range cells.members {
		ofCells[i] = part(all, at, at+len(members)*c.size)
		at += ofCells[i].Count
	}
	for i := range ofMates {
		ofMates[i] = part(ofCells[leaders.me], i*c.size, (i+1)*c.size)
	}
	s.gatherDirect(cells.own, c.Send, ofMates, 0)
	if cells.own.me == 0 {
		s.allgather(leaders, auto, ofCells)
	}
	s.bcastInCell(all, 0)
	for i, members := range cells.members {
		for j, rank := range members {
			s.copy(s.in[rank], part(ofCells[i], j*c.size, (j+1)*c.size))
		}
	}
}

func (s *schedule) bcastInCell(b datatype.Buffer, root int) {
	if s.area == nil {
		s.bcast(s.team.cells.own, auto, b, root)
		return
	}
	s.add(doAreaBcast, int32(root)).dst = b
}

func (s *schedule) reduceInCell(in, out datatype.Buffer, root int) {
	if s.area == nil {
		s.reduce(s.team.cells.own, auto, in, out, root)
		return
	}
	st := s.add(doAreaReduce, int32(root))
	st.a, st.dst = in, out
}
