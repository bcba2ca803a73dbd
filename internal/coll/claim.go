package coll

import (
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// Claim returns the memory that a call owns on this member while it is pending.
func (ch *Channel) Claim(call *Call) (claim p2p.Claim) {
	if ch == nil {
		return claim
	}
	c := inspection{Call: *call, group: &ch.named}
	if c.inspect(); c.Err != nil {
		return claim
	}
	read, written := c.sends.buffers(c.Send, c.out), c.receives.buffers(c.Recv, c.in)
	switch {
	case c.Kind == Bcast && (c.Root == Root || !c.inter && c.Root == c.own.me):
		read, written = written, nil
	case c.InPlace && (c.Kind == Scatter || c.Kind == Scatterv), !c.InPlace && c.Kind == Exscan && c.own.me == 0:
		written = nil
	case c.InPlace:
		read = nil
	}
	return p2p.Claim{Read: read, Written: written, Guard: &ch.mu, Stepped: true}
}

func (s shape) buffers(undivided datatype.Buffer, blocks []datatype.Buffer) []datatype.Buffer {
	if s == whole {
		return []datatype.Buffer{undivided}
	}
	return blocks
}

// Claim is [Channel.Claim] for slices.
func (c Plain) Claim(ch *Channel, send, recv []byte) p2p.Claim {
	call := c.call(send, recv)
	return ch.Claim(&call)
}
