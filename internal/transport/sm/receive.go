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
	rank  int // the sender's
	local int // likewise
	box   int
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
			more = t.deliver(in.local, label, record)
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
		local := int(label & senderMask)
		if err != nil || local >= len(t.ranks) {
			t.corrupt(t.local)
			return
		}
		if record == nil {
			return
		}
		var more bool
		switch form := label &^ senderMask; form {
		case formOpen, formClose:
			more = t.switchBox(local, form, record)
		default:
			more = t.deliver(local, form, record)
		}
		t.queue.Release()
		if !more {
			return
		}
	}
}

func (t *module) deliver(local int, form uint16, record []byte) (more bool) {
	if form == formShort && len(record) >= headerSize {
		return t.receiver.DeliverWhole(t.ranks[local], getHeader(record), record[headerSize:])
	}
	if form != formFragment || len(record) != fragmentSize {
		return t.corrupt(local)
	}
	f := getFragment(record)
	if f.size > math.MaxInt || f.offset > f.size || uint64(f.length) > f.size-f.offset {
		return t.corrupt(local)
	}
	if f.at >= inBounce {
		return t.deliverBounced(local, getHeader(record), f)
	}
	cells, end := t.layout.area(local).cells(), uint64(f.at)+uint64(f.length)
	if end > uint64(len(cells)) {
		return t.corrupt(local)
	}
	return t.receiver.Drain(t.ranks[local], getHeader(record), int(f.size), int(f.offset), cells[f.at:end])
}

func (t *module) switchBox(local int, form uint16, record []byte) (more bool) {
	if len(record) != 1 {
		return t.corrupt(local)
	}
	box := int(record[0])
	i := slices.IndexFunc(t.inboxes, func(in inbox) bool { return in.box == box })
	switch {
	case form == formOpen && i < 0 && box < boxCount:
		reader, err := fifo.NewRingReader(t.area.box(box))
		if err != nil {
			return t.corrupt(local)
		}
		t.inboxes = append(t.inboxes, inbox{reader, t.ranks[local], local, box})
	case form == formClose && i >= 0 && t.inboxes[i].local == local:
		// All of the box's records were committed before this one, and must
		// come before the sender's next.
		for in := &t.inboxes[i]; in.Ready() && !t.failed; {
			t.drainBox(in)
		}
		t.inboxes = slices.Delete(t.inboxes, i, i+1)
		t.area.owners()[box].Store(0)
	default:
		return t.corrupt(local)
	}
	return true
}

func (t *module) corrupt(local int) (more bool) {
	t.failed = true
	t.receiver.Fail(t.ranks[local], errCorrupt)
	return false
}
