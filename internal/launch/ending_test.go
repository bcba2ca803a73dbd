package launch

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func TestRanksHearOfSIGINTFirst(t *testing.T) {
	hereAndThere(t, func(t *testing.T, hosts []string) {
		// Rank 0 leaves at once, which must not cut short the other's saving.
		tr := script(t, 2, `trap 'test $TANDEM_RANK = 0 || sleep 0.3; echo saved; exit 130' INT; echo; while :; do sleep 0.1; done`).on(hosts...)
		tr.Settings["kill_delay"] = patience.String()
		_, status := tr.start(t)
		tr.signals <- unix.SIGINT
		assert.Equal(t, 130, <-status)
		assert.Equal(t, 2, strings.Count(tr.out.String(), "saved"))

		deaf := script(t, 1, `trap '' INT TERM; echo $$; exec sleep 600`).on(hosts...)
		deaf.Settings["kill_delay"] = "10ms"
		pids, status := deaf.start(t)
		deaf.signals <- unix.SIGINT
		assert.Equal(t, 130, <-status)
		testenv.RequireGone(t, pids...)
	})
}

func TestAFilterThatOutlivesItsRankWaitsForASlowReader(t *testing.T) {
	t.Parallel()
	tr, out := script(t, 1, "head -c 1000000 /dev/zero &"), &stalled{delay: shortLimit * 3 / 2}
	tr.Output.Stdout, tr.Settings["kill_delay"] = out, shortLimit.String()
	assert.Zero(t, Run(tr.Job))
	assert.Equal(t, 1000000, out.bytes)
	assert.Empty(t, tr.err.String())
}

func TestKillingLeftoversIsSaid(t *testing.T) {
	hereAndThere(t, func(t *testing.T, hosts []string) {
		for _, leftover := range []string{"sleep 600", "yes"} {
			tr := script(t, 1, leftover+" &").on(hosts...)
			tr.Settings["kill_delay"], tr.Output.Stdout = "20ms", io.Discard
			assert.Zero(t, Run(tr.Job))
			assert.Contains(t, tr.err.String(), "killing what the ranks have left running")
		}
	})
}

func TestTheLastOutputOfALostHostArrives(t *testing.T) {
	t.Parallel()
	tr, out := script(t, 1, `echo $PPID $$; exec sleep 600`).on("a"), make(chanWriter)
	tr.Output.Stdout, tr.Output.Dir = out, t.TempDir()
	status := make(chan int, 1)
	go func() { status <- Run(tr.Job) }()
	var helper, rank int
	_, err := fmt.Sscan(<-out, &helper, &rank)
	require.NoError(t, err)
	pipe, err := os.OpenFile(fmt.Sprintf("/proc/%d/fd/1", rank), os.O_WRONLY, 0)
	require.NoError(t, err)
	defer pipe.Close()
	// The helper reads a piece only when it has sent the one before.
	feed := func(text string) {
		_, err := pipe.WriteString(text)
		require.NoError(t, err)
		require.Eventually(t, func() bool {
			unread, err := unix.IoctlGetUint32(int(pipe.Fd()), unix.TIOCINQ)
			return err == nil && unread == 0
		}, patience, pollInterval)
	}

	// The first line blocks the head, so the others wait in the connection.
	feed("first\n")
	require.Eventually(t, func() bool { return strings.Contains(fileText(t, tr.Output.Dir+"/rank.0/stdout"), "first") }, patience, pollInterval)
	feed("last\n")
	feed("one that may be lost\n")
	require.NoError(t, unix.Kill(helper, unix.SIGKILL))
	require.Eventually(t, func() bool { return testenv.Gone(helper) }, patience, pollInterval)
	time.Sleep(1500 * time.Millisecond) // room for the head to give up too early
	var shown string
	for {
		select {
		case text := <-out:
			shown += text
		case got := <-status:
			assert.Equal(t, 1, got)
			assert.Regexp(t, "^first\nlast\n", shown)
			return
		}
	}
}
