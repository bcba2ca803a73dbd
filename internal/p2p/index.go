package p2p

import (
	"math/bits"
	"sync"
)

// An entry puts its owner in an index, with no allocation.
type entry[T any] struct {
	prev, next *entry[T] // in a bucket's circle
	key        key
	owner      *T
}

// An index is a hash table that keeps the entries of one key in their order of
// arrival. Go's map would cost three searches and twice the cache misses for a match.
type index[T any] struct {
	buckets []*entry[T] // the oldest of each; a power of two, and at least twice count
	shift   uint8       // leaves as many bits of a hash
	count   int
	box     *[]*entry[T] // holds the buckets while on the shelf
	shelf   sync.Pool
}

const (
	minBuckets  = 64
	keptBuckets = 1 << 12
)

func (x *index[T]) bucket(k key) **entry[T] {
	const golden = 0x9e3779b97f4a7c15
	hash := (k.context*golden ^ k.rest) * golden
	return &x.buckets[(hash^hash>>32)*golden>>(x.shift&63)]
}

func (x *index[T]) first(k key) *T {
	if x.count == 0 {
		return nil
	}
	oldest := *x.bucket(k)
	for n := oldest; n != nil; {
		if n.key == k {
			return n.owner
		}
		if n = n.next; n == oldest {
			break
		}
	}
	return nil
}

func (x *index[T]) push(k key, n *entry[T], owner *T) {
	if x.count == len(x.buckets)/2 {
		x.grow()
	}
	x.count++
	n.key, n.owner = k, owner
	x.insert(n)
}

func (x *index[T]) insert(n *entry[T]) {
	b := x.bucket(n.key)
	if oldest := *b; oldest == nil {
		*b, n.prev, n.next = n, n, n
	} else {
		n.prev, n.next = oldest.prev, oldest
		n.prev.next, oldest.prev = n, n
	}
}

func (x *index[T]) remove(n *entry[T]) {
	x.count--
	switch b := x.bucket(n.key); {
	case n.next == n:
		*b = nil
	case *b == n:
		*b = n.next
	}
	n.prev.next, n.next.prev = n.next, n.prev
	n.prev, n.next = nil, nil // a spare owner must keep no other alive
	if x.count == 0 && len(x.buckets) > keptBuckets {
		x.shelve()
	}
}

// shelve leaves the empty buckets of a burst to the collector, unless another follows.
func (x *index[T]) shelve() {
	*x.box, x.buckets = x.buckets, nil
	x.shelf.Put(x.box)
	x.box = nil
}

func (x *index[T]) grow() {
	old := x.buckets
	if x.box == nil {
		x.box, _ = x.shelf.Get().(*[]*entry[T])
	}
	if x.box == nil {
		x.box = new([]*entry[T])
	}
	if x.buckets, *x.box = *x.box, nil; x.buckets == nil {
		x.buckets = make([]*entry[T], max(2*len(old), minBuckets))
	}
	x.shift = uint8(bits.LeadingZeros64(uint64(len(x.buckets) - 1)))
	for _, n := range old {
		if n != nil {
			n.prev.next = nil
		}
		for n != nil {
			next := n.next
			x.insert(n)
			n = next
		}
	}
}
