package reduce

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce/softfloat"
)

// Every number meets random ones, near ones, and the special ones.
func TestHalvesAgreeWithSoftFloats(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	special := []uint16{0, 0x8000, 1, 0x8001, 0x3800, 0x3f00, 0x7bff, 0x7c00, 0xfc00, 0x7f7f, 0x7f80, 0xff80, 0xffff}
	var a, b []byte
	for x := range 1 << 16 {
		for _, y := range []int{rng.Int(), x ^ rng.Int()&0x8fff, int(special[rng.IntN(len(special))])} {
			a, b = le.AppendUint16(a, uint16(x)), le.AppendUint16(b, uint16(y))
		}
	}
	for _, x := range special {
		for _, y := range special {
			a, b = le.AppendUint16(a, x), le.AppendUint16(b, y)
		}
	}
	want, got := make([]byte, len(a)), make([]byte, len(a))
	for kind, format := range map[datatype.Kind]*softfloat.Format{datatype.Float16: softfloat.Half, datatype.BFloat16: softfloat.Brain} {
		var exact row
		exact.softFloats(format)
		for id := Sum; id <= Max; id++ {
			exact[id].apply(want, a, b)
			for _, tier := range tiers {
				l := rowOf(kind)[id].with(tier)
				l.apply(got, a, b)
				for i := 0; i < len(a); i += 2 {
					if !bytes.Equal(want[i:i+2], got[i:i+2]) {
						t.Fatalf("%s: %s of the %s %#x and %#x is %#x, not %#x", tier.name, id, kind,
							le.Uint16(a[i:]), le.Uint16(b[i:]), le.Uint16(got[i:]), le.Uint16(want[i:]))
					}
				}
			}
		}
	}
}
