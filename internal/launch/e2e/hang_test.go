package e2e

import (
	"bytes"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestADeadlockExplainsItself(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile("testdata/ranks/main.go")
	require.NoError(t, err)
	before, _, _ := bytes.Cut(source, []byte("the line of the deadlock"))
	line := bytes.Count(before, []byte("\n")) + 1

	for _, hosts := range []string{"localhost", "far"} {
		job := startJob(t, "-n", "3", "-launcher", "fork", "-hosts", hosts, ranks, "deadlock")
		job.pids(3)
		job.awaitReport(
			fmt.Sprintf(`rank 1 \(pid \d+ on \S+\): blocked in Recv at \S+/ranks/main.go:%d: receive from rank 0 with tag 5 on the world`, line),
			`cycle: rank 0 waits for rank 2, which waits for rank 1, which waits for rank 0`,
			`near match: rank 2 .* a message from rank 1 with tag 6 on the world: only the tag differs`)
	}
}

func TestASkippedCollectiveExplainsItself(t *testing.T) {
	t.Parallel()
	for _, part := range []string{"skip-barrier", "skip-later-barrier"} {
		job := startJob(t, "-n", "3", ranks, part)
		job.pids(3)
		job.awaitReport(`ranks 0,2: blocked in Barrier at \S+main.go:\d+: collective on the world`,
			`rank 1 \(.*\): blocked in Recv`, `cycle: rank 0 waits for rank 1, which waits for rank 0`)
	}
	job := startJob(t, "-n", "3", ranks, "finish-early")
	assert.Equal(t, 1, job.status())
	assert.Contains(t, job.messages(), "called Barrier(), but rank 1 has entered Finalize")
}

func TestCyclesThroughRequestsAndWindows(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ btl, part, says string }{
		{"sm", "ibarrier", `WaitAll at \S+: collective on the world`},
		{"sm", "idup", `WaitAll at \S+: collective on the world`},
		{"sm", "isendrecv", `WaitAll at \S+: receive from rank 0 with tag 1`},
		{"sm", "lock", `(?s)owes the exclusive lock of rank 0 on window 0x.*waits for a shared lock of rank 0`},
		{"tcp", "lockall", `Window.Flush at \S+\s+waits for a shared lock of rank 0`},
		{"tcp", "start", `waits for Post of rank 0 on window 0x`},
		{"sm", "complete", `(?s)owes Complete for rank 1.*waits for Complete for rank 1`},
		{"sm", "fence", `Window.Fence at \S+: collective on window 0x`},
	} {
		job := startJob(t, "-n", "2", "--set", "btl="+c.btl, ranks, c.part)
		job.pids(2)
		job.awaitReport(c.says, "cycle: rank 0 waits for rank 1, which waits for rank 0")
	}
}

func TestAMessageOnTheWrongCommunicatorIsPointedOut(t *testing.T) {
	t.Parallel()
	job := startJob(t, "-n", "2", ranks, "wrong-comm")
	job.pids(2)
	job.awaitReport(`receive from rank 0 with tag 0 on communicator "reversed", .*: only the communicator differs`)
}

func TestTheTimeoutReportsAndEnds(t *testing.T) {
	t.Parallel()
	job := startJob(t, "-n", "2", "--timeout", "5.5", ranks, "deadlock")
	assert.Equal(t, 110, job.status())
	assert.Regexp(t, `(?s)where the ranks are:.*timed out after 5.5s\n$`, job.messages())
}

func TestAStoppedRankDoesNotHoldUpTheReport(t *testing.T) {
	t.Parallel()
	job := startJob(t, "-n", "2", ranks, "deadlock")
	pid := job.pids(2)[0]
	require.NoError(t, unix.Kill(pid, unix.SIGSTOP))
	job.awaitReport(fmt.Sprintf(`\(pid %d on \S+\): did not answer`, pid), "blocked in Recv")
}
