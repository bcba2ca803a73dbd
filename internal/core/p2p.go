package core

import (
	"context"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// SendMode is one of MPI's send modes. A ready send is a standard one: the
// promise that the receive is posted would save nothing.
type SendMode uint8

// The modes.
const (
	Standard    SendMode = 0
	Synchronous          = SendMode(p2p.Synchronous)
	Buffered    SendMode = 1 << 7
)

// CanSend reports whether a send names a real rank and a real tag. Everything
// else takes the slower checks.
func (c *Comm) CanSend(dest, tag int) bool {
	return c.usable() && uint(dest) < uint(len(c.base.Peers)) && uint(tag) <= MaxTag
}

// CanRecv is the same for a receive, which may also have wildcards.
func (c *Comm) CanRecv(source, tag int) bool {
	return c.usable() && uint(source-AnySource) <= uint(len(c.base.Peers)) && (uint(tag) <= MaxTag || tag == AnyTag)
}

func (c *Comm) checkSend(dest, tag int) error {
	switch {
	case !c.usable():
		return errNoComm
	case c.job.finalized.Load():
		return p2p.ErrClosed
	case uint(dest) >= uint(len(c.base.Peers)) && (dest != ProcNull || c.revoked.Load()):
		if dest == ProcNull {
			return errRevoked
		}
		return mpierr.Rank.Errorf("cannot send to rank %d; name one from 0 to %d, or ProcNull", dest, len(c.base.Peers)-1)
	case uint(tag) > MaxTag:
		return mpierr.Tag.Errorf("cannot send with tag %d; use one from 0 to %d", tag, MaxTag)
	}
	return nil
}

func (c *Comm) checkRecv(source, tag int) error {
	switch {
	case !c.usable():
		return errNoComm
	case c.job.finalized.Load():
		return p2p.ErrClosed
	case uint(source) >= uint(len(c.base.Peers)) && source != AnySource && (source != ProcNull || c.revoked.Load()):
		if source == ProcNull {
			return errRevoked
		}
		return mpierr.Rank.Errorf("cannot receive from rank %d; name one from 0 to %d, AnySource or ProcNull", source, len(c.base.Peers)-1)
	case uint(tag) > MaxTag && tag != AnyTag:
		return mpierr.Tag.Errorf("cannot receive tag %d; use one from 0 to %d, or AnyTag", tag, MaxTag)
	}
	return nil
}

func (c *Comm) messageContext() uint64 { return c.base.Context + uint64(comm.PointToPoint) }

// signature returns what a send of that type carries, and a receive compares.
func (c *Comm) signature(t *datatype.Type) datatype.Code {
	if !c.job.ComparesTypes() {
		return datatype.Untyped
	}
	return t.Code()
}

func (c *Comm) envelope(source, tag int, signature datatype.Code) p2p.Envelope {
	return p2p.Envelope{Context: c.messageContext(), Source: source, Tag: tag, Signature: uint32(signature)}
}

// Send returns when b may be reused.
func (c *Comm) Send(b *datatype.Buffer, dest, tag int, mode SendMode) error {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, c.Send(b, dest, tag, mode))
		}
	}
	if !c.CanSend(dest, tag) {
		return c.checkSend(dest, tag)
	}
	if mode == Buffered {
		return c.bsend(b, dest, tag, nil)
	}
	return c.base.Engine.Send(b, int(c.base.Peers[dest]), c.envelope(c.base.Rank, tag, c.signature(b.Type)), p2p.Mode(mode))
}

// Isend starts a Send.
func (c *Comm) Isend(b *datatype.Buffer, dest, tag int, mode SendMode) p2p.Request {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, c.Isend(b, dest, tag, mode))
		}
	}
	if !c.CanSend(dest, tag) || mode == Buffered { // these finish at once
		return c.Finished(c.Send(b, dest, tag, mode))
	}
	return c.base.Engine.Isend(b, int(c.base.Peers[dest]), c.envelope(c.base.Rank, tag, c.signature(b.Type)), p2p.Mode(mode))
}

// trySend is a standard Send to a real rank if it can go at once, and otherwise does nothing.
func (c *Comm) trySend(b *datatype.Buffer, dest, tag int) bool {
	flat, ok := b.Contiguous()
	return ok && c.base.Engine.TrySend(flat, int(c.base.Peers[dest]), c.envelope(c.base.Rank, tag, c.signature(b.Type)))
}

// isendCopy is a standard Isend of the packed copy of a buffer of that type.
func (c *Comm) isendCopy(b *datatype.Buffer, of *datatype.Type, dest, tag int) p2p.Request {
	if !c.CanSend(dest, tag) {
		return c.Finished(c.checkSend(dest, tag))
	}
	return c.base.Engine.Isend(b, int(c.base.Peers[dest]), c.envelope(c.base.Rank, tag, c.signature(of)), 0)
}

// Recv receives into b.
func (c *Comm) Recv(b *datatype.Buffer, source, tag int) (p2p.Status, error) {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			status, err := c.Recv(b, source, tag)
			call.Leave()
			return status, err
		}
	}
	if !c.CanRecv(source, tag) {
		return c.recvNothing(source, tag)
	}
	if flat, ok := b.Contiguous(); ok {
		return c.base.Engine.RecvFlat(flat, b.Type, c.envelope(source, tag, c.signature(b.Type)))
	}
	return c.base.Engine.Recv(b, c.envelope(source, tag, c.signature(b.Type)))
}

