package coll

import (
	"encoding/binary"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
)

// In a Gatherv or Scatterv, only the root and each rank know the size of a block. So
// the leaders pass on records: a label with a block's size and type, and then the block
// if it is short. Its receiver compares the label, and a long block goes straight there.

const (
	labelSize = 8
	maxRecord = labelSize + maxRelayed
)

type label struct {
	size int
	of   digest.Type
}

func readLabel(mem []byte) label {
	word := binary.NativeEndian.Uint64(mem)
	return label{int(word >> 8), digest.Type(word)}
}

func (l label) write(mem []byte) { binary.NativeEndian.PutUint64(mem, uint64(l.size)<<8|uint64(l.of)) }

func isRelayed(size int) bool { return size <= maxRelayed }

// recordSize is that of the record of a block of so many bytes.
func recordSize(size int) int {
	if isRelayed(size) {
		return labelSize + size
	}
	return labelSize
}

// writeRecord fills the start of room, and returns that.
func (s *schedule) writeRecord(room, b block) block {
	s.add(step{do: doLabel, dst: room, a: b, of: s.typeOf(b)})
	if isRelayed(b.Size()) {
		s.copy(part(room, labelSize, labelSize+b.Size()), b)
	}
	return part(room, 0, recordSize(b.Size()))
}

// readRecord takes the one at the start of records, and returns the rest.
func (s *schedule) readRecord(b, records block, author int32) block {
	s.add(step{do: doVerify, dst: b, a: records, of: s.typeOf(b), peer: author})
	if isRelayed(b.Size()) {
		s.copy(b, part(records, labelSize, labelSize+b.Size()))
	}
	return part(records, recordSize(b.Size()), records.Count)
}

// recvRecords takes a message of any length. If that is not as expected, then neither
// is one of the labels that fit.
func (s *schedule) recvRecords(room block, from int32) {
	s.add(step{do: doRecv, anySize: true, peer: from, dst: room})
	s.open = true
}

// roomForRecords returns room for those of some ranks' blocks.
func (s *schedule) roomForRecords(blocks []block, ranks []int) block {
	size := 0
	for _, rank := range ranks {
		size += recordSize(blocks[rank].Size())
	}
	return s.temp(size)
}

func (s *schedule) gatherRecords() {
	n, root := s.nodes, s.own.ranks[s.root]
	switch {
	case s.own.me == s.root:
		s.collectRecords()
		return
	case n.Node(s.root) == n.here:
		s.sendNow(s.input, root)
		return
	case n.own.me != 0:
		s.sendAs(s.writeRecord(s.temp(recordSize(s.input.Size())), s.input), n.own.ranks[0], 0)
	default:
		slots := s.temp(len(n.mates) * maxRecord)
		for i, mate := range n.own.ranks[1:] {
			s.recvRecords(part(slots, (i+1)*maxRecord, (i+2)*maxRecord), mate)
		}
		s.writeRecord(slots, s.input)
		s.wait()
		s.add(step{do: doJoin, a: slots, peer: root})
		s.open = true
	}
	if !isRelayed(s.input.Size()) {
		s.send(s.input, root)
	}
	s.wait()
}

func (s *schedule) collectRecords() {
	n := s.nodes
	records := s.list(n.Count())
	for node, leader := range n.census().leaders {
		if node != n.here {
			records[node] = s.roomForRecords(s.in, n.on(node))
			s.recvRecords(records[node], leader)
		}
	}
	s.gatherDirect(n.own, s.input, s.pick(s.in, n.mates), n.own.me)
	for _, rank := range n.order() {
		if node := n.Node(rank); node != n.here {
			records[node] = s.readRecord(s.in[rank], records[node], s.own.ranks[rank])
		}
	}
	for rank, b := range s.in {
		if !isRelayed(b.Size()) && n.Node(rank) != n.here {
			s.recv(b, s.own.ranks[rank])
		}
	}
	s.wait()
}

func (s *schedule) scatterRecords() {
	n, root := s.nodes, s.own.ranks[s.root]
	var records block
	switch {
	case s.own.me == s.root:
		s.dealRecords()
		return
	case n.Node(s.root) == n.here:
		s.recvNow(s.output, root)
		return
	case n.own.me != 0:
		records = s.temp(recordSize(s.output.Size()))
		s.recvRecords(records, n.own.ranks[0])
	default:
		records = s.temp(len(n.mates) * maxRecord)
		s.recvRecords(records, root)
		s.wait()
		for _, mate := range n.own.ranks[1:] {
			s.add(step{do: doRelay, a: records, peer: mate})
			s.open = true
		}
	}
	s.wait()
	if s.readRecord(s.output, records, root); !isRelayed(s.output.Size()) {
		s.recvNow(s.output, root)
	}
}

func (s *schedule) dealRecords() {
	n := s.nodes
	for node, leader := range n.census().leaders {
		if node == n.here {
			continue
		}
		records, at := s.roomForRecords(s.out, n.on(node)), 0
		for _, rank := range n.on(node) {
			at += s.writeRecord(part(records, at, records.Count), s.out[rank]).Count
		}
		s.sendAs(records, leader, 0)
	}
	for rank, b := range s.out {
		if !isRelayed(b.Size()) && n.Node(rank) != n.here {
			s.send(b, s.own.ranks[rank])
		}
	}
	s.scatterDirect(n.own, s.pick(s.out, n.mates), s.output, n.own.me)
}

// relay takes the steps that deal in records.
func (op *operation) relay(st *step) {
	if st.do == doLabel {
		label{st.a.Size(), st.of}.write(op.flat(st.dst))
		return
	}
	records := op.flat(st.a)
	lengthAt := func(at int) int { return recordSize(readLabel(records[at:]).size) }
	switch st.do {
	case doVerify:
		if l := readLabel(records); l.size != st.dst.Size() || !l.of.Agrees(st.of) {
			op.raise(&doubt{st.peer, l.size, st.dst.Size(), l.of, st.of})
		}
	case doJoin:
		end := 0
		for slot := 0; slot < len(records); slot += maxRecord {
			end += copy(records[end:], records[slot:][:lengthAt(slot)])
		}
		op.send(st, part(st.a, 0, end))
	case doRelay:
		op.relayed += lengthAt(op.relayed)
		op.send(st, part(st.a, op.relayed, op.relayed+lengthAt(op.relayed)))
	}
}
