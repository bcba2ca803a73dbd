package e2e

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func member(t *testing.T, place string, rank, size int, part string, env ...string) *process {
	return start(t, slices.Concat([]string{"env", "TANDEM_COORDINATOR=" + place, "TANDEM_SECRET=known to the job",
		fmt.Sprint("TANDEM_RANK=", rank), fmt.Sprint("TANDEM_SIZE=", size)}, env, []string{ranks, part})...)
}

func TestProcessesFormAJobInAnyOrder(t *testing.T) {
	t.Parallel()
	for _, order := range [][]int{{0, 1, 2}, {2, 1, 0}} {
		place := testenv.MeetingPlace(t)
		var members []*process
		for _, rank := range order {
			members = append(members, member(t, place, rank, 3, "ring"))
		}
		var lines []string
		for _, m := range members {
			lines = append(lines, m.result()...)
		}
		assert.ElementsMatch(t, ring(3), lines)
	}
}

func TestOptionsOfInitFormAJob(t *testing.T) {
	t.Parallel()
	command := []string{ranks, "options", "coordinator=" + testenv.MeetingPlace(t), "secret=known to the job", "size=2"}
	second := start(t, slices.Concat(command, []string{"rank=1"})...)
	assert.Equal(t, ring(2), append(start(t, append(command, "rank=0")...).result(), second.result()...))
}

func TestMisfitsAreTurnedAway(t *testing.T) {
	t.Parallel()
	place := testenv.MeetingPlace(t)
	first := member(t, place, 0, 2, "parent")
	for setting, want := range map[string]string{
		"TANDEM_SECRET=known to another job": "another secret",
		"TANDEM_SECRET=a":                    "make one with `openssl rand -hex 32`",
		"TANDEM_SIZE=3":                      "rank 0 has the size 2, and this process 3",
		"TANDEM_SECRET=":                     "needs the settings rank, size and secret",
		"TANDEM_RANK=2":                      "ranks count from 0",
		"TANDEM_COORDINATOR=":                "where the other ranks are",
		"TANDEM_COORDINATOR=host":            "HOST:PORT",
	} {
		misfit := member(t, place, 1, 2, "ring", setting)
		assert.Equal(t, 1, misfit.status())
		assert.Contains(t, misfit.messages(), want)
	}
	assert.Equal(t, ring(1), member(t, place, 1, 2, "parent").result())
	assert.Equal(t, ring(1), first.result())
}

func TestAJobWithoutALauncherEndsTogether(t *testing.T) {
	t.Parallel()
	for part, want := range map[string]struct {
		status int
		text   string
	}{"abort": {17, "rank 1 aborted the job with code 17"}, "kill": {1, "rank 1 at 127.0.0.1:"}} {
		place := testenv.MeetingPlace(t)
		members := []*process{member(t, place, 0, 3, part), member(t, place, 2, 3, part), member(t, place, 1, 3, part)}
		for _, m := range members[:2] {
			assert.Equal(t, want.status, m.status())
			assert.Contains(t, m.messages(), want.text)
		}
		assert.NotZero(t, members[2].status())
	}

	place := testenv.MeetingPlace(t)
	first, second := member(t, place, 0, 2, "wait"), member(t, place, 1, 2, "wait")
	second.pids(1)
	first.signal(os.Kill)
	assert.Equal(t, 1, second.status())
	assert.Contains(t, second.messages(), "lost rank 0 at "+place)
}

func TestMissingMembersAreNamed(t *testing.T) {
	t.Parallel()
	for rank, want := range []string{"ranks 1-2 did not join", "rank 0 did not appear"} {
		lonely := member(t, testenv.MeetingPlace(t), rank, 3, "ring", "TANDEM_CONNECT_TIMEOUT=50ms")
		assert.Equal(t, 1, lonely.status())
		assert.Contains(t, lonely.messages(), want)
	}
}
