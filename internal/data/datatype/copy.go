package datatype

import "github.com/tandem-mpi/tandem/internal/data/memcopy"

// Copy moves the first n packed bytes of src to dst. Both must hold at least n,
// and their bytes must not overlap unless both are contiguous.
func Copy(dst, src *Buffer, n int) {
	if n == 0 {
		return
	}
	if mem, ok := src.Contiguous(); ok {
		dst.Unpack(mem[:n], 0)
		return
	}
	if mem, ok := dst.Contiguous(); ok {
		src.Pack(mem[:n], 0)
		return
	}
	d, s := dst.plan(), src.plan()
	dstAt, srcAt := dst.Origin+d.disp, src.Origin+s.disp
	switch {
	case d.unit == s.unit && d.stride == s.stride && d.body == s.body:
		src.move(&mover{mem: src.Mem, other: dst.Mem, shift: dstAt - srcAt, direction: mirroring}, 0, n)
	case d.unit == s.unit && d.body == nil && s.body == nil && n%s.unit == 0:
		memcopy.Strided(dst.Mem, dstAt, d.stride, src.Mem, srcAt, s.stride, s.unit, n/s.unit)
	default:
		copyThroughStack(dst, src, n)
	}
}

// scratchSize is small enough for the L1 cache and a goroutine's stack, and
// large enough to hide the cost of seeking.
const scratchSize = 4096

// copyThroughStack is kept out of line so that only its callers pay for its frame.
//
//go:noinline
func copyThroughStack(dst, src *Buffer, n int) {
	var scratch [scratchSize]byte
	for offset := 0; offset < n; offset += scratchSize {
		chunk := scratch[:min(scratchSize, n-offset)]
		src.Pack(chunk, offset)
		dst.Unpack(chunk, offset)
	}
}
