package verbs

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// script is a socket that yields fixed bytes, a few at a time, and drops what is written.
type script struct {
	input []byte
	step  int
}

func (s *script) Read(p []byte) (int, error) {
	n := copy(p[:min(len(p), s.step)], s.input)
	s.input = s.input[n:]
	return n, nil
}
func (*script) Buffered() bool        { return false }
func (*script) Encrypted() bool       { return false }
func (*script) Queue([]byte)          {}
func (*script) Backlog() int          { return 0 }
func (*script) Flush(body []byte) int { return len(body) }
func (*script) Pause(bool)            {}
func (*script) HungUp() bool          { return false }
func (*script) Close()                {}

const (
	guard      = 64
	fuzzedSize = 256
	fuzzedKey  = 1 // the first of a device
)

// scripted returns a ready pair on a device without threads or sockets, and
// memory of which all but the guards at both ends is registered.
func scripted(t *testing.T) (*QueuePair, []byte) {
	d := &Device{pairs: map[uint32]*QueuePair{}, regions: map[uint32]*MemoryRegion{}}
	pd, cq := d.NewProtectionDomain(), must(d.NewCompletionQueue(16))
	qp := must(pd.NewQueuePair(QueuePairConfig{SendCompletions: cq, ReceiveCompletions: cq, SendDepth: 8, ReceiveDepth: 8}))
	qp.state, qp.access = StateReadyToSend, allAccess
	mem := make([]byte, guard+fuzzedSize+guard)
	must(pd.Register(mem[guard:][:fuzzedSize], allAccess))
	t.Cleanup(func() {
		require.Equal(t, make([]byte, 2*guard), slices.Concat(mem[:guard], mem[guard+fuzzedSize:]))
		require.False(t, cq.overrun, "more completions than requests")
	})
	return qp, mem[guard:][:fuzzedSize]
}

func FuzzRequests(f *testing.F) {
	for op := range FetchAndAdd + 2 {
		for _, addr := range []uint64{0, fuzzedSize - 8, fuzzedSize - 7, 1 << 63} {
			r := request{opcode: op, wantsAck: true, length: 8, key: fuzzedKey | remoteBit, addr: addr, operand: 1}
			f.Add(bytes.Repeat(append(r.encode(new([requestSize]byte)), "payload."...), 3), uint8(addr))
		}
	}
	f.Fuzz(func(t *testing.T, input []byte, step uint8) {
		if len(input) >= requestSize {
			if r, ok := decodeRequest(input); ok {
				require.Equal(t, input[:requestSize], r.encode(new([requestSize]byte)))
			}
		}
		qp, mem := scripted(t)
		receive := ReceiveRequest{Segments: []Segment{{mem[:3], fuzzedKey}, {mem[fuzzedSize-9:], fuzzedKey}}}
		must(qp.PostReceive(receive, receive))
		qp.device.regions[fuzzedKey].addr = 0 // so that inputs can hit the region
		s := &script{input, int(step) + 1}
		qp.responder.attach(s, 0)
		for len(s.input) > 0 {
			qp.responder.serve()
		}
	})
}

func FuzzResponses(f *testing.F) {
	frame := func(r response) []byte { return r.encode(new([responseSize]byte)) }
	f.Add(slices.Concat(frame(response{length: 8, done: 1}), []byte("fetched."), frame(response{done: 3})), uint8(5))
	f.Add(frame(response{done: 2}), uint8(0))
	f.Add(frame(response{done: 9}), uint8(0))
	f.Add(frame(response{length: 9, done: 1}), uint8(0))
	f.Add(frame(response{status: RemoteAccessError, done: 1}), uint8(99))
	f.Fuzz(func(t *testing.T, input []byte, step uint8) {
		if len(input) >= responseSize {
			if r, ok := decodeResponse(input); ok {
				require.Equal(t, input[:responseSize], frame(r))
			}
		}
		qp, mem := scripted(t)
		s := &script{input, int(step) + 1}
		qp.requester.link = newLink(s)
		source, sink := []Segment{{mem[:8], fuzzedKey}}, []Segment{{mem[fuzzedSize-8:], fuzzedKey}}
		must(qp.PostSend(SendRequest{Opcode: Write, Segments: source},
			SendRequest{ID: 1, Opcode: Read, Segments: sink, Signaled: true}, SendRequest{Segments: source}))
		for len(s.input) > 0 && qp.requester.link != nil {
			qp.requester.serve()
		}
		require.Equal(t, make([]byte, fuzzedSize-8), mem[:fuzzedSize-8], "only the read's buffer may change")
		for entries := &qp.config.SendCompletions.entries; entries.len > 0; {
			if c := entries.pop(); c.Status == Success {
				require.Equal(t, uint64(1), c.ID)
				require.GreaterOrEqual(t, len(input), 2*responseSize+8, "a read succeeded without its bytes")
			}
		}
	})
}
