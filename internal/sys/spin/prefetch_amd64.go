package spin

import "sync/atomic"

// PrefetchForWrite starts to take a word's line from the other cores' caches.
//
//go:noescape
func PrefetchForWrite(word *atomic.Uint64)

// Prefetch starts to fetch a word's line.
//
//go:noescape
func Prefetch(word *atomic.Uint64)
