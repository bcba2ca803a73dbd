package coll

import (
	"math/bits"

	"github.com/tandem-mpi/tandem/internal/coll/sm"
)

// Across nodes, a call runs within each node and between one leader from each. This
// file chooses how, and has the calls in which all ranks deal in the same bytes.

const (
	// Long data goes in segments, so that all links of a chain and the ranks on their
	// nodes work at once. One takes some times as long as its rendezvous.
	segmentSize = 256 << 10
	// maxSegments bounds a schedule.
	maxSegments = 128
	// Up to maxRelayed bytes cost a leader less to pass on than a message costs the network.
	maxRelayed = 4 << 10
	// maxTransposed bounds what a leader holds of an Alltoall.
	maxTransposed = 64 << 20
)

// planAcross reports whether it has written the steps of a call on several nodes.
func (s *schedule) planAcross(g *sm.Group) bool {
	n := s.nodes
	// A block with one receiver crosses only once by any way, so leaders can but save messages.
	relays := n.Count() < n.Len() && n.Len() > fewRanks
	switch k := s.kind; {
	case k == Barrier:
		s.barrierAcross(g)
	case k == Bcast:
		s.bcastAcross(g, s.output, s.root)
	case k == Allgather || k == Allgatherv:
		s.allgatherAcross(g)
	case k == Gather && relays && s.size <= maxRelayed:
		s.gatherAcross(g)
	case k == Scatter && relays && s.size <= maxRelayed:
		s.scatterAcross(g)
	case k == Gatherv && relays:
		s.gatherRecords()
	case k == Scatterv && relays:
		s.scatterRecords()
	case k == Alltoall && relays && s.size != 0 && n.census().largest*s.size <= min(maxRelayed, maxTransposed/n.Len()):
		s.alltoallAcross(g)
	case k == Scan || k == Exscan:
		return s.scanAcross(g)
	case !kinds[k].reduces || !s.combinesOnNodes() || k.scattersResult() && n.Count() == n.Len():
		return false
	default:
		in, out := s.operands()
		switch k {
		case Reduce:
			s.reduceAcross(g, in, out, s.root)
		case Allreduce:
			s.reduceAcross(g, in, out, sm.Everyone)
		default:
			s.reduceScatterAcross(g, in, out)
		}
		s.deliver(out)
	}
	return true
}

// combinesOnNodes reports whether the operands of a node may be combined first.
func (s *schedule) combinesOnNodes() bool {
	return s.kind == Barrier || s.nodes.Ordered() || s.key.op.Commutative()
}

// segments cuts packed blocks of one size. There is at least one.
type segments struct{ each, count int }

