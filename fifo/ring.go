package fifo

import (
	"math/bits"
	"sync/atomic"
)

const (
	// recordAlign lets two records of up to 24 bytes share a cache line,
	// while neither straddles two.
	recordAlign = 32

	// padding is the length of the record that fills the end of a lap.
	padding = lengthMask

	minRingCapacity = 4 * recordAlign
	maxRingCapacity = 1 << lengthBits // so that every length fits its header
)

// RingSize returns the bytes of memory that a ring needs. Its capacity is a
// power of two from 128 bytes to 16 MiB. A record takes its length plus 8,
// rounded up to a multiple of 32.
func RingSize(capacity int) int { return indexSize + capacity }

// ring is the layout that both ends share: the reader's position, then the
// records. Positions count bytes and never wrap.
type ring struct {
	data    []byte
	headers []atomic.Uint64 // data, as words
	mask    uint64
	shift   uint8 // position>>shift is the lap
}

func openRing(mem []byte) (ring, *atomic.Uint64, error) {
	capacity := len(mem) - indexSize
	if err := checkPowerOfTwo("the ring's capacity (see RingSize)", capacity, minRingCapacity, maxRingCapacity); err != nil {
		return ring{}, nil, err
	}
	w, err := words(mem)
	if err != nil {
		return ring{}, nil, err
	}
	return ring{
		data:    mem[indexSize:],
		headers: w[indexSize/8:],
		mask:    uint64(capacity - 1),
		shift:   uint8(bits.TrailingZeros(uint(capacity))),
	}, &w[0], nil
}

func (r *ring) headerAt(position uint64) *atomic.Uint64 { return &r.headers[position&r.mask/8] }

func (r *ring) lap(position uint64) uint64 { return position >> (r.shift & 63) }

func footprint(length int) uint64 {
	return uint64(length+headerSize+recordAlign-1) &^ (recordAlign - 1)
}

// A RingWriter is the writing end of a single-writer ring.
type RingWriter struct {
	ring
	releases
	tail    uint64 // where the next record goes
	claimed int
}

// NewRingWriter opens the ring in mem, whose length comes from RingSize. The
// ring must be new, or its reader must have released all that an earlier
// writer committed.
func NewRingWriter(mem []byte) (*RingWriter, error) {
	r, head, err := openRing(mem)
	if err != nil {
		return nil, err
	}
	start := head.Load()
	if start%recordAlign != 0 {
		return nil, ErrCorrupt
	}
	return &RingWriter{ring: r, releases: releases{shared: head, seen: start}, tail: start}, nil
}

// MaxRecord returns the longest record that the ring takes: one that fits an
// empty ring wherever its position is.
func (w *RingWriter) MaxRecord() int { return len(w.data)/2 - headerSize }

// Claim returns n bytes to fill, or nil if the ring has no room now or n is not
// from 0 to MaxRecord. A claim that is never committed costs nothing.
func (w *RingWriter) Claim(n int) []byte {
	if uint(n) > uint(w.MaxRecord()) {
		return nil
	}
	capacity := uint64(len(w.data))
	at, need := w.tail&w.mask, footprint(n)
	skip := uint64(0)
	if at+need > capacity {
		skip, at = capacity-at, 0
	}
	if end := w.tail + skip + need; end > capacity && !w.Released(end-capacity) {
		return nil
	}
	if skip != 0 {
		w.publish(0, padding, skip)
	}
	w.claimed = n
	at += headerSize
	return w.data[at : at+uint64(n) : at+uint64(n)]
}

// Commit hands the bytes of the last Claim, which must have succeeded, to the
// reader. The label travels with them and means what the caller likes.
func (w *RingWriter) Commit(label uint16) { w.publish(label, w.claimed, footprint(w.claimed)) }

func (w *RingWriter) publish(label uint16, length int, size uint64) {
	at, next := w.tail, w.tail+size
	// The reader polls next as soon as it has this record, and an earlier
	// lap's payload there may look like a header. Spoiling it only then keeps
	// that line shared. If the reader still owns the word, it is a header of
	// the last lap, and never matches.
	if h := w.headerAt(next); h.Load()>>stampShift == stamp(w.lap(next)) {
		h.Store(header(w.lap(next)-1, 0, 0))
	}
	w.tail = next
	w.headerAt(at).Store(header(w.lap(at), label, length)) // pairs with the load in Peek
}

// Position returns the position after the last committed record, for Released.
func (w *RingWriter) Position() uint64 { return w.tail }

// A RingReader is the reading end of a single-writer ring.
type RingReader struct {
	ring
	head   uint64 // where the oldest record is
	next   uint64 // where the peeked record ends
	shared *atomic.Uint64
}

// NewRingReader opens the ring in mem, whose length comes from RingSize.
func NewRingReader(mem []byte) (*RingReader, error) {
	r, head, err := openRing(mem)
	if err != nil {
		return nil, err
	}
	start := head.Load()
	if start%recordAlign != 0 {
		return nil, ErrCorrupt
	}
	return &RingReader{ring: r, head: start, next: start, shared: head}, nil
}

// Ready is a cheap test for polling loops. If it is false, Peek finds nothing.
func (r *RingReader) Ready() bool {
	return r.headerAt(r.head).Load()>>stampShift == stamp(r.lap(r.head))
}

// Peek returns the oldest record and its label, or nil if there is none. The
// bytes are valid until Release.
func (r *RingReader) Peek() (record []byte, label uint16, err error) {
	for {
		h := r.headerAt(r.head).Load() // pairs with the store in publish
		if h>>stampShift != stamp(r.lap(r.head)) {
			return nil, 0, nil
		}
		at, length := r.head&r.mask+headerSize, h&lengthMask
		if length == padding && at > headerSize {
			r.next = (r.head | r.mask) + 1
			r.Release()
			continue
		}
		if at+length > uint64(len(r.data)) {
			return nil, 0, ErrCorrupt
		}
		r.next = r.head + footprint(int(length))
		return r.data[at : at+length : at+length], uint16(h >> lengthBits), nil
	}
}

// Release gives the room of the record that Peek returned back to the writer.
func (r *RingReader) Release() {
	r.head = r.next
	r.shared.Store(r.next) // pairs with the load in Released
}
