package p2p

import (
	"math/bits"

	"github.com/tandem-mpi/tandem/internal/sys/list"
)

// Both queues are lists in order of arrival, and most matches are near the
// front. A search that passes scanLimit entries builds a hash index instead,
// which is kept up until the queue is empty. So an entry is indexed at most
// once for each shape, and a match costs O(1) amortized.
const scanLimit = 8

// A shape says which fields of a pattern are wildcards.
type shape uint8

const (
	anySource shape = 1 << iota
	anyTag
	shapes
)

var wildBits = [shapes]uint64{anySource: sourceMask, anyTag: tagMask, anySource | anyTag: sourceMask | tagMask}

func (k key) shape() (s shape) {
	if k.rest&sourceMask == sourceMask {
		s |= anySource
	}
	if k.rest&tagMask == tagMask {
		s |= anyTag
	}
	return s
}

// as returns the one pattern of shape s that matches k.
func (k key) as(s shape) key { return key{k.context, k.rest | wildBits[s%shapes]} }

// postedQueue holds the receives that no message has matched.
type postedQueue struct {
	order   list.List[request]
	indexed bool
	byKey   index[request]
	counts  [shapes]int // of the indexed receives
	stamps  uint64
}

func (q *postedQueue) push(r *request) {
	q.order.Push(&r.link)
	if q.indexed {
		q.index(r)
	}
}

func (q *postedQueue) index(r *request) {
	q.stamps++
	r.stamp = q.stamps
	q.counts[r.shape]++
	q.byKey.push(r.key, &r.entry, r)
}

func (q *postedQueue) remove(r *request) {
	q.order.Remove(&r.link)
	if q.indexed {
		q.counts[r.shape]--
		q.byKey.remove(&r.entry)
		q.indexed = !q.order.Empty()
	}
}

// take removes and returns the oldest receive that matches a message, if any.
func (q *postedQueue) take(k key) *request {
	r := q.find(k)
	if r != nil {
		q.remove(r)
	}
	return r
}

func (q *postedQueue) find(k key) *request {
	if !q.indexed {
		l := q.order.Head()
		for n := 0; l != nil && n < scanLimit; l, n = l.Next(), n+1 {
			if r := l.Owner; k.as(r.shape) == r.key {
				return r
			}
		}
		if l == nil {
			return nil
		}
		q.indexed = true
		for l := q.order.Head(); l != nil; l = l.Next() {
			q.index(l.Owner)
		}
	}
	var oldest *request
	for s := range shapes {
		if q.counts[s] == 0 {
			continue
		}
		if r := q.byKey.first(k.as(s)); r != nil && (oldest == nil || r.stamp < oldest.stamp) {
			oldest = r
		}
	}
	return oldest
}

// unexpectedQueue holds the messages that no receive has matched.
type unexpectedQueue struct {
	order list.List[message]
	byKey index[message] // patterns of different shapes never collide
	// Bit s of indexed says that byKey has the patterns of shape s. Indexing a
	// message costs least as it arrives, so a bit outlasts an empty queue if it is in
	// needed: if a search of that shape has lately found a message behind the head.
	indexed, needed uint8
}

func (q *unexpectedQueue) push(m *message) {
	q.order.Push(&m.link)
	for set := q.indexed; set != 0; set &= set - 1 {
		q.index(m, shape(bits.TrailingZeros8(set)))
	}
}

func (q *unexpectedQueue) index(m *message, s shape) { q.byKey.push(m.key.as(s), m.entryFor(s), m) }

func (q *unexpectedQueue) remove(m *message) {
	q.order.Remove(&m.link)
	for set := q.indexed; set != 0; set &= set - 1 {
		q.byKey.remove(m.entryFor(shape(bits.TrailingZeros8(set))))
	}
	if q.order.Empty() {
		q.indexed, q.needed = q.needed, 0
	}
}

// find returns the oldest message that matches a pattern, if any.
func (q *unexpectedQueue) find(pattern key) *message {
	s := pattern.shape()
	if q.indexed&(1<<s) == 0 {
		l := q.order.Head()
		for n := 0; l != nil && n < scanLimit; l, n = l.Next(), n+1 {
			if l.Owner.key.as(s) == pattern {
				return l.Owner
			}
		}
		if l == nil {
			return nil
		}
		q.indexed |= 1 << s
		for l := q.order.Head(); l != nil; l = l.Next() {
			q.index(l.Owner, s)
		}
	}
	m := q.byKey.first(pattern)
	if m != nil && q.order.Head() != &m.link {
		q.needed |= 1 << s
	}
	return m
}

// findRTS returns the message that a peer's RTS for a send has left.
func (q *unexpectedQueue) findRTS(k key, from *peer, send uint64) *message {
	wanted := func(m *message) bool { return m.key == k && m.rendezvous && m.from == from && m.rts.send == send }
	oldest := q.find(k)
	if oldest == nil || wanted(oldest) {
		return oldest
	}
	if q.indexed&1 != 0 {
		for n := oldest.next; n != &oldest.entry; n = n.next {
			if wanted(n.owner) {
				return n.owner
			}
		}
		return nil
	}
	for l := oldest.link.Next(); l != nil; l = l.Next() {
		if wanted(l.Owner) {
			return l.Owner
		}
	}
	return nil
}
