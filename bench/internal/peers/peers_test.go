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
	"github.com/tandem-mpi/tandem/bench/internal/report"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// filled returns a comparison of Tandem and a peer, with the figures of each row.
func filled(rows []Row, figures func(i int) (ours, theirs []float64)) *Comparison {
	c := newComparison([]contender{{Column: result.Column{Name: result.Tandem}}, {Column: result.Column{Name: "rival", Peer: true}}}, rows, 0)
	for i := range c.Rows {
		c.Rows[i].Figures[0], c.Rows[i].Figures[1] = figures(i)
	}
	return c
}

func TestInversionsOutlastTheNoise(t *testing.T) {
	sizes := append(rows(pair, "pingpong", 0, 1023, 1024, 1025, 2047), rows(pair, "unaligned", 0, 1)...)
	times := [][]float64{{150, 150, 150}, {100, 100, 100}, {100, 400, 100}, {100, 100, 100}, {10, 10, 10}}
	c := filled(sizes, func(i int) (_, _ []float64) { return times[i], nil })
	require.Equal(t, "pingpong/1023B is 50% slower than pingpong/1KiB.\n", c.Inversions())
}

func TestRowNamesAreUnique(t *testing.T) {
	for _, all := range [][]Row{Table(CallSizes()), Sweep(), Growth(), Heat()} {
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
	figures := map[string]float64{"posted/10000": 50, "posted/100000": 75, "shared/16": 2 * mib, "shared/160": 5 * mib, "idle": 0.5, "tcp/idle": 2}
	c := filled(Growth(), func(i int) (_, _ []float64) { return []float64{figures[Growth()[i].Name()]}, nil })
	table := string(report.Table(&result.Result{Contest: &c.Contest}))
	require.Equal(t, "posted/100000 is 1.50 times posted/10000.\nshared/160 is 2.50 times shared/16.\n", c.Factors())
	require.Regexp(t, `(?m)^shared/160 +5.00 MiB .* 4.00 MiB .*missed$`, table)
	require.Regexp(t, `(?m)^tcp/idle +2.00% .*missed$`, table)
	require.Equal(t, 2, strings.Count(table, "missed"))
}

func TestHeatRunsMustAgree(t *testing.T) {
	const output = "converged after 500 steps\nthe average rank took 7.5 ms, of which 0.25 ms (3%) communicating\nverified: within 1e-3\n"
	r := runner{answers: map[int]string{}}
	timings, err := r.heatTimings(contender{}, 128, output)
	require.NoError(t, err)
	require.Equal(t, communicating, timings[1].Kernel)
	require.Equal(t, []float64{7.5e6, 0.25e6}, append(timings[0].Samples, timings[1].Samples...))
	_, err = r.heatTimings(contender{Column: result.Column{Name: "other"}}, 128, strings.Replace(output, "500", "600", 1))
	require.ErrorContains(t, err, "other has converged after 600 steps")
}

func TestPlots(t *testing.T) {
	all := append(rows(pair, "pingpong", 0.7, 8, 64, 512), rows(pair, "put", 0.4, 8)...)
	c := filled(all, func(i int) (_, _ []float64) {
		return []float64{float64(all[i].Bytes)}, []float64{2 * float64(all[i].Bytes)}
	})
	plots := c.Plots()
	require.Len(t, plots, 2)
	for _, svg := range plots {
		require.NoError(t, xml.Unmarshal(svg, new(struct{})))
	}
	require.Equal(t, 4, strings.Count(string(plots["ratios.svg"]), ">0.50<"))
	require.NotContains(t, string(plots["ratios.svg"]), figure.Colour(1), "a win that misses its target is no loss")
	c.Rows[0].Figures[0][0] *= 3
	require.Equal(t, 1, strings.Count(string(c.Plots()["ratios.svg"]), figure.Colour(1)), "one loss")
	require.Contains(t, string(plots["pingpong.svg"]), `d="M60 263 335 196 610 130"`, "8, 64 and 512 ns on four decades")
}
