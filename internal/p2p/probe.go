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

// Probe waits for a message that matches pattern, or for the end of ctx. If
// take is set, it returns the message and no receive can match it any more.
func (e *Engine) Probe(ctx context.Context, pattern Envelope, take bool) (Message, Status, error) {
	e.Lock()
	defer e.Release()
	k := pattern.key()
	if e.wary {
		if status, err := e.recvRefusal(k); err != nil {
			return Message{}, status, err
		}
	}
	m := e.unexpected.find(k)
	if m == nil && e.Quiet() && e.PollQuietly() {
		m = e.unexpected.find(k)
	}
	if m != nil {
		return e.probe(m, take), m.status(), nil
	}
	r := e.newRequest(probing)
	r.key, r.shape, r.takes = k, k.shape(), take
	e.probes.push(r)
	if err := e.awaitContext(ctx, r); r.state != complete {
		e.fail(r, err)
	}
	var taken Message
	if m := r.message; m != nil {
		taken, r.message = Message{m: m, generation: m.generation}, nil
	}
	status, err := e.retire(r)
	return taken, status, err
}

// probe returns what a probe that has found m does.
func (e *Engine) probe(m *message, take bool) Message {
	if !take {
		return Message{}
	}
	e.unexpected.remove(m)
	m.probed = true
	return Message{m: m, generation: m.generation}
}

// admit follows the arrival of a message that no receive has matched. It shows it
// to the waiting probes, oldest first, and reports whether the message is kept.
func (e *Engine) admit(m *message) (kept bool) {
	for !e.probes.order.Empty() {
		r := e.probes.take(m.key)
		if r == nil {
			break
		}
		r.status, r.message = m.status(), e.probe(m, r.takes).m
		if e.complete(r); m.probed {
			return true
		}
	}
	if e.isRetired(m.key.context) {
		e.drop(m)
		return false
	}
	return true
}

// Iprobe is a Probe of what has reached this rank by now.
func (e *Engine) Iprobe(pattern Envelope, take bool) (taken Message, status Status, found bool, err error) {
	e.Lock()
	m, err := e.search(pattern.key())
	if status, found = Empty, m != nil; found {
		taken, status = e.probe(m, take), m.status()
	}
	e.Release()
	return taken, status, found, err
}

// search polls until a message matches k, or no more come.
func (e *Engine) search(k key) (*message, error) {
	for round, worked := 0, true; !e.closed; round++ {
		if !e.unexpected.order.Empty() {
			if m := e.unexpected.find(k); m != nil {
				return m, nil
			}
		}
		if !worked || round == probeRounds {
			if !e.suspicious() {
				return nil, nil
			}
			return nil, e.probedInVain(k)
		}
		worked = e.PollLocked()
	}
	return nil, e.ended
}

// Holds reports whether a message that a probe took is yet to be received.
func (e *Engine) Holds(m Message) bool {
	e.Lock()
	defer e.Unlock()
	return m.isHeld()
}

func (m Message) isHeld() bool { return m.m != nil && m.m.generation == m.generation }

// Mrecv receives a message that a probe took. The signature is as in a pattern.
func (e *Engine) Mrecv(b *datatype.Buffer, m Message, signature uint32) (Status, error) {
	e.Lock()
	if flat, ok := b.Contiguous(); ok && !e.traced && m.isHeld() && e.isWhole(m.m, flat, signature) {
		return e.unload(m.m, flat, m.m.key), nil
	}
	return e.finishRecv(e.startMrecv(b, m, signature))
}

// Imrecv starts an Mrecv.
func (e *Engine) Imrecv(b *datatype.Buffer, m Message, signature uint32) Request {
	e.Lock()
	q := e.startMrecv(b, m, signature).handle()
	e.Release()
	return q
}

func (e *Engine) startMrecv(b *datatype.Buffer, m Message, signature uint32) *request {
	if e.closed {
		return e.finished(Empty, e.ended)
	}
	if !m.isHeld() {
		return e.finished(Empty, mpierr.Request.Errorf("the message has already been received; receive each probed message once"))
	}
	r := e.newRequest(posted)
	r.bind(b)
	r.key, r.signature = m.m.key, signature
	e.consume(r, m.m)
	return r
}
