package memcopy

import "unsafe"

// strided picks a loop whose moves are of a constant width, which the compiler
// turns into plain loads and stores. count is positive.
func strided(dst, src *byte, dstStride, srcStride, size, count int) {
	d, s := unsafe.Pointer(dst), unsafe.Pointer(src)
	if stridedPrefetching(d, s, dstStride, srcStride, size, count) {
		return
	}
	switch {
	case size == 8:
		stridedWords[[8]byte](d, s, dstStride, srcStride, count)
	case size == 4:
		stridedWords[[4]byte](d, s, dstStride, srcStride, count)
	case size == 16:
		stridedWords[[16]byte](d, s, dstStride, srcStride, count)
	case size == 1:
		stridedWords[[1]byte](d, s, dstStride, srcStride, count)
	case size == 2:
		stridedWords[[2]byte](d, s, dstStride, srcStride, count)
	case size < 4:
		stridedEnds[[2]byte](d, s, dstStride, srcStride, size, count)
	case size < 8:
		stridedEnds[[4]byte](d, s, dstStride, srcStride, size, count)
	case size < 16:
		stridedEnds[[8]byte](d, s, dstStride, srcStride, size, count)
	case size <= 32:
		stridedEnds[[16]byte](d, s, dstStride, srcStride, size, count)
	case size <= 64:
		stridedQuarters(d, s, dstStride, srcStride, size, count)
	default:
		for i := range count {
			Copy(unsafe.Slice((*byte)(unsafe.Add(d, i*dstStride)), size), unsafe.Slice((*byte)(unsafe.Add(s, i*srcStride)), size))
		}
	}
}

// A word is moved by one load and one store, at any alignment.
type word interface {
	[1]byte | [2]byte | [4]byte | [8]byte | [16]byte
}

// stridedWords copies blocks of exactly one word. The pointers never step past
// the last block, where the garbage collector could take them for another object's.
func stridedWords[W word](d, s unsafe.Pointer, dstStride, srcStride, count int) {
	dstStride3, srcStride3 := 3*dstStride, 3*srcStride
	for ; count > 4; count -= 4 {
		*(*W)(d) = *(*W)(s)
		*(*W)(unsafe.Add(d, dstStride)) = *(*W)(unsafe.Add(s, srcStride))
		*(*W)(unsafe.Add(d, 2*dstStride)) = *(*W)(unsafe.Add(s, 2*srcStride))
		*(*W)(unsafe.Add(d, dstStride3)) = *(*W)(unsafe.Add(s, srcStride3))
		d, s = unsafe.Add(d, 4*dstStride), unsafe.Add(s, 4*srcStride)
	}
	for i := range count {
		*(*W)(unsafe.Add(d, i*dstStride)) = *(*W)(unsafe.Add(s, i*srcStride))
	}
}

// stridedEnds copies blocks of one to two words as a first and a last word,
// which may overlap.
func stridedEnds[W word](d, s unsafe.Pointer, dstStride, srcStride, size, count int) {
	last := size - len(*new(W))
	for {
		*(*W)(d) = *(*W)(s)
		*(*W)(unsafe.Add(d, last)) = *(*W)(unsafe.Add(s, last))
		if count--; count == 0 {
			return
		}
		d, s = unsafe.Add(d, dstStride), unsafe.Add(s, srcStride)
	}
}

// stridedQuarters is stridedEnds for 32 to 64 bytes, with two words at each end.
func stridedQuarters(d, s unsafe.Pointer, dstStride, srcStride, size, count int) {
	type quarter = [16]byte
	for {
		*(*quarter)(d) = *(*quarter)(s)
		*(*quarter)(unsafe.Add(d, 16)) = *(*quarter)(unsafe.Add(s, 16))
		*(*quarter)(unsafe.Add(d, size-32)) = *(*quarter)(unsafe.Add(s, size-32))
		*(*quarter)(unsafe.Add(d, size-16)) = *(*quarter)(unsafe.Add(s, size-16))
		if count--; count == 0 {
			return
		}
		d, s = unsafe.Add(d, dstStride), unsafe.Add(s, srcStride)
	}
}
