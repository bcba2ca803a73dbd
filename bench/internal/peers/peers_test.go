package peers

import (
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
)

func TestRatioIsTheMedianOverRoundsAgainstTheStrongestPeer(t *testing.T) {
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
	require.Equal(t, "row tandem libmpi a b ratio range calm target libmpi ratio allocs/op floor", words(0))
	require.Equal(t, "pingpong/8B 100 ns 10.0 ns 300 ns 375 ns 0.80 0.25-0.90 0.40 0.70 0.04 0.00 50.0 ns missed", words(1))
	require.Equal(t, "crowded/barrier 5.00 ns - - - - - - 0.50 - - -", words(2))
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
	for _, all := range [][]Row{Table(), Sweep(), Growth(), Heat()} {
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

func TestGrowthShowsFactorsAndLimits(t *testing.T) {
	c := Comparison{contenders: []contender{{name: "tandem"}}}
	figures := map[string]float64{"posted/10000": 50, "posted/100000": 75, "shared/16": 2 * mib, "shared/160": 5 * mib, "idle": 0.5, "tcp/idle": 2}
	for _, row := range Growth() {
		c.rows = append(c.rows, measured{Row: row, times: [][]float64{{figures[row.Name()]}}})
	}
	require.Equal(t, "posted/100000 is 1.50 times posted/10000.\nshared/160 is 2.50 times shared/16.\n", c.Factors())
	require.Regexp(t, `(?m)^shared/160 +5.00 MiB .* 4.00 MiB .*missed$`, c.Table())
	require.Regexp(t, `(?m)^tcp/idle +2.00% .*missed$`, c.Table())
	require.Equal(t, 2, strings.Count(c.Table(), "missed"))
}

func TestHeatRunsMustAgree(t *testing.T) {
	const output = "converged after 500 steps\nthe average rank took 7.5 ms, of which 0.25 ms (3%) communicating\nverified: within 1e-3\n"
	r := runner{answers: map[int]string{}}
	timings, err := r.heatTimings(contender{}, 128, output)
	require.NoError(t, err)
	require.Equal(t, communicating, timings[1].Kernel)
	require.Equal(t, []float64{7.5e6, 0.25e6}, append(timings[0].Samples, timings[1].Samples...))
	_, err = r.heatTimings(contender{name: "other"}, 128, strings.Replace(output, "500", "600", 1))
	require.ErrorContains(t, err, "other has converged after 600 steps")
}

func TestPlots(t *testing.T) {
	c := Comparison{contenders: []contender{{name: "tandem"}, {name: "rival", peer: "rival"}}}
	for _, row := range append(rows(pair, "pingpong", 0.7, 8, 64, 512), rows(pair, "put", 0.4, 8)...) {
		c.rows = append(c.rows, measured{Row: row, times: [][]float64{{float64(row.Bytes)}, {2 * float64(row.Bytes)}}})
	}
	plots := c.Plots()
	require.Len(t, plots, 2)
	for _, svg := range plots {
		require.NoError(t, xml.Unmarshal(svg, new(struct{})))
	}
	require.Equal(t, 4, strings.Count(string(plots["ratios.svg"]), ">0.50<"))
	require.Equal(t, 1, strings.Count(string(plots["ratios.svg"]), figure.Colour(1)), "one miss")
	require.Contains(t, string(plots["pingpong.svg"]), `d="M60 263 335 196 610 130"`, "8, 64 and 512 ns on four decades")
}
