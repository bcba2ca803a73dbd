package main

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestCountsAsAMapDoes(t *testing.T) {
	const n = 2*batchSize + 7
	want := map[uint64]int{}
	for index := range 3 {
		for _, key := range batch(index, n) {
			want[key]++
		}
	}
	for _, nodes := range [][]int{{0}, {0, 0, 0}, {0, 0, 1}} {
		mpitest.Run(t, len(nodes), func(t *testing.T, world *mpi.Comm) {
			var log strings.Builder
			require.NoError(t, run(world, n, &log))
			if world.Rank() == 0 {
				require.Contains(t, log.String(), fmt.Sprintf("%d are distinct, and key 1 came %d times", len(want), want[1]))
			}
			require.NoError(t, run(world, 0, io.Discard))
			require.ErrorContains(t, run(world, -1, io.Discard), "--keys")
		}, mpitest.Nodes(nodes...))
	}
}

func TestFullTable(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		table, err := newTable(world, 2)
		require.NoError(t, err)
		for key := range uint64(4) {
			_, err := table.add(1 + key)
			require.NoError(t, err)
		}
		_, err = table.add(5)
		require.ErrorIs(t, err, errFull)
		require.NoError(t, table.window.FlushAll())
		require.NoError(t, world.Barrier())
		for key, want := range []uint64{2, 2, 2, 2, 0} {
			count, err := table.count(uint64(1 + key))
			require.NoError(t, err)
			require.Equal(t, want, count)
		}
		require.NoError(t, table.free())
	})
}
