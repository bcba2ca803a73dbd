package p2p

import "github.com/tandem-mpi/tandem/internal/sys/list"

// TotalTraffic sums the Traffic with all peers.
func (e *Engine) TotalTraffic() (sum Traffic) {
	e.Lock()
	defer e.Unlock()
	for p := range e.allPeers {
		sum.SentMessages += p.traffic.SentMessages
		sum.SentBytes += p.traffic.SentBytes
		sum.ReceivedMessages += p.traffic.ReceivedMessages
		sum.ReceivedBytes += p.traffic.ReceivedBytes
	}
	return sum
}

// Queues describes what waits for a match.
type Queues struct {
	Posted, Unexpected int
	UnexpectedBytes    int // as the budget counts them
}

// Queues counts in the contexts that a function selects, except for the bytes. It
// walks the queues, so that matching pays nothing for it.
func (e *Engine) Queues(selects func(context uint64) bool) Queues {
	e.Lock()
	defer e.Unlock()
	return Queues{
		Posted:          countIf(&e.posted.order, func(r *request) bool { return selects(r.key.context) }),
		Unexpected:      countIf(&e.unexpected.order, func(m *message) bool { return selects(m.key.context) }),
		UnexpectedBytes: e.store.used,
	}
}

func countIf[T any](q *list.List[T], counts func(*T) bool) (n int) {
	for l := q.Head(); l != nil; l = l.Next() {
		if counts(l.Owner) {
			n++
		}
	}
	return n
}
