package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func TestAsMpirunAndMpiexec(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"mpirun", "mpiexec"} {
		link := filepath.Join(t.TempDir(), name)
		require.NoError(t, os.Symlink(tandem, link))
		assert.Equal(t, ring(5), start(t, link, "-np", "2", ranks, "ring", ":", "-n", "3", ranks, "ring").result())
	}
}

func TestAFolderOfGoCodeIsBuilt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// The build cache stays where it is, and the executable's goes to dir.
	run := func(program string) *process {
		return start(t, "sh", "-c", `GOCACHE=$(go env GOCACHE) GOFLAGS="$GOFLAGS $3" XDG_CACHE_HOME=$1 "$0" run -n 2 --wdir / "$2" ring`, tandem, dir, program, fastLink)
	}
	assert.Equal(t, ring(2), run("./testdata/ranks").result())
	library := run(".")
	assert.Equal(t, 1, library.status())
	assert.Contains(t, library.messages(), "cannot build")
}

func TestOneProcessIsOneRank(t *testing.T) {
	t.Parallel()
	alone := ring(1)[0]
	assert.Equal(t, []string{alone}, start(t, ranks, "ring").result())
	assert.Equal(t, []string{alone, alone}, startJob(t, "-n", "2", ranks, "parent").result(), "a rank's child is a world of one")
	assert.Len(t, startJob(t, "-n", "2", "sh", "-c", `"$0" ring && "$0" ring`, ranks).result(), 4, "a script may run two programs")
	assert.Equal(t, ring(3), startJob(t, "-n", "1", tandem, "run", "-n", "3", ranks, "ring").result(), "a rank may launch a job")

	foreign := start(t, "env", "OMPI_COMM_WORLD_SIZE=2", ranks, "ring")
	assert.NotZero(t, foreign.status())
	assert.Contains(t, foreign.messages(), `use "tandem run"`)
}

func TestReportedBindingsAreTheRealOnes(t *testing.T) {
	t.Parallel()
	allowed, err := binding.Affinity()
	require.NoError(t, err)
	job := startJob(t, "-n", "2", "--report-bindings", ranks, "mask")
	var covered binding.CPUSet
	for _, line := range job.result() {
		rank, list, _ := strings.Cut(line, " ")
		mask, err := binding.ParseCPUSet(list)
		require.NoError(t, err)
		covered = covered.Union(mask)
		assert.Regexp(t, fmt.Sprintf(`rank %s on \S+: (CPUs? %s |not bound)`, rank, list), job.messages())
	}
	assert.Equal(t, allowed, covered, "no core idles while two such jobs oversubscribe others")
}

func TestARankfileIsCheckedBeforeAnythingStarts(t *testing.T) {
	t.Parallel()
	rankfile := filepath.Join(t.TempDir(), "ranks")
	require.NoError(t, os.WriteFile(rankfile, []byte("rank 0=localhost slot=0\nrank 1=far slot=999:0\n"), 0o600))
	job := startJob(t, "-launcher", "fork", "--rankfile", rankfile, "echo", "started")
	assert.Equal(t, 1, job.status())
	assert.Contains(t, job.messages(), rankfile+":2")
	assert.Empty(t, job.lines())
}

func TestDryRun(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"\ufeff# hosts\r\n\r\nn-1 slots=2 # spare\r\nn-2\tslots=1 ": "3 ranks on 2 hosts",
		"localhost\n127.0.0.1\n::1\n":                               "3 ranks on 1 host",
		"job.1-w0 slots=1\njob.1-w1 slots=1\n":                      "2 ranks on 2 hosts",
	} {
		hosts := filepath.Join(t.TempDir(), "hosts")
		require.NoError(t, os.WriteFile(hosts, []byte(text), 0o600))
		assert.Contains(t, startJob(t, "--set", "launch_agent=false", "--hostfile", hosts, "--dry-run", "absent").result(), want)
	}
}

