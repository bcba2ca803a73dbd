package ofi

import (
	"errors"
	"fmt"

	"github.com/tandem-mpi/tandem/internal/sys/list"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/network"
	"github.com/tandem-mpi/tandem/net/ofi/internal/fabric"
)

const (
	// window is the fragments that a peer may have left to take.
	window = 64
	// peersAtOnce is how many peers must stall before they hold all slots.
	peersAtOnce = 8
	// eagerLimit is that of the other networks, so that the same sends wait for their receives.
	eagerLimit = 64 << 10
)

// An endpoint belongs to the engine.
type endpoint struct {
	t    *module
	peer int
	contact
	incoming

	sent       uint32 // numbered fragments
	acked      uint32 // those of them that the peer has taken
	reported   uint32 // the last count of taken fragments that went to the peer
	noticeDue  bool
	goodbyeDue bool
	operations int // that the provider holds
	waiting    list.List[transfer]

	backlogged bool
	link       list.Link[endpoint]
}

func (e *endpoint) EagerLimit() int { return eagerLimit }

func (e *endpoint) Send(h transport.Header, data []byte) bool {
	f := e.fragment()
	return f != nil && e.send(opening, append(network.AppendHeader(f, h, len(data)), data...)) || e.ended
}

func (e *endpoint) Stream(m *transport.Message) {
	for m.Sent < m.Size {
		f, k := e.fragment(), continuation
		if f == nil {
			break
		}
		if m.Sent == 0 {
			f, k = network.AppendHeader(f, m.Header, m.Size), opening
		}
		n := m.Buffer.Pack(f[len(f):min(cap(f), len(f)+m.Size-m.Sent)], m.Offset+m.Sent)
		if !e.send(k, f[:len(f)+n]) {
			break
		}
		m.Sent += n
	}
	if e.ended {
		m.Sent = m.Size
	}
}

// fragment returns room for a preface in the next slot, or nil if messages must wait.
func (e *endpoint) fragment() []byte {
	if !e.connected() {
		e.post() // a provider refuses the hello while it connects
		return nil
	}
	if e.sent-e.acked == window {
		return nil
	}
	return e.blank()
}

// blank is fragment without regard to the peer.
func (e *endpoint) blank() []byte {
	if slot, ok := e.nextSlot(e.t.share); ok {
		return e.t.fabric.Buffer(slot)[:prefaceSize]
	}
	return nil
}

// nextSlot returns the slot that take would take, unless the endpoint holds so many already.
func (e *endpoint) nextSlot(limit int) (slot int, ok bool) {
	if free := e.t.free; len(free) > 0 && e.operations < limit {
		return free[len(free)-1], true
	}
	return 0, false
}

// take notes that the provider has the next slot.
func (e *endpoint) take(op operation) {
	t, last := e.t, len(e.t.free)-1
	op.endpoint = e
	t.operations[t.free[last]], t.free = op, t.free[:last]
	e.operations++
}

// send reports whether the provider took a fragment, which lies in the next slot.
func (e *endpoint) send(k kind, fragment []byte) bool {
	t, slot := e.t, e.t.free[len(e.t.free)-1]
	preface{e.cookie, t.rank, k, e.sent, e.taken}.put(fragment)
	// Only a completion can tell that a peer is gone, so notices are not injected.
	injected := (k == opening || k == continuation) && t.fabric.Injects(len(fragment))
	var err error
	switch {
	case injected:
		err = t.fabric.Inject(slot, len(fragment), e.address)
	case k == goodbye:
		err = t.fabric.Transmit(slot, len(fragment), e.address)
	default:
		err = t.fabric.Send(slot, len(fragment), e.address)
	}
	if t.pacer.Warm(); err != nil {
		if !errors.Is(err, fabric.ErrAgain) {
			e.lose(fmt.Errorf("%w: %w", transport.ErrHungUp, err))
		}
		return false
	}
	if !injected {
		e.take(operation{})
	}
	if e.reported, e.noticeDue = e.taken, false; k >= opening {
		e.sent++
	}
	return true
}

// pump posts what the endpoint itself has to send, now or when there is room.
func (e *endpoint) pump() {
	if t := e.t; !e.backlogged && !e.post() {
		e.backlogged = true
		t.backlog.Push(&e.link)
		t.pause = firstRetry
		t.retry.Reset(t.pause)
	}
}

// post reports whether nothing is left that waits for room. It does not call the Receiver.
func (e *endpoint) post() (done bool) {
	if !e.resolved {
		return true
	}
	signal := func(k kind) bool {
		f := e.blank()
		return f != nil && e.send(k, f)
	}
	switch {
	case e.goodbyeDue && signal(goodbye):
		e.goodbyeDue = false
		return true
	case e.goodbyeDue:
		return false
	case e.ended:
		return true
	case e.noticeDue && e.heard && !signal(notice), e.noticeDue && !signal(hello):
		return false
	}
	return !e.confirmed || e.postTransfers()
}
