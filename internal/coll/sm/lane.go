package sm

import (
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/launch/place"
)

const (
	lineSize  = 64
	slotCount = 64
	slotSize  = 128
	// A call's steps lie stepStride slots apart, so the next calls need none of its first four
	// slots, and a writer can run ahead. It is odd, so slotCount steps in a row all differ.
	stepStride = 17
	// Where records flow one way, the writer takes a slot's line writeAhead calls
	// early, and a reader that is behind fetches it readAhead calls early. Without
	// that, each call would wait for a line to cross between their caches.
	writeAhead = 8
	readAhead  = 6
	slotHeader = 16
	// maxInline bytes lie in the slot, from the cache line of its stamp on.
	maxInline = slotSize - slotHeader

	// HeaderSize is the bytes of a lane before its payload ring.
	HeaderSize = slotsAt + slotCount*slotSize
	slotsAt    = 6 * lineSize
	// ringRecords of the largest size fit the payload ring. A member may need
	// two at once, and a wrap wastes less than one more.
	ringRecords = 4

	// A stamp is a call's number, shifted, plus a step. Stamps wrap, so compare them with before.
	stepBits = 24
	// MaxSteps bounds the steps of one call.
	MaxSteps = 1 << stepBits
	// forever is added to the done of a member that has left the group.
	forever = 1 << 62
)

func before(a, b uint64) bool { return int64(a-b) < 0 }

func slotOf(stamp uint64) uint64 { return (stamp>>stepBits + stamp*stepStride) % slotCount }

// inlineAt returns where in a lane a slot's payload is.
func inlineAt(slot uint64) int { return slotsAt + int(slot)*slotSize + slotHeader }

// A slot is the head of a record.
type slot struct {
	// The store of stamp publishes the other fields and the payload. It pairs
	// with the load in Group.await.
	stamp  atomic.Uint64
	digest digest.Digest
	// where is 0 for an inline payload, and else its offset in the segment,
	// in lines, with the gift bit.
	where uint32
	// The inline payload starts here.
	word uint64
	_    [maxInline - 8]byte
}

// gift marks a bounce buffer, which is the reader's from then on.
const gift = 1 << 31

// A lane is the start of a member's part of the segment.
type lane struct {
	// locality is written before the group is first used. It comes first because
	// Go's checks for nil read a struct's first byte, and so would take a busy line.
	locality place.Locality
	_        [2*lineSize - 24]byte

	// done says that the member has read all that it ever will of the records
	// with earlier stamps. Its store pairs with the load in Group.look.
	done atomic.Uint64
	// stalled is the low half of the number of the last call in which the member
	// waited long, above that call's digest.
	stalled atomic.Uint64
	_       [2*lineSize - 16]byte

	// wantsRoom is set while the member may sleep for want of room. The first lane's
	// wantRoom counts such members, so that whoever advances its done rings their bells.
	wantRoom  atomic.Int64
	wantsRoom atomic.Int64
	_         [2*lineSize - 16]byte

	slots [slotCount]slot
}
