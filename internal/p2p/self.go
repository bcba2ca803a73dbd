package p2p

import "github.com/tandem-mpi/tandem/internal/data/datatype"

// selfEagerLimit is the size above which a nonblocking send to this rank waits
// for its receive, to save a copy. A blocking one is copied whatever its size,
// up to the budget, since the receive may come only after it.
const selfEagerLimit = 16 << 10

// sendToSelf returns nil if the send is complete.
func (e *Engine) sendToSelf(b *datatype.Buffer, self *peer, k key, signature uint32, mode Mode) *request {
	size := b.Size()
	e.Rouse() // a task may be waiting
	if r := e.posted.take(k); r != nil {
		e.copyTo(r, k, signature, b)
		return nil
	}
	eager := mode&Synchronous == 0 && size <= e.cfg.Budget-e.store.used && (size <= selfEagerLimit || mode&Awaited != 0)
	if eager {
		m := e.keep(self, k, signature, size)
		m.arrived = b.Pack(m.data, 0)
		e.admit(m)
		return nil
	}
	r := e.newActive(selfSent)
	r.bind(b)
	r.peer, r.key, r.mode = self, k, mode
	r.message = e.keepEnvelope(self, k, signature, size)
	r.message.self, r.message.local = true, r
	e.admit(r.message)
	return r
}

// copyTo completes a receive from a buffer of this rank.
func (e *Engine) copyTo(r *request, k key, signature uint32, from *datatype.Buffer) {
	if n := r.matched(k, signature, from.Size()); r.contiguous {
		from.Pack(r.flat[:n], 0)
	} else {
		datatype.Copy(&r.buf, from, n)
	}
	e.complete(r)
}
