package memcopy

import "unsafe"

// The kernels copy count > 0 blocks of 4, 8 or 16 bytes. With each block they
// prefetch the address in ahead, which then advances by aheadStride. A prefetch
// neither faults nor changes memory, so it may run past the last block.

//go:noescape
func stridedAhead4(d, s unsafe.Pointer, dstStride, srcStride, count int, ahead uintptr, aheadStride int)

//go:noescape
func stridedAhead8(d, s unsafe.Pointer, dstStride, srcStride, count int, ahead uintptr, aheadStride int)

//go:noescape
func stridedAhead16(d, s unsafe.Pointer, dstStride, srcStride, count int, ahead uintptr, aheadStride int)

const (
	// sparseStride is where blocks stop sharing cache lines, and the hardware's
	// prefetcher falls behind the copy.
	sparseStride = 64
	// blocksAhead covers the latency of the L3 cache.
	blocksAhead = 48
)

// stridedSparse copies many small blocks that lie far apart on one side, and
// reports whether these are such.
func stridedSparse(d, s unsafe.Pointer, dstStride, srcStride, size, count int) bool {
	if count < 4*blocksAhead {
		return false
	}
	sparse, stride := d, dstStride
	if max(srcStride, -srcStride) > max(dstStride, -dstStride) {
		sparse, stride = s, srcStride
	}
	ahead := uintptr(sparse) + uintptr(blocksAhead*stride)
	switch {
	case max(stride, -stride) < sparseStride:
		return false
	case size == 8:
		stridedAhead8(d, s, dstStride, srcStride, count, ahead, stride)
	case size == 4:
		stridedAhead4(d, s, dstStride, srcStride, count, ahead, stride)
	case size == 16:
		stridedAhead16(d, s, dstStride, srcStride, count, ahead, stride)
	default:
		return false
	}
	return true
}
