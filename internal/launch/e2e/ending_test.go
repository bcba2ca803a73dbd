package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/shm"
)

func TestStatusAndLastOutputAreNeverLost(t *testing.T) {
	t.Parallel()
	const atOnce = 10
	rounds := 10
	if testing.Short() {
		rounds = 1
	}
	for part, want := range map[string]struct {
		status int
		text   string
	}{
		"exit":  {5, "exited with status 5"},
		"abort": {17, "aborted the job with code 17"},
		"kill":  {137, "was killed by SIGKILL"},
		"leave": {1, "exited without calling Finalize"},
	} {
		t.Run(part, func(t *testing.T) {
			for range rounds {
				var jobs []*process
				for i := range atOnce {
					// Over TCP, the other ranks see the failure too, and must not take the blame.
					btl := []string{"tcp", "sm"}[min(i, 1)]
					jobs = append(jobs, startJob(t, "-n", "3", "--set", "btl="+btl, ranks, part))
				}
				for _, job := range jobs {
					require.Equal(t, want.status, job.status(), job.messages())
					require.Regexp(t, `(?s)last words\n.*tandem: rank 1 \(pid \d+ on \S+\) `+want.text, job.messages())
				}
			}
		})
	}
}

func TestNoRankOutlivesTheLauncher(t *testing.T) {
	t.Parallel()
	for name, command := range map[string][]string{
		"plain":       {ranks, "wait"},
		"wrapped":     {"sh", "-c", `"$0" wait; true`, ranks},
		"own session": {"sh", "-c", `setsid "$0" wait; true`, ranks},
		"without MPI": {"sh", "-c", `sleep 600 & echo $!; wait`},
		"other hosts": {"-launcher", "fork", "-hosts", "a", "sh", "-c", `"$0" wait; true`, ranks},
	} {
		for _, sig := range []unix.Signal{unix.SIGKILL, unix.SIGTERM} {
			t.Run(name+" "+sig.String(), func(t *testing.T) {
				t.Parallel()
				job := startJob(t, append([]string{"-n", "2", "--set", "kill_delay=100ms"}, command...)...)
				pids := job.pids(2)
				job.signal(sig)
				if status := job.status(); sig == unix.SIGTERM {
					assert.Equal(t, 143, status)
				}
				testenv.RequireGone(t, pids...)
			})
		}
	}
}

func TestASecondInterruptKills(t *testing.T) {
	t.Parallel()
	job := startJob(t, "-n", "2", "--set", "kill_delay=1h", "sh", "-c", `"$0" wait; true`, ranks)
	pids := job.pids(2)
	job.signal(unix.SIGINT)
	require.Eventually(t, func() bool { return strings.Count(job.read(job.stdout), "got interrupt") == 2 }, patience, pollInterval)
	job.signal(unix.SIGINT)
	assert.Equal(t, 130, job.status())
	testenv.RequireGone(t, pids...)
}

func TestAFailureAfterFinalizeLetsTheOthersFinish(t *testing.T) {
	t.Parallel()
	for _, hosts := range []string{"localhost", "a,b"} {
		job := startJob(t, "-n", "2", "-launcher", "fork", "-hosts", hosts, "-print-all-exitcodes",
			"sh", "-c", `"$0" ring >/dev/null; test $TANDEM_RANK = 1 && exit 3; sleep 0.5; echo results`, ranks)
		assert.Equal(t, 3, job.status())
		assert.Equal(t, []string{"results"}, job.lines())
		assert.Regexp(t, `Exit codes: \[\S+\] 0(,| \[b\] )3\ntandem: rank 1 .* exited with status 3\n$`, job.messages())
	}
	deserted := startJob(t, "-n", "2", "sh", "-c", `"$0" ring; test $TANDEM_RANK = 1 && exit 3; "$0" ring`, ranks)
	assert.Equal(t, 3, deserted.status(), "a rank that is waited for again still ends the job")
}

func TestTheTimeoutEndsAJobThatNobodyReads(t *testing.T) {
	t.Parallel()
	for _, hosts := range []string{"localhost", "a"} {
		t.Run(hosts, func(t *testing.T) {
			t.Parallel()
			fifo := t.TempDir() + "/fifo"
			require.NoError(t, unix.Mkfifo(fifo, 0o600))
			job := start(t, "sh", "-c", `exec "$0" run -n 2 -launcher fork -hosts "$1" --timeout 2 yes 1<>"$2"`, tandem, hosts, fifo)
			assert.Equal(t, 110, job.status())
			assert.Regexp(t, `tandem: the job timed out after 2s\n$`, job.messages())
		})
	}
}

