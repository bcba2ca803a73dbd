package mpi

import (
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// Status describes a message that was received or probed. For other operations
// Source is [AnySource], Tag is [AnyTag] and the count is 0.
type Status struct {
	Source, Tag int
	bytes       int
	cancelled   bool
}

var emptyStatus = statusOf(p2p.Empty)

func statusOf(s p2p.Status) Status { return Status{s.Source, s.Tag, s.Bytes, s.Cancelled} }

func result(s p2p.Status, err error) (Status, error) { return statusOf(s), err }

// Count returns how many elements of type T the message holds, or [Undefined] if
// that is not a whole number. After [ErrTruncate] it counts those that were stored.
func Count[T any](s Status) int {
	t, err := datatype.Of[T]()
	if err != nil {
		return Undefined
	}
	return whole(t.Count(s.bytes))
}

// Count is the function [Count] for any datatype.
func (s Status) Count(t *Datatype) int {
	layout, err := t.get()
	if err != nil {
		return Undefined
	}
	return whole(layout.Count(s.bytes))
}

// Elements returns how many of t's basic elements the message holds, even if it
// ends within an instance of t, or [Undefined] if it ends within an element.
func (s Status) Elements(t *Datatype) int {
	layout, err := t.get()
	if err != nil {
		return Undefined
	}
	return whole(layout.Elements(s.bytes))
}

// Cancelled reports whether [Request.Cancel] kept the operation from happening.
func (s Status) Cancelled() bool { return s.cancelled }

func whole(n int, ok bool) int {
	if !ok {
		return Undefined
	}
	return n
}
