package coll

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

func (s *schedule) bcast(v view, how algorithm, b block, root int) {
	if how == auto {
		how = choose(Bcast, len(v.ranks), b.Size())
	}
	if how == byTree {
		s.bcastTree(v, b, root)
	} else {
		s.bcastRing(v, b, root)
	}
}

func (s *schedule) bcastTree(v view, b block, root int) {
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
func (s *schedule) bcastRing(v view, b block, root int) {
	n, all := len(v.ranks), s.room(b)
	each := (all.Count + n - 1) / n
	pieces := func(lo, hi int) block { return part(all, min(lo*each, all.Count), min(hi*each, all.Count)) }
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

// A row is the packed blocks that pass through one rank of a view.
type row struct {
	all   block
	size  int // of a block
	first int // the first rank whose blocks it holds
	// starts has how many blocks the ranks before each have, or is nil if each has one.
	starts []int
}

func (r row) offset(rank int) int {
	if r.starts != nil {
		rank = r.starts[rank]
	}
	return rank * r.size
}

// of returns the blocks of the ranks from lo to hi.
func (r row) of(lo, hi int) block {
	return part(r.all, r.offset(lo)-r.offset(r.first), r.offset(hi)-r.offset(r.first))
}

// edgesOf is branch, or for the direct algorithm its like for a star.
func (s *schedule) edgesOf(v view, how algorithm, root int) (parent edge, children []edge) {
	if how == byTree {
		return s.branch(v, root)
	}
	s.edges = s.edges[:0]
	for i := 1; i < len(v.ranks) && v.me == root; i++ {
		s.edges = append(s.edges, edge{v.around(i), v.around(i), v.around(i) + 1})
	}
	return edge{root, v.me, v.me + 1}, s.edges
}

// subtree gives r room for the blocks that pass through this rank.
func (s *schedule) subtree(v view, how algorithm, root int, r row, atRoot block) row {
	if r.all = atRoot; v.me != root {
		parent, _ := s.edgesOf(v, how, root)
		r.all, r.first = s.temp(r.offset(parent.hi)-r.offset(parent.lo)), parent.lo
	}
	return r
}

// gatherRows fills the root's row. Each rank's has its own blocks.
func (s *schedule) gatherRows(v view, how algorithm, root int, r row) {
	parent, children := s.edgesOf(v, how, root)
	for _, child := range children {
		s.recv(r.of(child.lo, child.hi), v.ranks[child.peer])
	}
	if s.wait(); v.me != root {
		s.sendNow(r.all, v.ranks[parent.peer])
	}
}

// scatterRows fills each rank's row from the root's. A wait must follow.
func (s *schedule) scatterRows(v view, how algorithm, root int, r row) {
	parent, children := s.edgesOf(v, how, root)
	if v.me != root {
		s.recvNow(r.all, v.ranks[parent.peer])
	}
	for _, child := range children {
		s.send(r.of(child.lo, child.hi), v.ranks[child.peer])
	}
}

func (s *schedule) gather(v view, how algorithm) {
	if how == auto {
		how = choose(s.kind, len(v.ranks), s.size)
	}
	if how == byDirect {
		s.gatherDirect(v, s.input, s.in, s.root)
		return
	}
	r := s.subtree(v, how, s.root, row{size: s.size}, s.room(s.output))
	s.copy(r.of(v.me, v.me+1), s.input)
	if s.gatherRows(v, how, s.root, r); v.me == s.root {
		s.copy(s.output, r.all)
	}
}

func (s *schedule) gatherDirect(v view, mine block, blocks []block, root int) {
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

func (s *schedule) scatter(v view, how algorithm) {
	if how == auto {
		how = choose(s.kind, len(v.ranks), s.size)
	}
	if how == byDirect {
		s.scatterDirect(v, s.out, s.output, s.root)
		return
	}
	r := s.subtree(v, how, s.root, row{size: s.size}, s.packed(s.input))
	if s.scatterRows(v, how, s.root, r); !s.inPlace {
		s.copy(s.output, r.of(v.me, v.me+1))
	}
	s.wait()
}

func (s *schedule) scatterDirect(v view, blocks []block, mine block, root int) {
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
