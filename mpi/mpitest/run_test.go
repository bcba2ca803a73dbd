package mpitest_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// note appends a line to a file in the shared folder.
func note(t *testing.T, line string) {
	file, err := os.OpenFile(filepath.Join(mpitest.Dir(t), "notes"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	require.NoError(t, err)
	defer file.Close()
	fmt.Fprintln(file, line)
}

func notes(t *testing.T) string {
	text, _ := os.ReadFile(filepath.Join(mpitest.Dir(t), "notes"))
	return string(text)
}

func TestEachRunRunsOnceOnEachRank(t *testing.T) {
	for _, name := range []string{"", "same", "same", "a b/(c|[d\\", "^.*$\x00\xff é", "/x/"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, n := range []int{2, 1} {
				mpitest.Run(t, n, func(t *testing.T, world *mpi.Comm) {
					require.NoError(t, world.Barrier())
					note(t, fmt.Sprint(world.Size()))
				})
			}
			assert.Equal(t, "2\n2\n1\n", notes(t))
		})
	}
}

func TestOptionsReachTheRanks(t *testing.T) {
	t.Setenv("TANDEM_KILL_DELAY", "3s")
	t.Setenv("TANDEM_CONNECT_TIMEOUT", "4m")
	hooked := -1
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		assert.Equal(t, world.Rank(), hooked)
		assert.Equal(t, "3s", os.Getenv("TANDEM_KILL_DELAY"))
		assert.Equal(t, "a b", os.Getenv("PLAIN"))
		assert.Equal(t, []string{"", "yes"}[world.Rank()], os.Getenv("WRAPPED"))
		assert.Equal(t, "5m", os.Getenv("TANDEM_CONNECT_TIMEOUT"))
	},
		mpitest.Set("connect_timeout", "5m"), mpitest.Env("PLAIN", "a b"), mpitest.Wrapper([]string{testenv.Program(t, "env"), "WRAPPED=yes"}, 1),
		mpitest.BeforeInit(func(t *testing.T, rank int) {
			assert.False(t, mpi.Initialized())
			hooked = rank
		}))
}

func TestNodesAreApart(t *testing.T) {
	t.Setenv("MPITEST_NODES", "0,1")
	body := func(*testing.T, *mpi.Comm) {}
	mpitest.Run(t, 3, body, mpitest.Set("btl", "sm"), mpitest.Nodes(0))
	mpitest.Run(t, 3, body, mpitest.Set("btl", "sm"), mpitest.Outcome(func(status int, output string) {
		assert.NotZero(t, status)
		assert.Contains(t, output, "reach")
	}))
}

func TestOutcome(t *testing.T) {
	got := 0
	mpitest.Run(t, 2, func(_ *testing.T, world *mpi.Comm) { world.Abort(17) }, mpitest.Outcome(func(status int, _ string) { got = status }))
	assert.Equal(t, 17, got)
}

// TestVerdicts runs itself, to see a test fail without failing.
func TestVerdicts(t *testing.T) {
	verdicts := map[string]struct {
		rankOne func(*testing.T)
		want    string
	}{
		"error":           {func(t *testing.T) { t.Error("wrong value") }, `(?s)\[1\] +run_test.go:\d+: wrong value.*--- FAIL: TestVerdicts `},
		"cleanup":         {func(t *testing.T) { t.Cleanup(func() { t.Error("late") }) }, `(?s)late.*--- FAIL: TestVerdicts `},
		"panic":           {func(*testing.T) { panic("boom") }, `(?s)\[1\] panic: boom.*--- FAIL: TestVerdicts `},
		"exit":            {func(*testing.T) { os.Exit(0) }, `(?s)rank 1 .* without calling Finalize.*--- FAIL: TestVerdicts `},
		"skip":            {func(t *testing.T) { t.Skip("not here") }, `(?s)not here.*--- SKIP: TestVerdicts `},
		"hang":            {func(*testing.T) { time.Sleep(time.Hour) }, `(?s)where the ranks are.*timed out.*--- FAIL: TestVerdicts `},
		"continued-error": {func(t *testing.T) { t.Error("wrong value") }, `(?s)wrong value.*--- FAIL: TestVerdicts `},
		"continued-panic": {func(*testing.T) { panic("boom") }, `(?s)panic: boom.*--- FAIL: TestVerdicts `},
		"continued-exit":  {func(*testing.T) { os.Exit(3) }, `(?s)the job goes on.*--- PASS: TestVerdicts `},
		"swapped":         {nil, `(?s)must take the same path.*--- FAIL: TestVerdicts `},
		"astray":          {nil, `(?s)never reached this Run.*--- FAIL: TestVerdicts `},
	}
	if name := os.Getenv("VERDICT"); name != "" {
		if name == "astray" && os.Getenv("TANDEM_RANK") != "" {
			return
		}
		if name == "swapped" && os.Getenv("TANDEM_RANK") != "" {
			mpitest.Run(t, 2, func(*testing.T, *mpi.Comm) {})
		}
		var opts []mpitest.Option
		if name == "hang" {
			opts = append(opts, mpitest.Timeout(300*time.Millisecond))
		}
		if strings.HasPrefix(name, "continued") {
			opts = append(opts, mpitest.Set("on_failure", "continue"))
		}
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			if world.Rank() == 1 {
				verdicts[name].rankOne(t)
			} else {
				_, _ = mpi.Recv(world, []int{0}, 1, 0) // It never comes.
			}
		}, opts...)
		return
	}
	for name, verdict := range verdicts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			temp := t.TempDir()
			command := append(strings.Fields(os.Getenv("MPITEST_WRAPPER")), os.Args[0], "-test.run=^TestVerdicts$", "-test.v")
			test := exec.Command(command[0], command[1:]...)
			test.Env = append(os.Environ(), "VERDICT="+name, "TMPDIR="+temp, "GORACE=atexit_sleep_ms=0")
			output, err := test.CombinedOutput()
			assert.Regexp(t, verdict.want, string(output))
			assert.Equal(t, name == "skip" || name == "continued-exit", err == nil)
			left, _ := os.ReadDir(temp)
			assert.Empty(t, left)
		})
	}
}
