package abi

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzSoftCount(f *testing.F) {
	f.Add(int8(2), int8(10), int8(3), int8(9), "1")
	f.Add(int8(10), int8(-4), int8(-4), int8(5), " 7 : 9 ,x")
	f.Fuzz(func(t *testing.T, first, last, stride, most int8, text string) {
		if n, err := softCount(text, int(most)); err == nil {
			require.True(t, 1 <= n && n <= int(most))
		}
		want := 0
		for n := int(first); stride > 0 && n <= int(last) || stride < 0 && n >= int(last); n += int(stride) {
			if n <= int(most) {
				want = max(want, n)
			}
		}
		got, _ := softCount(fmt.Sprintf("%d:%d:%d", first, last, stride), int(most))
		require.Equal(t, want, got)
	})
}
