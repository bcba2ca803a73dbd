package report

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/bench/internal/result"
)

func exampleContest(t *testing.T) *result.Result {
	r, err := result.Read("../result/testdata/peers-version1.json")
	require.NoError(t, err)
	return r
}

func TestRatioIsTheMedianOverRoundsAgainstTheStrongestPeer(t *testing.T) {
	require.Equal(t, []string{
		"row tandem baseline libmpi a b ratio range calm target libmpi ratio over baseline allocs/op floor",
		"pingpong/8B 100 ns 400 ns 10.0 ns 300 ns 375 ns 0.80 0.25-0.90 0.63 0.70 0.04 0.50 0.00 50.0 ns missed",
		"idle 2.00% - - - - - - - 1.00% - - - - missed",
		"calls/coll/scan/blocking/8B/tight 50.0 ns 25.0 ns 150 ns 100 ns - 0.50 0.50-0.50 0.50 1.00 1.50 2.00 - - libmpi missed",
		"calls/rma/put/fence/created/8B/compute 800 ns - - 400 ns 100 ns 8.00 8.00-8.00 8.00 1.00 - - - - missed",
		"",
		"The floor, one cache line between the two CPUs, took 50.0 ns to 50.0 ns.",
		"",
		"group rows geometric mean above target libmpi mean, above over baseline",
		"calls/coll 1 0.50 0 1.50, 1 2.00",
		"calls/rma 1 8.00 1 -, 0 -",
		"calls 2 (target 0.60) 2.00 1 (target 0.85) 1.50, 1 2.00",
		"others 1 0.80 1 0.04, 0 0.50",
		"all 3 1.47 2 0.24, 1 1.00",
	}, squeeze(Table(exampleContest(t))))
}

func TestSortPutsTheWorstFirst(t *testing.T) {
	for order, want := range map[Order][]int{"": {0, 1, 2, 3}, ByRatio: {3, 0, 2, 1}, ByLibrary: {2, 0, 1, 3}, ByBaseline: {2, 0, 1, 3}} {
		sorted, rows := exampleContest(t).Contest, exampleContest(t).Contest.Rows
		order.Sort(sorted)
		for i, was := range want {
			require.Equal(t, rows[was].Name, sorted.Rows[i].Name, order)
		}
	}
}

func TestContestInTheOtherFormats(t *testing.T) {
	r, after := exampleContest(t), exampleContest(t)
	after.Contest.Rows[2].Figures[0] = []float64{25, 25, 25}
	compared, err := Compare(r, after)
	require.NoError(t, err)
	require.Subset(t, squeeze(compared.Table()), []string{"tandem: calls/coll/scan/blocking/8B/tight 50.0 ns 25.0 ns -50.0%", "libmpi: pingpong/8B 10.0 ns 10.0 ns ~"})
	require.Contains(t, squeeze(Benchstat(r)), "BenchmarkMPI/row=pingpong-8B/mpi=b 1 375.000 ns/op")

	r.Contest.Rows[0].Name = "<script>\x1b"
	page, err := HTML(r)
	require.NoError(t, err)
	require.Contains(t, string(page), "&lt;script&gt;  ")
}
