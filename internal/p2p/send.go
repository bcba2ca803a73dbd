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
	if flat, ok := b.Contiguous(); ok && len(flat) <= transport.MaxShort && mode&Synchronous == 0 && !p.throttled && p.clear() {
		if e.trySend(p, env.header(), flat) {
			e.unpolled += messageCost + len(flat)
			return nil
		}
	}

	r := e.newActive(queued)
	r.bind(b)
	r.peer, r.key, r.signature, r.mode = p, k, env.Signature, mode
	if r.size <= p.eagerLimit {
		e.unpolled += messageCost + r.size
	}
	if !p.busy && !e.needsStream(r) && e.begin(r) {
		return r
	}
	r.packet = e.enqueue(p, &p.ordered)
	r.packet.send = r
	e.flushPeer(p)
	return r
}

// mayOutrun reports whether a send may complete before a receive matches it. That
// is decided only when it is about to go, so that a throttle also holds back a
// backlog.
func (r *request) mayOutrun() bool {
	return r.mode&Synchronous == 0 && !r.peer.throttled && r.size <= r.peer.eagerLimit
}

// eager is mayOutrun, unless one copy would be faster than the two of a stream.
func (e *Engine) eager(r *request) bool {
	if !r.mayOutrun() {
		return false
	}
	return r.size < minMapped || !r.contiguous || r.peer.neighbour == nil || !r.peer.neighbour.Mappable(r.flat)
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
