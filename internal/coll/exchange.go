package coll

import "slices"

// directWindow bounds the peers that a rank deals with at once, and so the
// messages that can pile up at one that is late.
const directWindow = 32

// allgather fills the other ranks' blocks. Its own is in place.
func (s *schedule) allgather(v view, how algorithm, blocks []block) {
	n, size := len(v.ranks), total(blocks)
	if how == auto {
		how = choose(Allgather, n, size)
	}
	if how == byRing {
		for d := range n - 1 {
			s.exchange(blocks[v.around(-d)], v.ranks[v.around(1)], blocks[v.around(-d-1)], v.ranks[v.around(-1)])
		}
		return
	}
	// Bruck's algorithm doubles a run of blocks that starts with this rank's.
	all, run, at := s.temp(size), s.list(n), 0
	for d := range run {
		run[d] = part(all, at, at+blocks[v.around(d)].Size())
		at += run[d].Count
	}
	span := func(lo, hi int) block { return part(run[lo], 0, run[hi-1].Origin+run[hi-1].Count-run[lo].Origin) }
	s.copy(run[0], blocks[v.me])
	for d := 1; d < n; d *= 2 {
		count := min(d, n-d)
		s.exchange(span(0, count), v.ranks[v.around(-d)], span(d, d+count), v.ranks[v.around(d)])
	}
	for d := 1; d < n; d++ {
		s.copy(blocks[v.around(d)], run[d])
	}
}

func (s *schedule) alltoall(v view, how algorithm, out, in []block, inPlace bool) {
	n := len(v.ranks)
	if !inPlace {
		s.copy(in[v.me], out[v.me])
	}
	if how == byBruck {
		s.alltoallBruck(v, out, in)
		return
	}
	if inPlace {
		saved := s.parts(s.temp(total(out)), out)
		for d := 1; d < n; d++ {
			s.copy(saved[v.around(d)], out[v.around(d)])
		}
		out = saved
	}
	window := directWindow
	switch how {
	case byPairwise:
		window = 1
	case bySparse:
		window = n
	}
	for lo := 1; lo < n; lo += window {
		hi := min(lo+window, n)
		for d := lo; d < hi; d++ {
			if i := v.around(-d); how != bySparse || in[i].Size() != 0 {
				s.recv(in[i], v.ranks[i])
			}
		}
		for d := lo; d < hi; d++ {
			if i := v.around(d); how != bySparse || out[i].Size() != 0 {
				s.send(out[i], v.ranks[i])
			}
		}
		s.wait()
	}
}

// alltoallBruck moves the block for the rank d places on by each bit of d in turn.
func (s *schedule) alltoallBruck(v view, out, in []block) {
	n, size := len(v.ranks), out[0].Size()
	held, outgoing, incoming := s.temp(n*size), s.temp(n/2*size), s.temp(n/2*size)
	blocks := func(b block, first, count int) block {
		return part(b, first*size, (first+count)*size)
	}
	for d := 1; d < n; d++ {
		s.copy(blocks(held, d, 1), out[v.around(d)])
	}
	for bit := 1; bit < n; bit *= 2 {
		moved := 0
		for d := bit; d < n; d += 2 * bit {
			count := min(bit, n-d)
			s.copy(blocks(outgoing, moved, count), blocks(held, d, count))
			moved += count
		}
		s.exchange(blocks(outgoing, 0, moved), v.ranks[v.around(bit)], blocks(incoming, 0, moved), v.ranks[v.around(-bit)])
		for d := bit; d < n; d += 2 * bit {
			count := min(bit, n-d)
			s.copy(blocks(held, d, count), blocks(incoming, (d-bit)/2, count))
		}
	}
	for d := 1; d < n; d++ {
		s.copy(in[v.around(-d)], blocks(held, d, 1))
	}
}

// planNeighbours relies on the order of messages where two ranks are neighbours
// more than once.
func (s *schedule) planNeighbours() {
	for t := range s.transfers() {
		switch {
		case s.peers[t.peer] == s.own.ranks[s.own.me]:
		case t.sent:
			s.send(t.block, s.peers[t.peer])
		default:
			s.recv(t.block, s.peers[t.peer])
		}
	}
	for pair := range slices.Chunk(s.stay, 2) {
		s.copy(pair[0], pair[1])
	}
	s.wait()
}
