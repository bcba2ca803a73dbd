package p2p

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// A script yields zeros after its end.
type script []byte

func (s *script) byte() int {
	if len(*s) == 0 {
		return 0
	}
	b := (*s)[0]
	*s = (*s)[1:]
	return int(b)
}

// size has few values, so that a script soon finds those that agree.
func (s *script) size() int { return []int{0, 1, 8, 1500, 3000, 1 << 13}[s.byte()%6] }

func (s *script) number() uint64 {
	if b := s.byte(); b >= 192 {
		return ^uint64(0) >> (b - 192)
	}
	return uint64(s.size())
}

func (s *script) id() uint64 { b := uint64(s.byte()); return b&3<<32 | b>>2&1 }

func (s *script) envelope() Envelope {
	b := s.byte()
	return Envelope{Source: []int{1, AnySource}[b&1], Tag: []int{0, 1, 2, AnyTag}[b>>1&3]}
}

// delivery keeps only what every transport checks: a part lies within its message.
func (s *script) delivery() (h transport.Header, size, offset int, part []byte) {
	switch of := kind(s.byte() % 14); of {
	case kindEager, kindRTS, kindSync, kindSyncData, kindCancel:
		h = s.envelope().key().header(of)
	default:
		h = idHeader(of, s.id(), int(s.number()))
	}
	if of := kindOf(h); of == kindEager || of == kindData {
		offset, part = s.size(), peersBytes[:s.size()]
		return h, offset + len(part) + int(s.number()>>2), offset, part
	}
	c := wordsOf(s.id(), s.number(), uint64(s.byte()), uint64(s.byte()), s.number())
	if kindOf(h) == kindRTS {
		c.w[1] = c.w[1]<<8 | uint64(s.byte())
	}
	form := s.byte()
	c.n = maxWords - form%(maxWords+1)
	part = c.encode(new([8 * maxWords]byte))
	size, half := len(part), len(part)/2
	switch form >> 5 {
	case 6:
		return h, size, 0, part[:half]
	case 7:
		return h, size, half, part[half:]
	}
	return h, size, 0, part
}

// A started operation's buffer lies between guards.
type started struct {
	request Request
	mem     []byte
	final   []byte // what mem must hold from now on, if that is known
}

const guardSize = 16

// A faulty peer may end the job, and may leave operations unfinished. It must
// not make the engine panic or hang, or write to memory that is not lent to it.
func FuzzDeliveries(f *testing.F) {
	const receive, send, deliver, block, cancel, test = 0, 1, 2, 3, 4, 5
	f.Add([]byte{receive, 2, 0, 0, deliver, byte(kindEager), 0, 0, 3, 0, 0, test, 0})
	f.Add([]byte{receive, 4, 0, 0, deliver, byte(kindRTS), 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, deliver, byte(kindData), 0, 0, 0, 0, 4, 0, 0, test, 0})
	f.Add([]byte{send, 4, 0, 0, deliver, byte(kindCTS), 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, block, cancel, 0, block, test, 0})
	// The peer asks for a send's bytes, and while they wait for room says that it has taken them.
	f.Add([]byte{
		send, 4, 0, 0, block, deliver, byte(kindCTS), 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0,
		deliver, byte(kindFIN), 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, test, 0, block, deliver, byte(kindResume),
	})
	// Likewise, but it confirms a cancellation.
	f.Add([]byte{
		send, 4, 0, 0, cancel, 0, block, deliver, byte(kindCTS), 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0,
		deliver, byte(kindCancelled), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, test, 0, block, deliver, byte(kindResume),
	})
	f.Fuzz(func(t *testing.T, input []byte) {
		p, e := newPuppet()
		var ops []*started
		for s := script(input[:min(len(input), 1<<10)]); len(s) != 0 && !p.failed.Load(); {
			switch step := s.byte() % 6; {
			case step == receive || step == send:
				op := &started{mem: make([]byte, s.size()+2*guardSize)}
				b, envelope, variant := datatype.Bytes(op.mem[guardSize:len(op.mem)-guardSize]), s.envelope(), s.byte()
				if ops = append(ops, op); step == receive {
					op.request = e.Irecv(&b, envelope)
				} else {
					op.final = slices.Clone(op.mem)
					op.request = e.Isend(&b, 1, Envelope{}, Mode(variant)&Synchronous)
				}
			case step == deliver:
				h, size, offset, part := s.delivery()
				p.say(func() { p.receiver.Deliver(1, h, size, offset, part) })
				require.NoError(t, e.Poll())
			case step == block:
				p.full.Store(!p.full.Load())
			case len(ops) == 0:
			case step == cancel:
				require.NoError(t, ops[s.byte()%len(ops)].request.Cancel())
			default:
				op := ops[s.byte()%len(ops)]
				if status, done, _ := op.request.Test(); done && op.final == nil {
					require.LessOrEqual(t, status.Bytes, len(op.mem)-2*guardSize)
					op.final = slices.Clone(op.mem)
				}
			}
		}
		require.NoError(t, e.Close())
		for _, op := range ops {
			require.False(t, op.request.Pending())
			require.Equal(t, make([]byte, 2*guardSize), slices.Concat(op.mem[:guardSize], op.mem[len(op.mem)-guardSize:]))
			require.True(t, op.final == nil || bytes.Equal(op.final, op.mem), "a buffer changed that was not lent")
		}
	})
}
