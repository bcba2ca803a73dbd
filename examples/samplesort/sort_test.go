package main

import (
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestSortsAndBalances(t *testing.T) {
	for _, ranks := range []int{1, 2, 3, 7} {
		mpitest.Run(t, ranks, func(t *testing.T, world *mpi.Comm) {
			me := world.Rank()
			random := rand.New(rand.NewPCG(2, uint64(me)))
			for _, input := range []struct {
				keys     int
				distinct uint64
			}{{0, 1}, {me % 2, 9}, {1000, 1}, {1000, 3}, {1000, 1 << 60}, {3000 * (me % 3), 1 << 60}} {
				keys := make([]uint64, input.keys)
				for i := range keys {
					keys[i] = random.Uint64N(input.distinct)
				}
				want := everyones(t, world, keys)
				slices.Sort(want)

				part, err := sampleSort(world, keys)
				require.NoError(t, err)
				require.True(t, slices.Equal(want, everyones(t, world, part)), "%+v", input)
				require.LessOrEqual(t, len(part), len(want)/ranks*5/4+1, "%+v", input)
			}

			var log strings.Builder
			require.NoError(t, run(world, 500, &log))
			require.Equal(t, me == 0, strings.Contains(log.String(), "verified"))
			require.ErrorContains(t, run(world, -1, io.Discard), "--keys")
		})
	}
}

func everyones(t *testing.T, c *mpi.Comm, keys []uint64) []uint64 {
	parts, err := mpi.AllgatherValues(c, keys)
	require.NoError(t, err)
	return slices.Concat(parts...)
}

func TestVerifyFindsFaults(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		falling := [][]uint64{{5}, {}, {4}}[world.Rank()]
		require.ErrorContains(t, verify(world, falling, falling), "out of order")
		require.ErrorContains(t, verify(world, []uint64{1, 3}, []uint64{2, 2}), "lost")
	})
}
