package coll

import (
	"github.com/tandem-mpi/tandem/internal/coll/sm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

// The calls of this file have a block for each rank. Between nodes, those of several
// ranks travel as one bundle: packed side by side.

func (s *schedule) pick(blocks []block, ranks []int) []block {
	picked := s.list(len(ranks))
	for i, rank := range ranks {
		picked[i] = blocks[rank]
	}
	return picked
}

func sizeOf(blocks []block, ranks []int) (size int) {
	for _, rank := range ranks {
		size += blocks[rank].Size()
	}
	return size
}

// adjoining returns the blocks of some ranks as a bundle, if they lie as one.
func adjoining(blocks []block, ranks []int) (all block, ok bool) {
	all.Type = byteType
	for _, rank := range ranks {
		b := blocks[rank]
		switch offset, flat := b.Flat(); {
		case b.Size() == 0:
		case !flat || all.Count != 0 && (b.Mem != all.Mem || offset != all.Origin+all.Count):
			return nothing, false
		case all.Count == 0:
			all.Mem, all.Origin, all.Count = b.Mem, offset, b.Size()
		default:
			all.Count += b.Size()
		}
	}
	return all, true
}

// roomFor returns a bundle to be unpacked in the end: the blocks themselves, if it can.
func (s *schedule) roomFor(blocks []block, ranks []int) block {
	if all, ok := adjoining(blocks, ranks); ok {
		return all
	}
	return s.temp(sizeOf(blocks, ranks))
}

// bundle returns the content of the blocks as one.
func (s *schedule) bundle(blocks []block, ranks []int) block {
	return s.pack(s.roomFor(blocks, ranks), blocks, ranks)
}

func (s *schedule) pack(all block, blocks []block, ranks []int) block {
	at := 0
	for _, rank := range ranks {
		s.copy(part(all, at, at+blocks[rank].Size()), blocks[rank])
		at += blocks[rank].Size()
	}
	return all
}

func (s *schedule) unpack(blocks []block, ranks []int, all block) {
	at := 0
	for _, rank := range ranks {
		s.copy(blocks[rank], part(all, at, at+blocks[rank].Size()))
		at += blocks[rank].Size()
	}
}

// byNode divides the bundle of all ranks' blocks, in the order of their nodes.
func (s *schedule) byNode(all block, blocks []block) []block {
	ofNodes, at := s.list(s.nodes.Count()), 0
	for node := range ofNodes {
		ofNodes[node] = part(all, at, at+sizeOf(blocks, s.nodes.on(node)))
		at += ofNodes[node].Count
	}
	return ofNodes
}

// evenly divides a bundle among the members on this node.
func (s *schedule) evenly(all block) []block {
	blocks := s.list(len(s.nodes.mates))
	for i, size := 0, all.Count/len(blocks); i < len(blocks); i++ {
		blocks[i] = part(all, i*size, (i+1)*size)
	}
	return blocks
}

// leaderRow returns a leader's row in a gather or scatter, and how the leaders deal
// with each other. atRoot is the root's row.
func (s *schedule) leaderRow(l layers, atRoot block) (row, algorithm) {
	c, how := s.nodes.census(), byDirect
	if s.nodes.Count() > fewRanks && c.largest*s.size <= maxRelayed {
		how = byTree
	}
	return s.subtree(l.leaders, how, l.root, row{size: s.size, starts: c.starts}, atRoot), how
}

func (s *schedule) gatherAcross(g *sm.Group) {
	n, l := s.nodes, s.layersOf(s.root)
	switch {
	case !l.leads:
		s.gatherOnNode(g, s.input, nil, l.leader)
	case s.own.me != s.root:
		r, how := s.leaderRow(l, nothing)
		s.gatherOnNode(g, s.input, s.evenly(r.of(n.here, n.here+1)), l.leader)
		s.gatherRows(l.leaders, how, l.root, r)
	default:
		r, how := s.leaderRow(l, s.roomFor(s.in, n.order()))
		s.gatherOnNode(g, s.input, s.pick(s.in, n.mates), l.leader)
		s.gatherRows(l.leaders, how, l.root, r)
		for node := range n.Count() {
			if node != n.here {
				s.unpack(s.in, n.on(node), r.of(node, node+1))
			}
		}
	}
}

func (s *schedule) scatterAcross(g *sm.Group) {
	n, l := s.nodes, s.layersOf(s.root)
	var blocks []block
	switch {
	case !l.leads:
	case s.own.me != s.root:
		r, how := s.leaderRow(l, nothing)
		s.scatterRows(l.leaders, how, l.root, r)
		blocks = s.evenly(r.of(n.here, n.here+1))
	default:
		r, how := s.leaderRow(l, s.bundle(s.out, n.order()))
		s.scatterRows(l.leaders, how, l.root, r)
		blocks = s.pick(s.out, n.mates)
	}
	s.scatterOnNode(g, blocks, s.output, l.leader)
	s.wait()
}

func (s *schedule) allgatherAcross(g *sm.Group) {
	n, l, size := s.nodes, s.layersOf(0), total(s.in)
	if g = roomy(g, size); size/n.Count() > segmentSize/4 {
		s.allgatherOnNode(g, s.input, s.pick(s.in, n.mates))
		s.circulate(g, l)
		return
	}
	all := s.roomFor(s.in, n.order())
	if l.leads {
		ofNodes := s.byNode(all, s.in)
		s.gatherOnNode(g, s.input, s.parts(ofNodes[n.here], s.pick(s.in, n.mates)), 0)
		s.allgather(l.leaders, choose(Allgather, n.Count(), 0), ofNodes) // in few rounds, as for a short one
	} else {
		s.gatherOnNode(g, s.input, nil, 0)
	}
	s.bcastOnNode(g, all, 0)
	s.unpack(s.in, n.order(), all)
}

// circulate passes each node's blocks round a ring of the leaders, in bundles of about
// a segment. A node takes in one bundle while the next is on its way.
func (s *schedule) circulate(g *sm.Group, l layers) {
	// The ranks of this node's bundles, then of the one before it, and so on. A leader
	// sends all but those of the next node, and receives all but its own.
	var bundles [][]int
	n, own, sent, largest := s.nodes, 0, 0, 0
	for back := range n.Count() {
		if sent = len(bundles); back == 1 {
			own = sent
		}
		for ranks := n.on((n.here - back + n.Count()) % n.Count()); len(ranks) != 0; {
			count, size := 0, 0
			for ; count < len(ranks) && size < segmentSize; count++ {
				size += s.in[ranks[count]].Size()
			}
			bundles, ranks, largest = append(bundles, ranks[:count]), ranks[count:], max(largest, size)
		}
	}
	var stages [3]block // two take turns to receive, and one sends
	room := func(ranks []int, stage int) block {
		if all, ok := adjoining(s.in, ranks); ok {
			return all
		}
		if stages[stage].Count == 0 {
			stages[stage] = s.temp(largest)
		}
		return part(stages[stage], 0, sizeOf(s.in, ranks))
	}
	received := bundles[own:]
	for i := range max(sent, len(received)+1) {
		if l.leads && i < len(received) {
			s.recv(room(received[i], i%2), l.leaders.ranks[l.leaders.around(-1)])
		}
		if l.leads && i < sent {
			s.send(s.pack(room(bundles[i], 2), s.in, bundles[i]), l.leaders.ranks[l.leaders.around(1)])
		}
		if i != 0 && i <= len(received) {
			arrived := room(received[i-1], (i-1)%2)
			if s.bcastOnNode(g, arrived, 0); !l.leads {
				s.unpack(s.in, received[i-1], arrived)
			}
		}
		if s.wait(); l.leads && i < len(received) {
			s.unpack(s.in, received[i], room(received[i], i%2))
		}
	}
}

// alltoallAcross has each pair of nodes exchange one message, in which the blocks lie
// by receiver and then by sender.
func (s *schedule) alltoallAcross(g *sm.Group) {
	n, l := s.nodes, s.layersOf(0)
	mine, result := s.bundle(s.out, n.order()), s.roomFor(s.in, n.order())
	var rows []block // one for each member on the node: first from it, and then for it
	if !l.leads {
		s.gatherOnNode(g, mine, nil, 0)
	} else {
		mates, starts := len(n.mates), n.census().starts
		table, columns := s.temp(mates*mine.Count), s.temp(mates*mine.Count)
		rows = s.evenly(table)
		s.gatherOnNode(g, mine, rows, 0)
		column := strided(n.Len(), s.size, mates*s.size)
		for i, row := range rows {
			s.copy(block{Mem: tempMem, Origin: columns.Origin + i*s.size, Count: 1, Type: column}, row)
		}
		out, in := s.list(n.Count()), s.list(n.Count())
		for node := range out {
			lo, hi := starts[node]*s.size, starts[node+1]*s.size
			out[node] = part(columns, lo*mates, hi*mates)
			if node == 0 || out[node].Count != out[node-1].Count {
				column = strided(mates, hi-lo, mine.Count)
			}
			in[node] = block{Mem: tempMem, Origin: table.Origin + lo, Count: 1, Type: column}
		}
		s.alltoall(l.leaders, byDirect, out, in, false)
	}
	s.scatterOnNode(g, rows, result, 0)
	s.unpack(s.in, n.order(), result)
}

// strided returns the type of count stretches of bytes.
func strided(count, length, stride int) *datatype.Type {
	t, _ := datatype.HVector(count, length, stride, byteType) // maxTransposed bounds it
	return t
}
