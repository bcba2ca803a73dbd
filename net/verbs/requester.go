package verbs

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/wire"
)

// work is a posted SendRequest.
type work struct {
	request
	id     uint64
	fence  bool
	valid  bool // its keys were good; if not, it fails when its turn comes
	data   cursor
	inline []byte
}

// requester is the half of a queue pair that sends requests and completes them.
type requester struct {
	pair     *QueuePair
	timeout  time.Duration
	rnrRetry uint8

	// Requests are numbered from 0. Each counter is how many have passed a
	// stage: retired <= completed <= sent <= posted.
	queue                            []work
	retired, completed, sent, posted uint64
	opened                           bool   // the frame of request number sent has gone out
	fetching                         bool   // the bytes of request number completed are arriving
	lastFetch                        uint64 // one more than the number of the last read or atomic sent

	link    *link
	hangUp  context.CancelFunc // ends dialling; not nil once that has begun
	lost    error              // why there is no link any more
	silence time.Duration
	frame   [requestSize]byte
}

func newRequester(qp *QueuePair) *requester {
	return &requester{pair: qp, queue: make([]work, qp.config.SendDepth)}
}

func (r *requester) at(number uint64) *work { return &r.queue[number%uint64(len(r.queue))] }

func (r *requester) post(s *SendRequest) error {
	frame, err := s.frame()
	if err != nil {
		return err
	}
	if r.posted-r.retired == uint64(len(r.queue)) {
		return ErrQueueFull
	}
	w := r.at(r.posted)
	r.posted++
	w.request, w.id, w.fence, w.valid = frame, s.ID, s.Fence, true
	switch {
	case s.Opcode.fetches():
		w.valid = w.data.gather(r.pair.domain, s.Segments, LocalWrite)
	case !s.Inline:
		w.valid = w.data.gather(r.pair.domain, s.Segments, 0)
	case frame.length > 0:
		w.inline = w.inline[:0]
		for _, segment := range s.Segments {
			w.inline = append(w.inline, segment.Data...)
		}
		w.data.add(piece{data: w.inline})
	}
	return nil
}

// start gets newly posted requests going.
func (r *requester) start() {
	switch {
	case r.completed == r.posted:
	case r.pair.state == StateError:
		r.flush()
	case r.lost != nil:
		r.fail(RetryExceeded, r.lost)
	case r.link != nil:
		r.transmit()
	case !r.at(r.completed).valid:
		r.fail(LocalProtectionError, errBadSegment)
	case r.hangUp == nil:
		r.dial()
	}
}

var (
	errBadSegment = errors.New("a segment's key does not cover it, or lacks the right")
	errRevoked    = errors.New("a region was closed while a request used it")
)

func (r *requester) dial() {
	qp, d := r.pair, r.pair.device
	var ctx context.Context
	ctx, r.hangUp = context.WithCancel(d.open)
	peer, a := qp.peer, attachment{From: qp.number, To: qp.peerNumber, RNRRetry: r.rnrRetry}
	d.workers.Go(func() {
		conn, err := d.reach(ctx, peer, a)
		d.mu.Lock()
		defer d.mu.Unlock()
		if r.lost != nil { // the pair has failed or been reset meanwhile
			if err == nil {
				conn.Close()
			}
			return
		}
		if r.lost = err; err == nil {
			if socket, err := d.poller.Adopt(conn, r.serve); err != nil {
				r.lost = err
			} else {
				r.link, r.silence = newLink(socket), 0
			}
		}
		r.start()
	})
}

