package mpi

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

// Sendrecv is a Send and a Recv at once, so that a ring of them cannot deadlock.
// The status is the receive's. The buffers may be the same, or overlap if both are
// contiguous: it then sends a copy.
func (c *Comm) Sendrecv(send Buffer, dest, sendTag int, recv Buffer, source, recvTag int) (Status, error) {
	if err := cmp.Or(send.err, recv.err); err != nil {
		return emptyStatus, err
	}
	c.noteSend(dest, sendTag)
	return result(c.core().Sendrecv(&send.data, &recv.data, exchange(dest, sendTag, source, recvTag)))
}

// SendrecvReplace is a [Comm.Sendrecv] that sends b and receives in its place.
func (c *Comm) SendrecvReplace(b Buffer, dest, sendTag, source, recvTag int) (Status, error) {
	if b.err != nil {
		return emptyStatus, b.err
	}
	c.noteSend(dest, sendTag)
	return result(c.core().Sendrecv(&b.data, &b.data, exchange(dest, sendTag, source, recvTag)))
}

// Isendrecv starts a [Comm.Sendrecv].
func (c *Comm) Isendrecv(send Buffer, dest, sendTag int, recv Buffer, source, recvTag int) Request {
	if err := cmp.Or(send.err, recv.err); err != nil {
		return c.failed(err)
	}
	c.noteSend(dest, sendTag)
	return started(c.core().Isendrecv(&send.data, &recv.data, exchange(dest, sendTag, source, recvTag))).exchanging(&send.data, &recv.data, source)
}

// IsendrecvReplace starts a [Comm.SendrecvReplace].
func (c *Comm) IsendrecvReplace(b Buffer, dest, sendTag, source, recvTag int) Request {
	if b.err != nil {
		return c.failed(b.err)
	}
	c.noteSend(dest, sendTag)
	return started(c.core().Isendrecv(&b.data, &b.data, exchange(dest, sendTag, source, recvTag))).exchanging(&b.data, &b.data, source)
}

func exchange(dest, sendTag, source, recvTag int) core.Exchange {
	return core.Exchange{Dest: dest, SendTag: sendTag, Source: source, RecvTag: recvTag}
}

// sentFirst reports whether an exchange is valid and its send has gone at once, which leaves a plain receive.
func (c *Comm) sentFirst(data []byte, of *datatype.Type, x core.Exchange) bool {
	return !watched() && c.core().CanRecv(x.Source, x.RecvTag) && c.core().TrySendFlat(data, of, x.Dest, x.SendTag)
}
