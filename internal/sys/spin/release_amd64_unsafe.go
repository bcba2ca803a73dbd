//go:build amd64 && !race

package spin

import (
	"sync/atomic"
	"unsafe"
)

// StoreRelease makes all earlier loads and stores happen before the store. Every
// amd64 store does, without the wait for its cache line that Store would add.
func StoreRelease(word *atomic.Uint64, value uint64) { *(*uint64)(unsafe.Pointer(word)) = value }
