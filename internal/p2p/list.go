package p2p

// A link puts its owner on one list, with no allocation.
type link[T any] struct {
	prev, next *link[T]
	owner      *T
}

// A list keeps its members in the order of their arrival.
type list[T any] struct{ head, tail *link[T] }

func (q *list[T]) empty() bool { return q.head == nil }

func (q *list[T]) first() *T {
	if q.head == nil {
		return nil
	}
	return q.head.owner
}

func (q *list[T]) push(l *link[T]) {
	l.prev, l.next = q.tail, nil
	if q.tail == nil {
		q.head = l
	} else {
		q.tail.next = l
	}
	q.tail = l
}

// remove leaves l.next as it was, so that a loop may remove as it goes.
func (q *list[T]) remove(l *link[T]) {
	if l.prev == nil {
		q.head = l.next
	} else {
		l.prev.next = l.next
	}
	if l.next == nil {
		q.tail = l.prev
	} else {
		l.next.prev = l.prev
	}
}
