package p2p

import (
	"errors"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/race"
)

// Recv receives the oldest message that matches pattern into b.
func (e *Engine) Recv(b *datatype.Buffer, pattern Envelope) (Status, error) {
	e.Lock()
	return e.finishRecv(e.startRecv(b, pattern))
}

// finishRecv is finish for a receive whose request the caller never sees.
func (e *Engine) finishRecv(r *request) (Status, error) {
	r.blocking = true
	return e.finish(r)
}

// Irecv starts a Recv.
func (e *Engine) Irecv(b *datatype.Buffer, pattern Envelope) Request {
	e.Lock()
	q := e.startRecv(b, pattern).handle()
	e.Release()
	return q
}

func (e *Engine) startRecv(b *datatype.Buffer, pattern Envelope) *request {
	r := e.newRequest(posted)
	r.bind(b)
	r.signature = pattern.Signature
	e.post(r, pattern.key())
	return r
}

// post matches a new receive, or queues it.
func (e *Engine) post(r *request, pattern key) {
	if e.wary {
		if r.status, r.err = e.recvRefusal(pattern); r.err != nil {
			r.state = complete
			return
		}
	}
	r.key = pattern
	if !e.unexpected.order.Empty() {
		if m := e.unexpected.find(pattern); m != nil {
			e.unexpected.remove(m)
			e.consume(r, m)
			return
		}
	}
	r.shape = pattern.shape()
	r.wild = wildBits[r.shape%shapes]
	e.posted.push(r)
}

// matched fixes the status of a receive, and returns how many of the message's
// bytes it has room for.
func (r *request) matched(k key, signature uint32, size int) int {
	if race.Enabled {
		r.liftClaim()
	}
	if size > r.size || !agree(r.signature, signature) {
		size = r.misfit(k, datatype.Code(signature), size)
	}
	if e := r.engine; r.waiter != nil && e.recorder != nil {
		r.awaiting.until = e.recorder.Now()
	}
	r.state, r.unclaimed = receiving, 0
	r.status = statusOf(k, signature, size)
	return size
}

// agree reports whether a receive with one signature needs no closer look at a message with the other.
func agree(pattern, message uint32) bool {
	return datatype.Code(pattern).Agrees(datatype.Code(message))
}

// misfit sets the error of a receive whose message may be too long or of another
// type, and returns how many bytes to store. Of another type it stores none.
func (r *request) misfit(k key, sent datatype.Code, size int) int {
	if size > r.size && !r.discards {
		r.err = mpierr.Truncate.Errorf("rank %d sent %d bytes with tag %d, but the buffer holds %d; receive into a larger one, or probe first",
			k.source(), size, k.tag(), r.size)
	}
	if t := r.buf.Type; r.signature != 0 && !t.Accepts(sent, size) {
		wrong := mpierr.Type.Errorf("rank %d sent %v with tag %d, but the buffer holds %v; use one element type on both sides, or bytes on one",
			k.source(), sent, k.tag(), t)
		r.err, r.size = errors.Join(wrong, r.err), 0
	}
	return min(size, r.size)
}

// store puts a part of the message in place, and drops what does not fit.
func (r *request) store(offset int, part []byte) {
	if offset >= r.size || len(part) == 0 {
		return
	}
	part = part[:min(len(part), r.size-offset)]
	if r.contiguous {
		r.engine.copyIn(r.flat[offset:], part, r.status.Bytes)
	} else {
		r.buf.Unpack(part, offset)
	}
}

// consume gives a receive the message that it has taken off the queue.
func (e *Engine) consume(r *request, m *message) {
	switch {
	case m.self:
		e.copyTo(r, m.key, m.signature, &m.local.buf)
		e.complete(m.local)
	case m.rendezvous && m.arrived != 0:
		e.acceptSync(r, m.from, m.key, m.signature, m.rts.send, m.data)
	case m.rendezvous:
		e.accept(r, m.from, m.key, m.signature, m.rts)
	default:
		r.matched(m.key, m.signature, m.size)
		r.store(0, m.data[:m.arrived])
		if m.arrived == m.size {
			e.complete(r)
		} else { // the rest goes straight to the buffer
			in := &m.from.inflow
			in.message, in.recv = nil, r
			e.active.add(r)
		}
	}
	e.discard(m)
}
