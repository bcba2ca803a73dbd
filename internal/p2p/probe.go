package p2p

import (
	"context"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// probeRounds bounds the polls of one Iprobe. It is enough to empty every
// queue that was full, and keeps a flood from holding the caller.
const probeRounds = 256

// A Message has been taken out of matching by a probe, to be received once.
type Message struct {
	m          *message
	generation uint64
}

// probe is the Condition of a probe. If take is set, meeting it takes the message.
type probe struct {
	engine  *Engine
	pattern key
	take    bool
	status  Status
	message Message
}

func (p *probe) Met() bool {
	m := p.engine.unexpected.find(p.pattern)
	if m == nil {
		return false
	}
	p.status = m.status()
	if p.take {
		p.engine.unexpected.remove(m)
		m.probed = true
		p.message = Message{m, m.generation}
	}
	return true
}

// Probe waits for a message that matches pattern, or for the end of ctx. If
// take is set, it returns the message and no receive can match it any more.
func (e *Engine) Probe(ctx context.Context, pattern Envelope, take bool) (Message, Status, error) {
	e.lock()
	defer e.leave()
	p := e.store.spareProbe
	if e.store.spareProbe = nil; p == nil {
		p = new(probe)
	}
	*p = probe{engine: e, pattern: pattern.key(), take: take, status: Empty}
	err := e.waitUntil(ctx, p)
	e.store.spareProbe = p
	return p.message, p.status, err
}

// Iprobe is a Probe of what has reached this rank by now.
func (e *Engine) Iprobe(pattern Envelope, take bool) (m Message, status Status, found bool, err error) {
	e.lock()
	defer e.leave()
	p := probe{engine: e, pattern: pattern.key(), take: take, status: Empty}
	for round, worked := 0, true; ; round++ {
		if e.closed {
			return Message{}, Empty, false, ErrClosed
		}
		if found = p.Met(); found || !worked || round == probeRounds {
			return p.message, p.status, found, nil
		}
		worked = e.glance()
	}
}

// Imrecv starts to receive a message that a probe took.
func (e *Engine) Imrecv(b *datatype.Buffer, m Message) Request {
	e.lock()
	defer e.leave()
	if e.closed {
		return e.finished(Empty, ErrClosed).handle()
	}
	if m.m == nil || m.m.generation != m.generation {
		return e.finished(Empty, mpierr.Request.Errorf("the message has already been received; receive each probed message once")).handle()
	}
	r := e.newRequest(posted)
	r.bind(b)
	r.key = m.m.key
	e.consume(r, m.m)
	return r.handle()
}
