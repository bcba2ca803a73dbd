package softfloat

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The code is the same for every format, so the CPU can judge it on float64,
// with subnormals, overflow, infinities and NaN.
func TestAgreesWithFloat64(t *testing.T) {
	f := &Format{Size: 8, exponent: 11, precision: 53, stored: 52}
	rng := rand.New(rand.NewPCG(1, 2))
	draw := func() (float64, Value) {
		exps := []uint64{0, 0, 1, 2, 54, 490, 511, 970, 1022, 1023, 1024, 1076, 2046, 2047, rng.Uint64N(2048)}
		mants := []uint64{0, 1, 1<<52 - 1, 1 << rng.UintN(52), rng.Uint64() >> 12}
		x := rng.Uint64()<<63 | exps[rng.IntN(len(exps))]<<52 | mants[rng.IntN(len(mants))]
		return math.Float64frombits(x), f.Load(binary.LittleEndian.AppendUint64(nil, x))
	}
	for range 100_000 {
		x, a := draw()
		y, b := draw()
		for i, c := range []struct {
			want float64
			got  Value
		}{{x + y, f.Add(a, b)}, {x * y, f.Mul(a, b)}, {min(x, y), Min(a, b)}, {max(x, y), Max(a, b)}} {
			want := math.Float64bits(c.want)
			if math.IsNaN(c.want) {
				want = 0x7ff8 << 48
			}
			var out [8]byte
			f.Store(out[:], c.got)
			if got := binary.LittleEndian.Uint64(out[:]); got != want || Equal(a, b) != (x == y) {
				t.Fatalf("operation %d on %x and %x: got %#x, want %#x", i, x, y, got, want)
			}
		}
	}
}

func exact(v Value) *big.Float {
	mant := new(big.Int).SetBytes(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, v.mant.hi), v.mant.lo))
	if v.neg {
		mant.Neg(mant)
	}
	x := new(big.Float).SetInt(mant)
	return x.SetMantExp(x, int(v.exp)-top)
}

func TestWideFormatsAgreeWithBigFloat(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, f := range []*Format{Extended, Quad} {
		draw := func() Value {
			mants := []uint128{{rng.Uint64(), rng.Uint64()}, bit(127).add(bit(rng.UintN(127))), bit(127).sub(bit(rng.UintN(127)))}
			v := f.round(Value{mants[rng.IntN(3)], rng.Int32N(1 << rng.UintN(9)), rng.IntN(2) == 0})
			var raw [16]byte
			f.Store(raw[:], v)
			require.True(t, v == f.Load(raw[:]))
			return v
		}
		for range 10_000 {
			a, b := draw(), draw()
			want := new(big.Float).SetPrec(f.precision)
			require.Zero(t, want.Add(exact(a), exact(b)).Cmp(exact(f.Add(a, b))))
			require.Zero(t, want.Mul(exact(a), exact(b)).Cmp(exact(f.Mul(a, b))))
		}
	}
}

func TestEncodings(t *testing.T) {
	for f, want := range map[*Format][3]string{ // -1.5, infinity, NaN
		Half:     {"be00", "7c00", "7e00"},
		Extended: {"000000000000bfffc000000000000000", "0000000000007fff8000000000000000", "0000000000007fffc000000000000000"},
		Quad:     {"bfff8000000000000000000000000000", "7fff0000000000000000000000000000", "7fff8000000000000000000000000000"},
	} {
		for i, v := range []Value{{bit(top).add(bit(top - 1)), 0, true}, {exp: infExp}, nan} {
			raw := make([]byte, f.Size)
			f.Store(raw, v)
			assert.Equal(t, v, f.Load(raw))
			slices.Reverse(raw)
			assert.Equal(t, want[i], hex.EncodeToString(raw))
		}
	}
}
