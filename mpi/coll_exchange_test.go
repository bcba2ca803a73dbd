package mpi_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// Each key goes to the rank that owns it.
func ExampleAlltoallvAppend() {
	world := exampleWorld()
	keys, counts := []int{3, 14, 15}, make([]int, world.Size()) // sorted, and below 100
	for _, key := range keys {
		counts[key*world.Size()/100]++
	}
	mine, received, err := mpi.AlltoallvAppend(world, nil, keys, counts)
	check(err)
	fmt.Println(mine, received)
	// Output: [3 14 15] [3]
}

func ExampleAlltoallValues() {
	world := exampleWorld()
	words := make([]map[string]int, world.Size()) // one for each rank
	words[0] = map[string]int{"tandem": 2}
	mine, err := mpi.AlltoallValues(world, words)
	check(err)
	fmt.Println(mine)
	// Output: [map[tandem:2]]
}

// withAndAcrossGroups runs body on three ranks: in the world, and between rank 0 and the others.
func withAndAcrossGroups(t *testing.T, body func(t *testing.T, c *mpi.Comm, me int, peers []int)) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		me := world.Rank()
		body(t, world, me, []int{0, 1, 2})
		side := min(me, 1)
		group := made(world.Split(side, 0))
		inter := made(group.CreateIntercomm(0, world, 1-side, 0))
		body(t, inter, me, [][]int{{1, 2}, {0}}[side])
		require.NoError(t, inter.Free())
		require.NoError(t, group.Free())
	})
}

func TestAlltoallvAppend(t *testing.T) {
	block := func(from, to int) []int { return slices.Repeat([]int{10*from + to}, (from+2*to)%4*3000) }
	withAndAcrossGroups(t, func(t *testing.T, c *mpi.Comm, me int, peers []int) {
		var send, counts, want, wantCounts []int
		for _, peer := range peers {
			send, counts = append(send, block(me, peer)...), append(counts, len(block(me, peer)))
			want, wantCounts = append(want, block(peer, me)...), append(wantCounts, len(block(peer, me)))
		}
		for _, first := range [][]int{nil, {-1}, {counts[0] - 1}, {math.MaxInt}} {
			bad := counts
			if me == 2 {
				bad = append(first, counts[1:]...)
			}
			got, _, err := mpi.AlltoallvAppend(c, []int{7}, send, bad)
			assert.ErrorIs(t, err, mpi.ErrCount)
			assert.Equal(t, []int{7}, got)
		}
		_, _, err := mpi.AlltoallvAppend[string](c, nil, nil, make([]int, len(peers)))
		assert.ErrorIs(t, err, mpi.ErrType)

		got, received, err := mpi.AlltoallvAppend(c, []int{7}, send, counts)
		require.NoError(t, err)
		assert.Equal(t, append([]int{7}, want...), got)
		assert.Equal(t, wantCounts, received)

		send = slices.Grow(send, len(want))
		got, _, err = mpi.AlltoallvAppend(c, send[:0], send, counts)
		require.NoError(t, err)
		assert.True(t, slices.Equal(want, got))
	})
}

func TestAlltoallValues(t *testing.T) {
	withAndAcrossGroups(t, func(t *testing.T, c *mpi.Comm, me int, peers []int) {
		var values, want []any
		for _, peer := range peers {
			values, want = append(values, fmt.Sprint(me, " to ", peer)), append(want, fmt.Sprint(peer, " to ", me))
		}
		short, unsendable := values, slices.Clone(values)
		if me == 1 {
			short, unsendable[len(peers)-1] = values[1:], func() {}
		}
		assert.ErrorIs(t, errOf(mpi.AlltoallValues(c, short)), mpi.ErrCount)
		assert.ErrorIs(t, errOf(mpi.AlltoallValues(c, unsendable)), mpi.ErrType)
		assert.Equal(t, want, made(mpi.AlltoallValues(c, values)))
	})
}
