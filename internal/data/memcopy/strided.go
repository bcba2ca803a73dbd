package memcopy

import "math/bits"

// MaxMasked is the longest row that Masked takes.
const MaxMasked = 64

// Strided copies count blocks of size bytes. Block i goes from index
// srcAt+i*srcStride of src to index dstAt+i*dstStride of dst. A stride may be zero
// or negative. No byte between blocks is read or written, so those need not be
// mapped. The source blocks must not overlap the destination's.
//
// It panics, before it copies anything, if a block lies outside its slice.
func Strided(dst []byte, dstAt, dstStride int, src []byte, srcAt, srcStride, size, count int) {
	if count <= 0 || size <= 0 {
		return
	}
	if !within(len(dst), dstAt, dstStride, size, count) || !within(len(src), srcAt, srcStride, size, count) {
		panic("memcopy: a strided block lies outside its slice")
	}
	strided(&dst[dstAt], &src[srcAt], dstStride, srcStride, size, count)
}

// within reports whether all blocks lie in a slice of the given length.
func within(length, at, stride, size, count int) bool {
	room := length - size - at
	if stride < 0 {
		room, stride = at, -stride
	}
	overflow, reach := bits.Mul64(uint64(stride), uint64(count-1))
	return at >= 0 && at <= length-size && overflow == 0 && reach <= uint64(room)
}
