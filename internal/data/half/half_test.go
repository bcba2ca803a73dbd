package half

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

var fractionBits = map[Format]int{IEEE: 10, Brain: 7}

// value restates the encoding. It reads the infinity as the next power of two.
func value(f Format, bits uint16) float64 {
	n := fractionBits[f]
	exponent, fraction, bias := int(bits>>n), int(bits)&(1<<n-1), 1<<(14-n)-1
	return math.Ldexp(float64(min(exponent, 1)<<n+fraction), max(exponent, 1)-bias-n)
}

func TestEveryNumberAndEveryTie(t *testing.T) {
	for f, n := range fractionBits {
		infinity := uint16(0x7fff) >> n << n
		for bits := range infinity {
			v, tie := value(f, bits), (value(f, bits)+value(f, bits+1))/2
			if float64(f.Widen(bits)) != v || float64(f.Widen(bits|0x8000)) != -v {
				t.Fatalf("format %d widens %#x to %g, not %g", f, bits, f.Widen(bits), v)
			}
			for x, want := range map[float64]uint16{v: bits, tie: bits + bits&1, math.Nextafter(tie, 0): bits, math.Nextafter(tie, 2*tie): bits + 1} {
				if f.Narrow64(x) != want || f.Narrow64(-x) != want|0x8000 {
					t.Fatalf("format %d narrows %g to %#x, not %#x", f, x, f.Narrow64(x), want)
				}
			}
		}
		require.True(t, math.IsInf(float64(f.Widen(infinity)), 1))
		require.Equal(t, []uint16{infinity, infinity, 0}, []uint16{f.Narrow64(math.Inf(1)), f.Narrow64(1e300), f.Narrow64(1e-300)})
		for _, nan := range []uint32{0x7f800001, 0x7fc00000, 0xffffffff} {
			require.True(t, math.IsNaN(float64(f.Widen(f.Narrow(math.Float32frombits(nan))))))
		}
	}
}

func TestVectorLoopsAgreeWithTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for f := range fractionBits {
		short := make([]uint16, 1<<16+3)
		for i := range short {
			short[i] = uint16(i)
		}
		wide := make([]float32, len(short)+1)
		f.WidenAll(wide, short)
		require.Zero(t, wide[len(short)])
		var inputs []float32
		for i, bits := range short {
			x := math.Float32bits(wide[i])
			if want := math.Float32bits(f.Widen(bits)); x != want {
				t.Fatalf("format %d widens %#x to %#x, not %#x", f, bits, x, want)
			}
			tie := math.Float32bits(wide[i]/2 + wide[i+1]/2)
			for _, x := range []uint32{x, x + 1, tie - 1, tie, tie + 1, rng.Uint32()} {
				inputs = append(inputs, math.Float32frombits(x))
			}
		}
		narrow := make([]uint16, len(inputs)+1)
		f.NarrowAll(narrow, inputs)
		require.Zero(t, narrow[len(inputs)])
		for i, x := range inputs {
			if want := f.Narrow(x); narrow[i] != want {
				t.Fatalf("format %d narrows %#x to %#x, not %#x", f, math.Float32bits(x), narrow[i], want)
			}
		}
	}
}
