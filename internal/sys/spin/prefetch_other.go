//go:build !amd64

package spin

import "sync/atomic"

// PrefetchForWrite is a hint that this CPU goes without.
func PrefetchForWrite(*atomic.Uint64) {}

// Prefetch is another.
func Prefetch(*atomic.Uint64) {}
