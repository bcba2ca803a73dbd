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
//
// Between worlds a buffer is only lent. A guest can pass it to nobody else, and uses
// it first for its next send to the lender, who takes it back if the guest goes.
type bounce struct {
	number uint32
	read   uint32 // the length of the piece that it brought
}

// borrowed marks the number of a bounce buffer that lies in the other world's segment.
const borrowed = 1 << 30

// owes reports whether this rank has borrowed a bounce buffer of the peer.
func (ep *endpoint) owes() bool { return ep.guest != nil && len(ep.guest.borrowed) != 0 }

// bounces returns the list that the next bounce buffer for the peer comes from.
func (ep *endpoint) bounces() *[]bounce {
	if ep.owes() {
		return &ep.guest.borrowed
	}
	return &ep.t.bounces
}

func (ep *endpoint) bounceBytes(number uint32) []byte {
	if number >= borrowed {
		return ep.guest.home.bounce(number - borrowed)
	}
	return ep.t.layout.bounce(number)
}

// spendBounce follows the first fragment in the buffer that nextBounce chose.
func (ep *endpoint) spendBounce(number uint32) {
	held := ep.bounces()
	*held = (*held)[:len(*held)-1]
	if ep.guest != nil && number < borrowed {
		ep.guest.lent = append(ep.guest.lent, number)
	}
}

// nextBounce readies the warmest bounce buffer for a piece of n bytes, and returns its
// number. It stays in the list until a fragment has been sent.
func (ep *endpoint) nextBounce(n int) uint32 {
	held := *ep.bounces()
	s := &held[len(held)-1]
	if n < int(s.read) { // the rest would be left shared, for the peer's next long piece to take back
		memcopy.Spoil(ep.bounceBytes(s.number)[n:s.read])
		s.read = 0
	}
	return s.number
}

func (ep *endpoint) sendBounced(h transport.Header, data []byte) bool {
	number := ep.nextBounce(len(data))
	size := copy(ep.bounceBytes(number), data)
	if !ep.sendFragment(h, fragment{uint64(size), 0, inBounce + number, uint32(size)}) {
		return false
	}
	ep.spendBounce(number)
	return true
}

// fillBounce sends m up to end, where its piece ends. A short first fragment starts
// a receiver that may be waiting.
func (ep *endpoint) fillBounce(m *transport.Message, end int) {
	if !ep.bouncing {
		ep.bounce = ep.nextBounce(end - m.Sent)
	}
	mem := ep.bounceBytes(ep.bounce)
	least, most := ep.fragmentSizes(m)
	for m.Sent < end {
		n := min(max(2*m.Sent, least), most, end-m.Sent)
		pack(mem[m.Sent%bounceSize:][:n], m, memcopy.PartToPeer, nil)
		if !ep.sendFragment(m.Header, fragment{uint64(m.Size), uint64(m.Sent), inBounce + ep.bounce, uint32(n)}) {
			return
		}
		if !ep.bouncing {
			ep.spendBounce(ep.bounce)
		}
		m.Sent += n
		ep.bouncing = m.Sent < end
	}
}

// deliverBounced delivers a fragment that lies within its message, and with the
// last one of a piece takes the bounce buffer.
func (t *module) deliverBounced(from int, h transport.Header, f fragment) (more bool) {
	s, number, start := &t.seats[from], f.at-inBounce, f.offset%bounceSize
	end, lies, held := start+uint64(f.length), &t.layout, &t.bounces
	var lentTo *guest
	if from >= len(t.ranks) {
		if number ^= borrowed; number >= borrowed { // what the guest owns, this rank borrows
			lies, held = &s.endpoint.guest.home.layout, &s.endpoint.guest.borrowed
		} else {
			lentTo = s.endpoint.guest
		}
	} else if number >= borrowed {
		return t.corrupt(from)
	}
	if int(number%borrowed) >= bounceCount*lies.ranks || end > bounceSize {
		return t.corrupt(from)
	}
	more = t.receiver.Deliver(s.peer, h, int(f.size), int(f.offset), lies.bounce(number % borrowed)[start:end])
	arrived := bounce{number, uint32(end)}
	switch last := f.offset+uint64(f.length) == f.size; {
	case end == bounceSize || last && f.size < bounceSize:
		*held = append(*held, arrived)
	case last: // goes below the whole pieces, so that a reply of this size cuts alike
		*held = slices.Insert(*held, max(len(*held)-int(f.size/bounceSize), 0), arrived)
	default:
		return more
	}
	if lentTo != nil {
		lentTo.lent = slices.DeleteFunc(lentTo.lent, func(n uint32) bool { return n == number })
	}
	return more
}
