package figure

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSummaries(t *testing.T) {
	require.Equal(t, 7.0, Median([]float64{7}))
	require.Equal(t, 2.5, Median([]float64{4, 1, 3, 2}))
}

func TestDifferOutlastsAnOutlier(t *testing.T) {
	slow := []float64{20, 21, 22, 23, 24, 25, 26}
	require.True(t, Differ([]float64{10, 11, 12, 13, 14, 15, 99}, slow))
	require.False(t, Differ([]float64{19, 21, 22, 23, 24, 25, 27}, slow))
	require.True(t, Differ([]float64{10}, slow))
	require.False(t, Differ([]float64{22.5}, slow))
}

func TestText(t *testing.T) {
	for bytes, want := range map[int]string{0: "0B", 4096: "4KiB", 4097: "4097B", 16 << 20: "16MiB", 1 << 40: "1024GiB"} {
		require.Equal(t, want, Size(bytes))
	}
	for ns, want := range map[float64]string{0.157: "0.157 ns", 99.96: "100 ns", 999.6: "1.00 µs", 2.5e6: "2.50 ms", 1.2e13: "12000 s"} {
		require.Equal(t, want, Time(ns))
	}
}
