package p2p

import (
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// Mode modifies a send. The zero Mode is MPI's standard one.
type Mode uint8

const (
	// Synchronous completes the send only once a receive has matched it.
	Synchronous Mode = 1 << iota
	// Urgent marks a message that the peer's callbacks act on. If this rank
	// then stalls, it wakes the peer's progress goroutine.
	Urgent
	// Awaited means that the sender waits until the send completes.
	Awaited
)

// pollEvery bounds, in the units of the budget, how much a rank sends without
// looking whether it has been throttled.
const pollEvery = 256 << 10

// Send sends b to the peer of that world rank, and returns when b may be reused.
func (e *Engine) Send(b *datatype.Buffer, peer int, env Envelope, mode Mode) error {
	e.Lock()
	return e.send(b, peer, env, mode)
}

// Isend starts a Send.
func (e *Engine) Isend(b *datatype.Buffer, peer int, env Envelope, mode Mode) Request {
	e.Lock()
	return e.isend(b, peer, env, mode)
}

// send and isend are entered with the lock held, and leave.
func (e *Engine) send(b *datatype.Buffer, peer int, env Envelope, mode Mode) error {
	r := e.startSend(b, peer, env, mode|Awaited)
	if r == nil {
		e.Release()
		return nil
	}
	_, err := e.finish(r)
	return err
}

func (e *Engine) isend(b *datatype.Buffer, peer int, env Envelope, mode Mode) Request {
	r := e.startSend(b, peer, env, mode)
	if r == nil {
		r = e.newRequest(complete)
	}
	q := r.handle()
	e.Release()
	return q
}

// SendRecv is a Send and a Recv at once. The receive's error comes first.
func (e *Engine) SendRecv(out *datatype.Buffer, peer int, env Envelope, in *datatype.Buffer, pattern Envelope) (Status, error) {
	e.Lock()
	recv := e.startRecv(in, pattern)
	send := e.startSend(out, peer, env, Awaited)
	if send == nil {
		return e.finishRecv(recv)
	}
	status, err := e.finishRecv(recv)
	e.Lock()
	if _, sendErr := e.finish(send); err == nil {
		err = sendErr
	}
	return status, err
}

// startSend returns nil if the message has gone already.
func (e *Engine) startSend(b *datatype.Buffer, rank int, env Envelope, mode Mode) *request {
	if e.wary {
		if err := e.sendRefusal(rank, env.Context); err != nil {
			return e.finished(Empty, err)
		}
	}
	if e.recorder != nil {
		e.noteSend(rank, env, b.Size())
	}
	p, k := e.peer(rank), env.key()
	if p.endpoint == nil {
		return e.sendToSelf(b, p, k, env.Signature, mode)
	}
	if e.unpolled > pollEvery {
		e.unpolled = 0
		e.PollTransports()
		e.sendBacklog()
	}
	if mode&Urgent != 0 {
		e.expect(p)
	}
	size, begun := b.Size(), 0
	flat, contiguous := b.Contiguous()
	if size <= p.eagerLimit {
		e.unpolled += messageCost + size
	}
	switch {
	case mode&Synchronous != 0 || p.throttled || size > p.eagerLimit:
	case contiguous && size <= transport.MaxShort:
		if p.clear() && e.trySend(p, env.header(), flat) {
			return nil
		}
	case !p.busy && !p.maps(flat):
		if begun = e.streamAtOnce(p, env.header(), b, size); begun == size {
			if e.isTraffic(env.header()) {
				p.traffic.sent(size)
			}
			return nil
		}
	}

	r := e.newActive(queued)
	r.buf.Set(b)
	r.size, r.flat, r.contiguous = size, flat, contiguous
	r.peer, r.key, r.signature, r.mode = p, k, env.Signature, mode
	if !p.busy && begun == 0 && e.beginShort(r) {
		return r
	}
	r.packet = e.enqueue(p, &p.ordered)
	if r.packet.send = r; begun == 0 {
		e.flushPeer(p)
	} else {
		r.packet.message = transport.Message{Header: env.header(), Buffer: &r.buf, Size: size, Sent: begun}
		r.state, p.current = sending, r.packet
	}
	return r
}

// streamAtOnce offers an eager message to the endpoint, which mostly takes it all, so
// that it needs no request. It returns how many bytes went.
func (e *Engine) streamAtOnce(p *peer, h transport.Header, b *datatype.Buffer, size int) int {
	m := &e.outbox.offered
	e.outbox.offeredBuffer.Set(b) // an endpoint's argument escapes, and b may be on the stack
	m.Header, m.Buffer, m.Size, m.Sent = h, &e.outbox.offeredBuffer, size, 0
	m.Exchanged = e.exchanges(h.A)
	p.endpoint.Stream(m)
	m.Buffer.Mem = nil
	return m.Sent
}

// exchanges guesses that a send is part of an exchange if the newest receive has its context.
func (e *Engine) exchanges(context uint64) bool {
	r := e.posted.order.Last()
	return r != nil && r.key.context == context
}

// beginShort is begin, unless r's first message would be a stream.
func (e *Engine) beginShort(r *request) bool {
	if r.isCarried() {
		return r.fitsBesideID() && e.openRendezvous(r)
	}
	return !e.needsStream(r) && e.begin(r)
}

// mayOutrun reports whether a send may complete before a receive matches it. That
// is decided only when it is about to go, so that a throttle also holds back a
// backlog.
func (r *request) mayOutrun() bool {
	return r.mode&Synchronous == 0 && !r.peer.throttled && r.size <= r.peer.eagerLimit
}

// eager is mayOutrun, unless one copy would be faster than the two of a stream.
func (e *Engine) eager(r *request) bool { return r.mayOutrun() && !r.peer.maps(r.flat) }

// maps reports whether p could copy mem by itself, and that is worth a rendezvous.
func (p *peer) maps(mem []byte) bool {
	return len(mem) >= minMapped && p.neighbour != nil && p.neighbour.Mappable(mem)
}

func (e *Engine) needsStream(r *request) bool {
	if r.isCarried() {
		return !r.fitsBesideID()
	}
	return r.size != 0 && (r.size > transport.MaxShort || !r.contiguous) && e.eager(r)
}

// begin sends a first message that is short: the whole send, or its RTS.
func (e *Engine) begin(r *request) bool {
	if !e.eager(r) {
		return e.openRendezvous(r)
	}
	if !e.trySend(r.peer, r.header(kindEager), r.flat) {
		return false
	}
	e.complete(r)
	return true
}
