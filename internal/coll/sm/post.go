package sm

import (
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

// A posting is a record of this member's.
type posting struct {
	stamp   uint64
	readers []int32 // never changes
	end     int     // the ring's head after it
}

// set spares the collector's write barrier where the readers are the same.
func (p *posting) set(stamp uint64, readers []int32) {
	if p.stamp = stamp; len(p.readers) != len(readers) || &p.readers[0] != &readers[0] {
		p.readers = readers
	}
}

// claim takes room for a move's record, or notes what to wait for.
func (g *Group) claim(m *move) bool {
	stamp := g.base + uint64(m.step)
	i := slotOf(stamp)
	last := &g.slots[i]
	if !g.known(last) && !g.read(last) {
		return false
	}
	// Keeping clear of the readers lets this member take its lines early.
	if ahead := &g.slots[(i+writeAhead)%slotCount]; !g.known(ahead) && int64(g.call-ahead.stamp) >= far && !g.read(ahead) {
		return false
	}
	at := g.members[g.me].at + inlineAt(i)
	if m.size > maxInline {
		if at = g.claimPayload(m, stamp); at < 0 {
			return false
		}
	} else {
		g.where = 0
	}
	last.set(stamp, m.readers)
	g.views[len(g.members)], g.views[g.me] = g.views[g.me], at
	return true
}

// claimPayload returns the place of a payload that does not fit its slot, or -1.
func (g *Group) claimPayload(m *move, stamp uint64) int {
	if last := len(g.bounces) - 1; m.bounce && last >= 0 {
		// A member of a pair writes the lines that it has just read and still holds,
		// which halves the traffic between their caches.
		g.where, g.bounces = g.bounces[last], g.bounces[:last]
		at := int(g.where&^gift) * lineSize
		if g.bounced > m.size {
			memcopy.Spoil(g.segment[at+m.size : at+g.bounced])
		}
		g.bounced = 0
		return at
	}
	head, size := g.head, roundUp(m.size, lineSize)
	at := head % g.ringSize
	if at+size > g.ringSize {
		head, at = head+g.ringSize-at, 0
	}
	for ; head+size-g.freed > g.ringSize || g.issued-g.retired == slotCount; g.retired++ {
		oldest := &g.inRing[g.retired%slotCount]
		if !g.read(oldest) {
			return -1
		}
		g.freed = oldest.end
	}
	g.head, g.where = head+size, uint32((g.ringAt+at)/lineSize)
	g.inRing[g.issued%slotCount] = posting{stamp, m.readers, g.head}
	g.issued++
	return g.ringAt + at
}

// known reports whether this member has already learnt that all have read a record.
func (g *Group) known(p *posting) bool {
	for _, reader := range p.readers {
		if !before(p.stamp, g.members[reader].done) && reader != g.me {
			return false
		}
	}
	return true
}

// read reports whether all have read a record, or notes who has yet to.
func (g *Group) read(p *posting) bool {
	for _, reader := range p.readers {
		m := &g.members[reader]
		if before(p.stamp, m.done) || reader == g.me {
			continue
		}
		if g.look(m, p.stamp); !before(p.stamp, m.done) {
			g.wait = Wait{Member: int(reader), ForRoom: true, word: &m.lane.done, stamp: p.stamp}
			return false
		}
	}
	return true
}

// far is how many stamps lie between a writer that has run ahead and its reader.
const far = slotCount / 2 << stepBits

// look learns how far a reader is. Each look takes the line of its done word and
// stalls it, so a writer that is far ahead gives it time to free many slots first.
func (g *Group) look(m *member, oldest uint64) {
	const tries, pauses = 3, 24
	m.done = m.lane.done.Load()
	if g.oversubscribed || int64(g.call-oldest) < far || g.wait.stamp == oldest {
		return
	}
	for try := 0; try < tries && before(m.done, oldest+far/2); try++ {
		for range pauses {
			spin.Pause()
		}
		m.done = m.lane.done.Load()
	}
}

// post publishes the claimed record.
func (g *Group) post(m *move) {
	stamp := g.base + uint64(m.step)
	i := slotOf(stamp)
	s := &g.own.slots[i]
	s.digest, s.where = g.sends, g.where
	g.publish(&s.stamp, stamp)
	g.notify(m.notify)
	spin.PrefetchForWrite(&g.own.slots[(i+m.ahead)%slotCount].stamp)
}

func (g *Group) notify(readers []int32) {
	for _, reader := range readers {
		if reader != g.me {
			g.members[reader].bell.Ring()
		}
	}
}
