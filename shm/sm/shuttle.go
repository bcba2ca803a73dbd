package sm

import "github.com/tandem-mpi/tandem/internal/btl"

// A shuttle is a buffer that changes owner with the part of a message that it
// holds: the receiver keeps it for a send of its own. Having just read those lines,
// it writes them without waiting for another core's cache, as it must for its own
// cells. A message is cut at the multiples of shuttleSize, and each piece takes a
// shuttle if the sender holds one.
//
// Nothing gives a shuttle back. A rank that has none uses its cells, and gets
// some with the next reply.

// minShuttled is where a shuttle beats the lines of a box, which its reader shares.
// A rank spends none on so short a message if it holds fewer than it began with.
const minShuttled = 192

func (ep *endpoint) sendByShuttle(h btl.Header, data []byte) bool {
	t := ep.t
	last := len(t.shuttles) - 1
	size := copy(t.layout.shuttle(t.shuttles[last]), data)
	if !ep.sendFragment(h, fragment{uint64(size), 0, inShuttle + t.shuttles[last], uint32(size)}) {
		return false
	}
	t.shuttles = t.shuttles[:last]
	return true
}

// fillShuttle sends m up to end, where its piece ends. A short first fragment starts
// the receiver.
func (ep *endpoint) fillShuttle(m *btl.Message, end int) {
	t := ep.t
	if !ep.shuttling {
		ep.shuttle = t.shuttles[len(t.shuttles)-1]
	}
	mem, longest := t.layout.shuttle(ep.shuttle), fragmentLimit(m)
	for m.Sent < end {
		n := min(max(2*m.Sent, 2*cellSize), longest, end-m.Sent)
		pack(mem[m.Sent%shuttleSize:][:n], m)
		if !ep.sendFragment(m.Header, fragment{uint64(m.Size), uint64(m.Sent), inShuttle + ep.shuttle, uint32(n)}) {
			return
		}
		if !ep.shuttling {
			t.shuttles = t.shuttles[:len(t.shuttles)-1]
		}
		m.Sent += n
		ep.shuttling = m.Sent < end
	}
}

// deliverShuttled delivers a fragment that lies within its message, and with the
// last one of a piece takes the shuttle.
func (t *transport) deliverShuttled(local int, h btl.Header, f fragment) (more bool) {
	number, start := f.at-inShuttle, f.offset%shuttleSize
	end := start + uint64(f.length)
	if int(number) >= shuttleCount*len(t.ranks) || end > shuttleSize {
		return t.corrupt(local)
	}
	more = t.receiver.Deliver(t.ranks[local], h, int(f.size), int(f.offset), t.layout.shuttle(number)[start:end])
	if end == shuttleSize || f.offset+uint64(f.length) == f.size {
		t.shuttles = append(t.shuttles, number)
	}
	return more
}
