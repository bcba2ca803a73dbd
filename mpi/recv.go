package mpi

import (
	"context"

	"github.com/tandem-mpi/tandem/internal/core"
)

// Recv receives the oldest message from source with tag into b; either may be a
// wildcard. A shorter message leaves the rest of b alone. A longer one fills b,
// loses its rest, and gives [ErrTruncate]. One of another type is dropped, and gives
// [ErrType]. The call fails if its source has entered [Finalize] and sent no such message.
func (c *Comm) Recv(b Buffer, source, tag int) (Status, error) {
	if b.err != nil {
		return emptyStatus, b.err
	}
	return result(c.core().Recv(&b.data, source, tag))
}

// Irecv starts a [Comm.Recv]. Its error comes from the request.
func (c *Comm) Irecv(b Buffer, source, tag int) Request {
	if b.err != nil {
		return c.failed(b.err)
	}
	return started(c.core().Irecv(&b.data, source, tag)).owning(nil, &b.data)
}

// RecvInit prepares a persistent [Comm.Recv].
func (c *Comm) RecvInit(b Buffer, source, tag int) (Persistent, error) {
	if b.err != nil {
		return Persistent{}, b.err
	}
	p, err := persistent(c.core().RecvInit(b.data, source, tag))
	return p.owning(nil, &b.data), err
}

// Probe waits for the message that a Recv would get, and describes it. Another
// goroutine may receive it first; [Comm.Mprobe] and [RecvAppend] prevent that.
func (c *Comm) Probe(source, tag int) (Status, error) {
	_, status, err := c.core().Probe(context.Background(), source, tag, false)
	return statusOf(status), err
}

// Iprobe is a [Comm.Probe] that does not wait. On one node, it finds a message
// whose send has returned.
func (c *Comm) Iprobe(source, tag int) (status Status, found bool, err error) {
	_, s, found, err := c.core().Iprobe(source, tag, false)
	return statusOf(s), found, err
}

// Message is a message that a matched probe has taken. No other receive can get
// it, so receive it exactly once.
type Message struct{ m core.Message }

// Mprobe is a [Comm.Probe] that also takes the message.
func (c *Comm) Mprobe(source, tag int) (Message, Status, error) {
	m, status, err := c.core().Probe(context.Background(), source, tag, true)
	return probed(m), statusOf(status), err
}

// Improbe is a [Comm.Mprobe] that does not wait.
func (c *Comm) Improbe(source, tag int) (m Message, status Status, found bool, err error) {
	taken, s, found, err := c.core().Iprobe(source, tag, true)
	return probed(taken), statusOf(s), found, err
}

// Recv receives the message into b, as [Comm.Recv] does.
func (m Message) Recv(b Buffer) (Status, error) {
	if b.err != nil {
		return emptyStatus, b.err
	}
	return result(m.m.Recv(&b.data))
}

// Irecv starts a [Message.Recv].
func (m Message) Irecv(b Buffer) Request {
	if b.err != nil {
		return (*Comm)(nil).failed(b.err)
	}
	return started(m.m.Irecv(&b.data)).owning(nil, &b.data)
}
