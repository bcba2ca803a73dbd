package fifo

import (
	"errors"
	"fmt"
	"sync/atomic"
)

// ErrCorrupt reports a record header that no correct writer stores.
var ErrCorrupt = errors.New("fifo: corrupt record header; something else wrote to the queue's memory")

const (
	headerSize = 8

	// indexSize gives each shared index two cache lines, because the
	// prefetcher fetches lines in pairs and some arm64 lines are that long.
	indexSize = 128

	// A header is stamp<<40 | label<<24 | length.
	lengthBits = 24
	lengthMask = 1<<lengthBits - 1
	stampShift = 40
	stampMask  = 1<<(64-stampShift) - 1
)

// stamp marks the records of one lap. It starts at 1, so that zeroed memory
// holds no record.
func stamp(lap uint64) uint64 { return (lap + 1) & stampMask }

func header(stamp uint64, label uint16, length uint64) uint64 {
	return stamp<<stampShift | uint64(label)<<lengthBits | length
}

// releases is a writer's view of how far the reader has come.
type releases struct {
	shared *atomic.Uint64 // stored by the reader alone
	seen   uint64         // the last load; it spares a cache miss for each record
}

// Released reports whether the reader has released every record up to a
// position that Position returned. If so, its reads of them, and all that it
// did before, happen before the return.
func (r *releases) Released(position uint64) bool {
	if r.seen >= position {
		return true
	}
	r.seen = r.shared.Load()
	return r.seen >= position
}

// A geometry is how an end lays out the memory. A ring has no slots.
type geometry struct{ slots, size uint64 }

func (g geometry) String() string {
	if g.slots == 0 {
		return fmt.Sprintf("a ring of %d bytes", g.size)
	}
	return fmt.Sprintf("a queue of %d slots of %d bytes", g.slots, g.size)
}

// settle has the first end store its geometry, in the word after the reader's
// position, and refuses any other from then on.
func (g geometry) settle(words []atomic.Uint64) error {
	own := g.slots<<32 | g.size
	if words[1].Load() == 0 {
		words[1].CompareAndSwap(0, own)
	}
	if first := words[1].Load(); first != own {
		return fmt.Errorf("fifo: the memory holds %v, not %v; open all ends alike, or zero the memory to start afresh", geometry{first >> 32, uint64(uint32(first))}, g)
	}
	return nil
}

func checkPowerOfTwo(what string, n, least, most int) error {
	if n < least || n > most || n&(n-1) != 0 {
		return fmt.Errorf("fifo: %s is %d, but must be a power of two from %d to %d", what, n, least, most)
	}
	return nil
}
