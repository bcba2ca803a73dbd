package p2p

import (
	"errors"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Cancel asks that q's operation not happen. Either it does not, and the status
// says Cancelled, or it completes as usual. In both cases a Wait returns without
// the peer's program taking part. A null or stale request is left alone.
func (q Request) Cancel() error {
	if q.r == nil {
		return nil
	}
	r, e := q.r, q.r.engine
	e.Lock()
	defer e.Release()
	if r.generation != q.generation || r.detached {
		return nil
	}
	if r.state == promised || r.pinned && r.state != complete {
		return mpierr.Request.Errorf("only sends and receives can be cancelled; wait for this operation instead")
	}
	e.cancel(r)
	return nil
}

func (e *Engine) cancel(r *request) {
	switch r.state {
	case posted:
		e.posted.remove(r)
		e.cancelled(r)
	case queued:
		e.dequeue(&r.peer.ordered, r.packet)
		e.cancelled(r)
	case selfSent:
		if m := r.message; !m.probed {
			e.unexpected.remove(m)
			e.discard(m)
			e.cancelled(r)
		}
	case sending:
		if r.named { // the wish goes after the last of its bytes
			e.withdrawRTS(r)
		}
	case sentRTS:
		e.withdrawRTS(r)
	case complete:
		if errors.Is(r.err, errRefused) {
			r.err, r.status.Cancelled = nil, true
		}
	}
}

// Pin makes Cancel refuse q, a new receive that is the rest of a larger operation.
func (q Request) Pin() Request {
	e := q.r.engine
	e.Lock()
	q.r.pinned = true
	e.Unlock()
	return q
}

func (e *Engine) withdrawRTS(r *request) {
	if !r.cancelling {
		r.cancelling = true
		e.sendControl(r.peer, r.key.header(kindCancel), wordsOf(r.id))
		e.expect(r.peer)
		e.Rouse() // to wake the peer
	}
}

func (e *Engine) cancelled(r *request) {
	if r.status = Empty; !r.abandoned {
		r.status.Cancelled = true
	} else if r.err = e.barred[r.key.context]; r.err == nil {
		r.err = e.ErrLeft(r.peer.rank)
	}
	e.complete(r)
}

// withdraw drops an RTS at its sender's wish. If a receive has matched
// it already, the transfer completes the send, and no answer is needed.
func (e *Engine) withdraw(p *peer, k key, send uint64) {
	if m := e.unexpected.findRTS(k, p, send); m != nil {
		e.unexpected.remove(m)
		e.discard(m)
		e.sendControl(p, idHeader(kindCancelled, send, 0), words{})
	}
}

// Cancelled reports whether q is live, and a Cancel has taken effect.
func (q Request) Cancelled() bool {
	e := q.r.engine
	e.Lock()
	defer e.Unlock()
	return q.r.generation == q.generation && q.r.state == complete && q.r.status.Cancelled
}
