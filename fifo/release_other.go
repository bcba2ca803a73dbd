//go:build !amd64 || race

package fifo

import "sync/atomic"

// storeRelease makes all earlier loads and stores happen before the store.
func storeRelease(word *atomic.Uint64, value uint64) { word.Store(value) }
