package softfloat

import "encoding/binary"

// Format is an encoding in little-endian memory.
type Format struct {
	Size      int  // bytes, padding included
	exponent  uint // bits
	precision uint // bits of the significand, the leading one included
	stored    uint // bits of the significand in memory
}

// The formats.
var (
	Half     = &Format{Size: 2, exponent: 5, precision: 11, stored: 10}
	Brain    = &Format{Size: 2, exponent: 8, precision: 8, stored: 7}
	Extended = &Format{Size: 16, exponent: 15, precision: 64, stored: 64} // x87's 80 bits
	Quad     = &Format{Size: 16, exponent: 15, precision: 113, stored: 112}
)

func (f *Format) bias() int32 { return 1<<(f.exponent-1) - 1 }

// dropped counts the low bits of mant that the format lacks at this exponent.
func (f *Format) dropped(exp int32) uint {
	return top + 1 - f.precision + uint(max(0, 1-f.bias()-exp))
}

func bit(n uint) uint128 { return uint128{0, 1}.shiftLeft(n) }

func (x uint128) low(n uint) uint128 { return x.shiftLeft(128 - n).shiftRight(128 - n) }

// Load reads a number from the first Size bytes of b.
func (f *Format) Load(b []byte) Value {
	var raw [16]byte
	copy(raw[:], b[:f.Size])
	x := uint128{binary.LittleEndian.Uint64(raw[8:]), binary.LittleEndian.Uint64(raw[:])}
	head, special := x.shiftRight(f.stored).lo, uint64(1)<<f.exponent-1
	field, neg, mant := head&special, head>>f.exponent&1 != 0, x.low(f.stored)
	if field != 0 && f.stored < f.precision {
		mant = mant.add(bit(f.stored))
	}
	switch {
	case field == special && mant == bit(f.precision-1):
		return Value{exp: infExp, neg: neg}
	case field == special, field != 0 && mant.bitLen() != int(f.precision): // x87 also calls the latter invalid
		return nan
	}
	return normalize(Value{mant, int32(max(field, 1)) - f.bias() + top + 1 - int32(f.precision), neg})
}

// Store writes a number of this format to the first Size bytes of b. Padding
// becomes zero, and NaN the quiet NaN with no sign and no payload.
func (f *Format) Store(b []byte, v Value) {
	head, mant := uint64(1)<<f.exponent-1, bit(f.precision-1)
	switch v.exp {
	case nanExp:
		mant, v.neg = mant.add(bit(f.precision-2)), false
	case infExp:
	default:
		head, mant = uint64(max(0, v.exp+f.bias())), v.mant.shiftRight(f.dropped(v.exp))
	}
	if v.neg {
		head |= 1 << f.exponent
	}
	x := uint128{0, head}.shiftLeft(f.stored).add(mant.low(f.stored))
	var raw [16]byte
	binary.LittleEndian.PutUint64(raw[:], x.lo)
	binary.LittleEndian.PutUint64(raw[8:], x.hi)
	copy(b[:f.Size], raw[:])
}
