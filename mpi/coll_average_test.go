package mpi_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
)

func ExampleAverage() {
	world := exampleWorld()
	gradient := []float32{0.5, -2}
	check(mpi.Average(world, gradient, gradient))
	fmt.Println(gradient)
	// Output: [0.5 -2]
}

func checkAverage[T mpi.Fractional](t *testing.T, c *mpi.Comm, mine, want float64, of func(float64) T) {
	send, got := []T{of(mine), of(-mine)}, make([]T, 2)
	require.NoError(t, mpi.Average(c, send, got))
	assert.Equal(t, []T{of(want), of(-want)}, got)
	assert.Equal(t, []T{of(mine), of(-mine)}, send)
	assert.ErrorIs(t, mpi.Average(c, send, got[:1]), mpi.ErrTruncate)
	require.NoError(t, mpi.Average[T](c, nil, nil))
	if !c.IsInter() {
		require.NoError(t, mpi.Average(c, send, send))
		assert.Equal(t, got, send)
	}
}

func TestAverage(t *testing.T) {
	type kelvin float64
	values := []float64{49152, 40960, 57344} // any sum is too large for a Float16
	withAndAcrossGroups(t, func(t *testing.T, c *mpi.Comm, me int, peers []int) {
		sum := 0.0
		for _, peer := range peers {
			sum += values[peer]
		}
		mine, want := values[me], sum/float64(len(peers))
		checkAverage(t, c, mine, want, mpi.NewFloat16)
		checkAverage(t, c, mine, want, mpi.NewBFloat16)
		checkAverage(t, c, mine, want, func(x float64) float32 { return float32(x) })
		checkAverage(t, c, mine, want, func(x float64) kelvin { return kelvin(x) })
		checkAverage(t, c, mine, want, func(x float64) complex64 { return complex64(complex(x, 2*x)) })
		checkAverage(t, c, mine, want, func(x float64) complex128 { return complex(x, 2*x) })
	})
}
