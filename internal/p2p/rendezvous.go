package p2p

import (
	"time"

	"github.com/tandem-mpi/tandem/internal/progress"
	"github.com/tandem-mpi/tandem/internal/transport"
)

const (
	// minMapped is the size from which one copy between mapped buffers repays
	// the round trip of a rendezvous.
	minMapped = 16 << 10
	// minShared is where having the sender copy half repays two more hops.
	minShared = 48 << 10

	// A sender that is not waiting yet may be about to, and two cores that copy
	// through shared memory beat one that copies in the kernel. So a receive
	// gives it this long, and a nanosecond more for each bytesPerNanosecond:
	// a small part of the time that the kernel's copy would take.
	senderGrace        = int64(2 * time.Microsecond)
	bytesPerNanosecond = 64

	// splitAlign keeps the two halves of a shared copy off each other's lines.
	splitAlign = 128
)

// A span is a range of a message's packed bytes.
type span struct{ offset, length int }

// hints are what a sender says of a message in its RTS.
type hints uint8

const (
	// hintWaiting: the sender stays until the send completes.
	hintWaiting hints = 1 << iota
	// hintHalves: it prefers two kernel copies to a stream.
	hintHalves
	// hintOutruns: it is a rendezvous only for speed, and should not have to wait
	// for its receive any more than an eager message.
	hintOutruns
	// hintSynchronous: it must not complete unless a receive matches it.
	hintSynchronous
)

// An rts is what an RTS says, besides the envelope.
type rts struct {
	send       uint64
	region     transport.Region // its Size is the message's, even if it is not registered
	registered bool
	hints      hints
}

func decodeRTS(c words) rts {
	return rts{
		send:       c.w[0],
		region:     transport.Region{Size: int(c.w[1] >> 8), Addr: c.w[2], Key: c.w[3]},
		registered: c.n >= 4,
		hints:      hints(c.w[1]),
	}
}

// register opens mem, r's bytes, to its peer until r completes, if it can.
func (r *request) register(mem []byte) bool {
	if !r.registered && len(mem) != 0 && r.peer.remote != nil {
		r.region, r.registered = r.peer.remote.Register(mem)
	}
	return r.registered
}

func (e *Engine) sendRTS(r *request) bool {
	var h hints
	if r.mode&Awaited != 0 {
		h |= hintWaiting
	}
	if r.size > e.cfg.MaxStreamed {
		h |= hintHalves
	}
	if r.mode&Synchronous != 0 {
		h |= hintSynchronous
	} else if r.mayOutrun() {
		h |= hintOutruns
	}
	c := wordsOf(r.id, uint64(r.size)<<8|uint64(h))
	if r.contiguous && r.size > transport.MaxShort && r.register(r.flat) {
		c = wordsOf(c.w[0], c.w[1], r.region.Addr, r.region.Key)
	}
	return e.trySend(r.peer, r.header(kindRTS), c.encode(&e.control))
}

// openRendezvous sends the first message of one, if there is room.
func (e *Engine) openRendezvous(r *request) (sent bool) {
	if r.isCarried() {
		sent = e.sendSync(r)
	} else {
		sent = e.sendRTS(r)
	}
	if sent {
		e.awaitMatch(r)
	}
	return sent
}

func (e *Engine) awaitMatch(r *request) {
	r.state, r.remaining, r.unclaimed = sentRTS, r.size, r.size
	if r.size > transport.MaxShort {
		e.AddOpenSends(1)
	}
	e.expect(r.peer)
}

func (e *Engine) deliverRTS(p *peer, k key, signature uint32, o rts) {
	if r := e.posted.take(k); r != nil {
		e.accept(r, p, k, signature, o)
		return
	}
	m := e.keepEnvelope(p, k, signature, o.region.Size)
	m.rendezvous, m.rts = true, o
	if e.admit(m) && o.hints&hintOutruns != 0 && o.registered && p.neighbour != nil && m.size <= transport.MaxEager {
		e.absorb(m)
	}
}

// absorb reads the message of an RTS, which then waits as if it had been eager.
// A neighbour's Read ends before it returns.
func (e *Engine) absorb(m *message) {
	e.makeRoom(m)
	r := e.newActive(moving)
	m.from.neighbour.Read(m.data, m.rts.region, 0, r.id)
	if _, err := e.retire(r); err == nil {
		m.rendezvous, m.arrived = false, m.size
		m.from.traffic.ReceivedBytes += uint64(m.size)
		e.sendControl(m.from, idHeader(kindFIN, m.rts.send, m.size), words{})
	}
}

// accept starts the transfer of a rendezvous that r has matched.
func (e *Engine) accept(r *request, p *peer, k key, signature uint32, o rts) {
	n := r.matched(k, signature, o.region.Size)
	if p.dead {
		e.fail(r, e.ErrDied(p.rank))
		return
	}
	r.peer, r.rts, r.remaining = p, o, n
	if dropped := o.region.Size - n; dropped != 0 || n == 0 {
		e.sendControl(p, idHeader(kindFIN, o.send, dropped), words{})
	}
	if n == 0 {
		e.complete(r)
		return
	}
	if e.active.add(r); !e.choosePath(r, false) {
		r.deadline = progress.Now() + senderGrace + int64(n/bytesPerNanosecond)
		e.undecided.Push(&r.link)
		e.AddPending(1)
	}
}

