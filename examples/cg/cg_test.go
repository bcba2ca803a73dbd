package main

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestSolves(t *testing.T) {
	for _, ranks := range []int{1, 2, 3, 7} {
		mpitest.Run(t, ranks, func(t *testing.T, world *mpi.Comm) {
			for _, side := range []int{1, 2, 23} { // the small ones leave ranks without rows
				var log strings.Builder
				require.NoError(t, run(world, side, &log))
				require.Equal(t, world.Rank() == 0, strings.Contains(log.String(), "verified"))
			}
			require.ErrorContains(t, run(world, 0, io.Discard), "--size")
		})
	}
}

// In this pattern the ranks that one reads from are not those that read from it.
func TestProductOfAShift(t *testing.T) {
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		const n = 21
		a, err := newMatrix(world, n, func(i int) []entry { return []entry{{(i + 3) % n, 2}} })
		require.NoError(t, err)
		x, got, want := make([]float64, a.rows), make([]float64, a.rows), make([]float64, a.rows)
		for i := range x {
			x[i], want[i] = float64(a.first+i), float64((a.first+i+3)%n*2)
		}
		require.NoError(t, a.multiply(got, x))
		require.NoError(t, a.graph.Free())
		require.Equal(t, want, got)
	})
}