// transmit sends as many requests as the socket takes.
func (r *requester) transmit() {
	for ; r.sent < r.posted; r.sent++ {
		w := r.at(r.sent)
		if !r.opened {
			if !w.valid && r.sent == r.completed {
				r.fail(LocalProtectionError, errBadSegment)
				return
			}
			if !w.valid || w.fence && r.completed < r.lastFetch {
				break
			}
			if r.link.congested() {
				return
			}
			r.link.Queue(w.encode(&r.frame))
			r.opened = true
		}
		if w.opcode.fetches() {
			r.lastFetch = r.sent + 1
		} else if result := r.link.send(&w.data); result == blocked {
			return
		} else if result == revoked {
			for r.completed < r.sent { // their outcome will never be known
				r.complete(Flushed)
			}
			r.fail(LocalProtectionError, errRevoked)
			return
		}
		r.opened = false
	}
	r.link.Flush(nil)
}

// serve takes the responses that have arrived, and sends what they or new room allow.
func (r *requester) serve() {
	l := r.link
	l.beginTurn()
	for r.link != nil && r.step() {
	}
	switch {
	case r.link == nil:
	case errors.Is(l.err, wire.ErrTampered):
		r.fail(BadResponse, l.err)
	case l.err != nil:
		// As on hardware, a peer that is gone shows only when work is outstanding.
		r.disconnect()
		r.lost = fmt.Errorf("the connection ended: %w", l.err)
		r.start()
	default:
		r.transmit()
	}
}

// step takes one response or payload, and reports whether there may be more.
func (r *requester) step() bool {
	if r.fetching {
		switch r.link.receive(&r.at(r.completed).data) {
		case blocked:
			return false
		case revoked:
			r.fail(LocalProtectionError, errRevoked)
			return false
		}
		r.fetching = false
	}
	frame := r.link.frame(responseSize)
	if frame == nil {
		return false
	}
	answer, ok := decodeResponse(frame)
	ok = ok && r.completed <= answer.done && answer.done <= r.sent
	for ok && r.completed < answer.done {
		if ok = r.at(r.completed).data.left == 0; ok { // or else a read's bytes never came
			r.complete(Success)
		}
	}
	next := r.at(r.completed)
	switch {
	case ok && answer.status != Success && r.completed < r.posted:
		r.fail(answer.status, errors.New("the peer refused a request"))
	case ok && answer.status == Success && answer.length == 0:
	case ok && r.completed < r.sent && next.opcode.fetches() && answer.length == next.data.left:
		r.fetching = true
	default:
		r.fail(BadResponse, errProtocol)
	}
	return true
}

// tick counts the peer's silence while work is outstanding.
func (r *requester) tick() {
	if r.timeout == 0 || r.completed == r.posted || r.link != nil && r.link.heard {
		if r.silence = 0; r.link != nil {
			r.link.heard = false
		}
		return
	}
	if r.silence += tick; r.silence <= r.timeout {
		return
	}
	if r.link == nil {
		r.hangUp() // the dialler then fails the pair, and says what it tried
	} else {
		r.fail(RetryExceeded, fmt.Errorf("the peer has been silent for %v", r.timeout))
	}
}

// complete ends the oldest outstanding request.
func (r *requester) complete(status Status) {
	w := r.at(r.completed)
	w.data.reset()
	r.completed++
	c := Completion{ID: w.id, Status: status, QueuePair: r.pair.number}
	if status == Success {
		if !w.wantsAck {
			return
		}
		c.Opcode, c.Length = w.opcode, w.length
	}
	r.pair.config.SendCompletions.add(entry{c, r, r.completed})
}

// fail ends the oldest outstanding request, if there is one, and then the pair.
func (r *requester) fail(status Status, cause error) {
	if r.completed < r.posted {
		r.complete(status)
	}
	r.pair.fail(fmt.Errorf("%v: %w", status, cause))
}

func (r *requester) flush() {
	for r.completed < r.posted {
		r.complete(Flushed)
	}
}

// disconnect is for good: only a new requester dials again.
func (r *requester) disconnect() {
	r.lost = ErrClosed
	if r.hangUp != nil {
		r.hangUp()
	}
	if r.link != nil {
		r.link.Close()
		r.link = nil
	}
}
