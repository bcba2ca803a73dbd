package p2p

import (
	"math/bits"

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

	// maxSpareBytes bounds the payloads that are kept for reuse.
	maxSpareBytes = 16 << 20
)

// A message has arrived, at least its envelope, before its receive. Receiving a
// small one without wildcards touches only the first two cache lines.
type message struct {
	link  link[message]
	exact entry[message]

	// Either data, announced or self says where the bytes are.
	data       []byte // eager; the first arrived of them are there
	size       int
	arrived    int
	generation uint64
	announced  bool
	self       bool
	probed     bool // a matched probe has taken it off the queue
	signature  uint32
	inline     [inlineSize]byte

	key   key
	from  *peer
	offer offer    // if announced
	local *request // if self: the send
	wild  [shapes - 1]entry[message]
}

func (m *message) entry(s shape) *entry[message] {
	if s == 0 {
		return &m.exact
	}
	return &m.wild[s-1]
}

func (m *message) status() Status {
	return statusOf(m.key, m.signature, m.size)
}

// store accounts for waiting messages and recycles their memory.
type store struct {
	used       int // of the budget
	throttled  []*peer
	spare      list[message]
	payloads   [maxPayloadBits + 1][][]byte
	spareBytes int
	spareProbe *probe
}

func (s *store) payload(size int) []byte {
	class := max(bits.Len(uint(size-1)), minPayloadBits)
	if class > maxPayloadBits {
		return make([]byte, size)
	}
	n := len(s.payloads[class])
	if n == 0 {
		return make([]byte, size, 1<<class)
	}
	data := s.payloads[class][n-1]
	s.payloads[class][n-1] = nil
	s.payloads[class] = s.payloads[class][:n-1]
	s.spareBytes -= cap(data)
	return data[:size]
}

func (s *store) recycle(data []byte) {
	if c := cap(data); c > inlineSize && c <= 1<<maxPayloadBits && s.spareBytes+c <= maxSpareBytes {
		class := bits.Len(uint(c - 1))
		s.payloads[class] = append(s.payloads[class], data)
		s.spareBytes += c
	}
}

// keepEnvelope queues a message that no receive has matched.
func (e *Engine) keepEnvelope(from *peer, k key, signature uint32, size int) *message {
	s := &e.store
	var m *message
	if l := s.spare.tail; l != nil {
		s.spare.remove(l)
		m = l.owner
	} else {
		m = new(message)
		m.link.owner = m
	}
	m.from, m.key, m.signature, m.size = from, k, signature, size
	s.used += messageCost
	e.unexpected.push(m)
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
	if m.size <= inlineSize {
		m.data = m.inline[:m.size]
	} else {
		m.data = s.payload(m.size)
	}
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
	s.recycle(m.data)
	m.generation++
	m.data, m.arrived, m.announced, m.self, m.probed = nil, 0, false, false, false
	s.spare.push(&m.link)

	if len(s.throttled) != 0 && s.used <= e.cfg.Budget/2 {
		for _, p := range s.throttled {
			p.throttling = false
			e.sendControl(p, transport.Header{B: uint64(kindResume)}, words{})
		}
		s.throttled = s.throttled[:0]
	}
}
