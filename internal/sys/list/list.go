// Package list has lists and pools whose members carry their own links, so that
// neither allocates. Nothing here is safe for concurrent use.
package list

// A Link puts its Owner in one List or Pool.
type Link[T any] struct {
	prev, next *Link[T]
	Owner      *T
}

// Next returns the link after l, or nil.
func (l *Link[T]) Next() *Link[T] { return l.next }

// A List keeps its members in the order of their arrival.
type List[T any] struct{ head, tail *Link[T] }

// Empty reports whether q has no member.
func (q *List[T]) Empty() bool { return q.head == nil }

// Head returns the oldest member's link, or nil.
func (q *List[T]) Head() *Link[T] { return q.head }

// First returns the oldest member, or nil.
func (q *List[T]) First() *T {
	if q.head == nil {
		return nil
	}
	return q.head.Owner
}

// Last returns the newest member, or nil.
func (q *List[T]) Last() *T {
	if q.tail == nil {
		return nil
	}
	return q.tail.Owner
}

// Push adds a member at the end.
func (q *List[T]) Push(l *Link[T]) {
	l.prev, l.next = q.tail, nil
	if q.tail == nil {
		q.head = l
	} else {
		q.tail.next = l
	}
	q.tail = l
}

// Remove leaves l's Next as it was, so that a loop may remove as it goes.
func (q *List[T]) Remove(l *Link[T]) {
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
