package verbs

import "slices"

// A ReceiveRequest offers buffers for one message. They need [LocalWrite].
type ReceiveRequest struct {
	ID       uint64 // comes back in the completion
	Segments []Segment
}

// receive is a posted ReceiveRequest.
type receive struct {
	id    uint64
	data  cursor
	valid bool // its keys were good; if not, it fails when a message takes it
}

// receiveQueue holds the receives of one queue pair, or of several.
type receiveQueue struct {
	domain  *ProtectionDomain
	posted  ring[receive]
	starved []*responder // each has a message that waits for a receive; oldest first
}

func (q *receiveQueue) post(requests []ReceiveRequest) (int, error) {
	for i, request := range requests {
		if _, err := measure(request.Segments); err != nil {
			return i, err
		}
		if q.posted.full() {
			return i, ErrQueueFull
		}
		r := q.posted.push()
		r.id, r.valid = request.ID, r.data.gather(q.domain, request.Segments, LocalWrite)
	}
	return len(requests), nil
}

// feed lets waiting messages take the receives that have been posted.
func (q *receiveQueue) feed() {
	for len(q.starved) > 0 && q.posted.len > 0 {
		q.starved[0].serve() // which takes it off the list
	}
}

func (q *receiveQueue) forget(r *responder) {
	q.starved = slices.DeleteFunc(q.starved, func(other *responder) bool { return other == r })
}

// A SharedReceiveQueue supplies receives to several queue pairs. A receive
// completes on the queue of the pair that took it, and the failure of a pair
// flushes none that it has not taken.
type SharedReceiveQueue struct {
	resource
	queue receiveQueue
}

// NewSharedReceiveQueue returns a queue with room for depth receives.
func (pd *ProtectionDomain) NewSharedReceiveQueue(depth int) (*SharedReceiveQueue, error) {
	if err := checkDepth("shared receive queue", depth); err != nil {
		return nil, err
	}
	pd.device.mu.Lock()
	defer pd.device.mu.Unlock()
	if err := pd.usable(); err != nil {
		return nil, err
	}
	pd.users++
	return &SharedReceiveQueue{resource{device: pd.device}, receiveQueue{domain: pd, posted: newRing[receive](depth)}}, nil
}

// PostReceive is like [QueuePair.PostReceive].
func (srq *SharedReceiveQueue) PostReceive(requests ...ReceiveRequest) (accepted int, err error) {
	srq.device.mu.Lock()
	defer srq.device.mu.Unlock()
	if err := srq.usable(); err != nil {
		return 0, err
	}
	defer srq.queue.feed()
	return srq.queue.post(requests)
}

// Close ends the queue. It fails with [ErrBusy] while a queue pair uses it.
func (srq *SharedReceiveQueue) Close() error {
	srq.device.mu.Lock()
	defer srq.device.mu.Unlock()
	if err := srq.release(); err != nil {
		return err
	}
	srq.queue.domain.users--
	return nil
}
