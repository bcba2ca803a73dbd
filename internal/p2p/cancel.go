package p2p

import "github.com/tandem-mpi/tandem/internal/sys/mpierr"

// Cancel asks that q's operation not happen. Either it does not, and the status
// says Cancelled, or it completes as usual. In both cases a Wait returns without
// the peer's program taking part. A null or stale request is left alone.
func (q Request) Cancel() error {
	if q.r == nil {
		return nil
	}
	r, e := q.r, q.r.engine
	e.lock()
	defer e.leave()
	if r.generation != q.generation || r.detached {
		return nil
	}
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
	case announced:
		if !r.cancelling {
			r.cancelling = true
			e.sendControl(r.peer, r.key.header(kindCancel), wordsOf(r.id()))
			e.expect(r.peer)
			e.rouseDriver() // to nudge the peer
		}
	case promised:
		return mpierr.Request.Errorf("only sends and receives can be cancelled; wait for this operation instead")
	}
	return nil
}

func (e *Engine) cancelled(r *request) {
	r.status = Empty
	r.status.Cancelled = true
	e.complete(r)
}

// withdraw drops an announcement at its sender's wish. If a receive has matched
// it already, the transfer completes the send, and no answer is needed.
func (e *Engine) withdraw(p *peer, k key, send uint64) {
	if m := e.unexpected.findAnnounced(k, p, send); m != nil {
		e.unexpected.remove(m)
		e.discard(m)
		e.sendControl(p, idHeader(kindCancelled, send, 0), words{})
	}
}
