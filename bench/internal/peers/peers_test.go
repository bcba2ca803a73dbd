package peers

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRatioIsTheMedianOverRoundsAgainstEachRoundsFastest(t *testing.T) {
	c := Comparison{
		contenders: []contender{{name: "tandem"}, {name: "libmpi"}, {name: "a", peer: "a"}, {name: "b", peer: "b"}},
		rows: []measured{
			{Row: rows(pair, "pingpong", 0.7, 8)[0], floors: []float64{50}, allocs: []float64{0},
				times: [][]float64{{100, 300, 90}, {10, 10, 10}, {200, 400, 0}, {400, 375, 100}}},
			{Row: rows(crowd, "barrier", 0.5, 0)[0], times: [][]float64{{5, 5, 5}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}}},
		},
	}
	lines := strings.Split(c.Table(), "\n")
	words := func(line int) string { return strings.Join(strings.Fields(lines[line]), " ") }
	require.Equal(t, "row tandem libmpi a b ratio range target libmpi ratio allocs/op floor", words(0))
	require.Equal(t, "pingpong/8B 100 ns 10.0 ns 300 ns 375 ns 0.80 0.50-0.90 0.70 0.05 0.00 50.0 ns missed", words(1))
	require.Equal(t, "crowded/barrier 5.00 ns - - - - - 0.50 - - -", words(2))
}

func TestInversionsOutlastTheNoise(t *testing.T) {
	var c Comparison
	sizes := append(rows(pair, "pingpong", 0, 1023, 1024, 1025, 2047), rows(pair, "unaligned", 0, 1)...)
	for i, times := range [][]float64{{150, 150, 150}, {100, 100, 100}, {100, 400, 100}, {100, 100, 100}, {10, 10, 10}} {
		c.rows = append(c.rows, measured{Row: sizes[i], times: [][]float64{times}})
	}
	require.Equal(t, "pingpong/1023B is 50% slower than pingpong/1KiB.\n", c.Inversions())
}

func TestRowNamesAreUnique(t *testing.T) {
	for _, all := range [][]Row{Table(), Sweep()} {
		seen := map[string]bool{}
		for _, row := range all {
			require.False(t, seen[row.Name()], row.Name())
			seen[row.Name()] = true
		}
	}
}

func TestInstallAsksCondaForgeOnlyForWhatIsMissing(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	c := Config{Dir: t.TempDir(), Log: io.Discard}
	_, err := c.install(t.Context(), mpich)
	require.ErrorContains(t, err, "it takes micromamba")

	require.NoError(t, os.WriteFile(filepath.Join(bin, "micromamba"), []byte("#!/bin/sh\necho \"$@\"; exit 1\n"), 0o700))
	_, err = c.install(t.Context(), mpich)
	require.ErrorContains(t, err, "--prefix "+filepath.Join(c.Dir, mpich)+" --override-channels --channel conda-forge mpich")

	require.NoError(t, os.MkdirAll(filepath.Join(c.Dir, mpich, "bin", "mpiexec"), 0o700))
	prefix, err := c.install(t.Context(), mpich)
	require.NoError(t, err)
	require.Equal(t, filepath.Join(c.Dir, mpich), prefix)
}
