package p2p

import (
	"math/bits"

	"github.com/tandem-mpi/tandem/internal/sys/list"
	"github.com/tandem-mpi/tandem/internal/transport"
)

const (
	// messageCost is what a waiting message is charged besides its payload: the
	// size of its record and of an index entry, rounded up.
	messageCost = 384

	// inlineSize is the longest payload that lies in the record itself.
	inlineSize = 8

	// Payloads are recycled in powers of two between these. Larger ones, which
	// only a send to self makes, are left to the collector.
	minPayloadBits = 4
	maxPayloadBits = 20

	// payloadBatch is the bytes in a batch of each size's pool.
	payloadBatch = 256 << 10
)

// A message has arrived, at least its envelope, before its receive. Receiving a
// small one without wildcards touches only the first two cache lines, as long as the
// allocator rounds the record up to whole ones.
type message struct {
	link           list.Link[message]
	entry[message] // under its exact key, which it holds even while it is in no index

	// Either data, rendezvous or self says where the bytes are. A rendezvous has data
	// too if it came as kindSync.
	data       []byte // eager; the first arrived of them are there
	size       int
	arrived    int
	generation uint64
	rendezvous bool
	self       bool
	probed     bool // a matched probe has taken it off the queue
	signature  uint32
	inline     [inlineSize]byte

	payload *payload // holds data, if that is from a pool
	from    *peer
	rts     rts      // if rendezvous
	local   *request // if self: the send
	wild    [shapes - 1]entry[message]
}

func (m *message) entryFor(s shape) *entry[message] {
	if s == 0 {
		return &m.entry
	}
	return &m.wild[s-1]
}

func (m *message) status() Status {
	return statusOf(m.key, m.signature, m.size)
}

// A payload is the recycled memory of a waiting message.
type payload struct {
	link list.Link[payload]
	mem  []byte
}

// store accounts for waiting messages and recycles their memory.
type store struct {
	used      int // of the budget
	throttled []*peer
	spare     list.Pool[message]
	payloads  [maxPayloadBits + 1]list.Pool[payload]
}

func (s *store) init() {
	s.spare.Batch = poolBatch
	for class := range s.payloads {
		s.payloads[class].Batch = min(max(payloadBatch>>class, 1), poolBatch)
	}
}

func payloadClass(size int) int { return max(bits.Len(uint(size-1)), minPayloadBits) }

// allocate sets m.data.
func (s *store) allocate(m *message) {
	switch class := payloadClass(m.size); {
	case m.size <= inlineSize:
		m.data = m.inline[:m.size]
	case class > maxPayloadBits:
		m.data = make([]byte, m.size)
	default:
		if m.payload = s.payloads[class].Get(); m.payload == nil {
			m.payload = &payload{mem: make([]byte, 1<<class)}
			m.payload.link.Owner = m.payload
		}
		m.data = m.payload.mem[:m.size]
	}
}

// keepEnvelope queues a message that no receive has matched.
func (e *Engine) keepEnvelope(from *peer, k key, signature uint32, size int) *message {
	s := &e.store
	m := s.spare.Take()
	if m == nil {
		m = s.moreMessages()
	}
	m.from, m.key, m.signature, m.size = from, k, signature, size
	s.used += messageCost
	e.unexpected.push(m)
	e.notice(k)
	return m
}

func (s *store) moreMessages() *message {
	m := s.spare.Get()
	if m == nil {
		m = new(message)
		m.link.Owner = m
	}
	return m
}

// keep is keepEnvelope with room for the payload.
func (e *Engine) keep(from *peer, k key, signature uint32, size int) *message {
	m := e.keepEnvelope(from, k, signature, size)
	e.makeRoom(m)
	return m
}

// makeRoom gives m its payload, and past the budget throttles its sender.
func (e *Engine) makeRoom(m *message) {
	s, from := &e.store, m.from
	s.allocate(m)
	s.used += cap(m.data)
	if s.used > e.cfg.Budget && !from.throttling && from.endpoint != nil {
		from.throttling = true
		s.throttled = append(s.throttled, from)
		e.sendControl(from, transport.Header{B: uint64(kindThrottle)}, words{})
	}
}

// discard recycles a message that is off the queue. Senders resume at half the
// budget, so that they do not change protocol with every message.
func (e *Engine) discard(m *message) {
	s := &e.store
	s.used -= messageCost + cap(m.data)
	if cap(m.data) > inlineSize && m.payload != nil {
		s.payloads[payloadClass(m.size)].Put(&m.payload.link)
		m.payload = nil
	}
	if m.self { // a spare record must keep no other alive
		m.local.message, m.local = nil, nil
	}
	m.generation++
	m.data, m.arrived, m.rendezvous, m.self, m.probed = nil, 0, false, false, false
	if !s.spare.TryPut(&m.link) {
		s.spare.Put(&m.link)
	}

	if len(s.throttled) != 0 && s.used <= e.cfg.Budget/2 {
		for _, p := range s.throttled {
			p.throttling = false
			e.sendControl(p, transport.Header{B: uint64(kindResume)}, words{})
		}
		s.throttled = s.throttled[:0]
	}
}
