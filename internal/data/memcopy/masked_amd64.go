package memcopy

import (
	"math/bits"

	"github.com/klauspost/cpuid/v2"
)

var hasMasks = cpuid.CPU.Supports(cpuid.AVX, cpuid.AVX512F, cpuid.AVX512BW)

// moveMasked copies the bytes in mask of count > 0 vectors, which lie step bytes apart.
//
//go:noescape
func moveMasked(dst, src *byte, mask uint64, step, count int)

// Masked copies some bytes of each of count rows, which lie 1 to MaxMasked bytes
// apart from the start of both slices. Bit i of mask, which is not 0 and ends within
// the row, chooses byte i. No other is touched. It returns how many of the first
// rows it has copied: none if the CPU has no masked stores.
func Masked(dst, src []byte, mask uint64, stride, count int) (done int) {
	rows := MaxMasked / stride
	if !hasMasks || count < rows {
		return 0
	}
	for range rows - 1 {
		mask |= mask << stride
	}
	step, vectors := rows*stride, count/rows
	last := (vectors-1)*step + bits.Len64(mask) - 1
	_, _ = dst[last], src[last]
	for i := 0; i < vectors; i += maxCall / line {
		moveMasked(&dst[i*step], &src[i*step], mask, step, min(vectors-i, maxCall/line))
	}
	return vectors * rows
}
