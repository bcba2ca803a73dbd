package mpi_test

import (
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestInitWorksAgainAfterFinalize(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		_, err := mpi.Init()
		require.ErrorContains(t, err, "twice")
		var descriptors, goroutines int
		for round := range 5 {
			require.NoError(t, mpi.Send(world, []int{-1}, (world.Rank()+1)%3, 0)) // The next job must not get it.
			require.NoError(t, mpi.Finalize())
			if round == 1 {
				descriptors, goroutines = len(made(os.ReadDir("/proc/self/fd"))), runtime.NumGoroutine()
			}
			old := world
			world = made(mpi.Init())
			assert.False(t, mpi.Finalized())
			assert.Equal(t, old.Rank(), world.Rank())
			assert.ErrorIs(t, old.Barrier(), mpi.ErrOther)

			word := []int{round}
			made(mpi.SendrecvReplace(world, word, (world.Rank()+1)%3, 0, mpi.AnySource, 0))
			require.NoError(t, mpi.Allreduce(world, word, word, mpi.Sum))
			assert.Equal(t, 3*round, word[0])
		}
		require.NoError(t, mpi.Finalize())
		for runtime.NumGoroutine() > goroutines || len(made(os.ReadDir("/proc/self/fd"))) > descriptors {
			time.Sleep(time.Millisecond) // A leak runs into the test's limit.
		}
	})
}

func TestWhatEndsAJobThatContinues(t *testing.T) {
	for name, c := range map[string]struct {
		rank1  func(world *mpi.Comm) error
		status int
	}{
		"a panic":            {func(*mpi.Comm) error { panic("lost") }, 0},
		"an abort of Self":   {func(*mpi.Comm) error { mpi.Self().Abort(17); return nil }, 0},
		"an abort":           {func(world *mpi.Comm) error { world.Abort(17); return nil }, 17},
		"an unhandled error": {func(*mpi.Comm) error { return os.ErrNotExist }, 1},
	} {
		program := func(*testing.T, int) {
			mpi.Main(func(world *mpi.Comm) error {
				if world.Rank() == 1 {
					return c.rank1(world)
				}
				return nil
			})
			os.Exit(0)
		}
		t.Run(name, func(t *testing.T) {
			mpitest.Run(t, 2, nil, mpitest.Set("on_failure", "continue"), mpitest.BeforeInit(program),
				mpitest.Outcome(func(status int, output string) { assert.Equal(t, c.status, status, output) }))
		})
	}
}

func TestAnOptionOfInitMakesTheJobContinue(t *testing.T) {
	program := func(_ *testing.T, rank int) {
		world := made(mpi.Init(mpi.WithSetting("on_failure", "continue")))
		if rank == 1 {
			os.Exit(3)
		}
		_, err := mpi.Recv(world, []int{0}, 1, 0)
		require.ErrorIs(t, err, mpi.ErrProcFailed)
		require.NoError(t, mpi.Finalize())
		os.Exit(0)
	}
	mpitest.Run(t, 2, nil, mpitest.BeforeInit(program), mpitest.Outcome(func(status int, output string) {
		assert.Zero(t, status, output)
		assert.Contains(t, output, "exited with status 3; the job goes on")
	}))
}
