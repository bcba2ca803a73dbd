package core

import (
	"runtime"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/biased"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// A Persistent is an operation with fixed arguments that can be started again
// and again. Each start is a request of its own.
type Persistent struct {
	message *p2p.Persistent // if set, it is all that there is

	collective *coll.Persistent // behind start, if it is one: the C library may run it by itself
	buffered   *p2p.Persistent  // likewise: the standard send that a buffered one is if it can go at once

	comm  *Comm
	start func() p2p.Request
	free  func() // may be nil

	partitioned any // the *partitionedSend or *partitionedRecv behind start, if it is one

	mu   biased.Mutex
	last p2p.Request
}

// SendInit prepares an Isend.
func (c *Comm) SendInit(b datatype.Buffer, dest, tag int, mode SendMode) (*Persistent, error) {
	if err := c.checkSend(dest, tag); err != nil {
		return nil, err
	}
	if mode == Buffered {
		c = c.retained()
		return c.persistent(&Persistent{comm: c, start: func() p2p.Request { return c.Isend(&b, dest, tag, mode) }}), nil
	}
	return c.persistent(&Persistent{message: c.prepareSend(b, dest, tag, mode)}), nil
}

func (c *Comm) prepareSend(b datatype.Buffer, dest, tag int, mode SendMode) *p2p.Persistent {
	if dest != ProcNull {
		dest = int(c.base.Peers[dest])
	}
	return c.base.Engine.SendInit(b, dest, c.envelope(c.base.Rank, tag, c.signature(b.Type)), p2p.Mode(mode))
}

// RecvInit prepares an Irecv.
func (c *Comm) RecvInit(b datatype.Buffer, source, tag int) (*Persistent, error) {
	if err := c.checkRecv(source, tag); err != nil {
		return nil, err
	}
	return c.persistent(&Persistent{message: c.base.Engine.RecvInit(b, c.envelope(source, tag, c.signature(b.Type)))}), nil
}

// persistent keeps c's messages from being dropped at its Free, for as long as the
// operation could be started.
func (c *Comm) persistent(p *Persistent) *Persistent {
	engine, context := c.base.Engine, c.messageContext()
	engine.Open(context, c.base.Peers)
	runtime.AddCleanup(p, engine.Retire, context)
	return p
}

// retained returns a stand-in for c's messages that outlives c's Free, as a
// persistent operation may.
func (c *Comm) retained() *Comm {
	held := c.twin()
	held.base.Context = c.base.Context
	held.freed.Store(false)
	return held
}

// Start starts the operation, unless its last start has yet to complete.
func (p *Persistent) Start() p2p.Request {
	if recorder.On() {
		if call := recorder.Enter(); call != nil {
			return recorder.Leave(call, p.Start())
		}
	}
	if p == nil {
		return (*Comm)(nil).Finished(mpierr.Request.Errorf("the persistent operation is nil or zero; check the error of the call that made it"))
	}
	if p.message != nil {
		q := p.message.Start()
		runtime.KeepAlive(p) // its cleanup retires the context
		return q
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.last.Pending() {
		return p.comm.Finished(p2p.ErrActive)
	}
	p.last = p.start()
	return p.last
}

// Free is for an operation that will not be started again. It gives back at once
// what otherwise waits for the collector.
func (p *Persistent) Free() {
	if p.free != nil {
		p.free()
	}
}
