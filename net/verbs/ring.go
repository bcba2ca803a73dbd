package verbs

// ring is a bounded queue. Its slots are used in place, so that what they have
// allocated serves again.
type ring[T any] struct {
	slots     []T
	head, len int
}

func newRing[T any](depth int) ring[T] { return ring[T]{slots: make([]T, depth)} }

func (r *ring[T]) full() bool { return r.len == len(r.slots) }

// push returns the new last slot of a ring that was not full.
func (r *ring[T]) push() *T {
	r.len++
	return &r.slots[(r.head+r.len-1)%len(r.slots)]
}

// pop returns what was the first slot, which is valid until the next push.
func (r *ring[T]) pop() *T {
	slot := &r.slots[r.head]
	r.head = (r.head + 1) % len(r.slots)
	if r.len--; r.len == 0 {
		r.head = 0 // so a deep ring that is seldom full stays in the cache
	}
	return slot
}
