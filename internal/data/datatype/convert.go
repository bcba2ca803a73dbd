package datatype

import (
	"encoding/binary"
	"runtime"
)

// maxScalarSize is the size of the largest basic element.
const maxScalarSize = 32

// A converter translates between packed bytes, which are little-endian on every
// supported machine, and external32. It consumes both slices as it goes.
type converter struct {
	native, external []byte
	encoding         bool // from native to external
}

// convert translates n packed bytes, from offset on, of a sequence of instances
// of t. Both ends lie between elements.
func (c *converter) convert(t *Type, offset, n int) {
	if len(t.terms) == 1 {
		t = t.terms[0].of
	}
	if len(t.terms) == 0 {
		c.scalars(t, n)
		return
	}
	offset %= t.size
	i, before := t.termAt(inBytes, offset)
	for start := before[inBytes]; n > 0; {
		term := &t.terms[i]
		step := min(term.end[inBytes]-offset, n)
		c.convert(term.of, offset-start, step)
		n -= step
		if i, start = i+1, term.end[inBytes]; i == len(t.terms) {
			i, start = 0, 0
		}
		offset = start
	}
}

// scalars translates n packed bytes of the scalar type t.
func (c *converter) scalars(t *Type, n int) {
	externalSize := n
	if t.ExternalSize() != t.size {
		externalSize = n / t.size * t.ExternalSize()
	}
	native, external := c.native[:n], c.external[:externalSize]
	c.native, c.external = c.native[n:], c.external[externalSize:]

	x87 := runtime.GOARCH == "amd64" && (t.kind == LongDouble || t.kind == ComplexLongDouble)
	switch {
	case externalSize != n && c.encoding:
		narrow(external, native, t.ExternalSize(), t.size)
	case externalSize != n:
		widen(native, external, t.size, t.ExternalSize(), t.kind <= Int64)
	case x87 && c.encoding:
		encodeX87(external, native)
	case x87:
		decodeX87(native, external)
	case c.encoding:
		reverseWords(external, native, t.align)
	case t.kind == Bool:
		for i, b := range external {
			native[i] = min(b, 1) // any nonzero byte is true, but Go and C know only 1
		}
	default:
		reverseWords(native, external, t.align)
	}
}

// reverseWords copies src to dst with the bytes of each word reversed.
// dst may start at or before src in the same memory.
func reverseWords(dst, src []byte, word int) {
	le, be := binary.LittleEndian, binary.BigEndian
	switch word {
	case 1:
		copy(dst, src)
	case 2:
		for i := 0; i < len(src); i += 2 {
			be.PutUint16(dst[i:i+2], le.Uint16(src[i:i+2]))
		}
	case 4:
		for i := 0; i < len(src); i += 4 {
			be.PutUint32(dst[i:i+4], le.Uint32(src[i:i+4]))
		}
	case 8:
		for i := 0; i < len(src); i += 8 {
			be.PutUint64(dst[i:i+8], le.Uint64(src[i:i+8]))
		}
	case 16:
		for i := 0; i < len(src); i += 16 {
			low, high := le.Uint64(src[i:]), le.Uint64(src[i+8:])
			be.PutUint64(dst[i:], high)
			be.PutUint64(dst[i+8:], low)
		}
	}
}

// narrow keeps the low bytes of each integer, as the standard prescribes.
func narrow(external, native []byte, externalSize, size int) {
	for ; len(native) > 0; external, native = external[externalSize:], native[size:] {
		var value [8]byte
		copy(value[:], native[:size])
		for i := range externalSize {
			external[i] = value[externalSize-1-i]
		}
	}
}

func widen(native, external []byte, size, externalSize int, signed bool) {
	for ; len(native) > 0; external, native = external[externalSize:], native[size:] {
		var value int64
		if signed && external[0] >= 0x80 {
			value = -1
		}
		for _, b := range external[:externalSize] {
			value = value<<8 | int64(b)
		}
		for i := range size {
			native[i] = byte(value >> (8 * i))
		}
	}
}

// The x87 format and binary128 share a sign and a 15-bit exponent. x87 has an
// explicit integer bit and 63 bits of fraction, where binary128 has 112.
const (
	x87IntegerBit = 1 << 63
	x87QuietBit   = 1 << 62
	exponentMask  = 0x7fff
	extraFraction = 112 - 63
)

// encodeX87 converts to big-endian binary128, which is exact.
func encodeX87(external, native []byte) {
	for ; len(native) > 0; external, native = external[16:], native[16:] {
		significand, signExponent := binary.LittleEndian.Uint64(native), binary.LittleEndian.Uint16(native[8:])
		if signExponent&exponentMask == 0 && significand >= x87IntegerBit {
			signExponent++ // a pseudo-denormal has the value of the least normal exponent
		}
		fraction := significand &^ x87IntegerBit
		binary.BigEndian.PutUint64(external, uint64(signExponent)<<48|fraction>>(64-extraFraction))
		binary.BigEndian.PutUint64(external[8:], fraction<<extraFraction)
	}
}

// decodeX87 converts from big-endian binary128, rounding to nearest and ties to even.
func decodeX87(native, external []byte) {
	const half = 1 << (extraFraction - 1)
	for ; len(native) > 0; external, native = external[16:], native[16:] {
		high, low := binary.BigEndian.Uint64(external), binary.BigEndian.Uint64(external[8:])
		signExponent := high >> 48
		significand := high&(1<<48-1)<<(64-extraFraction) | low>>extraFraction
		dropped := low & (2*half - 1)
		switch {
		case signExponent&exponentMask == exponentMask:
			if significand == 0 && dropped != 0 {
				significand = x87QuietBit // a NaN must not turn into an infinity
			}
		case dropped > half || (dropped == half && significand&1 == 1):
			if significand++; significand == x87IntegerBit {
				signExponent++
			}
		}
		if signExponent&exponentMask != 0 {
			significand |= x87IntegerBit
		}
		binary.LittleEndian.PutUint64(native, significand)
		binary.LittleEndian.PutUint64(native[8:], signExponent)
	}
}
