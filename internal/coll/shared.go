package coll

import (
	"github.com/tandem-mpi/tandem/internal/coll/sm"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// This file chooses what runs in a node's shared memory. Every choice rests on
// what all members know alike.

const (
	// From blocks of mappedFrom bytes on, a message out of the shared heap, which is one
	// copy, takes about half the time of a record's two, and asking costs under 2%.
	mappedFrom = 128 << 10
	// minDealt is the least piece worth posting for each other member at a time.
	minDealt = 1 << 10
)

// fits reports whether the pieces of size bytes can all be numbered.
func fits(g *sm.Group, size int) bool { return g != nil && size <= g.MaxSize() }

// streams reports whether a block with one receiver goes faster in records than as
// a message, which the kernel can copy once.
func streams(g *sm.Group, size int) bool { return fits(g, size) && size <= g.MaxStreamed }

func (s *schedule) sharesBcast(g *sm.Group, size int) bool {
	return streams(g, size) || fits(g, size) && len(s.nodes.own.ranks) > 2
}

// sharesReduction takes the number of blocks that a record must have a piece of.
func (s *schedule) sharesReduction(g *sm.Group, size, blocks int) bool {
	return fits(g, size) && (size == 0 || s.kernel.Grain() <= g.MaxRecord()/blocks)
}

// deals reports whether a record holds enough of a block of size bytes for each of the others.
func deals(g *sm.Group, size, others int) bool { return min(size, minDealt) <= g.MaxRecord()/others }

// planShared reports whether it has written the steps of a call on one node.
func (s *schedule) planShared(g *sm.Group) bool {
	others := len(s.own.ranks) - 1
	switch k := s.kind; {
	case s.pairwise:
		return s.planListed(g)
	case k == Bcast && s.sharesBcast(g, s.size):
		if others == 1 { // more readers share the two copies
			s.askMapped(g)
		}
		s.program().Bcast(g, s.output, s.root)
	case k == Gather && streams(g, s.size):
		s.askMapped(g)
		s.program().Gather(g, s.input, s.in, s.size, s.root)
	case (k == Allgather || k == Allgatherv) && s.sharesBcast(g, total(s.in)/(others+1)):
		s.askMapped(g)
		s.program().Allgather(g, s.input, s.in)
	case k == Scatter || k == Alltoall:
		switch {
		case !streams(g, s.size) || !deals(g, s.size, others):
			return false
		case k == Scatter:
			s.askMapped(g)
			s.program().Scatter(g, s.out, s.output, s.size, s.root)
		default:
			s.askMapped(g)
			s.program().Alltoall(g, s.out, s.in)
		}
	case k.scattersResult() && s.sharesReduction(g, s.input.Size(), others) && deals(g, s.input.Size()/(others+1), others):
		out := s.output
		if s.inPlace && s.own.me != 0 { // the result would land on operands that have yet to leave
			out = s.temp(out.Size())
		}
		s.program().ReduceScatter(g, s.kernel, s.input, s.out, out)
		s.copy(s.output, out)
	case k != Barrier && !kinds[k].reduces || k.scattersResult() || !s.sharesReduction(g, s.size, 1):
		return false
	case k == Scan || k == Exscan:
		s.program().Scan(g, s.kernel, s.input, s.output, k == Exscan)
	case k == Reduce:
		s.program().Reduce(g, s.kernel, s.input, s.output, s.root)
	default:
		s.askMapped(g)
		s.program().Reduce(g, s.kernel, s.input, s.output, sm.Everyone)
	}
	return true
}

// askMapped has a call go by messages if all members' buffers lie in the shared heap.
func (s *schedule) askMapped(g *sm.Group) {
	if s.size < mappedFrom || s.kind == Allgatherv {
		return
	}
	vote := s.temp(1)
	all, _ := reduce.BitAnd.Op().Bind(byteType) // a legal pair
	s.add(step{do: doVote, dst: vote})
	s.program().Reduce(g, all, vote, vote, sm.Everyone)
	s.add(step{do: doMapped, a: vote})
}

func (s *schedule) planMapped() {
	if s.kind == Allreduce {
		s.planFlat(byHalving) // which shares the arithmetic even between two
	} else {
		s.planFlat(auto)
	}
}

// planListed serves the calls whose sizes only the two ends of each block know.
// Long blocks go as messages meanwhile.
func (s *schedule) planListed(g *sm.Group) bool {
	x, degree := &s.exchanged, len(s.own.ranks)-1
	*x = sm.Exchange{Out: x.Out[:0], In: x.In[:0], Stay: s.stay}
	switch {
	case s.kind.neighbourly():
		if degree, x.Readers = s.near.MaxDegree, s.destinations; degree > sm.MaxOccurrences {
			return false
		}
	case s.kind == Gatherv:
		degree, x.Readers = 1, g.Only(s.root, s.root != s.own.me)
	case s.kind == Scatterv && s.root != s.own.me:
		x.Readers = g.Only(s.root, false)
	}
	if x.Limit = g.MaxListed(degree); x.Limit < 0 {
		return false
	}
	// Waiting only for those with data keeps a sparse exchange from synchronizing.
	sparse := kinds[s.kind].flow == toAll
	for t := range s.transfers() {
		if t.peer == s.own.me || sparse && t.Size() == 0 {
			continue
		}
		listed := sm.Transfer{Block: t.block, Member: int32(t.peer), Occurrence: uint8(t.occurrence), Type: s.typeOf(t.block)}
		if t.sent {
			x.Out = append(x.Out, listed)
		} else {
			x.In = append(x.In, listed)
		}
	}
	for i := range x.Out {
		if t := &x.Out[i]; s.inPlace && sparse && t.Size() > x.Limit {
			t.Block = s.saved(t.Block)
		}
	}
	for _, t := range x.In {
		if t.Size() > x.Limit {
			s.recv(t.Block, s.peers[t.Member])
		}
	}
	for _, t := range x.Out {
		if t.Size() > x.Limit {
			s.sendAs(t.Block, s.peers[t.Member], t.Type)
		}
	}
	s.program().Exchange(g, x)
	s.wait()
	return true
}
