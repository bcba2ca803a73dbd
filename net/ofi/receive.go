package ofi

import (
	"bytes"
	"errors"

	"github.com/tandem-mpi/tandem/internal/transport/network"
)

var errProtocol = errors.New("it sent a fragment that breaks the protocol")

// incoming is the half of an endpoint that receives.
type incoming struct {
	taken  uint32            // numbered fragments
	early  map[uint32][]byte // copies of those that have overtaken others, by number
	inflow network.Inflow
	deaf   bool // whatever else comes is dropped
}

// arrived drops what does not come from this job.
func (t *module) arrived(fragment []byte) {
	if len(fragment) < prefaceSize {
		return
	}
	p := prefaceOf(fragment)
	if p.cookie != t.card.cookie || !t.site.IsPeer(uint64(p.from)) {
		return
	}
	if e := t.endpoint(p.from); !e.deaf && !e.receive(p, fragment) {
		e.deaf = true
		e.lose(errProtocol)
	}
}

// receive reports whether the fragment keeps to the protocol.
func (e *endpoint) receive(p preface, fragment []byte) (ok bool) {
	// The counts wrap around, and an old one may come late.
	if int32(p.taken-e.sent) > 0 {
		return false
	}
	if int32(p.taken-e.acked) > 0 {
		e.acked = p.taken
	}
	if !e.confirmed {
		e.hear(p.kind)
	}
	// After a gap, which a provider's silent reconnection could leave, nothing is a sign of life.
	ahead := p.number - e.taken
	if ahead == 0 {
		e.missed = 0
	}
	switch {
	case p.kind <= notice:
		return true
	case ahead > window || e.early != nil && e.early[p.number] != nil: // a goodbye may pass the window
		return false
	case ahead > 0: // a copy, so that no peer can tie up the slots
		if e.early == nil {
			e.early = map[uint32][]byte{}
		}
		e.early[p.number] = bytes.Clone(fragment)
		return true
	}
	for ok = e.deliver(p.kind, fragment[prefaceSize:]); ok && len(e.early) > 0 && !e.deaf; {
		if fragment = e.early[e.taken]; fragment == nil {
			break
		}
		delete(e.early, e.taken)
		ok = e.deliver(prefaceOf(fragment).kind, fragment[prefaceSize:])
	}
	if e.taken-e.reported >= window/2 {
		e.notify()
	}
	return ok
}

func (e *endpoint) deliver(k kind, data []byte) (ok bool) {
	switch e.taken++; {
	case k == goodbye:
		e.deaf = true
		e.leave()
		return true
	case k == opening && e.inflow.Left() == 0 && len(data) >= network.HeaderSize:
		size := e.inflow.Begin(data)
		if data = data[network.HeaderSize:]; size < 0 || size > 0 && len(data) == 0 {
			return false
		}
	case k != continuation || len(data) == 0:
		return false
	}
	if len(data) > e.inflow.Left() {
		return false
	}
	e.inflow.Deliver(e.t.receiver, e.peer, data)
	return true
}

// notify sends a notice, unless another fragment gets there first.
func (e *endpoint) notify() {
	e.noticeDue = true
	e.pump()
}
