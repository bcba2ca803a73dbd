package memcopy

import "unsafe"

// The kernels copy count > 0 blocks of 4, 8 or 16 bytes, and with each prefetch
// the destination ahead bytes further on. A prefetch neither faults nor changes
// memory, so it may run past the last block.

//go:noescape
func scatter4(d, s unsafe.Pointer, dstStride, srcStride, count, ahead int)

//go:noescape
func scatter8(d, s unsafe.Pointer, dstStride, srcStride, count, ahead int)

//go:noescape
func scatter16(d, s unsafe.Pointer, dstStride, srcStride, count, ahead int)

// Stores that each miss the cache fill the store queue and wait in turn, whereas
// loads overlap by themselves. So only scattering gains from a prefetch, and only
// at these strides: below them blocks share lines, and above them it measured no faster.
const (
	minScatterStride = 64
	maxScatterStride = 128
	blocksAhead      = 48 // covers the latency of the L3 cache
)

// scatterPrefetching does the copy if a prefetch would speed it up, and reports whether it did.
func scatterPrefetching(d, s unsafe.Pointer, dstStride, srcStride, size, count int) bool {
	switch ahead := blocksAhead * dstStride; {
	case count < 4*blocksAhead || dstStride < minScatterStride || dstStride > maxScatterStride:
		return false
	case size == 8:
		scatter8(d, s, dstStride, srcStride, count, ahead)
	case size == 4:
		scatter4(d, s, dstStride, srcStride, count, ahead)
	case size == 16:
		scatter16(d, s, dstStride, srcStride, count, ahead)
	default:
		return false
	}
	return true
}
