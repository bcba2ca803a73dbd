package sm

import (
	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

// A cursor is how far a group has come in a call.
type cursor struct {
	call           uint64 // the call's first stamp
	base           uint64 // the first stamp of the current piece
	piece, move    int
	awaited        int // of the move's sources
	sends, expects digest.Digest

	open      *slot // claimed, and not yet posted
	openStamp uint64
	where     uint32

	wait     Wait
	mismatch Mismatch
}

// A Result says why Step has returned.
type Result uint8

const (
	// Done means that the program has ended. The call may go on with another.
	Done Result = iota
	// Waiting means that Step should be called again once the group's Wait is over.
	Waiting
	// Mismatched means that a member's record does not fit the call. None of it was used.
	Mismatched
)

// A Mismatch is a record that does not fit.
type Mismatch struct {
	Member int
	// Sent and Expected differ if only one block's size is wrong. Sent is then
	// TooLarge if all that is known is that the block went another way.
	Sent, Expected int
	// SentType and ExpectedType disagree if only the type is wrong.
	SentType, ExpectedType digest.Type
}

// Begin starts a call, whose records go out with one digest and must fit another.
func (g *Group) Begin(call uint64, sends, expects digest.Digest) {
	g.call, g.base = call<<stepBits, call<<stepBits
	g.piece, g.move, g.awaited = 0, 0, 0
	g.sends, g.expects = sends, expects
}

// Forward notes that later records may hold data that came another way with that
// digest, and returns the digest for data that leaves another way.
func (g *Group) Forward(received digest.Digest) digest.Digest {
	g.sends = g.sends.Forward(received)
	return g.sends
}

// Progress changes whenever Step gets anywhere.
func (g *Group) Progress() int { return int(uint32(g.piece<<16 + g.move + g.awaited<<8)) }

// Wait returns what Step last stopped at.
func (g *Group) Wait() *Wait { return &g.wait }

// Mismatch returns what Step last refused.
func (g *Group) Mismatch() Mismatch { return g.mismatch }

// Step runs a program over a call's memory, as far as it can without waiting.
func (g *Group) Step(p *Program, mems [][]byte) Result {
	for {
		for ; g.move < len(p.moves); g.move++ {
			m := &p.moves[g.move]
			for ; g.awaited < len(m.sources); g.awaited++ {
				if result := g.await(&m.sources[g.awaited]); result != Done {
					return result
				}
			}
			if m.claims && !g.claim(g.base+uint64(m.step), m.size, m.readers, m.bounce) {
				return Waiting
			}
			g.awaited = 0
			switch n := min(m.n, m.limit-g.piece*m.stride); {
			case m.do == lookUp:
				if !g.lookUp(p, m, mems) {
					return Mismatched
				}
			case n <= 0:
			case m.do == copyBytes:
				if dst, src := g.bytes(&m.dst, n, mems), g.bytes(&m.a, n, mems); n <= maxInline {
					copy(dst, src)
				} else {
					m.copyLong(dst, src)
				}
			case m.do == fold:
				p.kernel.Packed(g.bytes(&m.dst, n, mems), g.bytes(&m.a, n, mems), g.bytes(&m.b, n, mems))
			default:
				g.perform(p, m, n, mems)
			}
			if m.posts {
				if g.post(m.notify); p.symmetric {
					// This takes the next slot back from its last readers while this member waits.
					next := &g.own.slots[slotOf(g.openStamp+1)].stamp
					spin.StoreRelease(next, next.Load())
				}
			}
			if m.release != 0 {
				g.release(g.base + uint64(m.release))
			}
		}
		g.base += uint64(p.steps)
		if g.move, g.piece = 0, g.piece+1; g.piece == p.pieces {
			g.piece = 0
			return Done
		}
	}
}

// await finds a record, and checks its digest.
func (g *Group) await(from *source) Result {
	m, stamp := &g.members[from.member], g.base+uint64(from.step)
	s := &m.lane.slots[slotOf(stamp)]
	if s.stamp.Load() != stamp {
		g.wait = Wait{Member: int(from.member), word: &s.stamp, stamp: stamp}
		return Waiting
	}
	if sent := s.digest; sent != g.sends || sent != g.expects {
		if !g.expects.Accepts(sent) {
			g.mismatch = Mismatch{Member: int(from.member)}
			if g.expects.SameCall(sent) {
				g.mismatch.SentType, g.mismatch.ExpectedType = sent.Type(), g.expects.Type()
			}
			return Mismatched
		}
		g.Forward(sent)
	}
	if before(m.done, g.call) {
		m.done = g.call // it has begun this call, so it has finished all earlier ones
	}
	if where := s.where; where == 0 {
		g.views[from.member] = s.inline[:]
	} else {
		payload := g.segment[int(where&^gift)*lineSize:]
		if g.views[from.member] = payload; where&gift != 0 {
			g.bounces, g.bounced = append(g.bounces, where), payload[:from.size]
		}
	}
	return Done
}

// bytes returns n bytes at a place that is no layout.
func (g *Group) bytes(at *spot, n int, mems [][]byte) []byte {
	if at.in == inView {
		return g.views[at.index][at.offset:][:n]
	}
	return mems[at.index][at.offset+g.piece*at.stride:][:n]
}

func (m *move) copyLong(dst, src []byte) {
	switch {
	case m.dst.in == inView:
		memcopy.PartToPeer(dst, src, m.limit)
	case m.drains:
		memcopy.Drain(dst, src, m.limit)
	default:
		memcopy.FromPeer(dst, src, m.limit)
	}
}

// perform makes the rarer moves.
func (g *Group) perform(p *Program, m *move, n int, mems [][]byte) {
	switch m.do {
	case pack:
		from := p.layouts[m.a.index].On(mems)
		from.Pack(g.bytes(&m.dst, n, mems), m.a.offset+g.piece*m.a.stride)
	case unpack:
		to := p.layouts[m.dst.index].On(mems)
		to.Unpack(g.bytes(&m.a, n, mems), m.dst.offset+g.piece*m.dst.stride)
	case copyBlock:
		to, from := p.layouts[m.dst.index].On(mems), p.layouts[m.a.index].On(mems)
		datatype.Copy(&to, &from, n)
	case copyTable:
		copy(g.views[g.me], p.table)
	case foldUser:
		g.apply(p.kernel, g.bytes(&m.dst, n, mems), g.bytes(&m.a, n, mems), g.bytes(&m.b, n, mems))
	case spoil:
		memcopy.Spoil(g.bytes(&m.a, n, mems))
	}
}