// decide gives a path to the undecided receives that can have one.
func (e *Engine) decide() (worked bool) {
	for r := e.undecided.First(); r != nil; r = e.undecided.First() {
		if !r.senderWaits() && progress.Now() < r.deadline {
			break
		}
		e.undecided.Remove(&r.link)
		e.AddPending(-1)
		e.choosePath(r, true)
		worked = true
	}
	return worked
}

func (r *request) senderWaits() bool {
	return r.rts.hints&hintWaiting != 0 || r.peer.neighbour != nil && r.peer.neighbour.Bell().Waiting()
}

// choosePath sets a matched receive's bytes moving. Unless forced, it may
// report that it would rather see first whether the sender comes to wait.
func (e *Engine) choosePath(r *request, force bool) bool {
	p, all := r.peer, span{0, r.remaining}
	access := transport.NoAccess
	if r.rts.registered && p.remote != nil {
		access = p.remote.Access(r.rts.region)
	}
	if !r.contiguous {
		if access == transport.MappedAccess {
			r.store(0, p.neighbour.Map(r.rts.region))
			e.fetched(r, all)
		} else {
			e.sendCTS(r, all, false)
		}
		return true
	}

	mappable := all.length >= minMapped && p.maps(r.flat)
	switch {
	case access == transport.NoAccess:
		e.sendCTS(r, all, mappable)
	case access == transport.DeviceAccess || e.Oversubscribed() || access == transport.MappedAccess && (!mappable || all.length < minShared):
		e.fetch(r, all)
	case !r.senderWaits():
		if !force {
			return false
		}
		e.fetch(r, all)
	case access == transport.MappedAccess || r.rts.hints&hintHalves != 0:
		e.share(r)
	default:
		e.sendCTS(r, all, mappable)
	}
	return true
}

// share has each rank copy half. The lower rank takes the first half whichever
// way the message goes, so that bytes which go to and fro stay in one cache.
func (e *Engine) share(r *request) {
	half := r.remaining / 2 &^ (splitAlign - 1)
	mine, theirs := span{0, half}, span{half, r.remaining - half}
	if r.peer.rank < e.cfg.Procs.Self() {
		mine, theirs = theirs, mine
	}
	e.sendCTS(r, theirs, true)
	e.fetch(r, mine)
}

// sendCTS has the sender move a range: by writing it, if direct and it can.
func (e *Engine) sendCTS(r *request, s span, direct bool) {
	if s.length == 0 {
		return
	}
	r.unclaimed += s.length
	c := wordsOf(r.id, uint64(s.length))
	if direct && r.register(r.flat[:r.status.Bytes]) {
		c = wordsOf(r.id, uint64(s.length), r.region.Addr, r.region.Key, uint64(r.region.Size))
	}
	e.sendControl(r.peer, idHeader(kindCTS, r.rts.send, s.offset), c)
	e.expect(r.peer)
}

// answer moves the range of a send that its receiver asked for.
func (e *Engine) answer(r *request, offset int, c words) bool {
	receive, s := c.w[0], span{offset, int(c.w[1])}
	if s.length <= 0 || s.offset > r.size-s.length || !r.claim(s.length) {
		return false
	}
	to := transport.Region{Addr: c.w[2], Key: c.w[3], Size: int(c.w[4])}
	access := transport.NoAccess
	if c.n == 5 && r.contiguous && r.peer.remote != nil {
		access = r.peer.remote.Access(to)
	}
	if access == transport.NoAccess {
		e.sendRange(r, receive, s)
		return true
	}
	r.transfer, r.partner = s, receive
	r.peer.remote.Write(r.flat[s.offset:][:s.length], to, s.offset, r.id)
	return true
}

func (e *Engine) fetch(r *request, s span) {
	if s.length != 0 {
		r.transfer = s
		r.peer.remote.Read(r.flat[s.offset:][:s.length], r.rts.region, s.offset, r.id)
	}
}

func (e *Engine) fetched(r *request, s span) {
	r.peer.traffic.ReceivedBytes += uint64(s.length)
	e.sendControl(r.peer, idHeader(kindFIN, r.rts.send, s.length), words{})
	e.settle(r, s.length)
}

func (rc *receiver) Transferred(token uint64, err error) {
	e := (*Engine)(rc)
	if r := e.byID(token, moving); r != nil {
		r.err = err
		e.complete(r)
	} else if r := e.byID(token, receiving); r != nil {
		if err != nil {
			e.sendCTS(r, r.transfer, false)
		} else {
			e.fetched(r, r.transfer)
		}
	} else if r := e.byID(token, sentRTS); r != nil {
		if r.mode&Urgent != 0 {
			e.expect(r.peer)
		}
		if err != nil {
			e.sendRange(r, r.partner, r.transfer)
		} else {
			r.peer.traffic.SentBytes += uint64(r.transfer.length)
			e.sendControl(r.peer, idHeader(kindWriteFIN, r.partner, r.transfer.length), words{})
			e.settle(r, r.transfer.length)
		}
	}
}

// claim reports whether the peer may speak for n more of r's bytes. It must not end
// a request whose bytes this rank is still moving.
func (r *request) claim(n int) bool {
	if n > r.unclaimed {
		return false
	}
	r.unclaimed -= n
	return true
}

// settle counts n of r's bytes as done, unless it has not that many left.
func (e *Engine) settle(r *request, n int) bool {
	if n > r.remaining {
		return false
	}
	if r.remaining -= n; r.remaining == 0 {
		e.complete(r)
	}
	return true
}
