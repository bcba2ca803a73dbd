package coll

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll/sm"
)

// The algorithms of this file take packed buffers. They never write in, unless it
// is the very same as out.

// operands returns a reduction's input, and room for its result if it has one.
func (s *schedule) operands() (in, out block) {
	if s.sends != unused {
		in = s.packed(s.input)
	}
	switch {
	case s.receives == unused:
	case s.inPlace && !s.kind.scattersResult():
		out = in
	default:
		out = s.room(s.output)
	}
	return in, out
}

func (s *schedule) deliver(out block) {
	if s.receives != unused {
		s.copy(s.output, out)
	}
}

// A partial is a reduction under way. Its value starts in the input, and is in
// out from the first operand on.
type partial struct {
	value, out, spare block
}

// absorb receives the bytes from lo to hi of a peer's operand, and adds them.
// It sends the peer give meanwhile, unless that is nil.
func (s *schedule) absorb(p *partial, v view, peer, lo, hi int, give *block) {
	if p.out.Count != p.value.Count {
		p.out = s.temp(p.value.Count)
	}
	into := part(p.out, lo, hi)
	if p.value.Same(p.out) {
		if p.spare.Count < hi-lo {
			p.spare = s.temp(hi - lo)
		}
		into = part(p.spare, 0, hi-lo)
	}
	s.recv(into, v.ranks[peer])
	if give != nil {
		s.send(*give, v.ranks[peer])
	}
	s.wait()
	s.combine(part(p.out, lo, hi), part(p.value, lo, hi), into, peer < v.me)
	p.value = p.out
}

// reduce needs an out only at the root.
func (s *schedule) reduce(v view, how algorithm, in, out block, root int) {
	if how == auto {
		how = choose(Reduce, len(v.ranks), in.Count)
	}
	if how == byTree {
		s.reduceTree(v, in, out, root)
		return
	}
	t, p := sm.TreeOf(len(v.ranks)), partial{value: in, out: out}
	if s.joinLeaf(&p, v, t) {
		lo, hi := s.halve(&p, v, t)
		if v.me != root {
			s.sendNow(part(p.value, lo, hi), v.ranks[root])
		} else {
			s.copy(part(out, lo, hi), part(p.value, lo, hi))
		}
	}
	if v.me == root {
		for leaf := range t.Leaves {
			if lo, hi := s.share(in.Count, leaf, t.Leaves); t.First(leaf) != root {
				s.recv(part(out, lo, hi), v.ranks[t.First(leaf)])
			}
		}
		s.wait()
	}
}

func (s *schedule) reduceTree(v view, in, out block, root int) {
	p := partial{value: in, out: out}
	parent, children := s.branch(v, root)
	for _, child := range slices.Backward(children) {
		s.absorb(&p, v, child.peer, 0, in.Count, nil)
	}
	if v.me == root {
		s.copy(out, p.value)
	} else {
		s.sendNow(p.value, v.ranks[parent.peer])
	}
}

// joinLeaf leaves each leaf's operand with its first rank, and reports whether
// that is this one.
func (s *schedule) joinLeaf(p *partial, v view, t sm.Tree) bool {
	switch {
	case v.me >= 2*t.Pairs:
	case v.me%2 == 0:
		s.absorb(p, v, v.me+1, 0, p.value.Count, nil)
	default:
		s.sendNow(p.value, v.ranks[v.me-1])
		return false
	}
	return true
}

// share returns the bytes that a leaf is left with when a group of leaves, a
// power of two, has halved a vector.
func (s *schedule) share(size, leaf, group int) (lo, hi int) {
	grain := 1
	if size != 0 {
		grain = s.kernel.Grain()
	}
	hi = size / grain
	for bit := 1; bit < group; bit *= 2 {
		if mid := (lo + hi) / 2; leaf&bit == 0 {
			hi = mid
		} else {
			lo = mid
		}
	}
	return lo * grain, hi * grain
}

// halve leaves each leaf with its share of the result.
func (s *schedule) halve(p *partial, v view, t sm.Tree) (lo, hi int) {
	leaf, size := t.Leaf(v.me), p.value.Count
	hi = size
	for bit := 1; bit < t.Leaves; bit *= 2 {
		from, to := s.share(size, leaf^bit, 2*bit)
		give := part(p.value, from, to)
		lo, hi = s.share(size, leaf, 2*bit)
		s.absorb(p, v, t.First(leaf^bit), lo, hi, &give)
	}
	return lo, hi
}

