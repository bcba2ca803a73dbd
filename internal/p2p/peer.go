package p2p

import (
	"maps"

	"github.com/tandem-mpi/tandem/internal/sys/list"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// A peer is this rank's state for one rank, which may be itself.
type peer struct {
	rank       int
	endpoint   transport.Endpoint  // nil for this rank itself
	remote     transport.Remote    // the endpoint, if it is one
	neighbour  transport.Neighbour // likewise
	eagerLimit int
	traffic    Traffic
	dead       bool

	// Outgoing; see outbox.go.
	busy      bool // on the outbox's list
	link      list.Link[peer]
	ordered   packets // messages and controls, which keep their order
	bulk      packets // ranges that the peer asked for, which give way to those
	current   *packet // the endpoint has taken a part of it
	throttled bool    // the peer wants RTSs only
	awaited   bool    // on the outbox's list of peers to wake
	reviewed  uint64  // a sum of its traffic at the last look for silent peers

	// Incoming.
	inflow     inflow
	control    []byte // one that comes in parts
	syncSend   uint64 // from the last kindSync
	throttling bool   // this rank wants RTSs only
}

// Traffic counts what a transport has carried between this rank and one peer:
// its messages, controls included, and their bytes. Bytes that either rank read
// or wrote directly count at the rank that did so.
type Traffic struct {
	Transport                       string
	SentMessages, SentBytes         uint64
	ReceivedMessages, ReceivedBytes uint64
}

// isTraffic is false for what ranks send only because one of them is slow or has
// failed, so that the counts do not depend on timing.
func (e *Engine) isTraffic(h transport.Header) bool {
	return kindOf(h) < kindWatch && !e.notices.carries(h)
}

func (t *Traffic) sent(bytes int) {
	t.SentMessages++
	t.SentBytes += uint64(bytes)
}

func (t *Traffic) received(bytes int) {
	t.ReceivedMessages++
	t.ReceivedBytes += uint64(bytes)
}

// near is known for the processes on this node, and nil for others.
func (e *Engine) near(rank int) *peer {
	if i := uint(rank - e.firstPeer); i < uint(len(e.peers)) {
		return e.peers[i]
	}
	return nil
}

// known returns nil for a process that this one has yet to meet.
func (e *Engine) known(rank int) *peer {
	if p := e.near(rank); p != nil {
		return p
	}
	return e.farPeers[rank]
}

// allPeers yields those that it has met.
func (e *Engine) allPeers(yield func(*peer) bool) {
	for _, p := range e.peers {
		if p != nil && !yield(p) {
			return
		}
	}
	maps.Values(e.farPeers)(yield)
}

func (e *Engine) peer(rank int) *peer {
	if p := e.near(rank); p != nil {
		return p
	}
	return e.meet(rank)
}

func (e *Engine) newPeer(rank int) *peer {
	p := &peer{rank: rank}
	p.link.Owner = p
	if !e.cfg.Procs.Local(rank) {
		e.farPeers[rank] = p
		return p
	}
	i := rank - e.firstPeer
	e.peers = append(e.peers, make([]*peer, max(i+1-len(e.peers), 0))...)
	e.peers[i] = p
	return p
}

// meet returns a peer that is not near.
func (e *Engine) meet(rank int) *peer {
	if p := e.farPeers[rank]; p != nil {
		return p
	}
	p := e.newPeer(rank)
	if rank == e.cfg.Procs.Self() {
		return p
	}
	p.mute() // which is how it stays if it has parted
	for _, t := range e.cfg.Transports {
		if t.Reaches(rank) {
			p.endpoint = t.Endpoint(rank)
			p.remote, _ = p.endpoint.(transport.Remote)
			p.neighbour, _ = p.endpoint.(transport.Neighbour)
			p.eagerLimit = p.endpoint.EagerLimit()
			p.traffic.Transport = t.Name()
			break
		}
	}
	return p
}

// Traffic returns the counts for a peer, which are zero until the two have met.
func (e *Engine) Traffic(rank int) Traffic {
	e.Lock()
	defer e.Unlock()
	if p := e.known(rank); p != nil {
		return p.traffic
	}
	return Traffic{}
}

// Neighbour returns the endpoint of another rank that shares memory with this
// one through its transport, or else nil. Outside the engine only its Bell may
// be used.
func (e *Engine) Neighbour(rank int) transport.Neighbour {
	e.Lock()
	defer e.Unlock()
	if e.closed {
		return nil
	}
	return e.peer(rank).neighbour
}
