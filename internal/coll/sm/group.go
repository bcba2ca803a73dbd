package sm

import (
	"math/bits"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// Config describes one member's place in a group.
type Config struct {
	// Segment holds a part for each member, and was zero before they were placed.
	Segment []byte
	Part    int // bytes, a multiple of the page size
	Me      int
	// Bells holds each member's, of which the group rings the others'.
	Bells []*transport.Bell
	// Oversubscribed says that the members take turns on their CPUs.
	Oversubscribed bool
	// Apply calls a user's operator.
	Apply func(k reduce.Kernel, dst, a, b []byte)
}

// A Group is one member's view of the lanes. It runs one call at a time, and its
// owner keeps other goroutines out.
type Group struct {
	cursor
	me      int32
	own     *lane
	first   *lane
	members []member
	// views holds the payload that each member's latest awaited record has. Then
	// come this member's record before that, and its private scratch memory.
	views [][]byte

	// The records that may still be read are posted[retired:issued], as a ring.
	posted          [slotCount]posting
	issued, retired uint
	busy            [slotCount]bool
	// The payload ring, and its ends as counts of bytes.
	ring        []byte
	ringAt      int // in the segment
	head, freed int
	bounces     []uint32 // the bounce buffers that this member holds, as in slot.where
	bounced     []byte   // what it has read of the last one

	segment   []byte
	maxRecord int
	wantsRoom bool
	apply     func(k reduce.Kernel, dst, a, b []byte)

	oversubscribed bool
	// all lists the members. ordered keeps them in the order of their ranks, and near
	// by where they lie; flat is ordered with one level.
	all                 []int32
	flat, ordered, near *hierarchy
}

type member struct {
	lane *lane
	bell *transport.Bell
	// done is at most what its lane says.
	done uint64
}

// A posting is a record of this member's.
type posting struct {
	stamp   uint64
	readers []int32 // never changes
	end     int     // the ring's head after it
}

// Place writes a member's locality into its part. All do so before any calls New.
func Place(part []byte, at place.Locality) { laneAt(part).locality = at }

// PartFor returns the size of a part that takes records of that many bytes.
func PartFor(record, members int) int { return HeaderSize + buffersIn(members)*(record+lineSize) }

// buffersIn counts a pair's bounce buffers too.
func buffersIn(members int) int {
	if members == 2 {
		return ringRecords + 1
	}
	return ringRecords
}

// New returns a view of a group whose next call has a number from next on.
func New(cfg Config, next uint64) *Group {
	n := len(cfg.Bells)
	g := &Group{
		me: int32(cfg.Me), members: make([]member, n), views: make([][]byte, n+2), all: make([]int32, n),
		segment: cfg.Segment, maxRecord: (cfg.Part - HeaderSize) / buffersIn(n) &^ (lineSize - 1),
		apply: cfg.Apply, oversubscribed: cfg.Oversubscribed,
	}
	where := make([]place.Locality, n)
	for i := range g.members {
		l := laneAt(cfg.Segment[i*cfg.Part:])
		g.members[i], g.all[i], where[i] = member{l, cfg.Bells[i], next << stepBits}, int32(i), l.locality
	}
	g.own, g.first = g.members[cfg.Me].lane, g.members[0].lane
	g.own.done.Store(next << stepBits)
	g.ringAt = cfg.Me*cfg.Part + HeaderSize
	g.ring = cfg.Segment[g.ringAt:][:ringRecords*g.maxRecord]
	if n == 2 {
		g.bounces = append(make([]uint32, 0, n), uint32((g.ringAt+len(g.ring))/lineSize)|gift)
	}
	g.arrange(where)
	return g
}

// MaxRecord returns the most bytes of one record.
func (g *Group) MaxRecord() int { return g.maxRecord }

// MaxSize returns the most bytes in a block, whose pieces must not run out of steps.
func (g *Group) MaxSize() int {
	const mostSteps = 64 // of one piece, in all programs of a call
	return MaxSteps / mostSteps * min(minStreamed, g.maxRecord/len(g.members))
}

// Only returns a list that never changes, of one member or of none.
func (g *Group) Only(member int, listed bool) []int32 {
	if !listed {
		return g.all[:0]
	}
	return g.all[member:][:1]
}

// claim takes room for the record of a stamp, or notes what to wait for.
func (g *Group) claim(stamp uint64, size int, readers []int32, bounce bool) bool {
	i := slotOf(stamp)
	for g.busy[i] {
		if !g.retire() {
			return false
		}
	}
	s := &g.own.slots[i]
	payload := s.inline[:]
	switch {
	case size <= maxInline:
		g.where = 0
	case bounce && len(g.bounces) != 0:
		payload = g.takeBounce(size)
	default:
		head := g.head
		size = (size + lineSize - 1) &^ (lineSize - 1)
		at := head % len(g.ring)
		if at+size > len(g.ring) {
			head, at = head+len(g.ring)-at, 0
		}
		for head+size-g.freed > len(g.ring) {
			if !g.retire() {
				return false
			}
		}
		g.head, g.where, payload = head+size, uint32((g.ringAt+at)/lineSize), g.ring[at:]
	}
	g.busy[i] = true
	p := &g.posted[g.issued%slotCount]
	p.stamp, p.readers, p.end = stamp, readers, g.head
	g.issued++
	g.views[len(g.members)], g.views[g.me] = g.views[g.me], payload
	g.open, g.openStamp = s, stamp
	return true
}

// takeBounce has a member of a pair write the lines that it has just read and
// still holds, which halves the traffic between their caches.
func (g *Group) takeBounce(size int) []byte {
	last := len(g.bounces) - 1
	g.where, g.bounces = g.bounces[last], g.bounces[:last]
	if len(g.bounced) > size {
		memcopy.Spoil(g.bounced[size:])
	}
	g.bounced = nil
	return g.segment[int(g.where&^gift)*lineSize:]
}

// retire frees the room of the oldest record, or notes who has yet to read it.
func (g *Group) retire() bool {
	p := &g.posted[g.retired%slotCount]
	for _, reader := range p.readers {
		m := &g.members[reader]
		if before(p.stamp, m.done) || reader == g.me {
			continue
		}
		if done := m.lane.done.Load(); before(p.stamp, done) {
			m.done = done
			continue
		}
		g.wait = Wait{Member: int(reader), ForRoom: true, word: &m.lane.done, stamp: p.stamp}
		return false
	}
	g.busy[slotOf(p.stamp)], g.freed = false, p.end
	g.retired++
	return true
}

// post publishes the open record.
func (g *Group) post(notify []int32) {
	s := g.open
	s.digest, s.where = g.sends, g.where
	g.publish(&s.stamp, g.openStamp)
	for _, reader := range notify {
		if reader != g.me {
			g.members[reader].bell.Ring()
		}
	}
}

// publish is a store that a bell's ring may follow. Without a fence the ring can
// miss a member that arms its bell in the same moment, which is why a member that
// waits for shared memory looks once more after a first short sleep. Where members
// sleep all the time, that would cost more than the fence.
func (g *Group) publish(word *atomic.Uint64, value uint64) {
	if g.oversubscribed {
		word.Store(value)
	} else {
		spin.StoreRelease(word, value)
	}
}

// release says that all records before a stamp have been read.
func (g *Group) release(stamp uint64) {
	g.publish(&g.own.done, stamp)
	if waiting := g.first.wantRoom.Load(); waiting != 0 {
		g.ringAll(waiting)
	}
}

func (g *Group) ringAll(waiting uint64) {
	for ; waiting != 0; waiting &= waiting - 1 {
		for i := bits.TrailingZeros64(waiting); i < len(g.members); i += 64 {
			if i != int(g.me) {
				g.members[i].bell.Ring()
			}
		}
	}
}

// Finish ends this member's part in a call, whether or not it ran to its end.
// Calls are finished in order, also those that never used the group.
func (g *Group) Finish(call uint64) {
	if g.wantsRoom {
		g.hasRoom()
	}
	g.release((call + 1) << stepBits)
}

// Close tells the others that this member will read no more.
func (g *Group) Close() { g.release(g.own.done.Load() + forever) }

// A Wait is what a program has stopped at.
type Wait struct {
	// Member has yet to post a record or, with ForRoom, to read one.
	Member  int
	ForRoom bool

	word  *atomic.Uint64
	stamp uint64
}

// Met reports whether the program can go on. Any goroutine may call it.
func (w *Wait) Met() bool {
	if !w.ForRoom {
		return w.word.Load() == w.stamp
	}
	// Each look takes the line from the reader, and so slows the one that it waits for.
	for range roomPauses {
		spin.Pause()
	}
	return before(w.stamp, w.word.Load())
}

const roomPauses = 8

// PrepareToSleep has the member's bell rung when the current wait is over.
func (g *Group) PrepareToSleep() {
	switch {
	case g.wantsRoom == g.wait.ForRoom:
	case g.wantsRoom:
		g.hasRoom()
	default:
		g.wantsRoom = true
		g.first.wantRoom.Or(1 << (g.me % 64))
	}
}

// hasRoom leaves a bit that several members share, which costs only rings.
func (g *Group) hasRoom() {
	if g.wantsRoom = false; int(g.me%64)+64 >= len(g.members) {
		g.first.wantRoom.And(^(1 << (g.me % 64)))
	}
}

// Suspect reports whether the awaited member's lane shows that it will never post
// the record: it has finished the call, or waits in a different one of that number.
// It also tells the others which call this member waits in.
func (g *Group) Suspect() bool {
	g.own.stalled.Store(g.call>>stepBits<<32 | uint64(g.expects))
	l := g.members[g.wait.Member].lane
	stalled := l.stalled.Load()
	past := !before(l.done.Load(), g.call+MaxSteps)
	other := uint32(stalled>>32) == uint32(g.call>>stepBits) && !g.expects.SameCall(digest.Digest(stalled))
	return other || past && !g.wait.Met()
}
