package coll

import "github.com/tandem-mpi/tandem/internal/data/datatype"

func (s *schedule) barrier(v view, how algorithm) {
	if how == byTree {
		s.reduceTree(v, nothing, nothing, 0)
		s.bcastTree(v, nothing, 0)
		return
	}
	for d := 1; d < len(v.ranks); d *= 2 {
		s.exchange(nothing, v.ranks[v.around(d)], nothing, v.ranks[v.around(-d)])
	}
}

func (s *schedule) bcast(v view, how algorithm, b datatype.Buffer, root int) {
	if how == auto {
		how = choose(Bcast, len(v.ranks), b.Size())
	}
	if how == byTree {
		s.bcastTree(v, b, root)
	} else {
		s.bcastRing(v, b, root)
	}
}

func (s *schedule) bcastTree(v view, b datatype.Buffer, root int) {
	parent, children := s.branch(v, root)
	if v.me != root {
		s.recvNow(b, v.ranks[parent.peer])
	}
	for _, child := range children {
		s.send(b, v.ranks[child.peer])
	}
	s.wait()
}

// bcastRing scatters the bytes down the tree and passes the pieces round a ring,
// so that no rank sends them more than twice.
func (s *schedule) bcastRing(v view, b datatype.Buffer, root int) {
	n, all := len(v.ranks), s.room(b)
	each := (all.Count + n - 1) / n
	pieces := func(lo, hi int) datatype.Buffer { return part(all, min(lo*each, all.Count), min(hi*each, all.Count)) }
	parent, children := s.branch(v, root)
	if v.me == root {
		s.copy(all, b)
	} else {
		s.recvNow(pieces(parent.lo, parent.hi), v.ranks[parent.peer])
	}
	for _, child := range children {
		s.send(pieces(child.lo, child.hi), v.ranks[child.peer])
	}
	s.wait()
	for d := range n - 1 { // the root's buffer is only read
		if in := v.around(-d - 1); v.me != root {
			s.recv(pieces(in, in+1), v.ranks[v.around(-1)])
		}
		if out := v.around(-d); v.around(1) != root {
			s.send(pieces(out, out+1), v.ranks[v.around(1)])
		}
		s.wait()
	}
	if v.me != root {
		s.copy(b, all)
	}
}

func (s *schedule) gather(v view, how algorithm, c *Call) {
	if how == auto {
		how = choose(c.Kind, len(v.ranks), c.size)
	}
	if how == byDirect {
		s.gatherDirect(v, c.Send, s.in, c.Root)
		return
	}
	parent, children := s.branch(v, c.Root)
	all := s.subtree(v, c, parent, c.Recv)
	blocks := func(lo, hi int) datatype.Buffer { return part(all, (lo-parent.lo)*c.size, (hi-parent.lo)*c.size) }
	for _, child := range children {
		s.recv(blocks(child.lo, child.hi), v.ranks[child.peer])
	}
	s.copy(blocks(v.me, v.me+1), c.Send)
	s.wait()
	if v.me == c.Root {
		s.copy(c.Recv, all)
	} else {
		s.sendNow(all, v.ranks[parent.peer])
	}
}

// subtree returns packed room for the blocks that pass through this rank.
func (s *schedule) subtree(v view, c *Call, parent edge, atRoot datatype.Buffer) datatype.Buffer {
	if v.me == c.Root {
		return s.room(atRoot)
	}
	return s.temp((parent.hi - parent.lo) * c.size)
}

func (s *schedule) gatherDirect(v view, mine datatype.Buffer, blocks []datatype.Buffer, root int) {
	if v.me != root {
		s.sendNow(mine, v.ranks[root])
		return
	}
	for i, peer := range v.ranks {
		if i != root {
			s.recv(blocks[i], peer)
		}
	}
	s.copy(blocks[root], mine)
	s.wait()
}

func (s *schedule) scatter(v view, how algorithm, c *Call) {
	if how == auto {
		how = choose(c.Kind, len(v.ranks), c.size)
	}
	if how == byDirect {
		s.scatterDirect(v, s.out, c.Recv, c.Root)
		return
	}
	parent, children := s.branch(v, c.Root)
	all := s.subtree(v, c, parent, c.Send)
	blocks := func(lo, hi int) datatype.Buffer { return part(all, (lo-parent.lo)*c.size, (hi-parent.lo)*c.size) }
	if v.me == c.Root {
		s.copy(all, c.Send)
	} else {
		s.recvNow(all, v.ranks[parent.peer])
	}
	for _, child := range children {
		s.send(blocks(child.lo, child.hi), v.ranks[child.peer])
	}
	if !c.InPlace {
		s.copy(c.Recv, blocks(v.me, v.me+1))
	}
	s.wait()
}

func (s *schedule) scatterDirect(v view, blocks []datatype.Buffer, mine datatype.Buffer, root int) {
	if v.me != root {
		s.recvNow(mine, v.ranks[root])
		return
	}
	for i, peer := range v.ranks {
		if i != root {
			s.send(blocks[i], peer)
		}
	}
	s.copy(mine, blocks[root])
	s.wait()
}
