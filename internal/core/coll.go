package core

import (
	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// Blocks is coll.Channel's. If c cannot make the call, both buffers are ignored.
func (c *Comm) Blocks(kind coll.Kind, root int) (out, in int) {
	if !c.usable() {
		return coll.Ignored, coll.Ignored
	}
	return c.channel.Blocks(kind, root)
}

// Collective returns when this rank's part in a collective operation is done.
func (c *Comm) Collective(call *coll.Call) error {
	defer recorder.Enter().Leave()
	if !c.usable() {
		return errNoComm
	}
	return c.channel.Run(call)
}

// Channel returns what runs c's collectives, or nil if c cannot be used.
func (c *Comm) Channel() *coll.Channel {
	if !c.usable() {
		return nil
	}
	return c.channel
}

var (
	barrier  = coll.Plain{Kind: coll.Barrier, Type: datatype.Basic(datatype.Byte)}
	noMemory [2][]byte
)

// Barrier returns once every rank has called it.
func (c *Comm) Barrier() error {
	if !c.usable() {
		return errNoComm
	}
	if recorder.On() {
		return c.channel.RunRecorded(barrier, &noMemory)
	}
	return c.channel.RunPlain(barrier, &noMemory)
}

// StartCollective starts a Collective.
func (c *Comm) StartCollective(call *coll.Call) p2p.Request {
	defer recorder.Enter().Leave()
	if !c.usable() {
		return c.Finished(errNoComm)
	}
	return c.channel.Start(call, nil)
}

// CollectiveInit prepares a StartCollective. It is itself collective.
func (c *Comm) CollectiveInit(call *coll.Call) (*Persistent, error) {
	defer recorder.Enter().Leave()
	if !c.usable() {
		return nil, errNoComm
	}
	p, err := c.channel.Prepare(call)
	if err != nil {
		return nil, err
	}
	return &Persistent{collective: p, comm: c, start: p.Start, free: p.Free}, nil
}
