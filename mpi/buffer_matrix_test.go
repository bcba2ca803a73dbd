package mpi_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// The lower right corner of a matrix, as a gonum view describes it.
func ExampleMatrix() {
	world := exampleWorld()
	a := []float64{
		1, 2, 3,
		4, 5, 6,
		7, 8, 9,
	}
	corners := make([]float64, 4*world.Size())
	check(world.Allgather(mpi.Matrix(a[4:], 2, 2, 3), mpi.Slice(corners)))
	fmt.Println(corners)
	// Output: [5 6 8 9]
}

func TestMatrix(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		rank := world.Rank()
		data := []float64{1, 2, -1, 3, 4, -1, 5, 6, -1, 7, 8} // it ends with the last row
		m, rows := mpi.Matrix(data, 4, 2, 3), make([]float64, 4)
		require.NoError(t, world.Scatter(m, mpi.Slice(rows), 0))
		assert.Equal(t, [][]float64{{1, 2, 3, 4}, {5, 6, 7, 8}}[rank], rows)

		require.NoError(t, world.Allreduce(m, m, mpi.Sum[float64]()))
		assert.Equal(t, []float64{2, 4, -1, 6, 8, -1, 10, 12, -1, 14, 16}, data)
		require.NoError(t, world.Allreduce(m, m, mpi.NewOp(func(a, b float64) float64 { return a + b }, true)))
		assert.Equal(t, []float64{4, 8, -1, 12, 16, -1, 20, 24, -1, 28, 32}, data)

		require.NoError(t, world.Allgatherv(mpi.Slice(rows[:2+2*rank]), m, []int{1, 2}, []int{0, 2}))
		assert.Equal(t, []float64{1, 2, -1, 12, 16, -1, 5, 6, -1, 7, 8}, data)
	})
	data := make([]int32, 11)
	assert.ErrorIs(t, mpi.Matrix(data[:10], 4, 2, 3).Err(), mpi.ErrBuffer)
	assert.ErrorIs(t, mpi.Matrix([]string{""}, 1, 1, 1).Err(), mpi.ErrType)
	for _, bad := range [][3]int{{-1, 2, 3}, {4, -2, 3}, {4, 2, 1}, {math.MaxInt, 2, 3}, {2, 2, math.MaxInt}} {
		assert.Error(t, mpi.Matrix(data, bad[0], bad[1], bad[2]).Err(), "%v", bad)
	}
	for _, empty := range []mpi.Buffer{mpi.Matrix[int32](nil, 0, 0, 0), mpi.Matrix[int32](nil, 0, 2, 3), mpi.Matrix[int32](nil, 4, 0, 3)} {
		assert.NoError(t, empty.Err())
		assert.Zero(t, empty.Size())
	}
	assert.Zero(t, testing.AllocsPerRun(500, func() { mpi.Matrix(data, 4, 2, 3) }))
}