func TestADryRunKeepsValuesToItself(t *testing.T) {
	t.Parallel()
	plan := strings.Join(startJob(t, "-n", "1", "-x", "TOKEN=hunter2", "--dry-run", "absent", "a b").result(), "\n")
	assert.Contains(t, plan, "TOKEN=... absent 'a b'")
	assert.NotContains(t, plan, "hunter2")
}

func TestChoicesOfTransport(t *testing.T) {
	t.Parallel()
	assert.Equal(t, ring(2), startJob(t, "-n", "2", "--mca", "btl", "vader,self", ranks, "ring").result())
	for list, want := range map[string]string{"^tcp,^sm": "whole list", "^sm,tcp,rdma": "cannot reach each other", "smm": `did you mean "sm"`} {
		job := startJob(t, "-n", "2", "--mca", "btl", list, ranks, "ring")
		assert.NotZero(t, job.status())
		assert.Contains(t, job.messages(), want)
	}
}

func TestLimitsOnFiles(t *testing.T) {
	t.Parallel()
	soft := start(t, "sh", "-c", `ulimit -S -n 20; exec "$0" run -n 12 echo started`, tandem)
	assert.Len(t, soft.result(), 12)

	// In a user namespace, not even root may raise a hard limit.
	hard := []string{"sh", "-c", `ulimit -n 20; exec "$0" run -n 12 echo started`, tandem}
	if os.Geteuid() == 0 {
		hard = append([]string{testenv.Program(t, "unshare"), "--map-root-user"}, hard...)
	}
	job := start(t, hard...)
	assert.Equal(t, 1, job.status())
	assert.Contains(t, job.messages(), "ulimit -H -n")
	assert.Empty(t, job.lines())
}

func TestTheLimitOnProcesses(t *testing.T) {
	t.Parallel()
	// Root has no such limit, and in a new namespace the user's other processes do not count.
	limited := func(limit string) *process {
		return start(t, testenv.Program(t, "unshare"), "--map-user=1000", testenv.Program(t, "prlimit"), "--nproc="+limit,
			tandem, "run", "-n", "20", testenv.Program(t, "awk"), "/processes/ { print $3 }", "/proc/self/limits")
	}
	assert.Equal(t, "1000", limited("100:1000").result()[0])
	job := limited("100:100")
	assert.Equal(t, 1, job.status())
	assert.Contains(t, job.messages(), "ulimit -H -u")
	assert.Empty(t, job.lines())
}

func TestWithoutATopologyRanksRunUnbound(t *testing.T) {
	t.Parallel()
	allowed, err := binding.Affinity()
	require.NoError(t, err)
	job := start(t, testenv.Program(t, "unshare"), "--map-root-user", "--mount", "sh", "-c",
		`"$2" -t tmpfs none /sys/devices/system && exec "$0" run -n 2 --bind-to core "$1" mask`, tandem, ranks, testenv.Program(t, "mount"))
	assert.Equal(t, []string{"0 " + allowed.String(), "1 " + allowed.String()}, job.result())
	assert.Regexp(t, `^tandem: warning: ranks run unbound [^\n]*\n$`, job.messages())
}

func TestVerboseLogsEachStep(t *testing.T) {
	t.Parallel()
	job := startJob(t, "-v", "-launcher", "fork", "-H", "a", ranks, "ring")
	job.result()
	assert.Regexp(t, `(?s)starting a helper on a.*rank 0 \(pid \d+ on a\) has started.*called Init.*called Finalize.*has exited.*ended with status 0`, job.messages())
}

func TestHelp(t *testing.T) {
	t.Parallel()
	assert.Contains(t, start(t, tandem, "help", "run").result(), "Examples:")
	assert.Regexp(t, `^Tandem \S+$`, start(t, tandem, "--version").result()[0])
	mistake := start(t, tandem, "rnu")
	assert.Equal(t, 2, mistake.status())
	assert.Contains(t, mistake.messages(), `did you mean "run"`)
}
