package list

import "sync"

// A Pool holds spare objects, and shrinks after a burst. It keeps up to two
// batches of them, and leaves the rest to a sync.Pool a batch at a time: those
// come back if they are needed before the second collection from now.
type Pool[T any] struct {
	// Batch is the number of objects in a batch. Set it before the first use.
	Batch int

	head    *Link[T]
	count   int      // from head on
	full    *Link[T] // a whole batch, or nil
	surplus sync.Pool
}

// Get returns the object that was put last, or nil if there is none.
func (p *Pool[T]) Get() *T {
	if p.head == nil && !p.refill() {
		return nil
	}
	return p.Take()
}

// Put adds an object that is in no list.
func (p *Pool[T]) Put(l *Link[T]) {
	if !p.TryPut(l) {
		p.spill()
		p.TryPut(l)
	}
}

// Take is Get within the current batch, and short enough to be inlined.
func (p *Pool[T]) Take() *T {
	l := p.head
	if l == nil {
		return nil
	}
	p.head = l.next
	p.count--
	return l.Owner
}

// TryPut is the same for Put. It reports whether the current batch had room.
func (p *Pool[T]) TryPut(l *Link[T]) bool {
	if p.count == p.Batch {
		return false
	}
	l.prev, l.next, p.head = nil, p.head, l // prev would keep another batch alive
	p.count++
	return true
}

func (p *Pool[T]) refill() bool {
	if p.head, p.full = p.full, nil; p.head == nil {
		p.head, _ = p.surplus.Get().(*Link[T])
	}
	if p.head != nil {
		p.count = p.Batch
	}
	return p.head != nil
}

func (p *Pool[T]) spill() {
	if p.full != nil {
		p.surplus.Put(p.full)
	}
	p.full, p.head, p.count = p.head, nil, 0
}
