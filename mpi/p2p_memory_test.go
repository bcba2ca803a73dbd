package mpi_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// The budget holds a few rounds, so a send would block if their messages were kept.
func TestFreedCommunicatorsDropTheirMessages(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		sender := world.Rank() == 0
		for round := range 40 {
			c, late := made(world.Dup()), round%2 == 1
			if !sender && late {
				require.NoError(t, c.Free())
			}
			require.NoError(t, world.Barrier())
			for i := 0; sender && i < 200; i++ {
				require.NoError(t, mpi.Send(c, make([]byte, i*round%100), i%2, i))
			}
			if sender && late {
				for _, size := range protocolSizes {
					require.NoError(t, mpi.Send(c, make([]byte, size), 1, 0))
				}
				require.ErrorContains(t, mpi.Ssend(c, []int{1}, 1, 0), "freed the communicator")
			}
			require.NoError(t, world.Barrier())
			if sender || !late {
				require.NoError(t, c.Free())
			}
		}
	}, mpitest.Set("unexpected_budget", "256KiB"))
}

func TestReceivesOutliveTheirCommunicator(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		c := made(world.Dup())
		if world.Rank() == 0 {
			require.NoError(t, world.Barrier())
			for tag := range 2 {
				require.NoError(t, mpi.Send(c, []int{5 + tag}, 1, tag))
			}
			require.NoError(t, mpi.Send(world, []int{0}, 1, 0))
			return
		}
		got := []int{0, 0}
		pending, persistent := mpi.Irecv(c, got[:1], 0, 0), made(mpi.RecvInit(c, got[1:], 0, 1))
		require.NoError(t, c.Free())
		require.NoError(t, world.Barrier())
		recvInt(t, world, 0, 0)
		require.NoError(t, mpi.WaitAll(pending, persistent.Start()))
		require.Equal(t, []int{5, 6}, got)
	})
}

func TestPoolsShrinkAfterABurst(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, c *mpi.Comm) {
		heap := func() int {
			runtime.GC() // a pool's surplus lasts for two collections
			return measureFootprint().heap
		}
		const burst = 30_000
		before, data := heap(), make([]byte, 100)
		listener := mpi.Irecv(c, data, 0, burst)
		var reqs []mpi.Request
		for tag := range burst {
			require.NoError(t, mpi.Send(c, data, 0, tag))
			reqs = append(reqs, mpi.Issend(c, []byte{}, 0, tag))
		}
		for tag := range 2 * burst {
			reqs = append(reqs, mpi.Irecv(c, data, 0, tag*7919%burst))
		}
		peak := heap()
		require.NoError(t, mpi.WaitAll(reqs...))
		assert.Less(t, heap()-before, (peak-before)/20)
		require.NoError(t, listener.Cancel())
	})
}
