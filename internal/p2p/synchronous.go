package p2p

import (
	"encoding/binary"

	"github.com/tandem-mpi/tandem/internal/transport"
)

// A short synchronous send is an RTS that carries its bytes, so the FIN at the match
// is all that follows. Until then it is cancelled or refused like any other RTS. If
// the bytes do not fit beside the send's id, they come in the next message.
const (
	idSize = 8
	// maxCarried is where a second copy, if the receive is late, costs more than a CTS.
	maxCarried = minMapped - 1
)

// finPadding makes such a FIN fill its cache line in shared memory. The synchronous
// send that often follows would otherwise lie across two, and take a third longer.
var finPadding [16]byte

func (r *request) isCarried() bool {
	return r.mode&Synchronous != 0 && r.size != 0 && r.size <= min(maxCarried, r.peer.eagerLimit) && !r.peer.throttled
}

func (r *request) fitsBesideID() bool { return r.size <= transport.MaxShort-idSize }

// sendSync sends r's id, and its bytes if they fit.
func (e *Engine) sendSync(r *request) bool {
	binary.LittleEndian.PutUint64(e.sync[:], r.id)
	size := idSize
	switch {
	case len(r.flat) == 8:
		size += copy(e.sync[idSize:idSize+8], r.flat[:8]) // with no call
	case r.fitsBesideID():
		size += r.buf.Pack(e.sync[idSize:], 0)
	}
	return e.trySend(r.peer, r.header(kindSync), e.sync[:size])
}

// deliverSync takes the bytes of the send that p has named last.
func (e *Engine) deliverSync(p *peer, k key, signature uint32, data []byte) {
	if len(data) == 0 {
		return
	}
	send := p.syncSend
	if r := e.posted.take(k); r != nil {
		e.acceptSync(r, p, k, signature, send, data)
		return
	}
	m := e.keep(p, k, signature, len(data))
	m.rendezvous, m.rts, m.arrived = true, rts{send: send, hints: hintSynchronous}, copy(m.data, data)
	e.admit(m)
}

func (e *Engine) acceptSync(r *request, p *peer, k key, signature uint32, send uint64, data []byte) {
	e.acknowledge(p, send, len(data))
	r.matched(k, signature, len(data))
	r.store(0, data)
	e.complete(r)
}

// acknowledge sends the FIN of a send that carried its bytes.
func (e *Engine) acknowledge(p *peer, send uint64, size int) {
	if h := idHeader(kindFIN, send, size); !p.clear() || !e.trySend(p, h, finPadding[:]) {
		e.sendControl(p, h, words{})
	}
}

// receiveLoneSync reports whether a message was a whole kindSync for the lone receive, which then has it.
func (e *Engine) receiveLoneSync(p *peer, h transport.Header, payload []byte) bool {
	l, size := &e.lone, len(payload)-idSize
	if h.B -= uint64(kindSync); !matches(l.pattern, l.wild, h) || size <= 0 || size > len(l.buf) || !agree(l.signature, h.C) {
		return false
	}
	e.acknowledge(p, binary.LittleEndian.Uint64(payload), size)
	l.active, l.status = false, statusOf(keyOf(h), h.C, size)
	p.traffic.received(len(payload))
	e.fill(l.buf, payload[idSize:])
	return true
}
