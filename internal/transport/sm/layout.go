package sm

import (
	"encoding/binary"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/fifo"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// A rank's area is one huge page: cells, bounce buffers, queue, boxes, then the boxes'
// owners.
const (
	areaSize = 2 << 20

	cellSize  = 4 << 10
	cellCount = 280

	bounceSize  = eagerLimit
	bounceCount = 4

	queueSlots = 512
	slotSize   = 256

	boxCount    = 16
	boxCapacity = 16 << 10

	bouncesAt = cellCount * cellSize
	queueAt   = bouncesAt + bounceCount*bounceSize
)

var (
	queueSize = fifo.QueueSize(queueSlots, slotSize)
	boxSize   = fifo.RingSize(boxCapacity)
)

// An area is the part of the segment that one rank has reserved.
type area []byte

func (a area) cells() []byte { return a[:bouncesAt:bouncesAt] }

func (a area) queue() []byte { return a[queueAt:][:queueSize] }

func (a area) box(i int) []byte { return a[queueAt+queueSize+i*boxSize:][:boxSize] }

// owners holds a word for each box: 0 if it is free, else its sender's
// seat plus one. A sender's compare-and-swap from 0 pairs with the store by which
// the receiver, having emptied the box, frees it.
func (a area) owners() []atomic.Uint32 {
	return spin.Words32(a[queueAt+queueSize+boxCount*boxSize:][:4*boxCount])
}

// After the areas comes the directory: the CPUs that the node's ranks may use,
// then an entry for each rank with its bell and its card.
const (
	cpuMapSize = 1024
	entrySize  = 512
)

// A layout finds things in the segment of a node.
type layout struct {
	mem   []byte
	ranks int
}

func segmentSize(ranks int) int { return ranks*(areaSize+entrySize) + cpuMapSize }

func (l layout) area(local int) area { return l.mem[local*areaSize:][:areaSize:areaSize] }

// bounce returns one of the node's bounce buffers, which are numbered from 0.
func (l layout) bounce(number uint32) []byte {
	return l.area(int(number / bounceCount))[bouncesAt+number%bounceCount*bounceSize:][:bounceSize]
}

func (l layout) cpus() []atomic.Uint32 { return spin.Words32(l.mem[l.ranks*areaSize:][:cpuMapSize]) }

func (l layout) entry(local int) []byte {
	return l.mem[l.ranks*areaSize+cpuMapSize+local*entrySize:][:entrySize]
}

func (l layout) bell(local int) *transport.Bell { return transport.NewBell(l.entry(local)) }

func (l layout) card(local int) []byte { return l.entry(local)[transport.BellSize:] }

// A record's label is its form and its sender's seat.
const (
	senderBits = 14
	senderMask = 1<<senderBits - 1
	maxRanks   = 1 << senderBits
)

const (
	formShort    uint16 = iota << senderBits // header, the whole message
	formFragment                             // header, a fragment's description
	formOpen                                 // the number of the box that the sender has claimed
	formClose                                // the number of the box that it gives up, or lastRecord
)

const (
	headerSize   = 20
	fragmentSize = headerSize + 24
)

func putHeader(record []byte, h transport.Header) {
	binary.LittleEndian.PutUint32(record[16:], h.C)
	binary.LittleEndian.PutUint64(record[8:], h.B)
	binary.LittleEndian.PutUint64(record, h.A)
}

func getHeader(record []byte) transport.Header {
	return transport.Header{C: binary.LittleEndian.Uint32(record[16:]), B: binary.LittleEndian.Uint64(record[8:]), A: binary.LittleEndian.Uint64(record)}
}

// A message of one word fills half a line of a box, if its header is packed. A
// box's label needs no sender, and never has formOpen's bit, so that bit marks
// such a record. The label's other bits and the top of A share C between them.
const (
	formWord      = formOpen
	wordLabelBits = 15
	wordABits     = 64 - (32 - wordLabelBits)
	wordSize      = 24
)

func putWord(record *[wordSize]byte, h transport.Header, word [8]byte) (label uint16) {
	*(*[8]byte)(record[16:]) = word
	binary.LittleEndian.PutUint64(record[8:], h.B)
	binary.LittleEndian.PutUint64(record[:], h.A|uint64(h.C>>wordLabelBits)<<wordABits)
	return formWord | uint16(h.C)
}

func getWordHeader(record []byte, label uint16) transport.Header {
	a := binary.LittleEndian.Uint64(record)
	return transport.Header{A: a & (1<<wordABits - 1), B: binary.LittleEndian.Uint64(record[8:]), C: uint32(a>>wordABits)<<wordLabelBits | uint32(label&^formWord)}
}

// lastRecord is a guest's last word. It also closes any box of that guest's.
const lastRecord = 0xff

const inBounce = 1 << 31

// A fragment is length bytes, from offset, of a message of size bytes. They lie
// at index at of the sender's cells or, if at is inBounce plus a number, in that
// bounce buffer at offset modulo its size.
type fragment struct {
	size, offset uint64
	at, length   uint32
}

func (f fragment) put(record []byte) {
	b := record[headerSize:fragmentSize]
	binary.LittleEndian.PutUint64(b, f.size)
	binary.LittleEndian.PutUint64(b[8:], f.offset)
	binary.LittleEndian.PutUint32(b[16:], f.at)
	binary.LittleEndian.PutUint32(b[20:], f.length)
}

func getFragment(record []byte) fragment {
	b := record[headerSize:fragmentSize]
	return fragment{
		size:   binary.LittleEndian.Uint64(b),
		offset: binary.LittleEndian.Uint64(b[8:]),
		at:     binary.LittleEndian.Uint32(b[16:]),
		length: binary.LittleEndian.Uint32(b[20:]),
	}
}
