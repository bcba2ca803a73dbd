package p2p

import (
	"errors"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/transport"
)

var errNotRemote = errors.New("the transport cannot reach the peer's memory")

// Register lets another rank read and write mem until Deregister, if their transport
// can. The caller keeps mem alive, and sends the region to that rank.
func (e *Engine) Register(peer int, mem []byte) (region transport.Region, ok bool) {
	e.Lock()
	defer e.Unlock()
	if p := e.remotePeer(peer); p != nil && len(mem) != 0 {
		return p.remote.Register(mem)
	}
	return transport.Region{}, false
}

// Deregister ends a Register that succeeded.
func (e *Engine) Deregister(peer int, region transport.Region) {
	e.Lock()
	defer e.Unlock()
	if p := e.remotePeer(peer); p != nil {
		p.remote.Deregister(region)
	}
}

// A Reach tells how to get at a peer's region without the engine.
type Reach struct {
	Access transport.Access
	Mem    []byte // for MappedAccess; mapped until Close, or until the peer frees it
	PID    int    // for KernelAccess; the region's Addr is an address in that process
}

// Reach returns the way to a region that peer has registered.
func (e *Engine) Reach(peer int, region transport.Region) (r Reach) {
	e.Lock()
	defer e.Unlock()
	p := e.remotePeer(peer)
	if p == nil || p.dead {
		return r
	}
	switch r.Access = p.remote.Access(region); r.Access {
	case transport.MappedAccess:
		r.Mem = p.neighbour.Map(region)
	case transport.KernelAccess:
		r.PID, _ = p.neighbour.Process()
	}
	return r
}

// Read starts to fill dst from offset in a peer's region. If the request fails,
// as it may at a limit on registered memory, messages must move the bytes.
func (e *Engine) Read(dst []byte, peer int, from transport.Region, offset int) Request {
	return e.move(transport.Remote.Read, dst, peer, from, offset)
}

// Write is Read in the other direction. It completes once the bytes have landed.
func (e *Engine) Write(src []byte, peer int, to transport.Region, offset int) Request {
	return e.move(transport.Remote.Write, src, peer, to, offset)
}

func (e *Engine) move(start func(transport.Remote, []byte, transport.Region, int, uint64), mem []byte, peer int, region transport.Region, offset int) Request {
	e.Lock()
	defer e.Release()
	p := e.remotePeer(peer)
	if p == nil || p.dead {
		return e.finished(Empty, errNotRemote).handle()
	}
	r := e.newActive(moving)
	r.peer, r.buf = p, datatype.Bytes(mem) // keeps it alive
	start(p.remote, mem, region, offset, r.id)
	return r.handle()
}

func (e *Engine) remotePeer(rank int) *peer {
	if e.closed || e.peer(rank).remote == nil {
		return nil
	}
	return e.peer(rank)
}
