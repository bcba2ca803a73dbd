package fifo

import (
	"fmt"
	"math/bits"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

const (
	minSlotSize = 64 // a cache line, so that two writers never share one
	maxSlotSize = 1 << 20
	maxSlots    = 1 << 24

	slotsAt = 2*indexSize + tableSize

	// stallPolls is how many times in a row Peek finds nothing before it asks why.
	// Asking reads the line that writers swap.
	stallPolls = 32
)

// QueueSize returns the bytes of memory that a queue needs. Both arguments are
// powers of two: up to 2^24 slots, of 64 bytes to 1 MiB. A slot holds a record
// of up to slotSize-8 bytes.
func QueueSize(slots, slotSize int) int { return slotsAt + slots*slotSize }

// queue is the layout that all ends share: the reader's position and the geometry,
// the next ticket, the table of writers, then the slots. Positions count slots and
// never wrap. Slots are of one size so that a header's word is never payload.
type queue struct {
	head, tail *atomic.Uint64
	data       []byte
	headers    []atomic.Uint64 // data, as words
	slots      uint64
	slotSize   uint64
	shift      uint8 // position>>shift is the lap
	writers    table
}

func openQueue(mem []byte, slotSize int) (queue, error) {
	if err := checkPowerOfTwo("the slot size", slotSize, minSlotSize, maxSlotSize); err != nil {
		return queue{}, err
	}
	slots := (len(mem) - slotsAt) / slotSize
	if len(mem) != QueueSize(slots, slotSize) {
		return queue{}, fmt.Errorf("fifo: %d bytes are no whole number of slots; size the memory with QueueSize", len(mem))
	}
	if err := checkPowerOfTwo("the number of slots (see QueueSize)", slots, 1, maxSlots); err != nil {
		return queue{}, err
	}
	w, err := words(mem)
	if err != nil {
		return queue{}, err
	}
	if err := (geometry{uint64(slots), uint64(slotSize)}).settle(w); err != nil {
		return queue{}, err
	}
	return queue{
		head:     &w[0],
		tail:     &w[indexSize/8],
		data:     mem[slotsAt:],
		headers:  w[slotsAt/8:],
		writers:  w[2*indexSize/8 : slotsAt/8],
		slots:    uint64(slots),
		slotSize: uint64(slotSize),
		shift:    uint8(bits.TrailingZeros(uint(slots))),
	}, nil
}

func (q *queue) offset(position uint64) uint64 { return (position & (q.slots - 1)) * q.slotSize }

func (q *queue) stamp(position uint64) uint64 { return stamp(position >> (q.shift & 63)) }

// A QueueWriter is one of the writing ends of a many-writer queue. The reader
// gets each writer's records in the order in which it claimed them.
type QueueWriter struct {
	queue
	releases
	entry
	room     uint   // MaxRecord plus one, or 0 once closed
	position uint64 // one past the last ticket that this writer took
	claimed  int
}

// NewQueueWriter opens the queue in mem, whose length comes from QueueSize.
func NewQueueWriter(mem []byte, slotSize int) (*QueueWriter, error) {
	q, err := openQueue(mem, slotSize)
	if err != nil {
		return nil, err
	}
	return &QueueWriter{queue: q, releases: releases{shared: q.head}, entry: q.writers.enrol(), room: uint(slotSize - headerSize + 1)}, nil
}

// Close gives up any claim that is not committed, and makes room for another writer:
// see MaxWatchedWriters. Later claims fail. The end of its process closes a writer too.
func (w *QueueWriter) Close() {
	w.intent.Store(0)
	w.owner.Store(0)
	w.entry, w.room = unlisted(), 0
}

// MaxRecord returns the longest record that a slot holds.
func (w *QueueWriter) MaxRecord() int { return int(w.slotSize) - headerSize }

// Claim returns n bytes to fill, or nil if the queue has no room now or n is
// not from 0 to MaxRecord. Commit must follow, and soon: until then the reader
// sees no later record of any writer. Do slow work before claiming.
func (w *QueueWriter) Claim(n int) []byte {
	if uint(n) >= w.room {
		return nil
	}
	for {
		// A ticket is taken only once its slot is known to be free, so a full
		// queue leaves nothing to undo. The reader's position only grows, so the slot
		// is still free when the swap succeeds.
		ticket := w.tail.Load()
		if ticket >= w.slots && !w.Released(ticket+1-w.slots) {
			return nil
		}
		spin.StoreRelease(w.intent, ticket+1)
		if w.tail.CompareAndSwap(ticket, ticket+1) {
			w.position, w.claimed = ticket+1, n
			at := w.offset(ticket) + headerSize
			return w.data[at : at+uint64(n) : at+uint64(n)]
		}
		spin.StoreRelease(w.intent, 0) // or the reader would wait for this writer, should the winner die
	}
}

// Commit hands the bytes of the last Claim, which must have succeeded, to the
// reader. The label travels with them and means what the caller likes.
func (w *QueueWriter) Commit(label uint16) {
	ticket := w.position - 1
	w.headers[w.offset(ticket)/8].Store(header(w.stamp(ticket), label, uint64(w.claimed))) // pairs with the load in Peek
}

// Position returns the position after this writer's last record, for Released.
func (w *QueueWriter) Position() uint64 { return w.position }

// A QueueReader is the reading end of a many-writer queue.
type QueueReader struct {
	// The oldest record. The header and stamp follow from the position, and are
	// kept so that a poll is one load and one comparison.
	header   *atomic.Uint64
	expected uint64
	position uint64
	next     uint64 // where the peeked record ends
	misses   int    // the further Peeks that found nothing at missedAt
	missedAt uint64
	queue
}

func (r *QueueReader) seek(position uint64) {
	r.header, r.expected = &r.headers[r.offset(position)/8], r.stamp(position)
	r.position, r.next = position, position
}

// NewQueueReader opens the queue in mem, whose length comes from QueueSize.
func NewQueueReader(mem []byte, slotSize int) (*QueueReader, error) {
	q, err := openQueue(mem, slotSize)
	if err != nil {
		return nil, err
	}
	r := &QueueReader{queue: q}
	r.seek(q.head.Load())
	return r, nil
}

// Ready is a cheap test for polling loops. If it is false, Peek finds nothing.
func (r *QueueReader) Ready() bool { return r.header.Load()>>stampShift == r.expected }

// Peek returns the oldest record and its label, or nil if there is none. The
// bytes are valid until Release. If it keeps finding nothing, it calls
// SkipAbandoned and returns that error, after which the reader can go on.
func (r *QueueReader) Peek() (record []byte, label uint16, err error) {
	at := r.offset(r.position)
	h := r.header.Load() // pairs with the store in Commit
	if h>>stampShift != r.expected {
		if r.missedAt != r.position { // as at the end of every burst, so without a call
			r.missedAt, r.misses = r.position, 0
			return nil, 0, nil
		}
		return nil, 0, r.missAgain()
	}
	end := at + headerSize + h&lengthMask
	if end > at+r.slotSize {
		return nil, 0, ErrCorrupt
	}
	r.next = r.position + 1
	return r.data[at+headerSize : end : end], uint16(h >> lengthBits), nil
}

func (r *QueueReader) missAgain() error {
	if r.misses++; r.misses%stallPolls != 0 {
		return nil
	}
	return r.SkipAbandoned()
}

// SkipAbandoned looks whether the oldest slot will never be committed, because its
// writer has died, been closed or claimed another. If so, it skips the slot and
// returns ErrAbandoned. A reader that sleeps or polls Ready calls it when it has
// waited long. It sees the deaths in its own PID namespace.
func (r *QueueReader) SkipAbandoned() error {
	// In this order: a writer states its intent before it takes the ticket, and
	// changes it only after the commit.
	if r.tail.Load() <= r.position || r.writers.mayHold(r.position) || r.Ready() {
		return nil
	}
	r.next = r.position + 1
	r.Release()
	return ErrAbandoned
}

// Position returns how many slots the reader has passed.
func (r *QueueReader) Position() uint64 { return r.position }

// End returns the Position after the last slot that has been claimed so far.
func (r *QueueReader) End() uint64 { return r.tail.Load() }

// Release gives the slot of the record that Peek returned back to the writers.
func (r *QueueReader) Release() {
	spin.StoreRelease(r.head, r.next) // pairs with the load in Released
	r.seek(r.next)
}