// Irecv starts a Recv.
func (c *Comm) Irecv(b *datatype.Buffer, source, tag int) p2p.Request {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, c.Irecv(b, source, tag))
		}
	}
	if !c.CanRecv(source, tag) {
		return c.irecvNothing(source, tag)
	}
	return c.base.Engine.Irecv(b, c.envelope(source, tag, c.signature(b.Type)))
}

// recvNothing is a receive that is wrong, or from ProcNull.
func (c *Comm) recvNothing(source, tag int) (p2p.Status, error) {
	if err := c.checkRecv(source, tag); err != nil {
		return p2p.Empty, err
	}
	return p2p.FromNobody, nil
}

func (c *Comm) irecvNothing(source, tag int) p2p.Request {
	if err := c.checkRecv(source, tag); err != nil {
		return c.Finished(err)
	}
	return c.base.Engine.Finished(p2p.FromNobody, nil)
}

// The Flat calls are the same for contiguous instances of a type in the standard
// mode, and faster. With a nil type they compare none. Their callers record them.

// SendFlat is Send.
func (c *Comm) SendFlat(data []byte, of *datatype.Type, dest, tag int) error {
	if !c.CanSend(dest, tag) {
		return c.checkSend(dest, tag)
	}
	return c.base.Engine.SendBytes(data, int(c.base.Peers[dest]), c.envelope(c.base.Rank, tag, of.Code()))
}

// IsendFlat is Isend.
func (c *Comm) IsendFlat(data []byte, of *datatype.Type, dest, tag int) p2p.Request {
	if !c.CanSend(dest, tag) {
		return c.Finished(c.checkSend(dest, tag))
	}
	return c.base.Engine.IsendBytes(data, int(c.base.Peers[dest]), c.envelope(c.base.Rank, tag, of.Code()))
}

// RecvFlat is Recv.
func (c *Comm) RecvFlat(buf []byte, of *datatype.Type, source, tag int) (p2p.Status, error) {
	if !c.CanRecv(source, tag) {
		return c.recvNothing(source, tag)
	}
	return c.base.Engine.RecvFlat(buf, of, c.envelope(source, tag, of.Code()))
}

// IrecvFlat is Irecv.
func (c *Comm) IrecvFlat(buf []byte, of *datatype.Type, source, tag int) p2p.Request {
	if !c.CanRecv(source, tag) {
		return c.irecvNothing(source, tag)
	}
	return c.base.Engine.IrecvFlat(buf, of, c.envelope(source, tag, of.Code()))
}

// TrySendFlat is SendFlat if that would succeed at once, and otherwise does nothing.
func (c *Comm) TrySendFlat(data []byte, of *datatype.Type, dest, tag int) bool {
	return c.CanSend(dest, tag) && c.base.Engine.TrySend(data, int(c.base.Peers[dest]), c.envelope(c.base.Rank, tag, of.Code()))
}

// A Message is what a matched probe found. The zero Message is none.
type Message struct {
	comm    *Comm
	message p2p.Message
	null    bool // from ProcNull
}

// Probe waits for a matching message, or for the end of ctx. With take, it also
// removes the message from matching, and returns it.
func (c *Comm) Probe(ctx context.Context, source, tag int, take bool) (Message, p2p.Status, error) {
	defer recorder.Enter().Leave()
	if err := c.checkRecv(source, tag); err != nil {
		return Message{}, p2p.Empty, err
	}
	if source == ProcNull {
		return Message{comm: c, null: true}, p2p.FromNobody, nil
	}
	m, status, err := c.base.Engine.Probe(ctx, c.envelope(source, tag, datatype.Untyped), take)
	if err != nil {
		return Message{}, status, err
	}
	return Message{comm: c, message: m}, status, nil
}

// Iprobe is a Probe that does not wait.
func (c *Comm) Iprobe(source, tag int, take bool) (m Message, status p2p.Status, found bool, err error) {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			m, status, found, err := c.Iprobe(source, tag, take)
			call.Leave()
			return m, status, found, err
		}
	}
	if !c.CanRecv(source, tag) {
		if err := c.checkRecv(source, tag); err != nil {
			return Message{}, p2p.Empty, false, err
		}
		return Message{comm: c, null: true}, p2p.FromNobody, true, nil
	}
	if m.message, status, found, err = c.base.Engine.Iprobe(c.envelope(source, tag, datatype.Untyped), take); found {
		m.comm = c
	}
	return m, status, found, err
}

// Irecv starts to receive the message into b.
func (m Message) Irecv(b *datatype.Buffer) p2p.Request {
	defer recorder.Enter().Leave()
	switch {
	case m.comm == nil:
		return m.comm.Finished(mpierr.Request.Errorf("there is no message; get one from a matched probe"))
	case m.null:
		return m.comm.base.Engine.Finished(p2p.FromNobody, nil)
	}
	return m.comm.base.Engine.Imrecv(b, m.message, uint32(m.comm.signature(b.Type)))
}

// Recv receives the message into b.
func (m Message) Recv(b *datatype.Buffer) (p2p.Status, error) {
	defer recorder.Enter().Leave()
	if m.comm == nil || m.null {
		return m.Irecv(b).Wait()
	}
	return m.comm.base.Engine.Mrecv(b, m.message, uint32(m.comm.signature(b.Type)))
}
