//go:build !amd64 || race

package spin

import "sync/atomic"

// StoreRelease makes all earlier loads and stores happen before the store.
func StoreRelease(word *atomic.Uint64, value uint64) { word.Store(value) }
