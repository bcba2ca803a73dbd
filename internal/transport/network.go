package transport

import "errors"

// ErrHungUp matches a failure that the death of the peer's process would explain.
var ErrHungUp = errors.New("the other end has gone")

// CacheCounters describe a cache of memory registrations.
type CacheCounters struct {
	Registrations, Hits, Evictions, Refusals uint64
	RegisteredBytes                          int
}

// A Registrar is a Transport that must register memory before it can move it.
type Registrar interface {
	Transport
	// CacheCounters is safe from any goroutine.
	CacheCounters() CacheCounters
}
