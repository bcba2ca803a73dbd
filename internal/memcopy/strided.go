package memcopy

// Strided copies count blocks of size bytes. Block i goes from index
// srcAt+i*srcStride of src to index dstAt+i*dstStride of dst.
func Strided(dst []byte, dstAt, dstStride int, src []byte, srcAt, srcStride, size, count int) {
	for i := range count {
		copy(dst[dstAt+i*dstStride:][:size], src[srcAt+i*srcStride:][:size])
	}
}
