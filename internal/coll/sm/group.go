package sm

import (
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/progress"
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
	// Oversubscribed says that some members take turns on their CPUs. All must give the same.
	Oversubscribed bool
	// MaxStreamed is the most bytes that the members would rather pass in records than
	// have the kernel copy. All must give the same.
	MaxStreamed int
	// Loop has the policy for spinning.
	Loop *progress.Loop
	// Apply calls a user's operator.
	Apply func(k reduce.Kernel, dst, a, b []byte)
}

// A Group is one member's view of the lanes. It runs one call at a time, and its
// owner keeps other goroutines out.
type Group struct {
	cursor
	// MaxStreamed is the Config's.
	MaxStreamed int

	me      int32
	own     *lane
	first   *lane
	members []member
	// views holds where in the segment the payload of each member's latest record is:
	// the last awaited, or this member's last claimed. Then comes its own before that.
	views   []int
	scratch []byte

	// slots holds the last record in each slot. Those with a payload in the ring,
	// which may still be read, are also inRing[retired:issued], as a ring.
	slots, inRing   [slotCount]posting
	issued, retired uint
	clear           uint64 // a call whose slot is known to be free
	// The payload ring in the segment, and its ends as counts of bytes.
	ringAt, ringSize int
	head, freed      int
	bounces          []uint32 // the bounce buffers that this member holds, as in slot.where
	bounced          int      // the bytes that it has read of the last one

	loop      *progress.Loop
	segment   []byte
	maxRecord int
	wantsRoom bool
	stream    stream
	apply     func(k reduce.Kernel, dst, a, b []byte)

	oversubscribed bool
	// all lists the members. ordered keeps them in the order of their ranks, and near
	// by where they lie; flat is ordered with one level.
	all                 []int32
	flat, ordered, near *hierarchy
}

type member struct {
	lane *lane
	at   int // of its lane, in the segment
	bell *transport.Bell
	// done is at most what its lane says.
	done uint64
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
		me: int32(cfg.Me), members: make([]member, n), views: make([]int, n+1), all: make([]int32, n),
		segment: cfg.Segment, maxRecord: (cfg.Part - HeaderSize) / buffersIn(n) &^ (lineSize - 1),
		MaxStreamed: cfg.MaxStreamed, apply: cfg.Apply, loop: cfg.Loop, oversubscribed: cfg.Oversubscribed,
	}
	where := make([]place.Locality, n)
	for i := range g.members {
		l := laneAt(cfg.Segment[i*cfg.Part:])
		g.members[i], g.all[i], where[i] = member{l, i * cfg.Part, cfg.Bells[i], next << stepBits}, int32(i), l.locality
	}
	g.own, g.first = g.members[cfg.Me].lane, g.members[0].lane
	g.own.done.Store(next << stepBits)
	g.ringAt, g.ringSize = cfg.Me*cfg.Part+HeaderSize, ringRecords*g.maxRecord
	if n == 2 {
		g.bounces = append(make([]uint32, 0, n), uint32((g.ringAt+g.ringSize)/lineSize)|gift)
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
	if g.first.wantRoom.Load() != 0 {
		g.ringForRoom()
	}
}

func (g *Group) ringForRoom() {
	for i := range g.members {
		if m := &g.members[i]; m.lane.wantsRoom.Load() != 0 && i != int(g.me) {
			m.bell.Ring()
		}
	}
}

// Finish ends this member's part in a call, whether or not it ran to its end.
// Calls are finished in order, also those that never used the group.
func (g *Group) Finish(call uint64) {
	if g.wantsRoom {
		g.wantRoom(false)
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
	if w.ForRoom {
		return before(w.stamp, w.word.Load())
	}
	return w.word.Load() == w.stamp
}

// PrepareToSleep has the member's bell rung when the current wait is over.
func (g *Group) PrepareToSleep() { g.wantRoom(g.wait.ForRoom) }

func (g *Group) wantRoom(wants bool) {
	switch {
	case g.wantsRoom == wants:
	case wants:
		g.own.wantsRoom.Store(1)
		g.first.wantRoom.Add(1)
	default:
		g.own.wantsRoom.Store(0)
		g.first.wantRoom.Add(-1)
	}
	g.wantsRoom = wants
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
