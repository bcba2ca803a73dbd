package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

const cycleOfTwo = "cycle: rank 0 waits for rank 1, which waits for rank 0"

func TestPollsAndSelectsExplainThemselves(t *testing.T) {
	t.Parallel()
	const at = ` at \S+/ranks/\w+.go:\d+`
	for part, says := range map[string]string{
		"test":        `polling with Request.Test` + at + `: receive from rank 0 with tag 1`,
		"testall":     `polling with TestAll` + at + `: collective on the world`,
		"iprobe":      `(?s)polling with Iprobe` + at + `: receive from rank 0 with tag 1.*Iprobe` + at + `: receive from rank 0 with tag 2`,
		"select":      `waiting on Request.Done` + at + `: receive from rank 0 with tag 1`,
		"window-test": `polling with Window.Test` + at + `\s+waits for Complete for rank 1`,
	} {
		job := startJob(t, "-n", "2", ranks, part)
		job.pids(2)
		job.awaitReport(says, cycleOfTwo)
	}
}

func (p *process) awaitOwnReport(says string) {
	require.EventuallyWithT(p.t, func(c *assert.CollectT) {
		assert.Regexp(c, `(?s)longer than hang_report.*blocked in Recv at \S+.go:\d+.*`+says+`.*`+cycleOfTwo, p.messages())
	}, patience, pollInterval)
	p.signal(unix.SIGTERM)
}

func TestRanksReportAHangByThemselves(t *testing.T) {
	t.Parallel()
	place, env := testenv.MeetingPlace(t), strings.Fields("TANDEM_HANG_REPORT=200ms TANDEM_BTL=tcp")
	member(t, place, 1, 2, "iprobe", env...)
	member(t, place, 0, 2, "iprobe", env...).awaitOwnReport("polling with Iprobe")
}

func TestAFreshReportDoesNotHideALaterHang(t *testing.T) {
	t.Parallel()
	job := startJob(t, "-n", "2", "--set", "hang_report=200ms", ranks, "deadlock-on-cue")
	late := job.pids(1)[0]
	require.Eventually(t, func() bool { return strings.Contains(job.messages(), "longer than hang_report") }, patience, pollInterval)
	require.NoError(t, unix.Kill(late, unix.SIGUSR1))
	job.awaitOwnReport("")
	assert.Equal(t, 143, job.status())
}

func TestRanksReportAHangUnderHydra(t *testing.T) {
	t.Parallel()
	start(t, testenv.Program(t, "mpiexec.hydra"), "-launcher", "fork", "-hosts", "127.0.0.1", "-localhost", "127.0.0.1",
		"-genv", "TANDEM_HANG_REPORT", "200ms", "-n", "2", ranks, "select").awaitOwnReport("waiting on Request.Done")
}
