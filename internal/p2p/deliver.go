package p2p

import (
	"encoding/binary"
	"fmt"

	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// receiver is the engine's face towards its transports.
type receiver Engine

// inflow says where the parts of a peer's unfinished message go. One of
// recv and message is set.
type inflow struct {
	kind    kind
	recv    *request
	message *message
	at      int // where the next part belongs in recv's packed bytes
	left    int // bytes of the message still to come
}

func (rc *receiver) Deliver(rank int, h transport.Header, size, offset int, part []byte) bool {
	if size == len(part) && offset == 0 {
		return rc.DeliverWhole(rank, h, part)
	}
	e := (*Engine)(rc)
	return e.deliver(e.peer(rank), h, size, offset, part)
}

func (rc *receiver) DeliverWhole(rank int, h transport.Header, data []byte) bool {
	e, size := (*Engine)(rc), len(data)
	p := e.near(rank)
	if p == nil {
		p = e.meet(rank)
	}
	if l := &e.lone; l.active {
		if matches(l.pattern, l.wild, h) && size <= len(l.buf) && agree(l.signature, h.C) {
			l.active, l.status = false, statusOf(keyOf(h), h.C, size)
			p.traffic.received(size)
			e.fill(l.buf, data)
			return false
		}
		if kindOf(h) == kindSync && e.receiveLoneSync(p, h, data) {
			return false
		}
	} else if r := e.posted.order.First(); r != nil && !e.posted.indexed {
		// The message is for the oldest receive, as nearly all are.
		if matches(r.key, r.wild, h) && size <= len(r.flat) && r.contiguous && agree(r.signature, h.C) {
			e.posted.order.Remove(&r.link)
			r.status = statusOf(keyOf(h), h.C, size)
			p.traffic.received(size)
			r.liftClaim()
			e.fill(r.flat, data)
			e.complete(r)
			return e.expectsMore(h)
		}
	}
	return e.deliver(p, h, size, 0, data)
}

// expectsMore reports whether the oldest receive is for the sender of h as well. If
// not, a poll had better end: a look for a record that is not there misses the cache.
func (e *Engine) expectsMore(h transport.Header) bool {
	r := e.posted.order.First()
	return r != nil && r.key.context == h.A && (h.B|r.wild)&sourceMask == r.key.rest&sourceMask
}

func (rc *receiver) Drain(rank int, h transport.Header, size, offset int, part []byte) bool {
	rc.draining = true
	more := rc.Deliver(rank, h, size, offset, part)
	if rc.draining { // a datatype has unpacked it
		rc.draining = false
		memcopy.Spoil(part)
	}
	return more
}

// copyIn copies a part of a message of total bytes to the start of dst.
func (e *Engine) copyIn(dst, part []byte, total int) {
	switch {
	case len(part) == 0 || &dst[0] == &part[0]: // the transport filled its Target
	case e.draining:
		e.draining = false
		memcopy.Drain(dst, part, total)
	default:
		memcopy.FromPeer(dst, part, total)
	}
}

func (e *Engine) deliver(p *peer, h transport.Header, size, offset int, part []byte) (more bool) {
	if e.closed {
		return true
	}
	if e.isTraffic(h) {
		if p.traffic.ReceivedBytes += uint64(len(part)); offset == 0 {
			p.traffic.ReceivedMessages++
		}
	}
	if l := &e.lone; l.active {
		l.active, l.request = false, e.postFlat(l.buf, l.of, l.pattern, l.signature)
	}
	var ok bool
	switch {
	case p.inflow.left != 0:
		ok = offset != 0 && e.flow(p, part)
	case len(part) > size-offset:
	case kindOf(h) == kindEager:
		ok = offset == 0 && e.deliverEager(p, keyOf(h), h.C, size, part)
	case kindOf(h) == kindData:
		ok = offset == 0 && e.deliverData(p, h, size, part)
	case len(part) == size:
		ok = e.deliverControl(p, h, part)
	case size <= maxCarried && offset <= len(p.control): // a fragment or a read of a socket may end within it
		p.control = append(p.control[:offset], part...)
		ok = len(p.control) < size || e.deliverControl(p, h, p.control)
	}
	if !ok {
		e.cfg.Fail(p.rank, fmt.Errorf("it sent a message that breaks the protocol (kind %d, %d bytes)", kindOf(h), size))
	}
	return !e.Enough() || e.expectsMore(h)
}

func (e *Engine) deliverEager(p *peer, k key, signature uint32, size int, part []byte) bool {
	if size > transport.MaxEager || k.shape() != 0 {
		return false
	}
	r := e.posted.take(k)
	if r == nil {
		m := e.keep(p, k, signature, size)
		p.inflow = inflow{kind: kindEager, message: m, left: size}
		ok := e.flow(p, part)
		e.admit(m)
		return ok
	}
	r.matched(k, signature, size)
	if len(part) == size {
		r.store(0, part)
		e.complete(r)
		return true
	}
	e.active.add(r)
	p.inflow = inflow{kind: kindEager, recv: r, left: size}
	return e.flow(p, part)
}

func (e *Engine) deliverData(p *peer, h transport.Header, size int, part []byte) bool {
	r := e.byID(h.A, receiving)
	if r == nil || r.peer != p || size == 0 || bytesOf(h) > r.status.Bytes-size || !r.claim(size) {
		return false
	}
	p.inflow = inflow{kind: kindData, recv: r, at: bytesOf(h), left: size}
	return e.flow(p, part)
}

// flow takes the next part of the peer's message.
func (e *Engine) flow(p *peer, part []byte) bool {
	in := &p.inflow
	if len(part) > in.left {
		return false
	}
	at := in.at
	in.at += len(part)
	in.left -= len(part)
	if m := in.message; m != nil {
		e.copyIn(m.data[at:], part, 0)
		m.arrived += len(part)
		return true
	}
	in.recv.store(at, part)
	switch {
	case in.kind == kindData:
		return e.settle(in.recv, len(part))
	case in.left == 0:
		e.complete(in.recv)
	}
	return true
}

func (rc *receiver) Target(rank int) []byte {
	p := (*Engine)(rc).known(rank)
	if p == nil || p.inflow.left == 0 || rc.closed {
		return nil
	}
	in := &p.inflow
	if in.message != nil {
		return in.message.data[in.at:]
	}
	if r := in.recv; r.contiguous && in.at < r.size {
		return r.flat[in.at:min(r.size, in.at+in.left)]
	}
	return nil
}

func (e *Engine) deliverControl(p *peer, h transport.Header, payload []byte) bool {
	switch kindOf(h) {
	case kindSync:
		if len(payload) < idSize {
			return false
		}
		p.syncSend, payload = binary.LittleEndian.Uint64(payload), payload[idSize:]
		fallthrough
	case kindSyncData:
		if len(payload) > maxCarried || keyOf(h).shape() != 0 {
			return false
		}
		e.deliverSync(p, keyOf(h), h.C, payload)
	case kindRTS:
		c := decodeWords(payload)
		if c.n < 2 || keyOf(h).shape() != 0 {
			return false
		}
		e.deliverRTS(p, keyOf(h), h.C, decodeRTS(c))
	case kindCTS:
		r := e.byID(h.A, sentRTS)
		return r != nil && r.peer == p && e.answer(r, bytesOf(h), decodeWords(payload))
	case kindWriteFIN:
		r := e.byID(h.A, receiving)
		return r != nil && r.peer == p && bytesOf(h) != 0 && r.claim(bytesOf(h)) && e.settle(r, bytesOf(h))
	case kindFIN:
		r := e.byID(h.A, sentRTS)
		return r != nil && r.peer == p && r.claim(bytesOf(h)) && e.settle(r, bytesOf(h))
	case kindCancel:
		e.withdraw(p, keyOf(h), decodeWords(payload).w[0])
	case kindCancelled:
		r := e.byID(h.A, sentRTS)
		if r == nil || r.peer != p || !r.cancelling || r.unclaimed != r.size {
			return false
		}
		e.cancelled(r)
	case kindRefused:
		r := e.byID(h.A, sentRTS)
		if r == nil || r.peer != p || r.unclaimed != r.size {
			return false
		}
		e.refused(r, mpierr.Class(bytesOf(h)))
	case kindThrottle:
		p.throttled = true
	case kindResume:
		p.throttled = false
	case kindWatch:
		e.watchedBy(p)
	case kindGoodbye:
		if !e.cfg.Procs.IsGuest(p.rank) {
			return false
		}
		e.cfg.Goodbye(p.rank, h.A)
	case kindLeft:
		e.departures.seen = true
		e.cfg.Procs.Mark(p.rank, proc.Left)
	default:
		return false
	}
	return true
}

func (rc *receiver) Fail(peer int, err error) {
	e := (*Engine)(rc)
	// A transport drops what is sent to a lost peer, and only in Finalize is that no loss.
	if peer != e.cfg.Procs.Self() && !e.departures.left && !e.peer(peer).dead {
		e.peer(peer).endpoint = severed{}
	}
	if e.cfg.Lost != nil && peer != e.cfg.Procs.Self() && e.peer(peer).neighbour == nil {
		e.cfg.Lost(peer, err)
	} else {
		e.cfg.Fail(peer, err)
	}
}

// severed is the endpoint of a lost peer. Sends to it wait until they are made to fail.
type severed struct{}

func (severed) EagerLimit() int                    { return transport.MaxShort }
func (severed) Send(transport.Header, []byte) bool { return false }
func (severed) Stream(*transport.Message)          {}
