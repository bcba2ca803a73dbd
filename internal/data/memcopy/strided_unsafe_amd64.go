package memcopy

import "unsafe"

// The kernels copy count > 0 blocks of 4, 8 or 16 bytes, and prefetch as they
// go. A prefetch neither faults nor changes memory, so it may pass the last block.

//go:noescape
func gather4(d, s unsafe.Pointer, dstStride, srcStride, count int)

//go:noescape
func gather8(d, s unsafe.Pointer, dstStride, srcStride, count int)

//go:noescape
func gather16(d, s unsafe.Pointer, dstStride, srcStride, count int)

//go:noescape
func scatter4(d, s unsafe.Pointer, dstStride, srcStride, count int)

//go:noescape
func scatter8(d, s unsafe.Pointer, dstStride, srcStride, count int)

//go:noescape
func scatter16(d, s unsafe.Pointer, dstStride, srcStride, count int)

const (
	// minSparseStride is where each block costs a cache line, which leaves time
	// for a prefetch. Denser blocks are faster in the unrolled loops.
	minSparseStride = 64
	// maxScatterStride is the widest at which prefetching the stores measured faster.
	maxScatterStride = 128
	// minSparseCount keeps most prefetches within the copy.
	minSparseCount = 192
)

// stridedPrefetching does the copy if prefetches would speed it up, and reports whether it did.
func stridedPrefetching(d, s unsafe.Pointer, dstStride, srcStride, size, count int) bool {
	if count < minSparseCount {
		return false
	}
	gathering := dstStride == size && srcStride >= minSparseStride
	scattering := srcStride == size && dstStride >= minSparseStride && dstStride <= maxScatterStride
	switch {
	case gathering && size == 8:
		gather8(d, s, dstStride, srcStride, count)
	case gathering && size == 4:
		gather4(d, s, dstStride, srcStride, count)
	case gathering && size == 16:
		gather16(d, s, dstStride, srcStride, count)
	case scattering && size == 8:
		scatter8(d, s, dstStride, srcStride, count)
	case scattering && size == 4:
		scatter4(d, s, dstStride, srcStride, count)
	case scattering && size == 16:
		scatter16(d, s, dstStride, srcStride, count)
	default:
		return false
	}
	return true
}
