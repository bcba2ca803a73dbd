package reduce

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce/softfloat"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

var le = binary.LittleEndian

// legal restates MPI's rules from the names of the kinds.
func legal(t *testing.T, kind datatype.Kind) []ID {
	arithmetic, bitwise := []ID{Sum, Prod, Min, Max}, []ID{BitAnd, BitOr, BitXor}
	logical := []ID{LogicalAnd, LogicalOr, LogicalXor}
	if _, _, pair := kind.Pair(); pair {
		return []ID{MinLoc, MaxLoc}
	}
	if kind == datatype.Int128 { // only Fortran has it
		return slices.Concat(arithmetic, bitwise)
	}
	ids, ok := map[string][]ID{
		"int": slices.Concat(arithmetic, bitwise, logical), "uint": slices.Concat(arithmetic, bitwise, logical),
		"float": arithmetic, "bfloat": arithmetic, "long double": arithmetic, "complex": {Sum, Prod}, "complex long double": {Sum, Prod},
		"logical": logical, "bool": logical, "byte": bitwise, "char": slices.Concat(arithmetic, bitwise, logical), "packed": nil,
	}[family(kind)]
	require.True(t, ok, "no rule for %s", kind)
	return ids
}

func family(kind datatype.Kind) string { return strings.TrimRight(kind.String(), "0123456789") }

// eachLegal visits every legal reduction.
func eachLegal(t *testing.T, visit func(id ID, kind datatype.Kind, k Kernel)) {
	for kind := range datatype.KindCount {
		for _, id := range legal(t, kind) {
			k, err := id.Op().Bind(datatype.Basic(kind))
			require.NoError(t, err)
			visit(id, kind, k)
		}
	}
}

func TestEveryKindHasItsRow(t *testing.T) {
	for kind := range datatype.KindCount {
		require.True(t, new(row).fill(kind), "%s has no row", kind)
		for id := Sum; id < User; id++ {
			ok := slices.Contains(legal(t, kind), id)
			_, err := id.Op().Bind(datatype.Basic(kind))
			_, windowErr := id.Op().BindAccumulate(datatype.Basic(kind))
			if ok {
				require.NoError(t, err)
			} else {
				require.ErrorIs(t, err, mpierr.Op, "%s on %s", id, kind)
			}
			if ok || id >= Replace || kind == datatype.Byte && id < MinLoc {
				require.NoError(t, windowErr)
			} else {
				require.ErrorIs(t, windowErr, mpierr.Op, "%s on %s", id, kind)
			}
		}
	}
}

// edgy returns n bytes that are rich in extremes, zeros of both signs,
// infinities, NaNs and subnormals, whatever their element size.
func edgy(rng *rand.Rand, n int) []byte {
	words := []uint64{0, 0, 1, 1 << 63, 1<<63 - 1, math.MaxUint64, 1 << 32, 0x8000000080000000, 0x0100010000010001,
		0x7ff0 << 48, 0xfff0 << 48, 0x7ff0<<48 | 1, 0x7f800000ff800000, 0x7f800001ffc00002, 0x3f8000003f800000}
	b := make([]byte, 0, n+8)
	for len(b) < n {
		word := rng.Uint64()
		if word%3 != 0 {
			word = words[rng.IntN(len(words))]
		}
		b = le.AppendUint64(b, word)
	}
	return b[:n:n]
}

func toBig(b []byte, signed bool) *big.Int {
	b = slices.Clone(b)
	slices.Reverse(b)
	x := new(big.Int).SetBytes(b)
	if signed && b[0] >= 0x80 {
		x.Sub(x, new(big.Int).Lsh(big.NewInt(1), uint(8*len(b))))
	}
	return x
}

func fromBig(x *big.Int, size int) []byte {
	b := new(big.Int).Mod(x, new(big.Int).Lsh(big.NewInt(1), uint(8*size))).FillBytes(make([]byte, size))
	slices.Reverse(b)
	return b
}

func TestIntegersAgreeWithBigInt(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	truth := map[bool]*big.Int{false: big.NewInt(0), true: big.NewInt(1)}
	eachLegal(t, func(id ID, kind datatype.Kind, k Kernel) {
		if !slices.Contains([]string{"int", "uint", "logical", "bool", "byte"}, family(kind)) {
			return
		}
		const count = 67
		size := k.Grain()
		a, b, got := edgy(rng, count*size), edgy(rng, count*size), make([]byte, count*size)
		var want []byte
		for at := 0; at < len(a); at += size {
			x, y := toBig(a[at:at+size], family(kind) == "int"), toBig(b[at:at+size], family(kind) == "int")
			p, q, both := x.Sign() != 0, y.Sign() != 0, []*big.Int{x, y}
			want = append(want, fromBig(map[ID]*big.Int{
				Sum: new(big.Int).Add(x, y), Prod: new(big.Int).Mul(x, y),
				Min: slices.MinFunc(both, (*big.Int).Cmp), Max: slices.MaxFunc(both, (*big.Int).Cmp),
				BitAnd: new(big.Int).And(x, y), BitOr: new(big.Int).Or(x, y), BitXor: new(big.Int).Xor(x, y),
				LogicalAnd: truth[p && q], LogicalOr: truth[p || q], LogicalXor: truth[p != q],
			}[id], size)...)
		}
		k.Packed(got, a, b)
		require.Equal(t, want, got, "%s on %s", id, kind)
	})
}