func (s *schedule) allreduce(v view, how algorithm, in, out block) {
	if how == auto {
		how = choose(Allreduce, len(v.ranks), in.Count)
	}
	t, p := sm.TreeOf(len(v.ranks)), partial{value: in, out: out}
	if !s.joinLeaf(&p, v, t) {
		s.recvNow(out, v.ranks[v.me-1])
		return
	}
	leaf := t.Leaf(v.me)
	if how == byDoubling {
		for bit := 1; bit < t.Leaves; bit *= 2 {
			give := p.value
			s.absorb(&p, v, t.First(leaf^bit), 0, in.Count, &give)
		}
	} else {
		s.halve(&p, v, t)
		for bit := t.Leaves / 2; bit > 0; bit /= 2 {
			lo, hi := s.share(in.Count, leaf, 2*bit)
			from, to := s.share(in.Count, leaf^bit, 2*bit)
			peer := v.ranks[t.First(leaf^bit)]
			s.exchange(part(out, lo, hi), peer, part(out, from, to), peer)
		}
	}
	s.copy(out, p.value)
	if v.me < 2*t.Pairs {
		s.sendNow(out, v.ranks[v.me+1])
	}
}

// allreduceInShares has each rank reduce an equal share, and passes those round a ring.
// Unlike halving, it sends no more than it must when the ranks are no power of two.
func (s *schedule) allreduceInShares(v view, in, out block) {
	shares, grain := s.list(len(v.ranks)), s.kernel.Grain()
	for i, values := 0, in.Count/grain; i < len(shares); i++ {
		shares[i] = part(out, i*values/len(shares)*grain, (i+1)*values/len(shares)*grain)
	}
	s.reduceScatter(v, byDirect, in, shares[v.me], shares, false)
	s.allgather(v, byRing, shares)
}

// reduceScatter divides the result into blocks as large as those of like. out may be
// this rank's own block of in or, in place, the start of in.
func (s *schedule) reduceScatter(v view, how algorithm, in, out block, like []block, inPlace bool) {
	n := len(v.ranks)
	if how == auto {
		how = choose(ReduceScatter, n, in.Count)
	}
	if how == byTree || n == 1 {
		var all block
		if v.me == 0 {
			all = s.temp(in.Count)
		}
		s.reduceTree(v, in, all, 0)
		s.scatterDirect(v, s.parts(all, like), out, 0)
		return
	}
	blocks, slots, room := s.parts(in, like), s.list(n), s.temp(n*out.Count)
	for i := range slots {
		slots[i] = part(room, i*out.Count, (i+1)*out.Count)
	}
	if inPlace {
		s.copy(slots[v.me], blocks[v.me])
		blocks[v.me] = slots[v.me]
	}
	own := slots[v.me]
	slots[v.me] = blocks[v.me]
	s.alltoall(v, byDirect, blocks, slots, false)
	s.fold(sm.TreeOf(n), slots, 0, n, out, v.me, own)
}

// fold reduces the operands from lo to hi, which are several, into dst. It
// overwrites them, except that number kept has a spare buffer for that.
func (s *schedule) fold(t sm.Tree, operands []block, lo, hi int, dst block, kept int, spare block) {
	mid := t.Split(lo, hi)
	for _, half := range [2][2]int{{lo, mid}, {mid, hi}} {
		if first := half[0]; half[1]-first > 1 {
			into := operands[first]
			if first == kept {
				into = spare
			}
			s.fold(t, operands, first, half[1], into, kept, spare)
			operands[first] = into
		}
	}
	s.combine(dst, operands[lo], operands[mid], false)
}

// scan doubles the run of lower ranks that a value covers.
func (s *schedule) scan(v view, in, out block) {
	p := partial{value: in, out: out}
	for d := 1; d < len(v.ranks); d *= 2 {
		if v.me+d < len(v.ranks) {
			s.send(p.value, v.ranks[v.me+d])
		}
		if v.me >= d {
			s.absorb(&p, v, v.me-d, 0, in.Count, nil)
		}
	}
	s.wait()
	s.copy(out, p.value)
}

// exscan shifts the operands up by one rank, and scans those.
func (s *schedule) exscan(v view, in, out block) {
	if v.me+1 < len(v.ranks) {
		s.send(in, v.ranks[v.me+1])
	}
	if v.me == 0 {
		s.wait()
		return
	}
	shifted := out
	if in.Same(out) {
		shifted = s.temp(in.Count)
	}
	s.recvNow(shifted, v.ranks[v.me-1])
	s.scan(view{v.ranks[1:], v.me - 1}, shifted, out)
}
