package sm

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// A bounce buffer is a buffer that changes owner with the part of a message that it
// holds: the receiver keeps it for a send of its own. Having just read those lines,
// it writes them without waiting for another core's cache, as it must for its own
// cells. A message is cut at the multiples of bounceSize, and each piece takes a
// bounce buffer if the sender holds one.
//
// Nothing gives a bounce buffer back. A rank that has none uses its cells, and gets
// some with the next reply.
type bounce struct {
	number uint32
	read   uint32 // the length of the piece that it brought
}

// minBounced is where a bounce buffer beats the lines of a box, which its reader shares.
// A rank spends none on so short a message if it holds fewer than it began with.
const minBounced = 192

// nextBounce readies the warmest bounce buffer for a piece of n bytes, and returns its
// number. It stays in the list until a fragment has been sent.
func (t *module) nextBounce(n int) uint32 {
	s := &t.bounces[len(t.bounces)-1]
	if n < int(s.read) { // the rest would be left shared, for the peer's next long piece to take back
		memcopy.Spoil(t.layout.bounce(s.number)[n:s.read])
		s.read = 0
	}
	return s.number
}

func (ep *endpoint) sendBounced(h transport.Header, data []byte) bool {
	t := ep.t
	number := t.nextBounce(len(data))
	size := copy(t.layout.bounce(number), data)
	if !ep.sendFragment(h, fragment{uint64(size), 0, inBounce + number, uint32(size)}) {
		return false
	}
	t.bounces = t.bounces[:len(t.bounces)-1]
	return true
}

// fillBounce sends m up to end, where its piece ends. A short first fragment starts
// the receiver.
func (ep *endpoint) fillBounce(m *transport.Message, end int) {
	t := ep.t
	if !ep.bouncing {
		ep.bounce = t.nextBounce(end - m.Sent)
	}
	mem, longest := t.layout.bounce(ep.bounce), fragmentLimit(m)
	for m.Sent < end {
		n := min(max(2*m.Sent, 2*cellSize), longest, end-m.Sent)
		pack(mem[m.Sent%bounceSize:][:n], m, memcopy.PartToPeer)
		if !ep.sendFragment(m.Header, fragment{uint64(m.Size), uint64(m.Sent), inBounce + ep.bounce, uint32(n)}) {
			return
		}
		if !ep.bouncing {
			t.bounces = t.bounces[:len(t.bounces)-1]
		}
		m.Sent += n
		ep.bouncing = m.Sent < end
	}
}

// deliverBounced delivers a fragment that lies within its message, and with the
// last one of a piece takes the bounce buffer.
func (t *module) deliverBounced(local int, h transport.Header, f fragment) (more bool) {
	number, start := f.at-inBounce, f.offset%bounceSize
	end := start + uint64(f.length)
	if int(number) >= bounceCount*len(t.ranks) || end > bounceSize {
		return t.corrupt(local)
	}
	more = t.receiver.Deliver(t.ranks[local], h, int(f.size), int(f.offset), t.layout.bounce(number)[start:end])
	arrived := bounce{number, uint32(end)}
	switch last := f.offset+uint64(f.length) == f.size; {
	case end == bounceSize || last && f.size < bounceSize:
		t.bounces = append(t.bounces, arrived)
	case last: // goes below the whole pieces, so that a reply of this size cuts alike
		t.bounces = slices.Insert(t.bounces, max(len(t.bounces)-int(f.size/bounceSize), 0), arrived)
	}
	return more
}
