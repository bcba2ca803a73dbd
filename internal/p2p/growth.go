package p2p

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// This file is the engine's part in meeting the processes of other worlds, and in
// parting from them.

// Change runs change, which may call the transports, as one of the engine's own calls.
func (e *Engine) Change(change func() error) error {
	e.Lock()
	defer e.Release()
	if e.closed {
		return e.ended
	}
	err := change()
	if len(e.cfg.Transports) != 0 {
		e.Recount()
	}
	return err
}

// Attach starts another transport, within Change. The engine's Close closes it.
func (e *Engine) Attach(t transport.Transport) {
	e.cfg.Transports = append(slices.Clip(e.cfg.Transports), t)
	e.AddTransport(t, (*receiver)(e))
}

// Detach takes back a network whose peers are forgotten, within Change.
func (e *Engine) Detach(t transport.Transport) {
	e.cfg.Transports = slices.DeleteFunc(e.cfg.Transports, func(other transport.Transport) bool { return other == t })
	e.RemoveTransport(t)
}

// Pending reports whether a send or receive in one of count contexts is unfinished.
func (e *Engine) Pending(first, count uint64) bool {
	e.Lock()
	defer e.Unlock()
	for r := range e.unfinished {
		if op, ok := r.operation(); ok && op.Context-first < count {
			return true
		}
	}
	return false
}

// IsOpen reports whether a context has an Open without its Retire.
func (e *Engine) IsOpen(context uint64) bool {
	e.Lock()
	defer e.Unlock()
	return e.contexts.open[context] != nil
}

// SayGoodbye sends a guest a number, behind this rank's messages, within Change.
func (e *Engine) SayGoodbye(guest int, number uint64) {
	p := e.peer(guest)
	if e.sendControl(p, transport.Header{A: number, B: uint64(kindGoodbye)}, words{}); p.neighbour != nil {
		p.neighbour.WakeUp()
	}
}

// Sending reports whether anything for a peer waits for room, within Change.
func (e *Engine) Sending(peer int) bool { return e.known(peer) != nil && e.known(peer).busy }

// Part ends all use of a guest's endpoint, within Change. Whatever would be sent to it is dropped.
func (e *Engine) Part(guest int) {
	e.cfg.Procs.Mark(guest, proc.Parted)
	p := e.gonePeer(guest)
	p.mute()
	is := func(other *peer) bool { return other == p }
	e.outbox.awaited, e.departures.watchers = slices.DeleteFunc(e.outbox.awaited, is), slices.DeleteFunc(e.departures.watchers, is)
}

// Forget follows Part, within Change, once no transport reaches the guest.
func (e *Engine) Forget(guest int) {
	e.Part(guest) // again, since it may have asked meanwhile to be told of Finalize
	if delete(e.farPeers, guest); e.near(guest) != nil {
		e.peers[guest-e.firstPeer] = nil
	}
}

// gonePeer is peer for a process that has parted or died. It asks for no endpoint, since
// a transport may have taken the process in only halfway.
func (e *Engine) gonePeer(process int) *peer {
	p := e.known(process)
	if p == nil {
		p = e.newPeer(process)
		p.mute()
	}
	return p
}

func (p *peer) mute() {
	p.endpoint, p.remote, p.neighbour, p.eagerLimit = nowhere{}, nil, nil, transport.MaxShort
}

// nowhere is the endpoint of a peer that has parted or died.
type nowhere struct{}

func (nowhere) EagerLimit() int                    { return transport.MaxShort }
func (nowhere) Send(transport.Header, []byte) bool { return true }
func (nowhere) Stream(m *transport.Message)        { m.Sent = m.Size }
