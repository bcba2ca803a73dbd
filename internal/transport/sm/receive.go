package sm

import (
	"errors"
	"math"
	"slices"

	"github.com/tandem-mpi/tandem/fifo"
)

// pollBatch bounds what one poll takes from one queue, so that a flood from one
// neighbour keeps the engine neither from the others nor from its own sends.
const pollBatch = 32

var errCorrupt = errors.New("sm: a record in shared memory is corrupt; a rank has written over memory that is not its own")

// An inbox is a fast box that a neighbour has opened.
type inbox struct {
	*fifo.RingReader
	rank int // the sender's
	seat int // likewise
	box  int
}

// Poll takes a batch from the first box or queue that has records. The next call
// starts after that one.
func (t *module) Poll() (worked bool) {
	inboxes := t.inboxes
	for i := t.turn; i < len(inboxes); i++ {
		if inboxes[i].Ready() {
			t.turn = i + 1
			t.drainBox(&inboxes[i])
			return true
		}
	}
	if t.queue.Ready() {
		t.turn = 0
		t.drainQueue()
		return true
	}
	for i := range min(t.turn, len(inboxes)) {
		if inboxes[i].Ready() {
			t.turn = i + 1
			t.drainBox(&inboxes[i])
			return true
		}
	}
	return false
}

func (t *module) drainBox(in *inbox) {
	for range pollBatch {
		record, label, err := in.Peek()
		var more bool
		switch {
		case label >= formWord && len(record) == wordSize:
			more = t.receiver.DeliverWhole(in.rank, getWordHeader(record, label), record[wordSize-8:])
		case label == formShort && len(record) >= headerSize:
			more = t.receiver.DeliverWhole(in.rank, getHeader(record), record[headerSize:])
		case record != nil || err != nil:
			more = t.deliver(in.seat, label, record)
		default:
			return
		}
		if in.Release(); !more {
			return
		}
	}
}

func (t *module) drainQueue() {
	for range pollBatch {
		record, label, err := t.queue.Peek()
		from := int(label & senderMask)
		if err != nil || from >= len(t.seats) {
			t.corrupt(t.local)
			return
		}
		if record == nil {
			return
		}
		var more bool
		switch form := label &^ senderMask; {
		case t.seats[from].area == nil: // it has gone, and nothing needs what it sent
			more = true
		case form == formOpen, form == formClose:
			more = t.switchBox(from, form, record)
		default:
			more = t.deliver(from, form, record)
		}
		t.queue.Release()
		if !more {
			return
		}
	}
}

func (t *module) deliver(from int, form uint16, record []byte) (more bool) {
	if form == formShort && len(record) >= headerSize {
		return t.receiver.DeliverWhole(t.seats[from].peer, getHeader(record), record[headerSize:])
	}
	if form != formFragment || len(record) != fragmentSize {
		return t.corrupt(from)
	}
	f := getFragment(record)
	if f.size > math.MaxInt || f.offset > f.size || uint64(f.length) > f.size-f.offset {
		return t.corrupt(from)
	}
	if f.at >= inBounce {
		return t.deliverBounced(from, getHeader(record), f)
	}
	cells, end := t.seats[from].area.cells(), uint64(f.at)+uint64(f.length)
	if end > uint64(len(cells)) {
		return t.corrupt(from)
	}
	return t.receiver.Drain(t.seats[from].peer, getHeader(record), int(f.size), int(f.offset), cells[f.at:end])
}

func (t *module) switchBox(from int, form uint16, record []byte) (more bool) {
	if len(record) != 1 {
		return t.corrupt(from)
	}
	box := int(record[0])
	i := slices.IndexFunc(t.inboxes, func(in inbox) bool { return in.box == box })
	switch {
	case form == formOpen && i < 0 && box < boxCount:
		reader, err := fifo.NewRingReader(t.area.box(box))
		if err != nil {
			return t.corrupt(from)
		}
		t.inboxes = append(t.inboxes, inbox{reader, t.seats[from].peer, from, box})
	case form == formClose && i >= 0 && t.inboxes[i].seat == from:
		t.closeBox(i)
	case form == formClose && box == lastRecord && from >= len(t.ranks):
		if i := slices.IndexFunc(t.inboxes, func(in inbox) bool { return in.seat == from }); i >= 0 {
			t.closeBox(i)
		}
		t.seats[from].endpoint.guest.left = true
	default:
		return t.corrupt(from)
	}
	return true
}

// closeBox first delivers the box's records: all were committed before the one that
// closes it, and must come before the sender's next.
func (t *module) closeBox(i int) {
	in := &t.inboxes[i]
	for in.Ready() && !t.failed {
		t.drainBox(in)
	}
	t.area.owners()[in.box].Store(0)
	t.inboxes = slices.Delete(t.inboxes, i, i+1)
}

func (t *module) corrupt(from int) (more bool) {
	t.failed = true
	t.receiver.Fail(t.seats[from].peer, errCorrupt)
	return false
}
