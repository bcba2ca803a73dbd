package rdma

import (
	"cmp"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/network"
	"github.com/tandem-mpi/tandem/net/verbs"
)

const (
	slotSize = 32<<10 + 64 // a power of two of bytes fits beside its header

	// window is the fragments that may be on their way to a peer, and also the
	// slots that there are to send from.
	window = 16

	// receiveSlots has spares for what needs no credit: a goodbye, and the
	// returns of half a window each, of which only two can be unread.
	receiveSlots = window + 3

	// sendDepth leaves room for reads and writes beside the fragments.
	sendDepth = 64

	// eagerLimit is where copying through the slots comes to cost as much as
	// the round trip of a rendezvous.
	eagerLimit = 64 << 10
)

// A send's immediate holds its kind, and above that the credits that it returns.
const (
	opening      = iota // a header, and the first bytes of its message
	continuation        // more bytes
	creditsOnly
	goodbye

	kindBits = 8
)

// A request's id holds the peer in its upper half, and in its lower half a
// receive's slot, or this.
const sendID = 1<<32 - 1

var errProtocol = errors.New("it sent a fragment that breaks the protocol")

type endpoint struct {
	t    *module
	peer int

	// setUp guards these until ready is set; afterwards they do not change.
	setUp sync.Mutex
	ready atomic.Bool
	pair  *verbs.QueuePair
	slots []byte // those for receiving, and then those for sending
	key   uint32

	// The rest is the engine's.
	called  bool
	ended   bool // the peer has left or is lost, and what is sent is dropped
	leaving bool // the goodbye has been posted
	inflow  network.Inflow
	credits int // fragments that the peer has receives for
	owed    int // credits not yet returned

	// Send slots are used in turn, and free once a later request has completed.
	slotsUsed, slotsFreed uint64
	// Each signaled request has a step. They complete in order.
	steps                  [sendDepth]step
	stepsPosted, stepsDone uint64
	waiting                []transfer
}

// A step is what to do when a signaled request has completed.
type step struct {
	slotsUsed uint64
	dst, src  []byte // bytes that were read into a slot, and where they belong
	last      bool   // of its transfer
	token     uint64
	held      *entry
}

func (e *endpoint) EagerLimit() int { return eagerLimit }

func (e *endpoint) slot(i int) []byte { return e.slots[i*slotSize:][:slotSize] }

// sendSlot returns the next send slot, or nil if none is free.
func (e *endpoint) sendSlot() []byte {
	if e.slotsUsed-e.slotsFreed == window {
		return nil
	}
	return e.slot(receiveSlots + int(e.slotsUsed%window))
}

func (e *endpoint) postReceive(slot int) error {
	_, err := e.pair.PostReceive(verbs.ReceiveRequest{
		ID:       uint64(e.peer)<<32 | uint64(slot),
		Segments: []verbs.Segment{{Data: e.slot(slot), Key: e.key}},
	})
	return err
}

// post reports whether the send queue had room. The step counts only for a signaled request.
func (e *endpoint) post(r *verbs.SendRequest, data []byte, key uint32, s step) bool {
	if e.stepsPosted-e.stepsDone == sendDepth {
		return false
	}
	request := *r
	request.ID = uint64(e.peer)<<32 | sendID
	request.Segments = []verbs.Segment{{Data: data, Key: key}}
	// Every request here is valid, so only a full queue rejects one.
	if n, _ := e.pair.PostSend(request); n == 0 {
		return false
	}
	e.t.pacer.Warm()
	if len(data) > 0 && key == e.key {
		e.slotsUsed++
	}
	if r.Signaled {
		s.slotsUsed = e.slotsUsed
		e.steps[e.stepsPosted%sendDepth] = s
		e.stepsPosted++
	}
	return true
}

