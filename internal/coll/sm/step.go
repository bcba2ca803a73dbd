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

	where uint32 // of the record that is claimed, and not yet posted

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
	g.sends, g.expects = sends, expects
	if g.piece|g.move|g.awaited != 0 { // the last call failed halfway
		g.piece, g.move, g.awaited = 0, 0, 0
	}
}

// Forward notes that later records may hold data that came another way with that
// digest, and returns the digest for data that leaves another way.
func (g *Group) Forward(received digest.Digest) digest.Digest {
	g.sends = g.sends.Forward(received)
	return g.sends
}

// Pass follows a program that is not the call's last. The others may need the room
// of its records for the next.
func (g *Group) Pass() { g.release(g.base) }

// Progress changes whenever Step gets anywhere.
func (g *Group) Progress() int { return int(uint32(g.piece<<16 + g.move + g.awaited<<8)) }

// Wait returns what Step last stopped at.
func (g *Group) Wait() *Wait { return &g.wait }

// Mismatch returns what Step last refused.
func (g *Group) Mismatch() Mismatch { return g.mismatch }

// Step runs a program over a call's memory, until it would have to wait. If spins
// is set, that means for more than a moment.
func (g *Group) Step(p *Program, mems [][]byte, spins bool) Result {
	for i := g.move; ; i = 0 {
		for ; i < len(p.moves); i++ {
			m := &p.moves[i]
			for next := g.awaited; next < len(m.sources); next++ {
				if result := g.await(&m.sources[next], p.symmetric, spins); result != Done {
					g.move, g.awaited = i, next
					return result
				}
			}
			for m.claims && !g.claim(m) {
				if !spins || !g.loop.Spin(&g.wait) {
					g.move, g.awaited = i, len(m.sources)
					return Waiting
				}
			}
			if g.awaited != 0 {
				g.awaited = 0
			}
			switch n := min(m.n, m.limit-g.piece*m.stride); {
			case m.do == lookUp:
				if !g.lookUp(p, m, mems) {
					g.move, g.awaited = i, len(m.sources)
					return Mismatched
				}
			case n <= 0:
			case m.do == copyBytes && n <= maxInline:
				copy(g.bytes(&m.dst, n, mems), g.bytes(&m.a, n, mems))
			case m.do == fold:
				p.kernel.Packed(g.bytes(&m.dst, n, mems), g.bytes(&m.a, n, mems), g.bytes(&m.b, n, mems))
			default:
				g.perform(p, m, n, mems)
			}
			if m.posts {
				g.post(m)
			}
			if m.release != 0 {
				g.release(g.base + uint64(m.release))
			}
		}
		if g.base += uint64(p.steps); g.piece+1 == p.pieces {
			g.piece, g.move = 0, 0
			return Done
		}
		g.piece++
	}
}

// await finds a record, and checks its digest.
func (g *Group) await(from *source, symmetric, spins bool) Result {
	m, stamp := &g.members[from.member], g.base+uint64(from.step)
	i := slotOf(stamp)
	s := &m.lane.slots[i]
	if s.stamp.Load() != stamp {
		g.wait.Member, g.wait.ForRoom, g.wait.word, g.wait.stamp = int(from.member), false, &s.stamp, stamp
		if !spins || !g.loop.Spin(&g.wait) {
			return Waiting
		}
	} else if !symmetric && g.wait.stamp != stamp {
		spin.Prefetch(&m.lane.slots[(i+readAhead)%slotCount].stamp)
	}
	if sent := s.digest; (sent != g.sends || sent != g.expects) && !g.accept(from.member, sent) {
		return Mismatched
	}
	if before(m.done, g.call) {
		m.done = g.call // it has begun this call, so it has finished all earlier ones
	}
	where := s.where
	if where == 0 {
		g.views[from.member] = m.at + inlineAt(i)
		return Done
	}
	if g.views[from.member] = int(where&^gift) * lineSize; where&gift != 0 {
		g.bounces, g.bounced = append(g.bounces, where), from.size
	}
	return Done
}

func (g *Group) accept(member int32, sent digest.Digest) bool {
	if g.expects.Accepts(sent) {
		g.Forward(sent)
		return true
	}
	g.mismatch = Mismatch{Member: int(member)}
	if g.expects.SameCall(sent) {
		g.mismatch.SentType, g.mismatch.ExpectedType = sent.Type(), g.expects.Type()
	}
	return false
}

// bytes returns n bytes at a spot that is no layout.
func (g *Group) bytes(at *spot, n int, mems [][]byte) []byte {
	mem, offset := g.scratch, at.offset
	switch at.in {
	case inView:
		mem, offset = g.segment, offset+g.views[at.index]
	case inMemory:
		mem, offset = mems[at.index], offset+g.piece*at.stride
	}
	return mem[offset : offset+n : offset+n]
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
	case copyBytes:
		m.copyLong(g.bytes(&m.dst, n, mems), g.bytes(&m.a, n, mems))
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
		copy(g.segment[g.views[g.me]:], p.table)
	case foldUser:
		g.apply(p.kernel, g.bytes(&m.dst, n, mems), g.bytes(&m.a, n, mems), g.bytes(&m.b, n, mems))
	case spoil:
		memcopy.Spoil(g.bytes(&m.a, n, mems))
	}
}
