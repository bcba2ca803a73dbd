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
	box   int
	local int // the sender
}

func (t *transport) Poll() (worked bool) {
	n := len(t.inboxes)
	i := t.turn
	for range n + 1 {
		if i >= n {
			i = 0
			if t.queue.Ready() {
				t.turn = 0
				t.drainQueue() // it may open and close inboxes
				return true
			}
			continue
		}
		in := &t.inboxes[i]
		if i++; in.Ready() {
			t.turn, worked = i, true
			if !t.drainBox(in, pollBatch) {
				break
			}
		}
	}
	return worked
}

// drainBox delivers up to limit records, and reports whether the engine wants more.
func (t *transport) drainBox(in *inbox, limit int) bool {
	for range limit {
		record, label, err := in.Peek()
		if err != nil {
			return t.corrupt(in.local)
		}
		if record == nil {
			break
		}
		more := t.deliver(in.local, label&^senderMask, record)
		in.Release()
		if !more {
			return false
		}
	}
	return true
}

func (t *transport) drainQueue() {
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
		more := true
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

func (t *transport) deliver(local int, form uint16, record []byte) (more bool) {
	if form == formShort && len(record) >= headerSize {
		return t.receiver.Deliver(t.ranks[local], getHeader(record), len(record)-headerSize, 0, record[headerSize:])
	}
	if form != formFragment || len(record) != fragmentSize {
		return t.corrupt(local)
	}
	f, cells := getFragment(record), t.layout.area(local).cells()
	end := uint64(f.at) + uint64(f.length)
	if end > uint64(len(cells)) || f.size > math.MaxInt || f.offset > f.size || uint64(f.length) > f.size-f.offset {
		return t.corrupt(local)
	}
	return t.receiver.Deliver(t.ranks[local], getHeader(record), int(f.size), int(f.offset), cells[f.at:end])
}

func (t *transport) switchBox(local int, form uint16, record []byte) (more bool) {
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
		t.inboxes = append(t.inboxes, inbox{reader, box, local})
	case form == formClose && i >= 0 && t.inboxes[i].local == local:
		// All of the box's records were committed before this one, and must
		// come before the sender's next.
		for in := &t.inboxes[i]; in.Ready() && !t.failed; {
			t.drainBox(in, math.MaxInt)
		}
		t.inboxes = slices.Delete(t.inboxes, i, i+1)
		t.area.owners()[box].Store(0)
	default:
		return t.corrupt(local)
	}
	return true
}

func (t *transport) corrupt(local int) (more bool) {
	t.failed = true
	t.receiver.Fail(t.ranks[local], errCorrupt)
	return false
}
