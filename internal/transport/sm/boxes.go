package sm

import "github.com/tandem-mpi/tandem/fifo"

// Where a rank has more neighbours than boxes, they go to the busy ones. Each
// sender counts its records to each peer. It claims a box at busyAfter of them,
// and every reviewEvery records in all, it gives up the boxes that got fewer.
const (
	busyAfter   = 16
	reviewEvery = 4096
)

func (ep *endpoint) count() {
	ep.sends++
	if ep.t.sends++; ep.t.sends == reviewEvery {
		ep.t.reviewBoxes()
	}
}

// considerBox claims a fast box of the peer, if one is due and free.
func (ep *endpoint) considerBox() {
	if ep.t.boxesScarce && (ep.sends == 0 || ep.sends%busyAfter != 0) {
		return
	}
	owners := ep.area.owners()
	for i := range owners {
		if owners[i].Load() != 0 || !owners[i].CompareAndSwap(0, uint32(ep.label)+1) {
			continue
		}
		box, err := fifo.NewRingWriter(ep.area.box(i))
		if err == nil && ep.signal(formOpen, i) {
			ep.box, ep.boxIndex = box, i
		} else {
			owners[i].Store(0)
		}
		return
	}
}

func (t *module) reviewBoxes() {
	t.sends = 0
	for _, ep := range t.endpoints {
		if ep.box != nil && ep.sends < busyAfter && ep.signal(formClose, ep.boxIndex) {
			ep.box = nil
		}
		ep.sends = 0
	}
}

// signal tells the peer, in its queue, of a change of path.
func (ep *endpoint) signal(form uint16, box int) bool {
	record := ep.queue.Claim(1)
	if record == nil {
		return false
	}
	record[0] = byte(box)
	ep.queue.Commit(form | ep.label)
	ep.bell.Ring() // records of other senders may wait behind this one
	return true
}
