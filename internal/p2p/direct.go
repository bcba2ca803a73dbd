package p2p

import (
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// The calls in this file are those of send.go and recv.go for contiguous bytes in
// the standard mode. They keep their arguments in registers, and a short message
// needs no request: that halves the time that the engine adds to it.

// SendBytes is Send for contiguous bytes.
func (e *Engine) SendBytes(data []byte, peer int, env Envelope) error {
	e.Lock()
	if p := e.near(peer); e.isOpen(p, len(data)) && p.endpoint.Send(env.header(), data) {
		if e.sentShort(p, len(data)); e.recorder != nil {
			e.noteSend(peer, env, len(data))
		}
		e.Unlock()
		return nil
	}
	b := datatype.Bytes(data)
	return e.send(&b, peer, env, 0)
}

// IsendBytes is Isend for contiguous bytes.
func (e *Engine) IsendBytes(data []byte, peer int, env Envelope) Request {
	e.Lock()
	if p := e.near(peer); e.isOpen(p, len(data)) && p.endpoint.Send(env.header(), data) {
		if e.sentShort(p, len(data)); e.recorder != nil {
			e.noteSend(peer, env, len(data))
		}
		r := e.requests.Take() // newRequest, without its call
		if r == nil {
			r = e.moreRequests()
		}
		r.state, r.status = complete, Empty
		q := r.handle()
		e.Unlock()
		return q
	}
	b := datatype.Bytes(data)
	return e.isend(&b, peer, env, 0)
}

// TrySend is SendBytes if the bytes are few and can go at once, and otherwise does nothing.
func (e *Engine) TrySend(data []byte, peer int, env Envelope) bool {
	e.Lock()
	sent := e.sendShort(data, peer, env)
	e.Unlock()
	return sent
}

// sendShort is what SendBytes and IsendBytes do first, without its call.
func (e *Engine) sendShort(data []byte, peer int, env Envelope) bool {
	p := e.near(peer)
	if !e.isOpen(p, len(data)) || !p.endpoint.Send(env.header(), data) {
		return false
	}
	if e.sentShort(p, len(data)); e.recorder != nil {
		e.noteSend(peer, env, len(data))
	}
	return true
}

// isOpen reports whether so many bytes are short, and nothing stands in their way.
func (e *Engine) isOpen(p *peer, size int) bool {
	return size <= transport.MaxShort && p != nil && p.neighbour != nil && !p.busy && !p.throttled && !e.barring && e.unpolled <= pollEvery
}

func (e *Engine) sentShort(p *peer, size int) {
	p.traffic.sent(size)
	e.unpolled += messageCost + size
}

// IrecvFlat is Irecv for contiguous instances of a type.
func (e *Engine) IrecvFlat(buf []byte, of *datatype.Type, pattern Envelope) Request {
	e.Lock()
	q := e.postFlat(buf, of, pattern.key(), pattern.Signature).handle()
	e.HandOver() // Release, without its call
	e.Unlock()
	return q
}

func (e *Engine) postFlat(buf []byte, of *datatype.Type, pattern key, signature uint32) *request {
	r := e.requests.Take() // as in IsendBytes
	if r == nil {
		r = e.moreRequests()
	}
	r.state, r.status = posted, Empty
	r.flat, r.size, r.contiguous, r.buf.Type, r.signature = buf, len(buf), true, of, signature
	e.post(r, pattern)
	return r
}

// A loneRecv stands in for the request of a blocking receive that is the
// engine's only business. The first delivery ends it: a whole message that it
// matches goes straight to buf, and anything else makes it a posted request.
// Meanwhile the lock is held throughout, so nobody else can see it.
type loneRecv struct {
	active    bool
	pattern   key
	wild      uint64 // the pattern's wildcard bits
	buf       []byte
	of        *datatype.Type
	signature uint32

	status  Status // if request is nil
	request *request
}

// RecvBytes is Recv for contiguous bytes, whatever their type.
func (e *Engine) RecvBytes(buf []byte, pattern Envelope) (Status, error) {
	return e.RecvFlat(buf, nil, pattern)
}

// RecvFlat is Recv for contiguous instances of a type.
func (e *Engine) RecvFlat(buf []byte, of *datatype.Type, pattern Envelope) (Status, error) {
	k, signature := pattern.key(), pattern.Signature
	if e.Lock(); e.traced { // only a request's completion is noted
		return e.finishRecv(e.postFlat(buf, of, k, signature))
	}
	if !e.unexpected.order.Empty() {
		if m := e.unexpected.find(k); m != nil && e.isWhole(m, buf, signature) {
			if e.unexpected.remove(m); k.shape() != 0 {
				k = m.key
			}
			return e.unload(m, buf, k), nil
		}
	}
	if !e.Quiet() || e.barring && e.refusal(k.context) != nil || !e.posted.order.Empty() || !e.unexpected.order.Empty() {
		return e.finishRecv(e.postFlat(buf, of, k, signature))
	}
	l := &e.lone
	l.active, l.pattern, l.wild, l.buf, l.of, l.signature = true, k, wildBits[k.shape()%shapes], buf, of, signature
	e.PollQuietly()
	l.buf = nil
	if l.active {
		l.active = false
		return e.finishRecv(e.postFlat(buf, of, k, signature))
	}
	if r := l.request; r != nil {
		l.request = nil
		return e.finishRecv(r)
	}
	status := l.status
	e.HandOver() // a box that closes delivers more, which may need an answer
	e.Unlock()
	return status, nil
}

// isWhole reports whether all that m's receive has left to do is a copy.
func (e *Engine) isWhole(m *message, buf []byte, signature uint32) bool {
	return m.arrived == m.size && m.size <= len(buf) && !m.rendezvous && !m.self && agree(signature, m.signature) && !e.closed
}

// unload receives such a message, which is off the queue and has that key, and leaves.
func (e *Engine) unload(m *message, buf []byte, k key) Status {
	status := statusOf(k, m.signature, m.size)
	e.fill(buf, m.data)
	e.discard(m)
	e.Release()
	return status
}

// matches reports whether h is that of an eager message that a pattern accepts.
// A key's kind is 0, which is kindEager.
func matches(pattern key, wild uint64, h transport.Header) bool {
	return h.A == pattern.context && h.B|wild == pattern.rest
}

// fill copies a whole message to the start of buf. One word, the commonest of
// messages, takes no call.
func (e *Engine) fill(buf, message []byte) {
	if len(message) == 8 {
		*(*[8]byte)(buf) = [8]byte(message)
	} else {
		e.copyIn(buf, message, 0)
	}
}
