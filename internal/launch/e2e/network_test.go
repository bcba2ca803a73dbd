package e2e

import (
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func TestABrokenLinkEndsTheJobOnBothHosts(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ part, btl, cause string }{
		{"hang-up", "tcp", "the other end has gone"},
		{"hang-up", "rdma", "the other end has gone"},
		{"fall-silent", "tcp", "silent for " + shortLimit.String()},
		{"fall-silent", "rdma", "silent for " + shortLimit.String()},
	} {
		dir := t.TempDir()
		job := startJob(t, "-n", "2", "-launcher", "fork", "-hosts", "a,b", "--set", "btl=sm,"+c.btl, "--set", "liveness="+shortLimit.String(), "--set", "shm_dir="+dir, ranks, c.part)
		defer func() { // the four jobs wait side by side
			assert.Equal(t, 1, job.status())
			assert.Regexp(t, `lost its `+c.btl+` connection to node \d \(\S+\): .*`+c.cause, job.messages())
			assert.NotContains(t, job.messages(), "the send has ended")
			testenv.RequireGone(t, job.pids(4)...)
			left, err := os.ReadDir(dir)
			require.NoError(t, err)
			assert.Empty(t, left)
		}()
	}
}

func TestStartUpDataDoesNotGrowWithTheJob(t *testing.T) {
	t.Parallel()
	bytes := func(n, hosts string) int {
		count, err := strconv.Atoi(startJob(t, "-n", n, "-launcher", "fork", "-hosts", hosts, ranks, "meter", t.TempDir()+"/counted").result()[0])
		require.NoError(t, err)
		return count
	}
	assert.InDelta(t, bytes("4", "a:2,b:2"), bytes("16", "a:2,b:2,c:2,d:2,e:2,f:2,g:2,h:2"), 16, "only some numbers get longer")
}

func TestExcludedInterfacesBindTheLauncherToo(t *testing.T) {
	t.Parallel()
	job := startJob(t, "-launcher", "fork", "-H", "a", "--mca", "btl_tcp_if_exclude", "127.0.0.0/8,::1/128", "echo", "started")
	assert.Equal(t, 1, job.status())
	assert.Contains(t, job.messages(), "leave no usable address")

	job = startJob(t, "-launcher", "fork", "-H", "a", "--mca", "btl_tcp_if_include", "absent0", "--mca", "oob_tcp_if_include", "lo", "echo", "started")
	assert.Equal(t, []string{"started"}, job.result(), "unless it has its own")
	assert.Empty(t, job.messages())
}

// A scheduler that preempts a job stops all of its processes, on every host.
func TestASuspensionIsNotSilence(t *testing.T) {
	t.Parallel()
	mark := "TANDEM_SHM_DIR=" + t.TempDir()
	job := start(t, "env", mark, tandem, "run", "-launcher", "fork", "-hosts", "a,b", "--set", "liveness="+shortLimit.String(), ranks, "deadlock")
	job.pids(2)
	all := processesOf(mark)
	require.Len(t, all, 5)
	for _, pid := range all {
		require.NoError(t, unix.Kill(pid, unix.SIGSTOP))
	}
	time.Sleep(shortLimit + 100*time.Millisecond)
	for _, pid := range all {
		require.NoError(t, unix.Kill(pid, unix.SIGCONT))
	}
	job.awaitReport("cycle: ")
	assert.NotContains(t, job.messages(), "silent")
}
