package coll

import "github.com/tandem-mpi/tandem/internal/data/datatype"

// directWindow bounds the peers that a rank deals with at once, and so the
// messages that can pile up at one that is late.
const directWindow = 32

// allgather fills the other ranks' blocks. Its own is in place.
func (s *schedule) allgather(v view, how algorithm, blocks []datatype.Buffer) {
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
	span := func(lo, hi int) datatype.Buffer { return part(all, run[lo].Origin, run[hi-1].Origin+run[hi-1].Count) }
	s.copy(run[0], blocks[v.me])
	for d := 1; d < n; d *= 2 {
		count := min(d, n-d)
		s.exchange(span(0, count), v.ranks[v.around(-d)], span(d, d+count), v.ranks[v.around(d)])
	}
	for d := 1; d < n; d++ {
		s.copy(blocks[v.around(d)], run[d])
	}
}

func (s *schedule) alltoall(v view, how algorithm, out, in []datatype.Buffer, inPlace bool) {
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
func (s *schedule) alltoallBruck(v view, out, in []datatype.Buffer) {
	n, size := len(v.ranks), out[0].Size()
	held, outgoing, incoming := s.temp(n*size), s.temp(n/2*size), s.temp(n/2*size)
	blocks := func(b datatype.Buffer, first, count int) datatype.Buffer {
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

// outBlock returns what goes to the i'th rank or neighbour.
func (s *schedule) outBlock(c *Call, i int) datatype.Buffer {
	if c.sends == whole {
		return c.Send
	}
	return s.out[i]
}

// planNeighbours relies on the order of messages where two ranks are neighbours
// more than once.
func (s *schedule) planNeighbours(c *Call) {
	near, ranks := &c.Neighbours, s.team.own.ranks
	for i := range near.Sources {
		if near.Cartesian {
			i ^= 1
		}
		if source := near.Sources[i]; source != ProcNull {
			s.recv(s.in[i], ranks[source])
		}
	}
	for i, dest := range near.Destinations {
		if dest != ProcNull {
			s.send(s.outBlock(c, i), ranks[dest])
		}
	}
	s.wait()
}