// encode writes numbers that every format holds exactly, and NaN as the one NaN.
func encode(kind datatype.Kind, values ...float64) (b []byte) {
	for _, v := range values {
		bits := math.Float64bits(v)
		if math.IsNaN(v) {
			bits = 0x7ff8 << 48
		}
		sign, exp, frac := bits>>63, bits>>52&0x7ff, bits<<12
		head := func(width uint) uint64 {
			switch exp {
			case 0:
				return sign << width
			case 0x7ff:
				return sign<<width | (1<<width - 1)
			}
			return sign<<width | (exp - 1024 + 1<<(width-1))
		}
		switch {
		case kind == datatype.Float16:
			b = le.AppendUint16(b, uint16(head(5)<<10|frac>>54))
		case kind == datatype.Float32:
			b = le.AppendUint32(b, uint32(head(8)<<23|frac>>41))
		case kind == datatype.Float64:
			b = le.AppendUint64(b, bits)
		case kind == datatype.LongDouble && longDouble == softfloat.Extended:
			b = le.AppendUint64(le.AppendUint64(b, min(exp, 1)<<63|frac>>1), head(15))
		case kind == datatype.LongDouble || kind == datatype.Float128:
			b = le.AppendUint64(le.AppendUint64(b, 0), head(15)<<48|frac>>16)
		default:
			b = append(b, fromBig(big.NewInt(int64(v)), datatype.Basic(kind).Size())...)
		}
	}
	return b
}

var (
	negativeZero = math.Copysign(0, -1)
	floatSamples = []float64{0, negativeZero, 1, -1, 2.5, -7, math.Inf(1), math.Inf(-1), math.NaN()}
	floatKinds   = []datatype.Kind{datatype.Float16, datatype.Float32, datatype.Float64, datatype.LongDouble, datatype.Float128}
)

// expect checks one element's result at every place of a vector and its tail.
func expect(t *testing.T, id ID, kind datatype.Kind, a, b, want []byte) {
	t.Helper()
	k, err := id.Op().Bind(datatype.Basic(kind))
	require.NoError(t, err)
	const count = 19
	got := make([]byte, count*len(want))
	k.Packed(got, slices.Repeat(a, count), slices.Repeat(b, count))
	require.Equal(t, slices.Repeat(want, count), got, "%s on %s of %x and %x", id, kind, a, b)
}

func TestFloats(t *testing.T) {
	for _, kind := range floatKinds {
		for _, x := range floatSamples {
			for _, y := range floatSamples {
				for id, want := range map[ID]float64{Sum: x + y, Prod: x * y, Min: min(x, y), Max: max(x, y)} {
					expect(t, id, kind, encode(kind, x), encode(kind, y), encode(kind, want))
				}
			}
		}
	}
}

func TestComplexNumbers(t *testing.T) {
	for i, kind := range []datatype.Kind{datatype.Complex32, datatype.Complex64, datatype.Complex128,
		datatype.ComplexLongDouble, datatype.Complex256} {
		part := floatKinds[i]
		expect(t, Sum, kind, encode(part, 1, 2), encode(part, 3, -5), encode(part, 4, -3))
		expect(t, Prod, kind, encode(part, 1, 2), encode(part, 3, -5), encode(part, 13, 1))
		expect(t, Prod, kind, encode(part, math.Inf(1), 0), encode(part, 1, 0), encode(part, math.Inf(1), math.NaN()))
	}
}

func TestPairs(t *testing.T) {
	type loc [2]float64
	nan := math.NaN()
	eachLegal(t, func(id ID, kind datatype.Kind, _ Kernel) {
		value, index, pair := kind.Pair()
		if !pair {
			return
		}
		cases := [][4]loc{ // a, b, MinLoc, MaxLoc
			{{5, 9}, {2, 7}, {2, 7}, {5, 9}},
			{{2, 7}, {2, -4}, {2, -4}, {2, -4}},
		}
		if family(value) == "uint" {
			cases = append(cases, [4]loc{{-1, 1}, {3, 2}, {3, 2}, {-1, 1}})
		} else {
			cases = append(cases, [4]loc{{-1, 1}, {3, 2}, {-1, 1}, {3, 2}})
		}
		if slices.Contains(floatKinds, value) {
			cases = append(cases,
				[4]loc{{nan, 8}, {1, 2}, {nan, 8}, {nan, 8}},
				[4]loc{{nan, 8}, {nan, 2}, {nan, 2}, {nan, 2}},
				[4]loc{{negativeZero, 8}, {0, 2}, {negativeZero, 2}, {0, 2}})
		}
		pack := func(l loc) []byte { return append(encode(value, l[0]), encode(index, l[1])...) }
		for _, c := range cases {
			want := pack(c[2+id-MinLoc])
			expect(t, id, kind, pack(c[0]), pack(c[1]), want)
			expect(t, id, kind, pack(c[1]), pack(c[0]), want)
		}
	})
}

func TestOrderOfOperandsChangesNoBit(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	eachLegal(t, func(id ID, kind datatype.Kind, k Kernel) {
		n := 203 * k.Grain()
		a, b, ab, ba := edgy(rng, n), edgy(rng, n), make([]byte, n), make([]byte, n)
		k.Packed(ab, a, b)
		k.Packed(ba, b, a)
		require.Equal(t, ab, ba, "%s on %s", id, kind)
	})
}

func TestWordAgreesWithPacked(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for kind := range datatype.KindCount {
		for _, id := range append(legal(t, kind), Replace, NoOp) {
			k, err := id.Op().BindAccumulate(datatype.Basic(kind))
			require.NoError(t, err)
			if k.Grain() > 8 {
				continue
			}
			for range 20 {
				a, b := edgy(rng, 8), edgy(rng, 8)
				want := slices.Clone(a)
				k.Packed(want[:k.Grain()], a, b)
				require.Equal(t, le.Uint64(want), k.Word(le.Uint64(a), le.Uint64(b)), "%s on %s", id, kind)
			}
		}
	}
}
