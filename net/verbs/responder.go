package verbs

import (
	"encoding/binary"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// phase is where a responder is with the current request.
type phase uint8

const (
	idle      phase = iota // between requests
	starving               // it waits for a receive
	storing                // its bytes are arriving
	answering              // its bytes are leaving
	padding                // it has lost its region, but the bytes promised must follow
	refusing               // it has failed; all later ones are dropped
)

// responder is the half of a queue pair that executes the peer's requests, one
// at a time.
//
// A message that finds no receive stays in the socket until there is one, or
// until its sender's retries would have run out. To the programs that is the
// same as retransmission.
type responder struct {
	pair     *QueuePair
	rnrTimer time.Duration

	link     *link
	rnrRetry uint8
	done     uint64 // requests that have succeeded on this link
	owesAck  bool

	phase   phase
	request request
	target  cursor      // the memory that the request names
	timer   *time.Timer // ends starving
	holding bool        // held is a receive that has been taken and not completed
	held    receive
	frame   [responseSize]byte
}

var zeros [maxBacklog]byte

func (r *responder) attach(s socket, rnrRetry uint8) {
	r.disconnect()
	r.link, r.rnrRetry, r.done, r.owesAck = newLink(s), rnrRetry, 0, false
}

func (r *responder) disconnect() {
	if r.link == nil {
		return
	}
	if r.phase == starving {
		r.stopStarving()
	}
	r.link.Close()
	r.link, r.phase = nil, idle
	r.target.reset()
}

// serve executes the requests that have arrived.
func (r *responder) serve() {
	l := r.link
	l.beginTurn()
	for r.step() {
	}
	// A payload, or a full backlog, already waits for room. Flushing again
	// could end that wait, and strand the requests that have been read.
	sending := r.phase == answering || r.phase == padding || r.phase == idle && l.Backlog() >= maxBacklog
	if !sending {
		if r.owesAck {
			r.respond(response{})
		}
		l.Flush(nil)
	}
	paused := sending || r.phase == starving
	if l.err != nil || paused && l.HungUp() {
		if r.disconnect(); errors.Is(l.err, wire.ErrTampered) {
			r.pair.fail(l.err)
		}
		return
	}
	l.Pause(paused)
}

// step reports whether it got anywhere.
func (r *responder) step() bool {
	switch r.phase {
	case idle:
		if r.link.Backlog() >= maxBacklog {
			r.link.Flush(nil)
			return r.link.Backlog() < maxBacklog
		}
		frame := r.link.frame(requestSize)
		if frame == nil {
			return false
		}
		r.begin(frame)
	case starving:
		if !r.take() {
			return false
		}
		r.stopStarving()
		r.accept()
	case storing:
		return r.store()
	case answering:
		switch r.link.send(&r.target) {
		case blocked:
			return false
		case revoked:
			r.phase = padding
		case moved:
			r.succeed()
		}
	case padding:
		want := min(r.target.left, len(zeros))
		n := r.link.Flush(zeros[:want])
		if r.target.left -= n; r.target.left == 0 {
			r.reject(RemoteAccessError, errRevoked)
		}
		return n == want
	case refusing:
		r.link.unread = nil
		return r.link.refill()
	}
	return true
}

// begin checks a request, and starts on it.
func (r *responder) begin(frame []byte) {
	qp, q := r.pair, &r.request
	var ok bool
	*q, ok = decodeRequest(frame)
	need := q.opcode.needs()
	switch {
	case !ok:
		r.reject(RemoteInvalidRequest, errProtocol)
		return
	case qp.access&need != need:
		r.reject(RemoteInvalidRequest, errors.New("this pair does not allow the operation"))
		return
	case q.opcode.atomic() && q.addr%wordSize != 0:
		r.reject(RemoteInvalidRequest, errors.New("an atomic is misaligned"))
		return
	case need != 0 && q.length > 0:
		p, ok := qp.domain.resolve(q.key^remoteBit, q.addr, q.length, need)
		if !ok {
			r.reject(RemoteAccessError, errors.New("a key does not cover the range, or lacks the right"))
			return
		}
		r.target.add(p)
	}

	switch {
	case q.opcode.atomic():
		old := q.apply(wordOf(r.target.next()))
		r.respond(response{length: wordSize})
		r.link.Queue(binary.NativeEndian.AppendUint64(r.frame[:0], old))
		r.succeed()
	case q.opcode == Read:
		r.respond(response{length: q.length})
		r.phase = answering
	case q.opcode == Write:
		r.phase = storing
	case r.take():
		r.accept()
	default:
		r.starve()
	}
}

// apply performs an atomic, and returns the word's old value.
func (q *request) apply(word *atomic.Uint64) uint64 {
	if q.opcode == FetchAndAdd {
		return word.Add(q.operand) - q.operand
	}
	for {
		if old := word.Load(); old != q.operand || word.CompareAndSwap(old, q.swap) {
			return old
		}
	}
}

// take holds the oldest receive, if there is one.
func (r *responder) take() bool {
	if r.holding {
		// Its message was cut off with an earlier link, so it is spoilt.
		r.complete(Completion{Status: Flushed})
	}
	posted := &r.pair.receives.posted
	if r.holding = posted.len > 0; r.holding {
		slot := posted.pop()
		r.held, *slot = *slot, r.held
	}
	return r.holding
}

// accept matches the request with the held receive.
func (r *responder) accept() {
	r.phase = storing
	switch {
	case !r.request.opcode.sends():
	case !r.held.valid:
		r.complete(Completion{Status: LocalProtectionError})
		r.reject(RemoteOperationError, errBadSegment)
	case r.held.data.left < r.request.length:
		err := fmt.Errorf("a message of %d bytes met a receive of %d", r.request.length, r.held.data.left)
		r.complete(Completion{Status: LocalLengthError})
		r.reject(RemoteInvalidRequest, err)
	default:
		r.held.data.left = r.request.length
	}
}

func (r *responder) store() bool {
	q := &r.request
	into, opcode := &r.target, ReceiveWrite
	if q.opcode.sends() {
		into, opcode = &r.held.data, Receive
	}
	switch result := r.link.receive(into); {
	case result == blocked:
		return false
	case result == revoked && opcode == Receive:
		r.complete(Completion{Status: LocalProtectionError})
		r.reject(RemoteOperationError, errRevoked)
	case result == revoked:
		r.reject(RemoteAccessError, errRevoked)
	case q.opcode == Write:
		r.succeed()
	default:
		c := Completion{Opcode: opcode, Length: q.length}
		if q.opcode.hasImmediate() {
			c.HasImmediate, c.Immediate = true, q.immediate
		}
		r.complete(c)
		r.succeed()
	}
	return true
}

func (r *responder) starve() {
	if r.rnrRetry == 0 {
		r.refuse(ReceiverRetryExceeded)
		return
	}
	r.phase = starving
	r.pair.receives.starved = append(r.pair.receives.starved, r)
	if r.rnrRetry >= RetryForever {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(time.Duration(r.rnrRetry)*r.rnrTimer, func() {
		r.pair.device.mu.Lock()
		defer r.pair.device.mu.Unlock()
		if r.timer == timer {
			r.stopStarving()
			r.refuse(ReceiverRetryExceeded)
			r.serve()
		}
	})
	r.timer = timer
}

func (r *responder) stopStarving() {
	r.pair.receives.forget(r)
	if r.timer != nil {
		r.timer.Stop()
		r.timer = nil
	}
}

// complete ends the held receive.
func (r *responder) complete(c Completion) {
	c.ID, c.QueuePair = r.held.id, r.pair.number
	r.pair.config.ReceiveCompletions.add(entry{Completion: c})
	r.letGo()
}

func (r *responder) letGo() {
	r.held.data.reset()
	r.holding = false
}

func (r *responder) succeed() {
	r.target.reset()
	r.phase = idle
	r.done++
	r.owesAck = r.owesAck || r.request.wantsAck || r.request.opcode.fetches()
}

// refuse fails the request at its sender.
func (r *responder) refuse(status Status) {
	r.respond(response{status: status})
	r.target.reset()
	r.phase = refusing
}

// reject fails the request at its sender, and this pair too.
func (r *responder) reject(status Status, cause error) {
	r.refuse(status)
	r.pair.fail(fmt.Errorf("refused a request of the peer's: %w", cause))
}

func (r *responder) respond(answer response) {
	answer.done = r.done
	r.link.Queue(answer.encode(&r.frame))
	r.owesAck = false
}

// tick shows the peer that this end is alive, if the peer may be waiting: for
// unsignaled requests, a long payload, or a receive.
func (r *responder) tick() {
	if r.link != nil && r.phase != refusing && (r.link.heard || r.phase == starving) {
		r.link.heard, r.owesAck = false, true
		r.serve()
	}
}
