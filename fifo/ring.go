package fifo

import (
	"math/bits"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

const (
	// recordAlign lets two records of up to 24 bytes share a cache line,
	// while neither straddles two.
	recordAlign = 32
	lineSize    = 64

	prefetchAhead = 4 * lineSize

	// padding is the length of the record that fills the end of a lap.
	padding = lengthMask

	minRingCapacity = 4 * recordAlign
	maxRingCapacity = 1 << lengthBits // so that every length fits its header
)

// RingSize returns the bytes of memory that a ring needs. Its capacity is a
// power of two from 128 bytes to 16 MiB. A record of up to 24 bytes takes 32,
// and a longer one its length plus 8, up to the end of a 64-byte line.
func RingSize(capacity int) int { return indexSize + capacity }

// ring is what both ends know. The memory holds the reader's position and the
// geometry, then the records. Positions count bytes and never wrap.
type ring struct {
	// Each end's next record. The header and stamp follow from the position,
	// and are kept so that a poll is one load and one comparison.
	header   *atomic.Uint64
	stamp    uint64
	position uint64

	mask  uint64
	shift uint8 // position>>shift is the lap
	data  []byte
	words []atomic.Uint64 // data
}

// open starts at the reader's position, whose word it returns.
func (r *ring) open(mem []byte) (*atomic.Uint64, error) {
	capacity := len(mem) - indexSize
	if err := checkPowerOfTwo("the ring's capacity (see RingSize)", capacity, minRingCapacity, maxRingCapacity); err != nil {
		return nil, err
	}
	w, err := words(mem)
	if err != nil {
		return nil, err
	}
	if err := (geometry{size: uint64(capacity)}).settle(w); err != nil {
		return nil, err
	}
	start := w[0].Load()
	if start%recordAlign != 0 {
		return nil, ErrCorrupt
	}
	r.data, r.words = mem[indexSize:], w[indexSize/8:]
	r.mask, r.shift = uint64(capacity-1), uint8(bits.TrailingZeros(uint(capacity)))
	r.seek(start)
	return &w[0], nil
}

func (r *ring) seek(position uint64) {
	r.header, r.stamp, r.position = &r.words[position&r.mask/8], stamp(position>>(r.shift&63)), position
}

// after returns where the record after one at position starts. A longer record
// fills its last line, so that one of up to 56 bytes that follows needs only one.
func after(position, length uint64) uint64 {
	if length <= recordAlign-headerSize {
		return position + recordAlign
	}
	return (position + headerSize + length + lineSize - 1) &^ (lineSize - 1)
}

// A RingWriter is the writing end of a single-writer ring.
type RingWriter struct {
	ring
	releases
	limit   uint64 // up to here the ring is known to be free, within this lap
	claimed uint64
}

// NewRingWriter opens the ring in mem, whose length comes from RingSize. It
// takes over from an earlier writer, which must have stopped or died, and goes on
// after the last record that one committed.
func NewRingWriter(mem []byte) (w *RingWriter, err error) {
	w = new(RingWriter)
	if w.shared, err = w.open(mem); err != nil {
		return nil, err
	}
	if err := w.passUnread(); err != nil {
		return nil, err
	}
	return w, nil
}

// passUnread follows the headers as the reader will. The reader may be at work
// meanwhile, since it changes none.
func (w *RingWriter) passUnread() error {
	capacity := w.mask + 1
	for start := w.position; w.position-start <= capacity; {
		h := w.header.Load()
		at, length := w.position&w.mask+headerSize, h&lengthMask
		switch {
		case h>>stampShift != w.stamp:
			return nil
		case at+length <= capacity:
			w.seek(after(w.position, length))
		case length == padding && at != headerSize:
			w.seek((w.position | w.mask) + 1)
		default:
			return ErrCorrupt
		}
	}
	return ErrCorrupt
}

// MaxRecord returns the longest record that the ring takes: one that fits an
// empty ring wherever its position is.
func (w *RingWriter) MaxRecord() int { return len(w.data)/2 - headerSize }

// Claim returns n bytes to fill, or nil if the ring has no room now or n is not
// from 0 to MaxRecord. A claim that is never committed costs nothing.
func (w *RingWriter) Claim(n int) []byte {
	length := uint64(n)
	if length > uint64(w.MaxRecord()) || after(w.position, length) > w.limit && !w.makeRoom(length) {
		return nil
	}
	w.claimed = length
	at := w.position&w.mask + headerSize
	return w.data[at : at+length : at+length]
}

// makeRoom moves the limit past a record of that length, in the next lap if it must.
func (w *RingWriter) makeRoom(length uint64) bool {
	capacity := w.mask + 1
	start, lapEnd := w.position, (w.position|w.mask)+1
	if after(start, length) > lapEnd {
		start, lapEnd = lapEnd, lapEnd+capacity
	}
	if end := after(start, length); end > capacity && !w.Released(end-capacity) {
		return false
	}
	if start != w.position {
		// No check as in Commit: a lap's first word is always a header.
		w.header.Store(header(w.stamp, 0, padding))
		w.seek(start)
	}
	w.limit = min(lapEnd, w.seen+capacity)
	return true
}

// Commit hands the bytes of the last Claim, which must have succeeded, to the
// reader. The label travels with them and means what the caller likes.
func (w *RingWriter) Commit(label uint16) {
	word, value := w.header, header(w.stamp, label, w.claimed)
	w.seek(after(w.position, w.claimed))
	// The reader polls the next word as soon as it has this record, and an
	// earlier lap's payload there may look like a header. Spoiling it only then
	// keeps that line shared. If the reader still owns the word, it is a header
	// of the last lap, and never matches.
	if w.header.Load()>>stampShift == w.stamp {
		w.header.Store(header(w.stamp-1, 0, 0))
	}
	word.Store(value) // pairs with the load in Peek
	// That store waits for its line. Fetch one that a later record will need, far
	// enough ahead that the reader is not polling it.
	if ahead := w.position + prefetchAhead; w.position%lineSize == 0 && ahead < w.limit {
		prefetchForWrite(&w.data[ahead&w.mask])
	}
}

// Position returns the position after the last committed record, for Released.
func (w *RingWriter) Position() uint64 { return w.position }

// A RingReader is the reading end of a single-writer ring.
type RingReader struct {
	ring
	next   uint64 // where the peeked record ends
	shared *atomic.Uint64
}

// NewRingReader opens the ring in mem, whose length comes from RingSize.
func NewRingReader(mem []byte) (r *RingReader, err error) {
	r = new(RingReader)
	if r.shared, err = r.open(mem); err != nil {
		return nil, err
	}
	r.next = r.position
	return r, nil
}

// Ready is a cheap test for polling loops. If it is false, Peek finds nothing.
func (r *RingReader) Ready() bool { return r.header.Load()>>stampShift == r.stamp }

// Peek returns the oldest record and its label, or nil if there is none. The
// bytes are valid until Release.
func (r *RingReader) Peek() (record []byte, label uint16, err error) {
	for {
		h := r.header.Load() // pairs with the stores in Commit and makeRoom
		if h>>stampShift != r.stamp {
			return nil, 0, nil
		}
		at, length := r.position&r.mask+headerSize, h&lengthMask
		if end := at + length; end <= uint64(len(r.data)) {
			r.next = after(r.position, length)
			if length > recordAlign-headerSize {
				prefetch(&r.data[r.next&r.mask]) // it arrives while the caller is busy with this one
			}
			return r.data[at:end:end], uint16(h >> lengthBits), nil
		}
		if length != padding || at == headerSize {
			return nil, 0, ErrCorrupt
		}
		r.next = (r.position | r.mask) + 1
		r.Release()
	}
}

// Release gives the room of the record that Peek returned back to the writer.
func (r *RingReader) Release() {
	spin.StoreRelease(r.shared, r.next) // pairs with the load in Released
	r.seek(r.next)
}
