//go:build !amd64 || race

package rma

import "sync/atomic"

// storeRelease stores after all earlier loads and stores. Later loads may pass it.
func storeRelease(word *uint32, value uint32) { atomic.StoreUint32(word, value) }
