//go:build amd64 && !race

package fifo

import (
	"sync/atomic"
	"unsafe"
)

// storeRelease makes all earlier loads and stores happen before the store. Every
// amd64 store does, without the wait for its cache line that Store would add.
func storeRelease(word *atomic.Uint64, value uint64) { *(*uint64)(unsafe.Pointer(word)) = value }