// send posts a fragment, which lies in the next send slot, or an empty notice.
func (e *endpoint) send(kind uint32, fragment []byte) bool {
	// A completion for every half window keeps slots coming back.
	r := verbs.SendRequest{Opcode: verbs.SendWithImmediate, Immediate: uint32(e.owed)<<kindBits | kind,
		Signaled: fragment == nil || e.slotsUsed%(window/2) == 0}
	if !e.post(&r, fragment, e.key, step{}) {
		return false
	}
	if e.owed = 0; fragment != nil {
		e.credits--
	}
	return true
}

// fragment returns an empty buffer for the next fragment, or nil if that must wait.
func (e *endpoint) fragment() []byte {
	if !e.connected() || e.credits == 0 {
		return nil
	}
	return e.sendSlot()[:0]
}

func (e *endpoint) Send(h transport.Header, data []byte) bool {
	if e.ended {
		return true
	}
	f := e.fragment()
	return f != nil && e.send(opening, append(network.AppendHeader(f, h, len(data)), data...))
}

func (e *endpoint) Stream(m *transport.Message) {
	if e.ended {
		m.Sent = m.Size
	}
	for m.Sent < m.Size {
		f, kind := e.fragment(), uint32(continuation)
		if f == nil {
			return
		}
		if m.Sent == 0 {
			f, kind = network.AppendHeader(f, m.Header, m.Size), opening
		}
		n := m.Buffer.Pack(f[len(f):min(slotSize, len(f)+m.Size-m.Sent)], m.Offset+m.Sent)
		if !e.send(kind, f[:len(f)+n]) {
			return
		}
		m.Sent += n
	}
}

// probe gives the queue pair something to time out on.
func (e *endpoint) probe() {
	if !e.ended && e.stepsPosted == e.stepsDone {
		e.post(&verbs.SendRequest{Opcode: verbs.Write, Signaled: true}, nil, 0, step{})
	}
}

// leave works towards the goodbye, and reports whether the peer has it or needs none.
func (e *endpoint) leave() bool {
	if !e.ended && !e.leaving && len(e.waiting) == 0 {
		e.leaving = e.send(goodbye, nil)
	}
	return e.ended || e.leaving && e.stepsPosted == e.stepsDone
}

func (e *endpoint) completed(c *verbs.Completion) {
	if !e.ready.Load() { // the peer was quicker than join's last lines
		e.setUp.Lock()
		defer e.setUp.Unlock()
	}
	var err error
	switch slot := uint32(c.ID); {
	case e.ended:
		return
	case c.Status != verbs.Success:
		err = cmp.Or(e.pair.Err(), errors.New(c.Status.String()))
	case slot == sendID:
		e.finishStep()
	default:
		err = e.receive(int(slot), c)
	}
	if err != nil {
		e.end(e.t.site.Lost(e.peer, err))
	}
	e.pump()
	if e.owed >= window/2 && !e.ended && !e.leaving {
		e.send(creditsOnly, nil) // if the queue is full, a completion is still to come
	}
}

func (e *endpoint) receive(slot int, c *verbs.Completion) error {
	kind, data := c.Immediate&(1<<kindBits-1), e.slot(slot)[:c.Length]
	e.credits += int(c.Immediate >> kindBits)
	switch {
	case c.Opcode != verbs.Receive || !c.HasImmediate || e.credits > window:
		return errProtocol
	case kind == goodbye:
		e.end(nil)
		return nil
	case kind == creditsOnly:
		return e.postReceive(slot)
	case kind == opening && e.inflow.Left() == 0 && len(data) >= network.HeaderSize:
		size := e.inflow.Begin(data)
		if data = data[network.HeaderSize:]; size < 0 || size > 0 && len(data) == 0 {
			return errProtocol
		}
	case kind != continuation || len(data) == 0:
		return errProtocol
	}
	if len(data) > e.inflow.Left() {
		return errProtocol
	}
	e.inflow.Deliver(e.t.receiver, e.peer, data)
	// The credit is owed only now, since Deliver may send, and so return it.
	err := e.postReceive(slot)
	e.owed++
	return err
}

// end stops using the pair; with no cause, the peer has left in good order.
func (e *endpoint) end(cause error) {
	e.ended = true
	if cause != nil {
		e.t.receiver.Fail(e.peer, cause)
	}
}
