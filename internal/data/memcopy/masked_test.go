package memcopy

import (
	"bytes"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestMaskedAgreesWithALoopOverBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for stride := 1; stride <= MaxMasked; stride++ {
		for _, count := range []int{1, 2, 63, 64, 65, 5000} {
			mask := max(random.Uint64()>>(64-stride), 1)
			dst, _ := blockMemory(1, stride, bits.Len64(mask), count)
			src, _ := blockMemory(2, stride, bits.Len64(mask), count)
			want := bytes.Clone(dst)
			done := Masked(dst, src, mask, stride, count)
			require.True(t, done == 0 || done <= count && (count-done)*stride < MaxMasked)
			for i := range done * stride {
				if mask>>(i%stride)&1 != 0 {
					want[i] = src[i]
				}
			}
			require.True(t, bytes.Equal(want, dst), "%d rows of %d bytes, mask %x", count, stride, mask)
		}
	}
}
