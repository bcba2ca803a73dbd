package sm

import (
	"encoding/binary"
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

// Most programs for a few bytes post one record in its slot, and then read others
// likewise. Every address is then known but for the slot's, and Run needs no cursor.
// Wherever it cannot go on at once, Step takes over.
type short struct {
	ok              bool
	posts           bool
	word            bool // the record is one word of the call's memory, as most are
	ahead           uint64
	readers, notify []int32
	sources         []int32
	// The actions fill the record up to posted, need no other's up to awaited, and then read those.
	actions         []shortAction
	posted, awaited int
	resume          int // the move after the post
}

type shortAction struct {
	do        action
	n         int
	dst, a, b shortSpot
	move      *move
}

// A shortSpot's base is one of the call's two memories, or one of these.
type shortSpot struct {
	base   uint
	offset int
}

const (
	ofScratch = 2 + iota
	ofSlots
)

// shorten fills in p.short, if the program has that form.
func (p *Program) shorten() {
	g, s := p.g, &p.short
	*s = short{actions: s.actions[:0], sources: s.sources[:0], awaited: -1}
	if p.pieces != 1 || p.steps != 1 {
		return
	}
	at := func(from spot) (shortSpot, bool) {
		switch {
		case from.in == inScratch:
			return shortSpot{ofScratch, from.offset}, true
		case from.in == inView && int(from.index) < len(g.members):
			return shortSpot{ofSlots, g.members[from.index].at + inlineAt(0) + from.offset}, true
		}
		return shortSpot{uint(from.index), from.offset}, from.in == inMemory && from.index < ofScratch
	}
	for i := range p.moves {
		m := &p.moves[i]
		if m.claims && (i != 0 || m.size > maxInline || len(m.sources) != 0) || m.n > maxInline {
			return
		}
		if m.claims {
			s.posts, s.readers = true, m.readers
		}
		if len(m.sources) != 0 && s.awaited < 0 {
			s.awaited = len(s.actions)
		}
		for _, from := range m.sources {
			s.sources = append(s.sources, from.member)
		}
		dst, dstKnown := at(m.dst)
		a, aKnown := at(m.a)
		b, bKnown := at(m.b)
		switch {
		case m.do == idle:
		case !dstKnown || !aKnown || !bKnown || !slices.Contains([]action{copyBytes, copyTable, lookUp, fold}, m.do):
			return
		default:
			s.actions = append(s.actions, shortAction{m.do, m.n, dst, a, b, m})
		}
		if m.posts {
			if s.awaited >= 0 {
				return
			}
			s.posted, s.resume, s.notify, s.ahead = len(s.actions), i+1, m.notify, m.ahead
		}
	}
	if s.posted == 1 {
		a := &s.actions[0]
		s.word = a.do == copyBytes && a.n == 8 && a.a.base < ofScratch && a.move.dst.offset == 0
	}
	if s.ok = true; s.awaited < 0 {
		s.awaited = len(s.actions)
	}
}

// Run is Begin, Step and, if the program is Done, Finish. It reports whether it was.
// The call has no memory but those two.
func (g *Group) Run(p *Program, call uint64, sends, expects digest.Digest, spins bool, mems *[2][]byte) bool {
	s, stamp, i := &p.short, call<<stepBits, call%slotCount
	if !s.ok {
		return g.resume(p, 0, call, sends, expects, spins, mems)
	}
	if s.posts {
		last := &g.slots[i]
		if g.clear != call && (!g.known(last) || !p.symmetric && !g.known(&g.slots[(i+writeAhead)%slotCount])) {
			return g.resume(p, 0, call, sends, expects, spins, mems)
		}
		own := &g.own.slots[i]
		if s.word {
			a := &s.actions[0].a
			own.word = binary.NativeEndian.Uint64(mems[a.base%2][a.offset:])
		} else if s.posted != 0 {
			g.act(p, s.actions[:s.posted], mems, i)
		}
		own.digest, own.where = sends, 0
		g.publish(&own.stamp, stamp)
		last.set(stamp, s.readers)
		g.notify(s.notify)
		spin.PrefetchForWrite(&g.own.slots[(i+s.ahead)%slotCount].stamp)
	}
	if p.symmetric && g.known(&g.slots[(i+1)%slotCount]) { // while the records are on their way
		g.clear = call + 1
	}
	if s.awaited != s.posted {
		g.act(p, s.actions[s.posted:s.awaited], mems, i)
	}
	follows := !s.posts && len(s.sources) == 1
	if follows {
		if g.stream.calm--; g.stream.calm < 0 {
			g.catchBatch(&g.members[s.sources[0]], call)
		}
	}
	for _, from := range s.sources {
		m := &g.members[from]
		theirs := &m.lane.slots[i]
		if theirs.stamp.Load() != stamp {
			g.wait.word, g.wait.stamp, g.wait.ForRoom = &theirs.stamp, stamp, false
			if !spins || !g.loop.Spin(&g.wait) {
				return g.resume(p, s.resume, call, sends, expects, false, mems)
			}
		} else if !p.symmetric && !follows {
			spin.Prefetch(&m.lane.slots[(i+readAhead)%slotCount].stamp)
		}
		if theirs.digest != expects && !expects.Accepts(theirs.digest) || theirs.where != 0 {
			return g.resume(p, s.resume, call, sends, expects, spins, mems)
		}
		if before(m.done, stamp) {
			m.done = stamp
		}
	}
	if s.awaited != len(s.actions) && !g.act(p, s.actions[s.awaited:], mems, i) {
		return g.resume(p, s.resume, call, sends, expects, spins, mems)
	}
	g.release(stamp + MaxSteps)
	return true
}

// A stream is the state of a member that only reads, call after call. If it keeps
// up with the writer, it polls each line just as that is written, and both then wait
// for every line to cross between their caches. So it tries to stay a batch behind.
type stream struct {
	calm    int // the calls before the next try
	backOff int // what that was after the last try, if it failed
}

// catchBatch gives a writer a moment to get a batch ahead, and then fetches that at once.
func (g *Group) catchBatch(writer *member, call uint64) {
	const batch, looks, pauses, longest = 16, 4, 12, 4096
	last := &writer.lane.slots[(call+batch-1)%slotCount].stamp
	for look := 0; look < looks && !g.oversubscribed; look++ {
		if last.Load() == (call+batch-1)<<stepBits {
			for i := range uint64(batch - 1) {
				spin.Prefetch(&writer.lane.slots[(call+i)%slotCount].stamp)
			}
			g.stream = stream{calm: batch - 1}
			return
		}
		for range pauses {
			spin.Pause()
		}
	}
	g.stream.backOff = min(4*g.stream.backOff+4, longest)
	g.stream.calm = g.stream.backOff
}

// resume has Step go on from a move. It repeats only copies, which does no harm.
func (g *Group) resume(p *Program, move int, call uint64, sends, expects digest.Digest, spins bool, mems *[2][]byte) bool {
	g.Begin(call, sends, expects)
	if g.move = move; move != 0 {
		g.views[g.me] = g.members[g.me].at + inlineAt(call%slotCount)
	}
	if g.Step(p, mems[:], spins) != Done {
		return false
	}
	g.Finish(call)
	return true
}

func (g *Group) at(s shortSpot, mems *[2][]byte, slot uint64) []byte {
	switch {
	case s.base < ofScratch:
		return mems[s.base][s.offset:]
	case s.base == ofSlots:
		return g.segment[s.offset+int(slot)*slotSize:]
	}
	return g.scratch[s.offset:]
}

// act reports whether every block that it looked up was as expected.
func (g *Group) act(p *Program, actions []shortAction, mems *[2][]byte, slot uint64) bool {
	for i := range actions {
		a := &actions[i]
		dst, src := g.at(a.dst, mems, slot), g.at(a.a, mems, slot)
		switch a.do {
		case fold:
			p.kernel.Packed(dst[:a.n], src, g.at(a.b, mems, slot))
			continue
		case copyTable:
			src = p.table
		case lookUp:
			e := find(src, keyOf(g.me, a.move.occurrence))
			if !a.move.fits(e) {
				return false
			}
			src = src[e.offset():]
		}
		if a.n == 8 { // the commonest size spares a call
			binary.NativeEndian.PutUint64(dst, binary.NativeEndian.Uint64(src))
		} else {
			copy(dst[:a.n], src)
		}
	}
	return true
}
