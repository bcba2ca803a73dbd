package mpi

import (
	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/race"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// Send sends b to the rank dest, and returns when b may be reused. That may be
// only once the receive is posted. Messages from one rank to another are matched
// in the order of their sends.
func (c *Comm) Send(b Buffer, dest, tag int) error { return c.send(&b, dest, tag, core.Standard) }

// Isend starts a [Comm.Send]. Its error comes from the request.
func (c *Comm) Isend(b Buffer, dest, tag int) Request { return c.isend(&b, dest, tag, core.Standard) }

// SendInit prepares a persistent [Comm.Send].
func (c *Comm) SendInit(b Buffer, dest, tag int) (Persistent, error) {
	return c.sendInit(b, dest, tag, core.Standard)
}

// Ssend is a synchronous Send: it completes only once a receive has matched it.
func (c *Comm) Ssend(b Buffer, dest, tag int) error { return c.send(&b, dest, tag, core.Synchronous) }

// Issend starts an [Comm.Ssend]. Its error comes from the request.
func (c *Comm) Issend(b Buffer, dest, tag int) Request {
	return c.isend(&b, dest, tag, core.Synchronous)
}

// SsendInit prepares a persistent [Comm.Ssend].
func (c *Comm) SsendInit(b Buffer, dest, tag int) (Persistent, error) {
	return c.sendInit(b, dest, tag, core.Synchronous)
}

// Bsend is a buffered Send: it copies b and completes at once. The library finds the memory.
func (c *Comm) Bsend(b Buffer, dest, tag int) error { return c.send(&b, dest, tag, core.Buffered) }

// Ibsend starts a [Comm.Bsend]. Its error comes from the request.
func (c *Comm) Ibsend(b Buffer, dest, tag int) Request { return c.isend(&b, dest, tag, core.Buffered) }

// BsendInit prepares a persistent [Comm.Bsend].
func (c *Comm) BsendInit(b Buffer, dest, tag int) (Persistent, error) {
	return c.sendInit(b, dest, tag, core.Buffered)
}

// Rsend is a ready Send: it is for a receive that is known to be posted. It works even if it is not.
func (c *Comm) Rsend(b Buffer, dest, tag int) error { return c.send(&b, dest, tag, core.Standard) }

// Irsend starts an [Comm.Rsend]. Its error comes from the request.
func (c *Comm) Irsend(b Buffer, dest, tag int) Request { return c.isend(&b, dest, tag, core.Standard) }

// RsendInit prepares a persistent [Comm.Rsend].
func (c *Comm) RsendInit(b Buffer, dest, tag int) (Persistent, error) {
	return c.sendInit(b, dest, tag, core.Standard)
}

// FlushBuffered waits until all buffered sends have left this rank, and fails if one
// could not because its receiver has entered [Finalize]. Finalize delivers them too.
func FlushBuffered() error {
	defer recorder.Enter().Leave()
	job, err := core.Current()
	if err != nil {
		return err
	}
	return job.FlushBuffered()
}

func (c *Comm) send(b *Buffer, dest, tag int, mode core.SendMode) error {
	if b.err != nil {
		return b.err
	}
	c.noteSend(dest, tag)
	return c.core().Send(&b.data, dest, tag, mode)
}

func (c *Comm) isend(b *Buffer, dest, tag int, mode core.SendMode) Request {
	if b.err != nil {
		return c.failed(b.err)
	}
	c.noteSend(dest, tag)
	r := started(c.core().Isend(&b.data, dest, tag, mode))
	if race.Enabled && mode != core.Buffered {
		r.owning(&b.data, nil)
	}
	return r
}

func (c *Comm) sendInit(b Buffer, dest, tag int, mode core.SendMode) (Persistent, error) {
	if b.err != nil {
		return Persistent{}, b.err
	}
	c.noteSend(dest, tag)
	p, err := persistent(c.core().SendInit(b.data, dest, tag, mode))
	if mode != core.Buffered {
		p = p.owning(&b.data, nil)
	}
	return p, err
}
