package reduce

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

// Each tier that this CPU has runs at every alignment, with every kind of
// aliasing, and with guard bytes around the result.
func TestVectorLoopsAgreeWithTheirTwins(t *testing.T) {
	for _, tier := range tiers {
		t.Run(tier.name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(4, 4))
			const guard = 64
			left, right := edgy(rng, 2*stint+1024), edgy(rng, 2*stint+1024)
			place := func(data []byte) (all, inner []byte) {
				before := guard + rng.IntN(64)
				all = slices.Concat(bytes.Repeat([]byte{0xa5}, before), data, bytes.Repeat([]byte{0xa5}, guard))
				return all, all[before:][:len(data)]
			}
			eachLegal(t, func(id ID, kind datatype.Kind, k Kernel) {
				if k.rule.name == "" {
					return
				}
				fast, twin := k.rule.with(tier), k.rule.with(tiers[0])
				require.Equal(t, tier.width != 0, fast.vector != nil, k.rule.name)
				for round := range 30 {
					n := rng.IntN(700)
					if round == 0 {
						n += stint
					}
					n -= n % k.Grain()
					aAll, a := place(left[8*rng.IntN(stint/8):][:n])
					bAll, b := place(right[8*rng.IntN(stint/8):][:n])
					if round%2 == 1 && n >= 8 { // numbers, and at most one NaN among them
						for i := range a {
							a[i], b[i] = a[i]&0x3f, b[i]&0x3f
						}
						copy(b[8*rng.IntN(n/8):], bytes.Repeat([]byte{0xff}, 8))
					}
					all, dst := place(make([]byte, n))
					switch round % 3 {
					case 1:
						all, dst = aAll, a
					case 2:
						all, dst = bAll, b
					}
					want := slices.Clone(all)
					twin.apply(want[len(all)-guard-n:][:n], a, b)
					fast.apply(dst, a, b)
					require.True(t, bytes.Equal(want, all), "%s on %d bytes of %s", id, n, kind)
				}
			})
		})
	}
}

func BenchmarkTiers(b *testing.B) {
	for _, c := range []struct {
		id   ID
		kind datatype.Kind
	}{{Sum, datatype.Float64}, {Max, datatype.Float32}, {Sum, datatype.Int32}, {Sum, datatype.Float16}, {Sum, datatype.BFloat16}} {
		for _, n := range []int{8, 8 << 10, 1 << 20} {
			for _, tier := range tiers {
				b.Run(fmt.Sprintf("%s/%s/%d/%s", c.id, c.kind, n, tier.name), func(b *testing.B) {
					l := rowOf(c.kind)[c.id].with(tier)
					dst, x, y := make([]byte, n), bytes.Repeat([]byte{0x3f}, n), bytes.Repeat([]byte{0x40}, n)
					b.SetBytes(int64(n))
					for b.Loop() {
						l.apply(dst, x, y)
					}
				})
			}
		}
	}
}
