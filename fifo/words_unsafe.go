package fifo

import (
	"errors"
	"sync/atomic"
	"unsafe"
)

// words views mem as the atomic words that headers and indices are.
func words(mem []byte) ([]atomic.Uint64, error) {
	p := unsafe.Pointer(unsafe.SliceData(mem))
	if uintptr(p)%8 != 0 {
		return nil, errors.New("fifo: the memory must start on a multiple of 8 bytes, and best on a cache line")
	}
	return unsafe.Slice((*atomic.Uint64)(p), len(mem)/8), nil
}
