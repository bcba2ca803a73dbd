package ofi

import (
	"bytes"
	"os"
	"os/signal"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/transport/transporttest"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func run(t *testing.T, n int, settings map[string]string, body func(*testing.T, *mpi.Comm), options ...mpitest.Option) {
	for name, value := range settings {
		options = append([]mpitest.Option{mpitest.Set(name, value)}, options...)
	}
	mpitest.Run(t, n, body, options...)
}

func TestBesideSharedMemory(t *testing.T) {
	run(t, 3, settingsFor(t, "tcp"), func(t *testing.T, c *mpi.Comm) {
		next, previous := (c.Rank()+1)%3, (c.Rank()+2)%3
		for _, size := range []int{8, 50_000, 3 << 20} {
			got := make([]byte, size)
			_, err := mpi.Sendrecv(c, transporttest.Pattern(uint64(c.Rank()), size), next, 0, got, previous, 0)
			require.NoError(t, err)
			require.True(t, bytes.Equal(transporttest.Pattern(uint64(previous), size), got))
		}
		traffic, err := c.Traffic(next)
		require.NoError(t, err)
		assert.Equal(t, []string{"sm", "ofi", "ofi"}[c.Rank()], traffic.Transport)
		assert.NotZero(t, mpi.RegistrationCache().Registrations)
	}, mpitest.Set("btl", "sm,ofi"), mpitest.Nodes(0, 0, 1))
}

func TestSignalsStayTheProgramsOwn(t *testing.T) {
	eachProvider(t, func(t *testing.T, settings map[string]string) {
		signals := make(chan os.Signal, 1)
		run(t, 2, settings, func(t *testing.T, _ *mpi.Comm) {
			assert.Panics(t, func() { (*atomic.Int32)(nil).Store(1) })
			require.NoError(t, unix.Kill(os.Getpid(), unix.SIGTERM))
			<-signals
			assert.Empty(t, os.Getenv("FI_MR_CACHE_MONITOR"))
		}, mpitest.Nodes(0), mpitest.Env("FI_MR_CACHE_MONITOR", ""), mpitest.BeforeInit(func(*testing.T, int) { signal.Notify(signals, unix.SIGTERM) }))
	})
}

// Load on the machine can only lower a rank's share of a CPU.
func TestAWaitingRankSleeps(t *testing.T) {
	const wait = time.Second
	eachProvider(t, func(t *testing.T, settings map[string]string) {
		run(t, 2, settings, func(t *testing.T, c *mpi.Comm) {
			used := func() time.Duration {
				var now unix.Timespec
				require.NoError(t, unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now))
				return time.Duration(now.Nano())
			}
			require.NoError(t, c.Barrier())
			before, began := used(), time.Now()
			if c.Rank() == 0 {
				time.Sleep(wait)
			}
			require.NoError(t, c.Barrier())
			t.Logf("%v of CPU time", used()-before)
			assert.Less(t, used()-before, max(wait, time.Since(began))/2)
		}, mpitest.Nodes(0))
	})
}
