package peers

import (
	"io"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/bench/internal/result"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// scripted returns a contender whose job is a shell script.
func scripted(name, script string) contender {
	return contender{Column: result.Column{Name: name}, launch: func(shape, [2]int) (words, env []string) {
		return []string{"sh", "-c", script, "job"}, nil
	}}
}

func TestAFailureLosesOnlyItsRow(t *testing.T) {
	if _, err := twoCores(); err != nil {
		testenv.Missing(t, "%v", err)
	}
	const choosy = `shift 3; for spec; do case $spec in
		*/16) echo wrong data >&2; exit 1;; */32) echo absent $spec;; *) echo result $spec - 5;; esac; done`
	c := Config{
		Rows: rows(pair, "pingpong", 1, 8, 16, 32, 64), Rounds: 2, Time: time.Second, Log: io.Discard,
		all: []contender{scripted("choosy", choosy), scripted("broken", "exit 3")},
	}
	comparison, err := c.Run(t.Context())
	require.EqualError(t, err, "choosy failed on pingpong/16B: exit status 1\nwrong data\n\nbroken failed before its first row: exit status 3\n")
	for i, want := range []float64{5, 0, 0, 5} {
		require.Equal(t, result.List[[]float64]{{want, want}, {0, 0}}, comparison.Rows[i].Figures)
	}
}

func TestAJobThatHangsIsEnded(t *testing.T) {
	output, err := runner{}.launch(t.Context(), scripted("stuck", "echo one; exec sleep 600"), pair, nil, time.Millisecond)
	require.ErrorContains(t, err, "no result within 1ms")
	require.Equal(t, "one\n", output)
}

func TestLaunchesServeEveryRowOnce(t *testing.T) {
	table := Table(CallSizes())
	all := launches(table)
	require.Less(t, len(all), 20)
	for _, rows := range all {
		require.LessOrEqual(t, len(rows), rowsInLaunch)
		require.False(t, slices.ContainsFunc(rows, func(row int) bool { return table[row].shape != table[rows[0]].shape }))
	}
	served := slices.Sorted(slices.Values(slices.Concat(all...)))
	require.Len(t, served, len(table))
	require.Len(t, slices.Compact(served), len(table))
}
