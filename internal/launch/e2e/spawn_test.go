package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func TestASpawnedRanksFailureIsTheJobs(t *testing.T) {
	t.Parallel()
	for _, command := range [][]string{{ranks}, {tandem, "run", "-n", "2", ranks}} {
		for part, status := range map[string]int{"exit": 5, "abort": 17, "kill": 137} {
			job := start(t, append(command, "spawn", part)...)
			assert.Equal(t, status, job.status(), job.messages())
			assert.Regexp(t, `(?s)last words.*rank 1 of spawned world 1 \(pid`, job.messages())
		}
		job := start(t, append(command, "spawn", "late")...)
		assert.Equal(t, 6, job.status())
		assert.Equal(t, []string{"late words", "late words"}, job.lines())
	}
}

func TestNoSpawnedRankOutlivesItsLauncher(t *testing.T) {
	t.Parallel()
	for _, command := range [][]string{{ranks}, {tandem, "run", "-n", "1", ranks}} {
		job := start(t, append(command, "spawn", "loop")...)
		pids := job.pids(2)
		job.signal(os.Kill)
		job.status()
		testenv.RequireGone(t, pids...)
	}
}

func TestSpawnedRanksShareTheCoresAndNotTheirParents(t *testing.T) {
	t.Parallel()
	assert.Equal(t, startJob(t, "-n", "2", ranks, "mask").result(), startJob(t, "-n", "1", "--bind-to", "core", ranks, "spawn", "share").result())
	all := start(t, ranks, "mask").result()[0][1:]
	assert.Equal(t, []string{"0" + all, "1" + all}, startJob(t, "-n", "2", ranks, "spawn", "share").result())
}

func TestSpawnedRanksOutputNamesTheirWorld(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	job := startJob(t, "-n", "1", "--tag-output", "--output-filename", dir, ranks, "spawn", "ring")
	assert.Equal(t, []string{"[1.0] 0 of 2 got 1", "[1.1] 1 of 2 got 0"}, job.result())
	assert.Equal(t, "1 of 2 got 0\n", job.read(filepath.Join(dir, "rank.1.1", "stdout")))
}

func TestAHangIsExplainedInEveryWorld(t *testing.T) {
	t.Parallel()
	job := startJob(t, "-n", "1", ranks, "spawn", "deadlock")
	job.pids(2)
	job.awaitReport("cycle: ")
	assert.Contains(t, job.messages(), "in spawned world 1, where the ranks are")
}
