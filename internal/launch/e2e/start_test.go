package e2e

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// oneOdd returns the arguments for four ranks of the part "try", of which rank
// odd has one more variable.
func oneOdd(odd int, variable string) []string {
	return []string{"-n", "4", "sh", "-c", fmt.Sprintf(`[ "$PMI_RANK" != %d ] || export "$1"; exec "$0" try`, odd), ranks, variable}
}

// errors waits until n processes have printed why Init failed, and ends them.
func (p *process) errors(n int) []string {
	p.t.Helper()
	require.Eventually(p.t, func() bool { return len(p.lines()) >= n }, patience, pollInterval)
	lines := p.lines()
	p.signal(unix.SIGTERM)
	p.status()
	return lines
}

func checkInitFailsEverywhere(t *testing.T, launcher ...string) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	for _, c := range []struct {
		odd            int
		variable, want string
	}{
		{0, "TANDEM_CHECK=yes", `rank 0 has the setting check=yes, and rank 1 has check=false|rank 3 has the setting check=false, and rank 0 has check=yes`},
		{3, "TANDEM_ALLREDUCE_ALGORITHM=halving", `rank 3 has (the setting )?allreduce_algorithm=halving`},
		{2, "TANDEM_BTL=sm,tcp", `rank 2 has (the setting )?btl=sm,tcp`},
		{1, "TANDEM_LIVENESS=0", `liveness=0`},
		{1, "TANDEM_PRECONNECT=1", `preconnect=1`},
		{2, "TANDEM_CHEK=1", `unknown setting "TANDEM_CHEK"`},
		{3, fmt.Sprintf("TANDEM_PORT_RANGE=%d-%[1]d", taken.Addr().(*net.TCPAddr).Port), `starting the tcp transport`},
	} {
		for _, line := range start(t, slices.Concat([]string{"env", "TANDEM_BTL=tcp"}, launcher, oneOdd(c.odd, c.variable))...).errors(4)[:4] {
			assert.Regexp(t, c.want, line)
		}
	}
}

func TestInitFailsOnAllRanksOrNone(t *testing.T) {
	t.Parallel()
	checkInitFailsEverywhere(t, tandem, "run")
}

func TestInitFailsOnAllRanksUnderHydra(t *testing.T) {
	t.Parallel()
	checkInitFailsEverywhere(t, testenv.Program(t, "mpiexec.hydra"), "-launcher", "fork", "-hosts", "127.0.0.1", "-localhost", "127.0.0.1")
}

func TestInitFailsOnAllRanksWithoutALauncher(t *testing.T) {
	t.Parallel()
	for variable, want := range map[string]string{
		"TANDEM_CHECK=1": "check=1", "TANDEM_CMA=perhaps": "setting cma", "TANDEM_ENCRYPT=always": "encrypt=always",
	} {
		place := testenv.MeetingPlace(t)
		members := []*process{member(t, place, 0, 3, "try"), member(t, place, 1, 3, "try", variable), member(t, place, 2, 3, "try")}
		for _, m := range members {
			require.Eventually(t, func() bool { return len(m.lines()) > 0 }, patience, pollInterval)
		}
		for _, m := range members {
			assert.Regexp(t, want, m.errors(1)[0])
		}
	}
}

func TestABadOptionOnOneRankReachesTheOthers(t *testing.T) {
	t.Parallel()
	for _, line := range startJob(t, "-n", "2", ranks, "try", ":", "-n", "1", ranks, "try", "cma=perhaps").errors(3) {
		assert.Contains(t, line, "setting cma")
	}
}

func TestSettingsThatFitTogetherWork(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ btl, variable string }{
		{"sm", "TANDEM_CHECK=Off"}, {"sm", "TANDEM_LIVENESS=1m"}, {"sm", "TANDEM_BCAST_ALGORITHM=AUTO"},
		{"sm,tcp,rdma", "TANDEM_BTL=TCP, vader"}, {"tcp", "TANDEM_BTL=^sm"},
		{"sm", "TANDEM_CMA=off"}, {"sm", "TANDEM_CMA=always"}, {"sm", "TANDEM_HUGEPAGES=off"}, {"sm", "TANDEM_SHM_DIR=" + t.TempDir()},
		{"sm", "TANDEM_UNEXPECTED_BUDGET=0"}, {"rdma", "TANDEM_REGISTRATION_LIMIT=0"},
	} {
		job := startJob(t, append([]string{"--set", "btl=" + c.btl}, oneOdd(1, c.variable)...)...)
		assert.Equal(t, slices.Repeat([]string{"sum 4 <nil>"}, 4), job.result(), c.variable)
	}
}

