package abi

import (
	"context"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

func (c *Comm) send(r Region, dest, tag int, mode core.SendMode) error {
	b := r.buffer()
	return c.Send(&b, dest, tag, mode)
}

func (c *Comm) isend(r Region, dest, tag int, mode core.SendMode) Handle {
	b := r.buffer()
	if !c.CanSend(dest, tag) {
		return started(c.Isend(&b, dest, tag, mode), &c.site)
	}
	return track(c.Isend(&b, dest, tag, mode), &c.site).handle
}

func mpiSend(r Region, dest, tag int, c *Comm) error {
	if data, ok := r.flat(); ok && c.CanSend(dest, tag) {
		return c.SendFlat(data, nil, dest, tag)
	}
	return c.send(r, dest, tag, core.Standard)
}

func mpiIsend(r Region, dest, tag int, c *Comm) Handle {
	if data, ok := r.flat(); ok && c.CanSend(dest, tag) {
		return track(c.IsendFlat(data, nil, dest, tag), &c.site).handle
	}
	return c.isend(r, dest, tag, core.Standard)
}

// mpiSsend gets a request in the datatype's place if C has sent the message, and tired of waiting.
func mpiSsend(r Region, dest, tag int, c *Comm) error {
	if q := requests.find(r.datatype); q != nil && q.blocking {
		q.blocking = false
		return mpiWait(&r.datatype, nil)
	}
	_, h := requests.reuse() // C cannot make the object that it will need next time
	requests.recycle(h)
	return c.send(r, dest, tag, core.Synchronous)
}

func mpiIssend(r Region, dest, tag int, c *Comm) Handle {
	return c.isend(r, dest, tag, core.Synchronous)
}

func mpiRecv(r Region, source, tag int, c *Comm) (p2p.Status, error) {
	if buf, ok := r.flat(); ok && c.CanRecv(source, tag) {
		return c.RecvFlat(buf, nil, source, tag)
	}
	b := r.buffer()
	return c.Recv(&b, source, tag)
}

// mpiIrecv reports a bad argument at once, and a truncation only at the wait.
func mpiIrecv(r Region, source, tag int, c *Comm) Handle {
	if buf, ok := r.flat(); ok && c.CanRecv(source, tag) {
		return track(c.IrecvFlat(buf, nil, source, tag), &c.site).handle
	}
	b := r.buffer()
	if !c.CanRecv(source, tag) {
		return started(c.Irecv(&b, source, tag), &c.site)
	}
	return track(c.Irecv(&b, source, tag), &c.site).handle
}

func mpiSendInit(b datatype.Buffer, dest, tag int, c *Comm) (*core.Persistent, error) {
	return c.SendInit(b, dest, tag, core.Standard)
}

func mpiSsendInit(b datatype.Buffer, dest, tag int, c *Comm) (*core.Persistent, error) {
	return c.SendInit(b, dest, tag, core.Synchronous)
}

func mpiRecvInit(b datatype.Buffer, source, tag int, c *Comm) (*core.Persistent, error) {
	return c.RecvInit(b, source, tag)
}

func mpiSendrecv(out datatype.Buffer, dest, sendTag int, in datatype.Buffer, source, recvTag int, c *Comm) (p2p.Status, error) {
	return c.Sendrecv(&out, &in, core.Exchange{Dest: dest, SendTag: sendTag, Source: source, RecvTag: recvTag})
}

func mpiSendrecvReplace(b datatype.Buffer, dest, sendTag, source, recvTag int, c *Comm) (p2p.Status, error) {
	return c.Sendrecv(&b, &b, core.Exchange{Dest: dest, SendTag: sendTag, Source: source, RecvTag: recvTag})
}

func mpiIsendrecv(out datatype.Buffer, dest, sendTag int, in datatype.Buffer, source, recvTag int, c *Comm) p2p.Request {
	return c.Isendrecv(&out, &in, core.Exchange{Dest: dest, SendTag: sendTag, Source: source, RecvTag: recvTag})
}

func mpiIsendrecvReplace(b datatype.Buffer, dest, sendTag, source, recvTag int, c *Comm) p2p.Request {
	return c.Isendrecv(&b, &b, core.Exchange{Dest: dest, SendTag: sendTag, Source: source, RecvTag: recvTag})
}

func mpiProbe(source, tag int, c *Comm) (p2p.Status, error) {
	_, status, err := c.Probe(context.Background(), source, tag, false)
	return status, err
}

func mpiIprobe(source, tag int, c *Comm, found Ints, to *Status) error {
	_, status, ok, err := c.Iprobe(source, tag, false)
	if found.set(int(flag(ok))); ok {
		to.set(status)
	}
	return err
}

// A Message is what a matched probe found.
type Message struct {
	object
	core.Message
	site *site
	held p2p.Held // stands for the other if C has taken it
}

func (c *Comm) probed(m core.Message, status p2p.Status) Handle {
	if status.Source == MPI_PROC_NULL {
		return MPI_MESSAGE_NO_PROC
	}
	to, h := messages.reuse()
	to.handle, to.Message, to.site, to.held.Taken = h, m, &c.site, false
	return h
}

func mpiMprobe(source, tag int, c *Comm) (Handle, p2p.Status) {
	m, status, err := c.Probe(context.Background(), source, tag, true)
	check(err)
	return c.probed(m, status), status
}

func mpiImprobe(source, tag int, c *Comm, found Ints, h *Handle, to *Status) error {
	found.set(0)
	*h = MPI_MESSAGE_NULL
	m, status, ok, err := c.Iprobe(source, tag, true)
	if ok {
		found.set(1)
		*h = c.probed(m, status)
		to.set(status)
	}
	return err
}

// receiveProbed starts to receive a message, and ends its handle.
func receiveProbed(b *datatype.Buffer, h *Handle) (q p2p.Request, s *site) {
	if *h == MPI_MESSAGE_NO_PROC {
		q = job().Self().Irecv(b, MPI_PROC_NULL, MPI_ANY_TAG)
	} else {
		m := messages.get(*h)
		if s = m.site; m.held.Taken {
			q = submissions.Receive(b, &m.held)
		} else {
			q = m.Irecv(b)
		}
		messages.recycle(*h)
	}
	*h = MPI_MESSAGE_NULL
	return q, s
}

func mpiImrecv(b datatype.Buffer, h *Handle) Handle { return track(receiveProbed(&b, h)).handle }

func mpiMrecv(b datatype.Buffer, h *Handle, to *Status) error {
	q, s := receiveProbed(&b, h)
	status, err := q.Wait()
	to.set(status)
	return s.own(err)
}
