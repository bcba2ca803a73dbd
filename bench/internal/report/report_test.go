package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/bench/internal/result"
)

func example(t *testing.T) *result.Result {
	r, err := result.Read("../result/testdata/version1.json")
	require.NoError(t, err)
	return r
}

// squeeze leaves one space between the words of each line.
func squeeze(text []byte) (lines []string) {
	for line := range strings.Lines(string(text)) {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return lines
}

func TestTable(t *testing.T) {
	table := Table(example(t))
	require.Subset(t, squeeze(table), []string{
		"# setting: btl=sm,tcp",
		"# same L3, remote memory: 2 ranks on CPUs 0 and 2, with memory on nodes 1 and 1; one cache line takes 50.0 ns",
		"8 0.100",
		"4096 0.400",
		"# pingpong: One-way latency (µs), with remote memory",
		"8 0.200",
		"4096 -",
		"1000000 20000",
		"8 25.0",
		"2 50.0 - 150",
		"# SLOW: node2 and node3 take 3.0 times as long as a typical pair",
	})
	require.Equal(t, 1, strings.Count(string(table), "SLOW"))
}

func TestSevenSamplesHaveAConfidenceInterval(t *testing.T) {
	r := example(t)
	r.Runs[0].Rows[0].Samples = []float64{100, 95, 99, 100, 101, 112, 100}
	require.Contains(t, squeeze(Table(r)), "8 0.100 ±12%")
}

func TestBenchstat(t *testing.T) {
	require.Subset(t, squeeze(Benchstat(example(t))), []string{
		"cpu: Example CPU",
		"BenchmarkMPI/kernel=pingpong/placement=same-L3/memory=local/size=8B 1 90.000 ns/op 0.00 allocs/op",
		"BenchmarkMPI/kernel=pingpong/placement=same-L3/memory=remote/size=8B 1 200.000 ns/op 0.00 allocs/op",
		"BenchmarkMPI/kernel=stream/placement=same-L3/memory=local/size=1000000B 1 50000.000 ns/op 20000.00 MB/s 0.50 allocs/op",
	})
}

func TestCompare(t *testing.T) {
	after := example(t)
	after.Runs[0].Rows[0].Samples = []float64{105, 120, 130}
	after.Runs[0].Rows[1].Samples = []float64{200, 200, 200}
	after.Runs[0].Rows[2].Bytes++
	compared, err := Compare(example(t), after)
	require.NoError(t, err)
	require.Subset(t, squeeze(compared.Table()), []string{
		"same L3: pingpong/8B 100 ns 120 ns ~",
		"same L3: pingpong/4KiB 400 ns 200 ns -50.0%",
		"node2 and node3: pingpong/8B 27.0 µs 27.0 µs ~",
		"geometric mean -5.5%", // (1.2 × 0.5) to the power of 1/9
		"# Left out: 1 rows that only the old result has, and 1 that only the new one has.",
	})
	_, err = Compare(example(t), new(result.Result))
	require.ErrorContains(t, err, "no row in common")
}

func TestPageStandsAlone(t *testing.T) {
	page, err := HTML(example(t))
	require.NoError(t, err)
	require.NotRegexp(t, `src=|href=|url\(|<script|NaN|Inf|ZgotmplZ`, string(page))
	require.Equal(t, 2, strings.Count(string(page), "<polyline"))
	require.Equal(t, 12, strings.Count(string(page), "<rect"))
	require.Contains(t, string(page), `fill="#7a0a28"><title>node2 and node3: 27.0 µs</title>`)
	require.Contains(t, string(page), `fill="#fff4c2"><title>node1 and node2: 9.00 µs</title>`)
}

func TestPlotIsLogarithmic(t *testing.T) {
	r := example(t)
	r.Runs[0].Rows[0].Samples = []float64{90, 100, 100, 100, 100, 110}
	points := newPlot(sections(r)[0], r.Runs, styles(r.Runs)).Curves[0].Points
	require.Equal(t, [2]float64{plotLeft, (plotTop + plotBottom) / 2.0}, [2]float64{points[0].X, points[0].Y}, "0.1 is halfway from 0.01 to 1")
	require.Equal(t, float64(plotRight), points[1].X)
}

func TestTextStaysText(t *testing.T) {
	const text = "\"><script>x</script>\x1b[2J\nBenchmarkForged 1 1 ns/op"
	r := example(t)
	r.Machine.Host, r.Machine.CPU, r.Settings[text], r.Notes[0] = text, text, text, text
	r.Runs[0].Placement, r.Runs[0].Rows[2].Kernel, r.Grids[1].Labels[1] = text, text, text
	page, err := HTML(r)
	require.NoError(t, err)
	require.NotContains(t, string(page), "<script")
	require.Contains(t, string(page), "&lt;script&gt;")
	compared, err := Compare(r, r)
	require.NoError(t, err)
	for _, output := range [][]byte{Table(r), Benchstat(r), compared.Table()} {
		require.NotRegexp(t, "\x1b|\nBenchmarkForged", string(output))
	}
}

func TestNoiseNeedsMoreThanAQuarterOfTheRows(t *testing.T) {
	steady, outlier, unsteady := []float64{100, 101, 99, 100, 102, 98, 100}, []float64{100, 101, 99, 100, 900, 98, 100}, []float64{100, 150, 90, 140, 100, 160, 95}
	of := func(samples ...[]float64) *result.Result {
		var run result.Run
		for _, s := range samples {
			run.Rows = append(run.Rows, result.Row{Kernel: "pingpong", Bytes: 8, Samples: s})
		}
		return &result.Result{Runs: []result.Run{run}}
	}
	require.Empty(t, Noise(of(steady, outlier, outlier, unsteady, []float64{1, 9})))
	noisy := of(steady, outlier, unsteady)
	require.Contains(t, Noise(noisy), "in 1 of 3 rows")
	page, err := HTML(noisy)
	require.NoError(t, err)
	require.Contains(t, string(page), "too noisy")
	require.Empty(t, Noise(of()))
}