func TestAJobIsSuspendedAndResumed(t *testing.T) {
	t.Parallel()
	job := startJob(t, "-n", "2", ranks, "deadlock")
	pids := append(job.pids(2), job.Process.Pid)
	for _, sig := range []unix.Signal{unix.SIGTSTP, unix.SIGCONT} {
		job.signal(sig)
		for _, pid := range pids {
			require.Eventually(t, func() bool {
				return strings.Contains(job.read(fmt.Sprintf("/proc/%d/stat", pid)), ") T ") == (sig == unix.SIGTSTP)
			}, patience, pollInterval, "%v", sig)
		}
	}
	job.awaitReport("cycle: ")
}

func TestNoFileIsLeft(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	job := func(part string) *process { return startJob(t, "-n", "3", "--set", "shm_dir="+dir, ranks, part) }
	files := func() []os.DirEntry {
		entries, err := os.ReadDir(dir)
		require.NoError(t, err)
		return entries
	}
	// This stands for a job in its start-up, where segments still have their names.
	segment, err := shm.Create(1, shm.Options{Dir: dir})
	require.NoError(t, err)
	live := files()[0].Name()
	onlyLive := func() {
		t.Helper()
		require.Len(t, files(), 1)
		require.Equal(t, live, files()[0].Name())
	}

	job("ring").result()
	onlyLive()
	assert.Equal(t, 17, job("abort").status())
	onlyLive()
	for _, sig := range []unix.Signal{unix.SIGINT, unix.SIGTERM, unix.SIGKILL} {
		looping := job("loop")
		pids := looping.pids(3)
		looping.signal(sig)
		assert.NotZero(t, looping.status())
		testenv.RequireGone(t, pids...)
		if sig == unix.SIGKILL { // Nobody is left to remove a segment that a collective was just making.
			require.Eventually(t, func() bool { return job("ring").status() == 0 && len(files()) == 1 }, patience, pollInterval, "the next launch sweeps")
		}
		onlyLive()
	}

	// And this for what such a job leaves when it is killed.
	contents, err := os.ReadFile(dir + "/" + live)
	require.NoError(t, err)
	require.NoError(t, segment.Close())
	require.NoError(t, os.WriteFile(dir+"/"+live, contents, 0o600))
	require.Eventually(t, func() bool { return job("ring").status() == 0 && len(files()) == 0 }, patience, pollInterval, "the next launch sweeps")
}

func TestARankThatNeverCallsInit(t *testing.T) {
	t.Parallel()
	absent := startJob(t, "-n", "3", ranks, "absent")
	assert.Equal(t, 1, absent.status())
	assert.Regexp(t, `rank 1 .* exited without calling Init`, absent.messages())

	late := startJob(t, "-n", "2", "--set", "connect_timeout=1s", ranks, "late")
	require.Eventually(t, func() bool { return strings.Contains(late.messages(), "still waiting for rank 1 to call Init") }, patience, pollInterval)
	late.awaitReport(`rank 1 \(pid.*\): never arrived in Init`, `rank 0 \(pid.*\): waiting in Init`)
}

// awaitReport asks with SIGQUIT until the report matches all patterns, since
// the ranks may not have reached their places yet.
func (p *process) awaitReport(patterns ...string) {
	p.t.Helper()
	require.EventuallyWithT(p.t, func(c *assert.CollectT) {
		if strings.Contains(p.messages(), "tandem: ") || len(p.lines()) > 0 { // By then it catches signals.
			p.signal(unix.SIGQUIT)
		}
		for _, pattern := range patterns {
			assert.Regexp(c, pattern, p.messages())
		}
	}, patience, 10*pollInterval)
	p.signal(unix.SIGTERM)
	assert.Equal(p.t, 143, p.status())
}

func TestAClosedOutputEndsTheJobQuietly(t *testing.T) {
	t.Parallel()
	pipeline := start(t, "sh", "-c", `{ "$0" run -n 2 yes; echo $? >&2; } | head -n 1`, tandem)
	assert.Equal(t, []string{"y"}, pipeline.result())
	assert.Equal(t, "141\n", pipeline.messages())
}
