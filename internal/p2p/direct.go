package p2p

import (
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// The calls in this file are those of send.go and recv.go for contiguous bytes in
// the standard mode. They keep their arguments in registers, and a short message
// needs no request: that halves the time that the engine adds to it.

// SendBytes is Send for contiguous bytes.
func (e *Engine) SendBytes(data []byte, peer int, env Envelope) error {
	e.lock()
	if p := e.known(peer); e.isOpen(p, len(data)) && p.endpoint.Send(env.header(), data) {
		e.sentShort(p, len(data))
		e.mu.Unlock()
		return nil
	}
	b := datatype.Bytes(data)
	return e.send(&b, peer, env, 0)
}

// IsendBytes is Isend for contiguous bytes.
func (e *Engine) IsendBytes(data []byte, peer int, env Envelope) Request {
	e.lock()
	if p := e.known(peer); e.isOpen(p, len(data)) && p.endpoint.Send(env.header(), data) {
		e.sentShort(p, len(data))
		q := e.newRequest(complete).handle()
		e.mu.Unlock()
		return q
	}
	b := datatype.Bytes(data)
	return e.isend(&b, peer, env, 0)
}

// isOpen reports whether so many bytes are short, and nothing stands in their way.
func (e *Engine) isOpen(p *peer, size int) bool {
	return size <= transport.MaxShort && p != nil && p.neighbour != nil && !p.busy && !p.throttled && !e.closed && e.progress.unpolled <= pollEvery
}

func (e *Engine) sentShort(p *peer, size int) {
	p.traffic.sent(size)
	e.progress.unpolled += messageCost + size
}

// IrecvBytes is Irecv for contiguous bytes.
func (e *Engine) IrecvBytes(buf []byte, pattern Envelope) Request {
	e.lock()
	q := e.postBytes(buf, pattern.key()).handle()
	e.leave()
	return q
}

func (e *Engine) postBytes(buf []byte, pattern key) *request {
	r := e.newRequest(posted)
	r.flat, r.size, r.contiguous = buf, len(buf), true
	e.post(r, pattern)
	return r
}

// A loneRecv stands in for the request of a blocking receive that is the
// engine's only business. The first delivery ends it: a whole message that it
// matches goes straight to buf, and anything else makes it a posted request.
// Meanwhile the lock is held throughout, so nobody else can see it.
type loneRecv struct {
	active  bool
	pattern key
	wild    uint64 // the pattern's wildcard bits
	buf     []byte

	status  Status // if request is nil
	request *request
}

// RecvBytes is Recv for contiguous bytes.
func (e *Engine) RecvBytes(buf []byte, pattern Envelope) (Status, error) {
	k := pattern.key()
	e.lock()
	if !e.unexpected.order.empty() {
		if m := e.unexpected.find(k); m != nil && m.arrived == m.size && m.size <= len(buf) && !m.announced && !m.self && !e.closed {
			return e.takeWhole(m, buf, k), nil
		}
	}
	t := e.only
	if t == nil || e.assistant.debts|e.progress.waiters|e.openSends != 0 || !e.posted.order.empty() || !e.unexpected.order.empty() {
		return e.finish(e.postBytes(buf, k))
	}
	l := &e.lone
	e.progress.unpolled, e.progress.enough = 0, true
	l.active, l.pattern, l.wild, l.buf = true, k, wildBits[k.shape()%shapes], buf
	for idle := 0; !t.Poll() && idle < briskPolls; idle++ {
		spin.Pause()
	}
	l.buf = nil
	if l.active {
		l.active = false
		return e.finish(e.postBytes(buf, k))
	}
	if r := l.request; r != nil {
		l.request = nil
		return e.finish(r)
	}
	status := l.status
	e.leave() // a box that closes delivers more, which may need an answer
	return status, nil
}

// takeWhole receives a message that has arrived whole, and leaves.
func (e *Engine) takeWhole(m *message, buf []byte, pattern key) Status {
	if pattern.shape() != 0 {
		pattern = m.key
	}
	status := statusOf(pattern, m.signature, m.size)
	e.unexpected.remove(m)
	e.fill(buf, m.data)
	e.discard(m)
	e.leave()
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
