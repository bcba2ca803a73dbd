// Package softfloat adds, multiplies and compares the binary floating-point
// numbers that Go has no type for. Results are rounded to nearest, ties to
// even, as IEEE 754 says. Nothing allocates.
package softfloat

import (
	"cmp"
	"math/bits"
)

// Value is a number of some Format, unpacked: ±mant × 2^(exp-top), with bit
// top of mant set. Zeros, infinities and NaN have an exp of their own, chosen
// so that magnitudes compare by exp and then by mant.
type Value struct {
	mant uint128
	exp  int32
	neg  bool
}

const (
	// top leaves one bit for a carry above, and 14 below the widest format for rounding.
	top     = 126
	zeroExp = -1 << 20
	infExp  = 1 << 20
	nanExp  = infExp + 1
)

var nan = Value{exp: nanExp}

// IsNaN reports whether v is not a number.
func (v Value) IsNaN() bool { return v.exp == nanExp }

// Neg returns -v.
func (v Value) Neg() Value {
	v.neg = !v.neg
	return v
}

// Equal reports whether a == b, which holds for zeros of either sign and never for NaN.
func Equal(a, b Value) bool {
	return a == b && !a.IsNaN() || a.exp == zeroExp && b.exp == zeroExp
}

func compareMagnitudes(a, b Value) int {
	return cmp.Or(cmp.Compare(a.exp, b.exp), cmp.Compare(a.mant.hi, b.mant.hi), cmp.Compare(a.mant.lo, b.mant.lo))
}

// Max returns the larger value: NaN if either is, and +0 of two unlike zeros.
func Max(a, b Value) Value {
	switch {
	case a.IsNaN() || b.IsNaN():
		return nan
	case a.neg != b.neg && a.neg, a.neg == b.neg && (compareMagnitudes(a, b) < 0) != a.neg:
		return b
	}
	return a
}

// Min returns the smaller value: NaN if either is, and -0 of two unlike zeros.
func Min(a, b Value) Value { return Max(a.Neg(), b.Neg()).Neg() }

// Add returns a + b.
func (f *Format) Add(a, b Value) Value {
	if compareMagnitudes(a, b) < 0 {
		a, b = b, a
	}
	switch {
	case a.IsNaN(), b.exp == infExp && a.neg != b.neg:
		return nan
	case a.exp == infExp:
		return a
	case a == b.Neg():
		return Value{exp: zeroExp}
	}
	aligned := b.mant.shiftRightSticky(uint(a.exp - b.exp))
	if a.neg == b.neg {
		a.mant = a.mant.add(aligned)
	} else {
		a.mant = a.mant.sub(aligned)
	}
	return f.round(a)
}

// Mul returns a × b.
func (f *Format) Mul(a, b Value) Value {
	neg := a.neg != b.neg
	switch large, small := max(a.exp, b.exp), min(a.exp, b.exp); {
	case large == nanExp, large == infExp && small == zeroExp:
		return nan
	case large == infExp:
		return Value{exp: infExp, neg: neg}
	}
	return f.round(Value{a.mant.mulHighSticky(b.mant), a.exp + b.exp + 128 - top, neg})
}

// normalize moves the leading bit of a finite value to top.
func normalize(v Value) Value {
	switch shift := top + 1 - v.mant.bitLen(); {
	case shift > top:
		v.exp = zeroExp
	case shift < 0:
		v.mant, v.exp = v.mant.shiftRightSticky(1), v.exp+1
	default:
		v.mant, v.exp = v.mant.shiftLeft(uint(shift)), v.exp-int32(shift)
	}
	return v
}

// round returns the number of this format that is nearest to a finite v.
func (f *Format) round(v Value) Value {
	v = normalize(v)
	dropped := f.dropped(v.exp)
	kept := v.mant.shiftRightSticky(dropped - 2) // ends in the half bit and the sticky bit
	kept = kept.add(uint128{0, 1 + kept.lo>>2&1}).shiftRight(2)
	v = normalize(Value{kept, v.exp + int32(dropped), v.neg})
	if v.exp > f.bias() {
		return Value{exp: infExp, neg: v.neg}
	}
	return v
}

type uint128 struct{ hi, lo uint64 }

func (x uint128) add(y uint128) uint128 {
	lo, carry := bits.Add64(x.lo, y.lo, 0)
	return uint128{x.hi + y.hi + carry, lo}
}

func (x uint128) sub(y uint128) uint128 {
	lo, borrow := bits.Sub64(x.lo, y.lo, 0)
	return uint128{x.hi - y.hi - borrow, lo}
}

func (x uint128) bitLen() int {
	if x.hi != 0 {
		return 64 + bits.Len64(x.hi)
	}
	return bits.Len64(x.lo)
}

// In both shifts, a count that wraps around is huge and contributes nothing.

func (x uint128) shiftLeft(n uint) uint128 {
	return uint128{x.hi<<n | x.lo>>(64-n) | x.lo<<(n-64), x.lo << n}
}

func (x uint128) shiftRight(n uint) uint128 {
	return uint128{x.hi >> n, x.lo>>n | x.hi<<(64-n) | x.hi>>(n-64)}
}

// shiftRightSticky sets the lowest bit if any that is set was shifted out.
func (x uint128) shiftRightSticky(n uint) uint128 {
	y := x.shiftRight(n)
	if y.shiftLeft(n) != x {
		y.lo |= 1
	}
	return y
}

// mulHighSticky returns x × y >> 128, with a sticky bit. Both are below 2^127,
// so the middle sum cannot overflow.
func (x uint128) mulHighSticky(y uint128) uint128 {
	mul := func(a, b uint64) (p uint128) {
		p.hi, p.lo = bits.Mul64(a, b)
		return p
	}
	low := mul(x.lo, y.lo)
	middle := mul(x.hi, y.lo).add(mul(x.lo, y.hi)).add(uint128{0, low.hi})
	high := mul(x.hi, y.hi).add(uint128{0, middle.hi})
	if middle.lo|low.lo != 0 {
		high.lo |= 1
	}
	return high
}
