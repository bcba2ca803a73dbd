package sm

import "github.com/tandem-mpi/tandem/internal/btl"

// A shuttle is a buffer for one whole message that changes owner with it: the
// receiver keeps it for a send of its own. Having just read those lines, it writes
// them without waiting for another core's cache, as it must for its own cells.
//
// Nothing gives a shuttle back. A rank that has none uses its cells, and gets
// one with the next reply.

// shuttleFragment is the longest fragment in a shuttle.
const shuttleFragment = 32 << 10

// streamByShuttle sends m, which fits a shuttle. The sender is the faster of the
// two, so a short first fragment starts the receiver, and the rest can grow.
func (ep *endpoint) streamByShuttle(m *btl.Message) {
	t := ep.t
	if !ep.shuttling {
		ep.shuttle = t.shuttles[len(t.shuttles)-1]
	}
	mem := t.layout.shuttle(ep.shuttle)
	for m.Sent < m.Size {
		n := min(max(2*m.Sent, cellSize), shuttleFragment, m.Size-m.Sent)
		pack(mem[m.Sent:][:n], m)
		if !ep.sendFragment(m.Header, fragment{uint64(m.Size), uint64(m.Sent), inShuttle + ep.shuttle, uint32(n)}) {
			return
		}
		if m.Sent == 0 {
			t.shuttles = t.shuttles[:len(t.shuttles)-1]
		}
		m.Sent += n
		ep.shuttling = m.Sent < m.Size
	}
}

// deliverShuttled delivers a fragment that lies within its message, and with the
// last one takes the shuttle.
func (t *transport) deliverShuttled(local int, h btl.Header, f fragment) (more bool) {
	number := f.at - inShuttle
	if int(number) >= shuttleCount*len(t.ranks) || f.size > shuttleSize {
		return t.corrupt(local)
	}
	end := f.offset + uint64(f.length)
	more = t.receiver.Deliver(t.ranks[local], h, int(f.size), int(f.offset), t.layout.shuttle(number)[f.offset:end])
	if end == f.size {
		t.shuttles = append(t.shuttles, number)
	}
	return more
}