// segmentsOf returns segments of about so many bytes, or more if they would be too many.
func (s *schedule) segmentsOf(size, about int) segments {
	if size <= about {
		return segments{size, 1}
	}
	count, grain := min(size/about, maxSegments), 1
	if kinds[s.kind].reduces {
		grain = s.kernel.Grain()
	}
	each := ceilDiv(size/grain, count) * grain
	return segments{each, ceilDiv(size, each)}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// of returns segment i of b, which may also be empty.
func (c segments) of(b block, i int) block {
	return part(b, min(i*c.each, b.Count), min((i+1)*c.each, b.Count))
}

func log2(n int) int { return bits.Len(uint(n - 1)) }

func (s *schedule) barrierAcross(g *sm.Group) {
	s.reduceOnNode(g, nothing, nothing, 0)
	if l := s.layersOf(0); l.leads {
		s.barrier(l.leaders, auto)
	}
	s.bcastOnNode(g, nothing, 0)
}

func (s *schedule) bcastAcross(g *sm.Group, b block, root int) {
	l, cut := s.layersOf(root), s.segmentsOf(b.Size(), segmentSize)
	if cut.count == 1 {
		if l.leads {
			s.bcastTree(l.leaders, b, l.root)
		}
		s.bcastOnNode(g, b, l.leader)
		return
	}
	// The leaders form a chain, or a binary tree where a chain would take too long to fill.
	n, fan := s.nodes.Count(), 1
	if n > cut.count+2*log2(n) {
		fan = 2
	}
	place := (s.nodes.here - l.root + n) % n
	at := func(place int) int32 { return l.leaders.ranks[(l.root+place)%n] }
	all := s.room(b)
	if g = roomy(g, all.Count); s.own.me == root {
		s.copy(all, b)
	}
	for i := range cut.count + 1 {
		if l.leads && place != 0 && i < cut.count {
			s.recv(cut.of(all, i), at((place-1)/fan))
		}
		if i != 0 {
			for child := fan*place + 1; l.leads && child < min(fan*place+1+fan, n); child++ {
				s.send(cut.of(all, i-1), at(child))
			}
			s.bcastOnNode(g, cut.of(all, i-1), l.leader)
		}
		s.wait()
	}
	if s.own.me != root {
		s.copy(b, all)
	}
}

// reduceAcross leaves the result in the out of the root, or of sm.Everyone. Whatever the
// length, the nodes' operands are grouped by the fixed tree.
func (s *schedule) reduceAcross(g *sm.Group, in, out block, root int) {
	l, n, everyone := s.layersOf(max(root, 0)), s.nodes.Count(), root == sm.Everyone
	// Up to four nodes, no leader of a tree gets more than it would by halving.
	how, about := auto, min(n*segmentSize, 16<<20)
	if !everyone && n <= 4 {
		how, about = byTree, segmentSize
	}
	cut, mark := s.segmentsOf(in.Count, about), s.tempUsed
	g = roomy(g, in.Count)
	for i := range cut.count {
		s.tempUsed = mark
		operand, result := cut.of(in, i), cut.of(out, i)
		if l.leads && result.Count == 0 {
			result = s.temp(operand.Count)
		}
		switch operand = s.reduceOnNode(g, operand, result, l.leader); {
		case !l.leads:
		case !everyone:
			s.reduce(l.leaders, how, operand, result, l.root)
		case operand.Count > smallVector && n&(n-1) != 0 && n <= directWindow:
			s.allreduceInShares(l.leaders, operand, result)
		default:
			s.allreduce(l.leaders, auto, operand, result)
		}
		if everyone {
			s.bcastOnNode(g, result, l.leader)
		}
	}
}

func (s *schedule) reduceScatterAcross(g *sm.Group, in, out block) {
	n, l := s.nodes, s.layersOf(0)
	if g = roomy(g, in.Count); !l.leads {
		s.reduceOnNode(g, in, nothing, 0)
		s.scatterOnNode(g, nil, out, 0)
		return
	}
	all := s.bundle(s.parts(s.reduceOnNode(g, in, s.temp(in.Count), 0), s.out), n.order())
	ofNodes := s.byNode(all, s.out)
	ours := s.temp(ofNodes[n.here].Count)
	s.reduceScatter(l.leaders, auto, all, ours, ofNodes, false)
	s.scatterOnNode(g, s.parts(ours, s.pick(s.out, n.mates)), out, 0)
}

// scanAcross adds the total of the nodes before to each node's own scan. Where nodes
// have no ranges of ranks, that is left of it: a chain through all ranks.
func (s *schedule) scanAcross(g *sm.Group) bool {
	node, leaders, first := s.nodes.own, s.layersOf(0).leaders, s.nodes.here == 0
	if g = roomy(g, s.size); !s.nodes.Ordered() {
		if !s.chains(len(s.own.ranks)) {
			return false
		}
		g, node, leaders, first = nil, view{s.own.ranks[s.own.me:][:1], 0}, s.own, s.own.me == 0
	}
	in, out := s.operands()
	exclusive, last, sum := s.kind == Exscan, len(node.ranks)-1, out
	switch {
	case exclusive && last == 0:
		sum = in
	case exclusive && node.me == last:
		sum = s.saved(in)
		s.scanOnNode(g, node, in, out)
		s.combine(sum, sum, out, true)
	default:
		s.scanOnNode(g, node, in, out)
	}
	if last != 0 && node.me == last {
		s.sendNow(sum, node.ranks[0])
	} else if last != 0 && node.me == 0 {
		sum = s.temp(in.Count)
		s.recvNow(sum, node.ranks[last])
	}
	before := s.temp(in.Count)
	if node.me == 0 && s.chains(len(leaders.ranks)) {
		s.exscanChain(leaders, sum, before)
	} else if node.me == 0 {
		s.exscan(leaders, sum, before)
	}
	if !first && last != 0 {
		s.bcastOnNode(g, before, 0)
	}
	switch lowest := exclusive && node.me == 0; {
	case first && lowest:
		return true
	case lowest:
		out = before
	case !first:
		s.combine(out, out, before, true)
	}
	s.deliver(out)
	return true
}

// chains reports whether a scan among n ranks goes from each to the next. The length
// has a say only where the grouping cannot change the result.
func (s *schedule) chains(n int) bool {
	count := s.segmentsOf(s.size, segmentSize).count
	return n <= fewRanks || count > 1 && s.kernel.Exact() && n+count < count*log2(n)
}

// exscanChain is an exscan in which each rank sends its bytes once. out lies apart from in.
func (s *schedule) exscanChain(v view, in, out block) {
	cut := s.segmentsOf(in.Count, segmentSize)
	spare := s.temp(cut.each)
	for i := range cut.count + 1 {
		if v.me != 0 && i < cut.count {
			s.recv(cut.of(out, i), v.ranks[v.me-1])
		}
		if i != 0 && v.me+1 < len(v.ranks) {
			sum := cut.of(in, i-1)
			if v.me != 0 {
				sum = part(spare, 0, sum.Count)
				s.combine(sum, cut.of(in, i-1), cut.of(out, i-1), true)
			}
			s.send(sum, v.ranks[v.me+1])
		}
		s.wait()
	}
}
