// Package half converts between float32 and the two floats of 16 bits: IEEE 754's
// binary16, and bfloat16, which is the top half of a float32.
//
// Widening is exact. Narrowing rounds to nearest, ties to even, and gives an infinity
// past the largest number. A NaN stays one. The vector loops give the same bits as
// the plain ones.
package half

import "math"

// A Format is one of the two encodings.
type Format uint8

// The formats.
const (
	IEEE Format = iota
	Brain
)

const (
	sign32     = 1 << 31
	infinity32 = 0xff << 23
	quiet32    = 1 << 22

	infinity16 = 0x1f << 10
	dropped    = 23 - 10          // the bits of a float32's fraction that binary16 lacks
	rebias     = (127 - 15) << 23 // between the two exponents
)

// Widen returns the number that bits encode.
func (f Format) Widen(bits uint16) float32 {
	if f == Brain {
		return math.Float32frombits(uint32(bits) << 16)
	}
	sign, x := uint32(bits)<<16&sign32, uint32(bits&0x7fff)
	switch {
	case x < 1<<10: // subnormal
		x = math.Float32bits(float32(x) * 0x1p-24)
	case x < infinity16:
		x = x<<dropped + rebias
	case x == infinity16:
		x = infinity32
	default:
		x = x<<dropped | infinity32 | quiet32
	}
	return math.Float32frombits(sign | x)
}

// Narrow returns the bits of the number that is nearest to v.
func (f Format) Narrow(v float32) uint16 {
	x := math.Float32bits(v)
	sign, x := uint16(x&sign32>>16), x&^sign32
	switch {
	case f == Brain && x > infinity32:
		x = (x | quiet32) >> 16
	case f == Brain:
		x = shiftToNearest(x, 16)
	case x > infinity32:
		x = infinity16 | (x|quiet32)>>dropped&0x3ff
	case x >= rebias+1<<23:
		x = min(shiftToNearest(x-rebias, dropped), infinity16)
	default: // subnormal: floats from 0.5 on are as far apart, so the sum does the rounding
		x = math.Float32bits(math.Float32frombits(x)+0.5) - math.Float32bits(0.5)
	}
	return sign | uint16(x)
}

func shiftToNearest(x uint32, n uint) uint32 { return (x + 1<<(n-1) - 1 + x>>n&1) >> n }

// Narrow64 is Narrow for a float64. Rounding that to nearest first could make a
// tie of what is none, so it is rounded to the neighbour with an odd last bit.
func (f Format) Narrow64(v float64) uint16 {
	x := math.Float32bits(float32(v))
	switch got, want := math.Abs(float64(float32(v))), math.Abs(v); {
	case got > want:
		x = (x - 1) | 1
	case got < want:
		x |= 1
	}
	return f.Narrow(math.Float32frombits(x))
}

// WidenAll widens each element of src into dst, which is at least as long.
func (f Format) WidenAll(dst []float32, src []uint16) {
	for i := inVectors(widenLoops[f], dst[:len(src)], src); i < len(src); i++ {
		dst[i] = f.Widen(src[i])
	}
}

// NarrowAll narrows each element of src into dst, which is at least as long.
func (f Format) NarrowAll(dst []uint16, src []float32) {
	for i := inVectors(narrowLoops[f], dst[:len(src)], src); i < len(src); i++ {
		dst[i] = f.Narrow(src[i])
	}
}

// The vector loops of each format, or nil. They take a positive multiple of lanes.
var (
	widenLoops  [2]func(dst *float32, src *uint16, n int)
	narrowLoops [2]func(dst *uint16, src *float32, n int)
)

const (
	lanes = 8
	stint = 16 << 10 // bounds one call of assembly, which cannot be preempted
)

// inVectors converts the whole vectors, and returns how many elements those hold.
func inVectors[D, S any](loop func(*D, *S, int), dst []D, src []S) int {
	if loop == nil {
		return 0
	}
	whole := len(src) &^ (lanes - 1)
	for at := 0; at < whole; at += stint {
		call(loop, &dst[at], &src[at], min(stint, whole-at))
	}
	return whole
}

// call is a function of its own because the collector can stop a goroutine in its prologue.
//
//go:noinline
func call[D, S any](loop func(*D, *S, int), dst *D, src *S, n int) { loop(dst, src, n) }
