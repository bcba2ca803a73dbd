package sm

import (
	"slices"
	"time"
)

// Bury makes the module a transport.Burier. proof/recovery.pml checks the queue's
// part in it, and proof/boxes.pml the boxes'.
func (t *module) Bury(peer int, _ time.Duration) (done bool) {
	if !t.passLastRecord(peer) {
		return false
	}
	number, _ := t.seatOf(peer)
	if i := slices.IndexFunc(t.inboxes, func(in inbox) bool { return in.seat == number }); i >= 0 {
		t.closeBox(i)
	}
	t.evict(number)
	return true
}

// passLastRecord reads the queue up to where it ended when a peer had died, and reports
// whether it got there. A living sender may be in the way, between Claim and Commit.
func (t *module) passLastRecord(peer int) bool {
	if t.graves == nil {
		t.graves = map[int]uint64{}
	}
	if _, known := t.graves[peer]; !known {
		t.graves[peer] = t.queue.End()
	}
	for t.queue.Position() < t.graves[peer] && !t.failed {
		if t.queue.Ready() {
			t.drainQueue()
		} else if t.queue.SkipAbandoned() == nil {
			return false
		}
	}
	delete(t.graves, peer)
	return true
}
