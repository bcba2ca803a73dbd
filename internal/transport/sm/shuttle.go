package sm

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// A shuttle is a buffer that changes owner with the part of a message that it
// holds: the receiver keeps it for a send of its own. Having just read those lines,
// it writes them without waiting for another core's cache, as it must for its own
// cells. A message is cut at the multiples of shuttleSize, and each piece takes a
// shuttle if the sender holds one.
//
// Nothing gives a shuttle back. A rank that has none uses its cells, and gets
// some with the next reply.
type shuttle struct {
	number uint32
	read   uint32 // the length of the piece that it brought
}

// minShuttled is where a shuttle beats the lines of a box, which its reader shares.
// A rank spends none on so short a message if it holds fewer than it began with.
const minShuttled = 192

// nextShuttle readies the warmest shuttle for a piece of n bytes, and returns its
// number. It stays in the list until a fragment has been sent.
func (t *module) nextShuttle(n int) uint32 {
	s := &t.shuttles[len(t.shuttles)-1]
	if n < int(s.read) { // the rest would be left shared, for the peer's next long piece to take back
		memcopy.Spoil(t.layout.shuttle(s.number)[n:s.read])
		s.read = 0
	}
	return s.number
}

func (ep *endpoint) sendByShuttle(h transport.Header, data []byte) bool {
	t := ep.t
	number := t.nextShuttle(len(data))
	size := copy(t.layout.shuttle(number), data)
	if !ep.sendFragment(h, fragment{uint64(size), 0, inShuttle + number, uint32(size)}) {
		return false
	}
	t.shuttles = t.shuttles[:len(t.shuttles)-1]
	return true
}

// fillShuttle sends m up to end, where its piece ends. A short first fragment starts
// the receiver.
func (ep *endpoint) fillShuttle(m *transport.Message, end int) {
	t := ep.t
	if !ep.shuttling {
		ep.shuttle = t.nextShuttle(end - m.Sent)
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
func (t *module) deliverShuttled(local int, h transport.Header, f fragment) (more bool) {
	number, start := f.at-inShuttle, f.offset%shuttleSize
	end := start + uint64(f.length)
	if int(number) >= shuttleCount*len(t.ranks) || end > shuttleSize {
		return t.corrupt(local)
	}
	more = t.receiver.Deliver(t.ranks[local], h, int(f.size), int(f.offset), t.layout.shuttle(number)[start:end])
	arrived := shuttle{number, uint32(end)}
	switch last := f.offset+uint64(f.length) == f.size; {
	case end == shuttleSize || last && f.size < shuttleSize:
		t.shuttles = append(t.shuttles, arrived)
	case last: // goes below the whole pieces, so that a reply of this size cuts alike
		t.shuttles = slices.Insert(t.shuttles, max(len(t.shuttles)-int(f.size/shuttleSize), 0), arrived)
	}
	return more
}
