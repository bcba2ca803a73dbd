package memcopy

import "unsafe"

// Run is Size bytes at a displacement.
type Run struct{ Disp, Size int }

// Side is one side of a listed copy. Its runs lie at their displacements from
// index At, or, if it is Packed, one after another from there.
type Side struct {
	Mem    []byte
	At     int
	Packed bool
}

// mask returns the bits of a displacement that count on this side.
func (s *Side) mask() int {
	if s.Packed {
		return 0
	}
	return -1
}

// Listed copies runs in order, and stops before one that is empty or that would
// take the total past limit bytes. It returns how many it copied. It touches no
// byte outside the runs, and panics if one lies outside its slice.
//
// Short runs of mixed lengths take the same instructions, as overlapping moves:
// a mispredicted branch would cost more than the copy.
func Listed(dst, src *Side, runs []Run, limit int) int {
	dstMem, dstAt, dstMask := dst.Mem, dst.At, dst.mask()
	srcMem, srcAt, srcMask := src.Mem, src.At, src.mask()
	for i, r := range runs {
		n := r.Size
		if n <= 0 || n > limit {
			return i
		}
		to, from := dstAt+r.Disp&dstMask, srcAt+r.Disp&srcMask
		if to|from < 0 || to > len(dstMem)-n || from > len(srcMem)-n {
			panic("memcopy: a listed run lies outside its slice")
		}
		d := unsafe.Add(unsafe.Pointer(unsafe.SliceData(dstMem)), to)
		s := unsafe.Add(unsafe.Pointer(unsafe.SliceData(srcMem)), from)
		switch {
		case uint(n-8) <= 32-8:
			// second is 8 from 16 bytes up and 0 below, so the four words cover the run.
			second := (15 - n) >> 63 & 8
			*(*[8]byte)(d) = *(*[8]byte)(s)
			*(*[8]byte)(unsafe.Add(d, second)) = *(*[8]byte)(unsafe.Add(s, second))
			*(*[8]byte)(unsafe.Add(d, n-8-second)) = *(*[8]byte)(unsafe.Add(s, n-8-second))
			*(*[8]byte)(unsafe.Add(d, n-8)) = *(*[8]byte)(unsafe.Add(s, n-8))
		case n < 4:
			*(*byte)(d) = *(*byte)(s)
			*(*byte)(unsafe.Add(d, n>>1)) = *(*byte)(unsafe.Add(s, n>>1))
			*(*byte)(unsafe.Add(d, n-1)) = *(*byte)(unsafe.Add(s, n-1))
		case n < 8:
			*(*[4]byte)(d) = *(*[4]byte)(s)
			*(*[4]byte)(unsafe.Add(d, n-4)) = *(*[4]byte)(unsafe.Add(s, n-4))
		default:
			Copy(unsafe.Slice((*byte)(d), n), unsafe.Slice((*byte)(s), n))
		}
		dstAt, srcAt, limit = dstAt+n&^dstMask, srcAt+n&^srcMask, limit-n
	}
	return len(runs)
}
