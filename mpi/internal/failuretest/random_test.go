package failuretest

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

var (
	firstSeed = flag.Int("first", 0, "the seed of the first job of TestRandomDeaths")
	seeds     = flag.Int("jobs", 35, "how many jobs TestRandomDeaths runs")
)

const steps, items = 4, 1000

// A fate is when a rank dies: so long after it has begun a step or, if that is
// negative, its first recovery.
type fate struct {
	step  int
	delay time.Duration
}

// Each job adds up some numbers in steps, each after a chore, and repeats a step that
// a death has spoilt. The seeds go through all pairs of a placement and a deadly chore.
func TestRandomDeaths(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random, dir := rand.New(rand.NewPCG(uint64(seed), 0)), mpitest.Dir(t)
			n := 2 + random.IntN(4)
			victims, fates := random.Perm(n)[:1+random.IntN(min(n-1, 3))], map[int]fate{}
			for i, rank := range victims {
				fates[rank] = fate{1, time.Duration(random.IntN(pick(random, 300, 1500, 6000))) * time.Microsecond}
				if i != 0 && random.IntN(3) != 0 {
					fates[rank] = fate{-1, fates[rank].delay / 8}
				}
			}
			segments := filepath.Join(dir, "segments")
			require.NoError(t, os.MkdirAll(segments, 0o700))
			placements[seed%len(placements)].run(t, n, func(t *testing.T, world *mpi.Comm) {
				survive(t, world, seed, dir, fates)
			}, mpitest.Set("shm_dir", segments), mpitest.Set("race_buffers", "false")) // a death may come between any two calls
			left, err := os.ReadDir(segments)
			require.NoError(t, err)
			require.Empty(t, left)
		})
	}
}

func survive(t *testing.T, world *mpi.Comm, seed int, dir string, fates map[int]fate) {
	own, doomed := fates[world.Rank()]
	var spare func()
	reach := func(step int) {
		if doomed && own.step == step && spare == nil {
			spare = dieIn(t, own.delay)
		}
	}
	c, total := world, 0
	for step, try := 0, 0; step < steps; try++ {
		reach(step)
		k := task{c, rand.New(rand.NewPCG(uint64(seed), uint64(1+try))), try, dir}
		err := chores[(seed+len(chores)-1+step)%len(chores)](k)
		sum := []int{0}
		for item := c.Rank(); item < items; item += c.Size() {
			sum[0] += step*items + item
		}
		if err == nil {
			err = mpi.Allreduce(c, sum, sum, mpi.Sum)
		}
		fine := 1
		if err != nil {
			require.True(t, errors.Is(err, mpi.ErrProcFailed) || errors.Is(err, mpi.ErrRevoked), "step %d: %v", step, err)
			reach(-1)
			require.NoError(t, c.Revoke())
			fine = 0
		}
		fine, err = c.Agree(fine)
		require.NoError(t, err)
		if fine == 1 {
			step, total = step+1, total+sum[0]
			continue
		}
		// Only a death gives a reason to shrink, so each takes a rank away.
		smaller, err := c.Shrink()
		require.NoError(t, err)
		require.Less(t, smaller.Size(), c.Size())
		require.GreaterOrEqual(t, smaller.Size(), world.Size()-len(fates))
		if c != world {
			require.NoError(t, c.Free())
		}
		c = smaller
	}
	require.Equal(t, steps*items*(steps*items-1)/2, total)
	if spare != nil {
		spare()
	}
	if spare != nil && own.step >= 0 { // every job has a death, if only while the others finalize
		die()
	}
}
