package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func TestLaunchRunsTheJobThatTandemRunWould(t *testing.T) {
	t.Parallel()
	assert.Equal(t, ring(3), start(t, ranks, "launch", "3", "ring").result())
	assert.Equal(t, startJob(t, ranks, "mask").result(), start(t, ranks, "launch", "0", "mask").result())
}

func TestLaunchYieldsToALauncher(t *testing.T) {
	t.Parallel()
	job := startJob(t, "-n", "2", ranks, "launch", "5", "ring")
	assert.Equal(t, ring(2), job.result())
	assert.Empty(t, job.messages(), "a rank does not return from Launch")
	assert.Equal(t, ring(1), start(t, "env", "TANDEM_SIZE=1", ranks, "launch", "5", "ring").result())

	oneOfMany := start(t, "env", "PMIX_RANK=1", ranks, "launch", "5", "ring")
	assert.Equal(t, 1, oneOfMany.status())
	assert.Contains(t, oneOfMany.messages(), "lead to no server")
}

func TestLaunchReturnsTheJobsFailure(t *testing.T) {
	t.Parallel()
	for part, status := range map[string]int{"exit": 5, "abort": 17, "kill": 137, "leave": 1} {
		job := start(t, ranks, "launch", "2", part)
		assert.Equal(t, status, job.status())
		assert.Regexp(t, `after Launch: mpi: the job failed with status \d+: rank 1 \(pid`, job.messages())
	}
	assert.Equal(t, 1, start(t, ranks, "launch", "-1", "ring").status())
}

func TestEachLaunchRunsItsOwnFunction(t *testing.T) {
	t.Parallel()
	job := start(t, ranks, "launch", "2", "exit", "3", "ring")
	assert.Equal(t, ring(3), job.result())
	assert.Equal(t, 1, strings.Count(job.messages(), "after Launch"))
}

func TestNothingOutlivesLaunch(t *testing.T) {
	t.Parallel()
	for signal, status := range map[os.Signal]int{os.Interrupt: 130, os.Kill: -1} {
		job := start(t, ranks, "launch", "2", "loop")
		pids := job.pids(2)
		job.signal(signal)
		assert.Equal(t, status, job.status())
		testenv.RequireGone(t, pids...)
	}
}

func TestAProgramThatCallsInitOutlivesItsJob(t *testing.T) {
	t.Parallel()
	for victim, cause := range []string{"it has lost rank 0", "rank 1 at"} {
		for _, btl := range []string{"sm", "tcp"} {
			place := testenv.MeetingPlace(t)
			var members []*process
			for rank := range 3 {
				members = append(members, member(t, place, rank, 3, "host", "TANDEM_BTL="+btl))
			}
			for _, m := range members {
				m.pids(1)
			}
			members[victim].signal(os.Kill)
			for rank, m := range members {
				if rank == victim {
					assert.Equal(t, -1, m.status())
				} else if assert.Contains(t, m.result(), "failed: true true true"); btl == "sm" {
					assert.Contains(t, m.messages(), cause)
				}
			}
		}
	}
}
