package datatype

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestStripesAndAscendingAgreeWithRuns(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	ascending := 0
	for range 2000 {
		layout, err := basics[Int16], error(nil)
		for range 1 + r.IntN(3) {
			reach := 2*layout.Extent() + 4
			if r.IntN(2) == 0 {
				layout, err = HVector(1+r.IntN(4), 1+r.IntN(2), r.IntN(2*reach)-2, layout)
			} else {
				layout, err = HIndexed([]int{1, r.IntN(3), 1}, []int{r.IntN(4), r.IntN(reach), r.IntN(3 * reach)}, layout)
			}
			require.NoError(t, err)
		}
		offset, length := r.IntN(2*layout.Size()), r.IntN(3*layout.Size())
		var want, got []int
		for at, n := range layout.Runs(offset, length) {
			for i := range n {
				want = append(want, at+i)
			}
		}
		for s := range layout.Stripes(offset, length) {
			for i := range s.Count * s.Size {
				got = append(got, s.At+i/s.Size*s.Stride+i%s.Size)
			}
		}
		require.Equal(t, want, got)

		ascends, end := true, -MaxSize
		for at, n := range layout.Runs(0, layout.Size()) {
			ascends, end = ascends && at >= end, at+n
		}
		require.Equal(t, ascends, layout.Ascending())
		if ascends {
			ascending++
		}
	}
	require.Greater(t, ascending, 200)
}
