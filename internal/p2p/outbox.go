package p2p

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/list"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// bulkMessage is the most bytes of a range that go in one message. Between two
// of them the peer's other messages get a turn.
const bulkMessage = 1 << 20

// A packet is something that had to wait for room in an endpoint.
type packet struct {
	link list.Link[packet]
	// send is nil for a control message. Otherwise the packet is that send's
	// first message, or a range of it that ends at end.
	send    *request
	message transport.Message
	end     int
	words   words
}

type packets = list.List[packet]

type outbox struct {
	busy    list.List[peer] // those with packets
	awaited []*peer         // those that owe an answer, and have not been woken for it
	spare   list.Pool[packet]

	offered       transport.Message // during streamAtOnce
	offeredBuffer datatype.Buffer
}

func (e *Engine) enqueue(p *peer, q *packets) *packet {
	k := e.outbox.spare.Get()
	if k == nil {
		k = &packet{}
		k.link.Owner = k
	}
	q.Push(&k.link)
	if !p.busy {
		p.busy = true
		e.outbox.busy.Push(&p.link)
		e.AddPending(1)
	}
	return k
}

func (e *Engine) dequeue(q *packets, k *packet) {
	q.Remove(&k.link)
	if r := k.send; r != nil && r.packet == k {
		r.packet = nil
	}
	k.send, k.message = nil, transport.Message{}
	e.outbox.spare.Put(&k.link)
}

// clear reports whether a new message may go straight to the endpoint.
func (p *peer) clear() bool { return p.current == nil && p.ordered.Empty() }

func (e *Engine) trySend(p *peer, h transport.Header, payload []byte) bool {
	if !p.endpoint.Send(h, payload) {
		return false
	}
	if e.isTraffic(h) {
		p.traffic.sent(len(payload))
	}
	return true
}

func (e *Engine) sendControl(p *peer, h transport.Header, w words) {
	if !p.clear() || !e.trySend(p, h, w.encode(&e.control)) {
		k := e.enqueue(p, &p.ordered)
		k.message.Header, k.words = h, w
	}
}

// sendRange queues a range of a send's bytes for the receive that asked.
func (e *Engine) sendRange(r *request, receive uint64, s span) {
	k := e.enqueue(r.peer, &r.peer.bulk)
	k.send, k.end = r, s.offset+s.length
	k.message = transport.Message{Header: transport.Header{A: receive}, Buffer: &r.buf, Offset: s.offset}
	k.nextMessage()
}

func (k *packet) nextMessage() {
	m := &k.message
	m.Offset += m.Size
	m.Size, m.Sent = min(k.end-m.Offset, bulkMessage), 0
	m.Header = idHeader(kindData, m.Header.A, m.Offset)
}

// flush sends what there is room for, and reports whether anything went.
func (e *Engine) flush() (worked bool) {
	for l := e.outbox.busy.Head(); l != nil; l = l.Next() {
		if e.flushPeer(l.Owner) {
			worked = true
		}
	}
	return worked
}

func (e *Engine) flushPeer(p *peer) (worked bool) {
	for stuck := false; !stuck; {
		k := p.current
		if k == nil {
			if k = p.ordered.First(); k == nil {
				k = p.bulk.First()
			}
		}
		if k == nil {
			p.busy = false
			e.outbox.busy.Remove(&p.link)
			e.AddPending(-1)
			return worked
		}
		if k.send != nil && k.send.mode&Urgent != 0 {
			e.expect(p) // again: an earlier wake-up came before these bytes
		}
		var moved bool
		moved, stuck = e.transmit(p, k)
		worked = worked || moved
	}
	return worked
}

// transmit offers k to the endpoint. It reports whether any of it went, and
// whether the peer should now get a rest.
func (e *Engine) transmit(p *peer, k *packet) (moved, stuck bool) {
	r := k.send
	switch {
	case r == nil:
		if !e.trySend(p, k.message.Header, k.words.encode(&e.control)) {
			return false, true
		}
		e.dequeue(&p.ordered, k)
		return true, false
	case r.state != queued:
		return e.stream(p, k)
	case e.needsStream(r):
		of := kindEager
		if r.mode&Synchronous != 0 {
			if of, r.named = kindSyncData, r.named || e.sendSync(r); !r.named {
				return false, true
			}
		}
		k.message = transport.Message{Header: r.header(of), Buffer: &r.buf, Size: r.size, Exchanged: e.exchanges(r.key.context)}
		return e.stream(p, k)
	case e.begin(r):
		e.dequeue(&p.ordered, k)
		return true, false
	}
	return false, true
}

func (e *Engine) stream(p *peer, k *packet) (moved, stuck bool) {
	r, m := k.send, &k.message
	before := m.Sent
	if p.endpoint.Stream(m); m.Sent == before {
		return false, true
	}
	if r.state == queued {
		r.state = sending
	}
	if m.Sent < m.Size {
		p.current = k
		return true, true
	}
	p.current = nil
	if e.isTraffic(m.Header) {
		p.traffic.sent(m.Size)
	}
	if r.state == sending {
		if e.dequeue(&p.ordered, k); r.named {
			e.awaitMatch(r)
		} else {
			e.complete(r)
		}
		return true, false
	}
	size := m.Size
	more := m.Offset+size < k.end
	if more {
		k.nextMessage()
	} else {
		e.dequeue(&p.bulk, k)
	}
	e.settle(r, size)
	return true, more // a long range must not keep the engine from polling
}

// expect notes that p owes an answer, and is to be woken if this rank stalls.
func (e *Engine) expect(p *peer) {
	if !p.awaited && p.neighbour != nil {
		p.awaited = true
		e.outbox.awaited = append(e.outbox.awaited, p)
	}
}

// wakePeers wakes the progress goroutines of the neighbours that hold this rank up.
func (e *Engine) wakePeers(onlySilent bool) {
	for l := e.outbox.busy.Head(); l != nil; l = l.Next() {
		e.expect(l.Owner)
	}
	e.outbox.awaited = slices.DeleteFunc(e.outbox.awaited, func(p *peer) bool {
		if onlySilent && p.hasMoved() {
			return false
		}
		p.awaited = false
		p.neighbour.WakeUp()
		return true
	})
}

// hasMoved reports whether there has been traffic with p since its last call.
func (p *peer) hasMoved() bool {
	t, before := &p.traffic, p.reviewed
	p.reviewed = t.SentMessages + t.SentBytes + t.ReceivedMessages + t.ReceivedBytes
	return p.reviewed != before
}
