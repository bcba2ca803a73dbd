package launch

import (
	"io"
	"strconv"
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
		requireGone(t, pids...)
	})
}

func TestAFilterThatOutlivesItsRankWaitsForASlowReader(t *testing.T) {
	t.Parallel()
	tr, out := script(t, 1, "head -c 1000000 /dev/zero &"), &stalled{delay: 3 * time.Second}
	tr.Output.Stdout = out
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
	tr, out := script(t, 1, `echo $PPID; while read -r line; do echo "$line"; done`).on("a"), make(chanWriter)
	input, keyboard := io.Pipe()
	tr.Stdin, tr.Output.Stdout, tr.Output.Dir = input, out, t.TempDir()
	status := make(chan int, 1)
	go func() { status <- Run(tr.Job) }()
	helper, err := strconv.Atoi(strings.TrimSpace(<-out))
	require.NoError(t, err)

	// The first line blocks the head, so the others wait in the connection.
	_, _ = io.WriteString(keyboard, "first\n")
	require.Eventually(t, func() bool { return strings.Contains(fileText(t, tr.Output.Dir+"/rank.0/stdout"), "first") }, patience, pollInterval)
	_, _ = io.WriteString(keyboard, "last\n")
	time.Sleep(time.Second) // Nothing shows when the helper has sent it.
	require.NoError(t, unix.Kill(helper, unix.SIGKILL))
	require.Eventually(t, func() bool { return testenv.Gone(helper) }, patience, pollInterval)
	time.Sleep(1500 * time.Millisecond)
	assert.Equal(t, "first\n", <-out)
	select {
	case text := <-out:
		assert.Equal(t, "last\n", text)
		assert.Equal(t, 1, <-status)
	case <-status:
		t.Error("the last line is lost")
	}
}
