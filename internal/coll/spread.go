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

func (s *schedule) gather(v view, how algorithm) {
	if how == auto {
		how = choose(s.kind, len(v.ranks), s.size)
	}
	if how == byDirect {
		s.gatherDirect(v, s.input, s.in, s.root)
		return
	}
	parent, children := s.branch(v, s.root)
	all := s.subtree(v, parent, s.output)
	blocks := func(lo, hi int) block { return part(all, (lo-parent.lo)*s.size, (hi-parent.lo)*s.size) }
	for _, child := range children {
		s.recv(blocks(child.lo, child.hi), v.ranks[child.peer])
	}
	s.copy(blocks(v.me, v.me+1), s.input)
	s.wait()
	if v.me == s.root {
		s.copy(s.output, all)
	} else {
		s.sendNow(all, v.ranks[parent.peer])
	}
}

// subtree returns packed room for the blocks that pass through this rank.
func (s *schedule) subtree(v view, parent edge, atRoot block) block {
	if v.me == s.root {
		return s.room(atRoot)
	}
	return s.temp((parent.hi - parent.lo) * s.size)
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
	parent, children := s.branch(v, s.root)
	all := s.subtree(v, parent, s.input)
	blocks := func(lo, hi int) block { return part(all, (lo-parent.lo)*s.size, (hi-parent.lo)*s.size) }
	if v.me == s.root {
		s.copy(all, s.input)
	} else {
		s.recvNow(all, v.ranks[parent.peer])
	}
	for _, child := range children {
		s.send(blocks(child.lo, child.hi), v.ranks[child.peer])
	}
	if !s.inPlace {
		s.copy(s.output, blocks(v.me, v.me+1))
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
