package coll

import (
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/shm"
)

// Each member has a part of the area, which it alone writes unless in a pair: a ring of slots and
// a ring of buffers. Operations go in rounds. In each, every member posts its
// next slot, with a payload in the slot or in its next buffer, and reads what it
// needs of the others'. A post also says that the member has finished reading
// all earlier rounds, which is what lets the rings turn.
const (
	slotCount   = 16
	slotSize    = 256
	slotHeader  = 16
	slotPayload = slotSize - slotHeader
	slotsSize   = slotCount * slotSize
	bufferCount = 4

	// spinPolls is about 2 µs. After that the engine waits, and serves messages.
	spinPolls = 128

	crowdedYields = 4
	slowYield     = 1500 * time.Microsecond
	yieldBan      = 20 * time.Millisecond
)

// A slot's payload starts in the cache line of its flag.
type slot struct {
	// The store of round publishes the rest, and the buffer of that round.
	round   atomic.Uint64
	label   label
	payload [slotPayload]byte
}

// A label says what a member is doing, so that a disagreement is an error.
type label int64

const failedSize = -1

func labelOf(k Kind, size int, err error) label {
	if err != nil {
		size = failedSize
	}
	return label(size)<<8 | label(k)
}

func (l label) kind() Kind { return Kind(l) }
func (l label) size() int  { return int(l >> 8) }

type member struct {
	slots   *[slotCount]slot
	buffers [bufferCount][]byte
}

// An area is the shared memory of one cell of a team.
type area struct {
	team     *Team
	segment  *shm.Segment
	members  []member
	bells    []*transport.Bell // of the others
	me       int
	size     int    // of a part
	capacity int    // of a buffer
	ring     uint64 // after how many rounds a buffer is written again
	polls    int    // 0 on a crowded node

	start     time.Time
	yieldFrom time.Duration // since start

	round   uint64
	reached uint64 // every member is known to have posted this round
	read    []byte // in a pair, the other's buffer of this round, as far as this member has read it

	// The current wait is for the members from next to end to post a round.
	awaited   uint64
	next, end int

	operands [][]byte
	scratch  []byte
}

// Context tells the report of a hang what this rank waits in.
func (a *area) Context() uint64 { return a.team.context }

// Met tells the engine whether the current wait is over.
func (a *area) Met() bool {
	for ; a.next < a.end; a.next++ {
		if a.next != a.me && a.members[a.next].slots[a.awaited%slotCount].round.Load() < a.awaited {
			return false
		}
	}
	return true
}

func (a *area) await(round uint64, lo, hi int) error {
	a.awaited, a.next, a.end = round, lo, hi
	for polls := a.polls; !a.Met(); polls-- {
		if polls == 0 {
			return a.linger()
		}
		spin.Pause()
	}
	return nil
}

// linger is the rest of a wait. On a crowded node a few turns of the other ranks
// end most waits, and each comes back with cold caches, so the less code runs in
// between the better. A yield that was slow went to a thread that computes; then
// the engine's sleep is quicker.
func (a *area) linger() error {
	if a.polls == 0 {
		for i, before := 0, time.Since(a.start); i < crowdedYields && before >= a.yieldFrom; i++ {
			spin.Yield()
			after := time.Since(a.start)
			if after-before > slowYield {
				a.yieldFrom = after + yieldBan
			}
			if before = after; a.Met() {
				return nil
			}
		}
	}
	return a.team.job.engine.WaitUntil(a)
}

func (a *area) awaitAll(round uint64) error {
	err := a.await(round, 0, len(a.members))
	a.reached = round
	return err
}

// open starts a round, and returns the room for a payload of that size.
func (a *area) open(size int) ([]byte, error) {
	if len(a.read) > size { // this round will not overwrite it all; it is ours until the post
		memcopy.Spoil(a.read[size:])
	}
	a.read = nil
	a.round++
	ring := uint64(slotCount - 1) // a post also touches the next slot
	if size > slotPayload {
		ring = a.ring
	}
	if a.reached+ring <= a.round {
		// Waiting for half of the ring spares the next rounds a look.
		if err := a.awaitAll(a.round - ring/2); err != nil {
			return nil, err
		}
	}
	return a.payload(a.me, size), nil
}

// payload returns where a member puts that many bytes in this round. In a pair, a
// member must not read its own buffer after the post.
func (a *area) payload(i, size int) []byte {
	m := &a.members[i]
	if size <= slotPayload {
		return m.slots[a.round%slotCount].payload[:size]
	}
	if len(a.members) == 2 {
		// A pair swaps two buffers instead. Each then writes the lines that it has
		// just read and still holds, which halves the traffic between their caches.
		return a.members[i^int(a.round&1)].buffers[0][:size]
	}
	return m.buffers[a.round%bufferCount][:size]
}

// received is payload for another member's, which this one is about to read.
func (a *area) received(i, size int) []byte {
	theirs := a.payload(i, size)
	if size > slotPayload && len(a.members) == 2 {
		a.read = theirs
	}
	return theirs
}

func (a *area) post(l label) {
	slots := a.members[a.me].slots
	s := &slots[a.round%slotCount]
	s.label = l
	s.round.Store(a.round)
	// This takes the next slot back from its last readers while this rank waits.
	slots[(a.round+1)%slotCount].label = 0
	for _, b := range a.bells {
		b.Ring()
	}
}

func (a *area) label(i int) label { return a.members[i].slots[a.round%slotCount].label }

// agree waits until all have posted. If their labels differ, all see that, and
// end the operation at the same round.
func (a *area) agree(l label) error {
	if err := a.awaitAll(a.round); err != nil {
		return err
	}
	for i := range a.members {
		if i == a.me {
			continue
		}
		if theirs := a.label(i); theirs != l {
			return a.disagreement(l, i, theirs)
		}
	}
	return nil
}

func (a *area) disagreement(mine label, i int, theirs label) error {
	t := a.team
	peer := t.cells.own.ranks[i]
	switch {
	case theirs.kind() != mine.kind():
		return mpierr.NotSame.Errorf("this rank called %s, but %s called %s; %s", mine.kind(), t.name(peer), theirs.kind(), tryCheck)
	case theirs.size() < 0:
		return t.silent(mine.kind(), peer)
	}
	return t.wrongSize(mine.kind(), peer, theirs.size(), mine.size())
}
