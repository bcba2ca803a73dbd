package core

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// An Exchange says where a Sendrecv sends to and receives from.
type Exchange struct {
	Dest, SendTag   int
	Source, RecvTag int
}

// checkExchange comes before either half starts, so that a bad call does nothing.
func (c *Comm) checkExchange(x Exchange) error {
	return cmp.Or(c.checkSend(x.Dest, x.SendTag), c.checkRecv(x.Source, x.RecvTag))
}

// Sendrecv sends out and receives into in, at once. If the two are the same
// pointer or overlap, it sends what they held before.
func (c *Comm) Sendrecv(out, in *datatype.Buffer, x Exchange) (p2p.Status, error) {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			status, err := c.Sendrecv(out, in, x)
			call.Leave()
			return status, err
		}
	}
	if err := c.checkExchange(x); err != nil {
		return p2p.Empty, err
	}
	sent := c.signature(out.Type)
	switch {
	case x.Dest == ProcNull || c.trySend(out, x.Dest, x.SendTag):
		return c.Recv(in, x.Source, x.RecvTag)
	case x.Source == ProcNull:
		return p2p.FromNobody, c.Send(out, x.Dest, x.SendTag, Standard)
	case out == in || out.Overlaps(in):
		s := takeSnapshot(out)
		defer s.release()
		out = &s.Buffer
	}
	return c.base.Engine.SendRecv(out, int(c.base.Peers[x.Dest]), c.envelope(c.base.Rank, x.SendTag, sent), in, c.envelope(x.Source, x.RecvTag, c.signature(in.Type)))
}

// Isendrecv starts a Sendrecv.
func (c *Comm) Isendrecv(out, in *datatype.Buffer, x Exchange) p2p.Request {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, c.Isendrecv(out, in, x))
		}
	}
	if err := c.checkExchange(x); err != nil {
		return c.Finished(err)
	}
	if x.Dest == ProcNull || c.trySend(out, x.Dest, x.SendTag) {
		return c.Irecv(in, x.Source, x.RecvTag).Pin()
	}
	var copied *snapshot
	of := out.Type
	if out == in || out.Overlaps(in) {
		copied = takeSnapshot(out)
		out = &copied.Buffer
	}
	recv, send := c.Irecv(in, x.Source, x.RecvTag), c.isendCopy(out, of, x.Dest, x.SendTag)
	if send.Succeeded() {
		copied.release()
		return recv.Pin()
	}
	p, promise := pairs.Get().(*pair), c.base.Engine.Promise()
	*p = pair{promise: promise, snapshot: copied, send: half{pair: p}, recv: half{pair: p}}
	recv.Follow(&p.recv)
	send.Follow(&p.send)
	return promise.Request
}

var pairs = sync.Pool{New: func() any { return new(pair) }}

// A pair joins a send and a receive into one request.
type pair struct {
	promise    p2p.Promise
	send, recv half
	finished   atomic.Int32 // its second increment sees both halves' results
	snapshot   *snapshot
}

type half struct {
	pair   *pair
	status p2p.Status
	err    error
}

func (h *half) Promised() p2p.Promise { return h.pair.promise }

func (h *half) Completed(status p2p.Status, err error) {
	h.status, h.err = status, err
	if p := h.pair; p.finished.Add(1) == 2 {
		p.snapshot.release()
		p.promise.Fulfil(p.recv.status, cmp.Or(p.recv.err, p.send.err))
		pairs.Put(p)
	}
}
