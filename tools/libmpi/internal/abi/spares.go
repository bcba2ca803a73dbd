package abi

import "sync"

// spares holds objects that one call needs. A program without threads is spared the pool.
type spares[T any] struct {
	one  *T // nil while it is in use, since a callback may make calls too
	pool sync.Pool
}

func (s *spares[T]) get() (value *T) {
	if !threaded && s.one != nil {
		value, s.one = s.one, nil
	} else if value, _ = s.pool.Get().(*T); value == nil {
		value = new(T)
	}
	return value
}

func (s *spares[T]) put(value *T) {
	if threaded {
		s.pool.Put(value)
	} else {
		s.one = value
	}
}
