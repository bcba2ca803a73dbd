package mpi

import (
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/race"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// This file tells mpitest's ledger what the program makes, and the race detector
// which memory each request owns. An ordinary build holds nothing of the latter.

// started returns the program's handle for a new request.
func started(q p2p.Request) Request {
	if core.Books != nil {
		core.NoteRequest(q)
	}
	return Request{q}
}

func (c *Comm) noteSend(dest, tag int) {
	if core.Books != nil {
		c.core().NoteSend(dest, tag)
	}
}

// watched is all that the shortest calls ask before they go their way, or one of those below.
// A generic function is compiled in its user's package, which inlines only what this one has.
func watched() bool { return core.Watched() }

func recording() bool { return recorder.On() }

func (c *Comm) sendWatched(data []byte, of *datatype.Type, dest, tag int) error {
	call := recorder.Enter()
	c.noteSend(dest, tag)
	return recorder.Leave(call, c.core().SendFlat(data, of, dest, tag))
}

func (c *Comm) isendWatched(data []byte, of *datatype.Type, dest, tag int) Request {
	call := recorder.Enter()
	c.noteSend(dest, tag)
	return started(recorder.Leave(call, c.core().IsendFlat(data, of, dest, tag))).owningBytes(data, nil)
}

func (c *Comm) recvWatched(buf []byte, of *datatype.Type, source, tag int) (Status, error) {
	call := recorder.Enter()
	status, err := c.core().RecvFlat(buf, of, source, tag)
	call.Leave()
	return result(status, err)
}

func (c *Comm) irecvWatched(buf []byte, of *datatype.Type, source, tag int) Request {
	call := recorder.Enter()
	return started(recorder.Leave(call, c.core().IrecvFlat(buf, of, source, tag))).owningBytes(nil, buf)
}

func (r Request) waitWatched() (Status, error) {
	call := recorder.Enter()
	status, err := r.q.Wait()
	call.Leave()
	return result(status, err)
}

func probed(m core.Message) Message {
	if core.Books != nil {
		m.Note()
	}
	return Message{m}
}

// claimOf takes nil for a buffer that there is none of.
func claimOf(read, written *datatype.Buffer) (c p2p.Claim) {
	if written != nil {
		c.Written = []datatype.Buffer{*written}
	}
	if read != nil && (written == nil || !read.Overlaps(written)) {
		c.Read = []datatype.Buffer{*read}
	}
	return c
}

func (r Request) owning(read, written *datatype.Buffer) Request {
	if race.Enabled {
		r.q.Claim(claimOf(read, written))
	}
	return r
}

func (r Request) owningBytes(read, written []byte) Request {
	if race.Enabled {
		r.owning(new(datatype.Bytes(read)), new(datatype.Bytes(written)))
	}
	return r
}

func (r Request) exchanging(send, recv *datatype.Buffer, source int) Request {
	if race.Enabled && source == ProcNull {
		r.owning(send, nil)
	} else if race.Enabled {
		c := claimOf(send, recv)
		c.Stepped = true
		r.q.Claim(c)
	}
	return r
}

// flushes orders the claims of one-sided requests before a window's later calls,
// any of which may complete them.
var flushes race.Order

func (r Request) accessing(origin, result *datatype.Buffer) Request {
	if race.Enabled {
		c := claimOf(origin, result)
		c.Flush = &flushes
		r.q.Claim(c)
	}
	return r
}

func (r Request) accessingBytes(origin, result []byte) Request {
	if race.Enabled {
		r.accessing(new(datatype.Bytes(origin)), new(datatype.Bytes(result)))
	}
	return r
}

// A standingClaim is that of each start of a persistent operation.
type standingClaim struct {
	p2p.Claim
	last atomic.Pointer[p2p.Request]
}

func (p Persistent) owning(read, written *datatype.Buffer) Persistent {
	if race.Enabled && p.p != nil {
		p.claim = &standingClaim{Claim: claimOf(read, written)}
	}
	return p
}

// start ends the last claim first, since an operation may start again without a Wait.
func (c *standingClaim) start(p *core.Persistent) Request {
	if last := c.last.Load(); last != nil {
		last.EndClaim()
	}
	r := started(p.Start())
	c.last.Store(&r.q)
	r.q.Claim(c.Claim)
	return r
}
