package mpi_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
)

func TestWindowAccessCrossesRegions(t *testing.T) { inEverySetup(t, 3, crossRegions) }

// crossRegions has three regions that touch, a hole, and a fourth.
func crossRegions(t *testing.T, world *mpi.Comm) {
	w, mem := made(mpi.CreateDynamicWindow[int32](world)), make([]int32, 8)
	for _, region := range [][]int32{mem[:2], mem[2:3], mem[3:5], mem[6:]} {
		made(w.Attach(region))
	}
	next := (world.Rank() + 1) % world.Size()
	base, got := gatherInts(t, world, addressOf(mem))[next], make([]int32, 4)
	even := made(mpi.Vector(4, 1, 2, mpi.TypeOf[int32]()))
	require.NoError(t, w.LockAll())
	require.NoError(t, w.Put([]int32{1, 2, 3, 4}, next, base+4))
	require.ErrorIs(t, w.Put(slices.Repeat([]int32{9}, 8), next, base), mpi.ErrRMARange)
	require.NoError(t, w.Flush(next))
	require.NoError(t, w.GetAccumulateView(mpi.Slice([]int32{10, 20, 30, 40}), mpi.Slice(got), next, base, 1, even, mpi.Sum[int32]()))
	require.NoError(t, w.Flush(next))
	require.Equal(t, []int32{0, 2, 4, 0}, got)
	require.NoError(t, w.Get(got, next, base))
	require.NoError(t, w.UnlockAll())
	require.Equal(t, []int32{10, 1, 22, 3}, got)
	require.NoError(t, w.Free())
	require.Equal(t, []int32{10, 1, 22, 3, 34, 0, 40, 0}, mem)
}