func TestAWrapperMayCloseTheDescriptors(t *testing.T) {
	t.Parallel()
	closing := []string{testenv.Program(t, "bash"), "-c", `"$0" ring 10>&- 11>&- && "$0" ring 10</dev/null`, ranks}
	twice := slices.Sorted(slices.Values(slices.Repeat(ring(3), 2)))
	assert.Equal(t, twice, startJob(t, append([]string{"-n", "3"}, closing...)...).result())
	assert.Equal(t, twice, startJob(t, append([]string{"-n", "3", "-launcher", "fork", "-hosts", "a,b"}, closing...)...).result())
}

func checkNoWorldsOfOne(t *testing.T, launcher ...string) {
	for _, wrapper := range []string{
		`exec env -i "$0" ring`, `env -i "$0" ring; exit`, `env -i "$0" ring 10>&- 11>&-; exit`,
		`exec env -i "$BASH" -c '"$0" ring 10>&- 11>&-; exit' "$0"`, `exec env -u PMI_FD "$0" ring`,
	} {
		job := start(t, slices.Concat(launcher, []string{"-n", "2", testenv.Program(t, "bash"), "-c", wrapper, ranks})...)
		assert.NotZero(t, job.status(), wrapper)
		assert.Contains(t, job.messages(), "every process would run as a world of one", wrapper)
		assert.NotContains(t, job.lines(), ring(1)[0], wrapper)
	}
	for _, command := range [][]string{{ranks, "strict-parent"}, {"sh", "-c", `"$0" strict-parent; exit`, ranks}, {"env", "-i", "TANDEM_SIZE=1", ranks, "ring"}} {
		assert.Equal(t, slices.Repeat(ring(1), 2), start(t, slices.Concat(launcher, []string{"-n", "2"}, command)...).result())
	}
}

func TestAClearedEnvironmentIsNoWorldOfOne(t *testing.T) {
	t.Parallel()
	checkNoWorldsOfOne(t, tandem, "run")
}

func TestAClearedEnvironmentIsNoWorldOfOneUnderHydra(t *testing.T) {
	t.Parallel()
	checkNoWorldsOfOne(t, testenv.Program(t, "mpiexec.hydra"), "-launcher", "fork", "-hosts", "127.0.0.1", "-localhost", "127.0.0.1")
}

func TestTheCoordinatorWinsOverAForeignLauncher(t *testing.T) {
	t.Parallel()
	for _, variables := range []string{"SLURM_STEP_NUM_TASKS=2", "SLURM_STEP_NUM_TASKS=2 PMI_FD=99 PMI_RANK=0 PMI_SIZE=2"} {
		place, env := testenv.MeetingPlace(t), strings.Fields(variables)
		second := member(t, place, 1, 2, "ring", env...)
		assert.Equal(t, ring(2), append(member(t, place, 0, 2, "ring", env...).result(), second.result()...))
	}
	assert.Equal(t, ring(2), startJob(t, "-n", "2", "--set", "coordinator="+testenv.MeetingPlace(t), ranks, "ring").result())
}

func TestACPUQuotaLowersTheDefaultNumberOfRanks(t *testing.T) {
	if !testenv.Unshared(t, unix.CLONE_NEWNS) {
		return
	}
	set := testenv.PretendCgroup(t)
	set("150000 100000", "cpu.max")
	set("100000", "cpu.cfs_quota_us", "cpu.cfs_period_us")
	assert.Equal(t, ring(1), startJob(t, ranks, "ring").result())
	assert.Equal(t, ring(3), startJob(t, "-n", "3", ranks, "ring").result())
}
