package sm

import (
	"github.com/tandem-mpi/tandem/fifo"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/transport"
)

const (
	// eagerLimit is where the round trip of a rendezvous stops mattering
	// beside the copy.
	eagerLimit = 128 << 10

	// Short fragments let the receiver start early and finish soon after the
	// sender; long ones cost less each, and suit messages of several MiB. Packing
	// takes as long as unpacking, so there the last fragment's delay counts in full.
	usualFragment     = 8 * cellSize
	maxPackedFragment = 2 * cellSize
)

// tune makes the choices that depend on memcopy.ReplacesLines.
func (t *module) tune(replacesLines bool) {
	if t.minBounced, t.firstFragment, t.stage = 192, 2*cellSize, nil; replacesLines {
		t.minBounced, t.firstFragment, t.stage = 640, 4*cellSize, make([]byte, maxPackedFragment)
	}
}

// endpoint is a transport.Neighbour.
type endpoint struct {
	t     *module
	box   *fifo.RingWriter // nil while records go to the queue
	queue *fifo.QueueWriter
	bell  transport.Bell
	label uint16 // this rank's seat at the peer
	area  area
	card  []byte
	guest *guest // nil for a rank of this world

	bouncing bool // a bounce buffer is partly sent
	bounce   uint32
	boxIndex int
	sends    int // records since the last review of the boxes
	direct   direct
	feeder   memcopy.Feeder // of the cells
}

var _ transport.Neighbour = (*endpoint)(nil)

func (ep *endpoint) EagerLimit() int { return eagerLimit }

func (ep *endpoint) Bell() *transport.Bell { return &ep.bell }

func (ep *endpoint) WakeUp() {
	ep.bell.WakeUp()
	ep.t.pool.wakeHolders()
}

// Send has a path of its own for one word in a box, the commonest of messages.
func (ep *endpoint) Send(h transport.Header, data []byte) bool {
	if len(data) != 8 || ep.box == nil || h.A>>wordABits != 0 {
		return ep.send(h, data)
	}
	claimed := ep.box.Claim(wordSize)
	if claimed == nil {
		return false
	}
	ep.box.Commit(putWord((*[wordSize]byte)(claimed), h, [8]byte(data)))
	ep.bell.Ring()
	if ep.t.boxesScarce {
		ep.count()
	}
	return true
}

func (ep *endpoint) send(h transport.Header, data []byte) bool {
	if ep.box == nil {
		ep.considerBox()
	}
	if len(data) >= ep.t.minBounced && (len(ep.t.bounces) >= bounceCount || ep.owes()) {
		return ep.sendBounced(h, data)
	}
	if ep.box == nil && headerSize+len(data) > ep.queue.MaxRecord() {
		cells := ep.t.pool.take(ep, len(data))
		if cells == nil {
			return false
		}
		memcopy.Copy(cells, data)
		return ep.lendCells(h, len(data), 0, len(data))
	}
	var record []byte
	if ep.box != nil {
		record = ep.box.Claim(headerSize + len(data))
	} else {
		record = ep.queue.Claim(headerSize + len(data))
	}
	if record == nil {
		return false
	}
	// The line that the reader polls is written last, so that it moves once.
	memcopy.Copy(record[headerSize:], data)
	putHeader(record, h)
	ep.commit(formShort)
	return true
}

func (ep *endpoint) Stream(m *transport.Message) {
	if ep.box == nil {
		ep.considerBox()
	}
	// One piece at a time, so that the engine also receives while it sends, and
	// with that may get a bounce buffer for the next.
	end := min(m.Size, (m.Sent/bounceSize+1)*bounceSize)
	if ep.bouncing || m.Sent%bounceSize == 0 && len(*ep.bounces()) != 0 {
		ep.fillBounce(m, end)
	} else {
		ep.fillCells(m, end)
	}
}

// fillCells is fillBounce for this rank's cells.
func (ep *endpoint) fillCells(m *transport.Message, end int) {
	least, most := ep.fragmentSizes(m)
	step := min(max(m.Buffer.Size()/4&^(cellSize-1), least), most)
	for m.Sent < end {
		cells := ep.t.pool.take(ep, min(step, end-m.Sent))
		if cells == nil {
			return
		}
		pack(cells, m, ep.feeder.Copy, ep.t.stage)
		if !ep.lendCells(m.Header, m.Size, m.Sent, len(cells)) {
			return
		}
		m.Sent += len(cells)
	}
}

// fragmentSizes bounds the fragments of m, but for the last of a piece.
func (ep *endpoint) fragmentSizes(m *transport.Message) (least, most int) {
	switch flat, ok := m.Buffer.Contiguous(); {
	case !ok:
		return maxPackedFragment, maxPackedFragment
	case m.Exchanged:
		return bounceSize, bounceSize
	default:
		return ep.t.firstFragment, min(max(len(flat)/32&^(cellSize-1), usualFragment), bounceSize)
	}
}

// pack fills dst with the next bytes of m. If they have gaps, they go by way of stage, unless that is nil.
func pack(dst []byte, m *transport.Message, move func(dst, src []byte, total int), stage []byte) {
	switch flat, ok := m.Buffer.Contiguous(); {
	case ok:
		move(dst, flat[m.Offset+m.Sent:][:len(dst)], len(flat))
	case stage != nil:
		m.Buffer.Pack(stage[:len(dst)], m.Offset+m.Sent)
		move(dst, stage[:len(dst)], 0)
	default:
		m.Buffer.Pack(dst, m.Offset+m.Sent)
	}
}

// lendCells sends the fragment in the cells that were last taken.
func (ep *endpoint) lendCells(h transport.Header, size, offset, length int) bool {
	pool := &ep.t.pool
	var via releaser = ep.queue
	if ep.box != nil {
		via = ep.box
	}
	if !ep.sendFragment(h, fragment{uint64(size), uint64(offset), uint32(pool.next * cellSize), uint32(length)}) {
		return false
	}
	pool.lend(length, loan{ep, via, via.Position()})
	return true
}

// sendFragment claims its record only now that the bytes are in place, since a
// claimed slot of the queue hides all later ones.
func (ep *endpoint) sendFragment(h transport.Header, f fragment) bool {
	record := ep.claim(fragmentSize)
	if record == nil {
		return false
	}
	f.put(record)
	putHeader(record, h)
	ep.commit(formFragment)
	return true
}

func (ep *endpoint) claim(n int) []byte {
	if ep.box != nil {
		return ep.box.Claim(n)
	}
	return ep.queue.Claim(n)
}

func (ep *endpoint) commit(form uint16) {
	t := ep.t
	if ep.box != nil {
		ep.box.Commit(form)
	} else {
		ep.queue.Commit(form | ep.label)
	}
	ep.bell.Ring() // after Commit's sequentially consistent store
	if t.boxesScarce {
		ep.count()
	}
}
