package sm

import (
	"github.com/tandem-mpi/tandem/fifo"
	"github.com/tandem-mpi/tandem/internal/btl"
	"github.com/tandem-mpi/tandem/internal/memcopy"
)

const (
	// eagerLimit is where the round trip of an announcement stops mattering
	// beside the copy.
	eagerLimit = 128 << 10

	// A message is cut into about fragmentsPerMessage fragments, within these
	// sizes. Short ones let the receiver start early; long ones cost less each.
	fragmentsPerMessage = 8
	minFragment         = 2 * cellSize
	maxFragment         = 8 * cellSize
)

// endpoint is a btl.Neighbour.
type endpoint struct {
	t     *transport
	box   *fifo.RingWriter // nil while records go to the queue
	queue *fifo.QueueWriter
	bell  *btl.Bell
	local int
	area  area

	boxIndex int
	sends    int // records since the last review of the boxes
	direct   direct
}

var _ btl.Neighbour = (*endpoint)(nil)

func (ep *endpoint) EagerLimit() int { return eagerLimit }

func (ep *endpoint) Bell() *btl.Bell { return ep.bell }

func (ep *endpoint) Nudge() {
	ep.bell.Nudge()
	ep.t.pool.nudgeHolders()
}

func (ep *endpoint) Send(h btl.Header, data []byte) bool {
	if ep.box == nil {
		ep.considerBox()
	}
	if ep.box == nil && headerSize+len(data) > ep.queue.MaxRecord() {
		cells := ep.t.pool.take(ep, len(data))
		if cells == nil {
			return false
		}
		memcopy.ToPeer(cells, data)
		return ep.sendFragment(h, len(data), 0, len(data))
	}
	record := ep.claim(headerSize + len(data))
	if record == nil {
		return false
	}
	copy(record[headerSize:], data)
	putHeader(record, h)
	ep.commit(formShort)
	return true
}

func (ep *endpoint) Stream(m *btl.Message) {
	if ep.box == nil {
		ep.considerBox()
	}
	flat, contiguous := m.Buffer.Contiguous()
	step := min(max(m.Size/fragmentsPerMessage&^(cellSize-1), minFragment), maxFragment)
	// Half the pool at most, so that the engine also receives while it sends.
	for end := min(m.Size, m.Sent+len(ep.t.pool.cells)/2); m.Sent < end; {
		cells := ep.t.pool.take(ep, min(step, m.Size-m.Sent))
		if cells == nil {
			return
		}
		if from := m.Offset + m.Sent; contiguous {
			memcopy.ToPeer(cells, flat[from:][:len(cells)])
		} else {
			m.Buffer.Pack(cells, from)
		}
		if !ep.sendFragment(m.Header, m.Size, m.Sent, len(cells)) {
			return
		}
		m.Sent += len(cells)
	}
}

// sendFragment lends the peer the cells that were last taken. The record is
// claimed only now that they are full, since a claimed slot of the queue hides
// all later ones.
func (ep *endpoint) sendFragment(h btl.Header, size, offset, length int) bool {
	record := ep.claim(fragmentSize)
	if record == nil {
		return false
	}
	pool := &ep.t.pool
	putHeader(record, h)
	fragment{uint64(size), uint64(offset), uint32(pool.next * cellSize), uint32(length)}.put(record)
	var via releaser = ep.queue
	if ep.box != nil {
		via = ep.box
	}
	ep.commit(formFragment)
	pool.lend(length, loan{ep, via, via.Position()})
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
		ep.queue.Commit(form | uint16(t.local))
	}
	ep.bell.Ring() // after Commit's sequentially consistent store
	ep.sends++
	if t.sends++; t.sends == reviewEvery {
		t.reviewBoxes()
	}
}
