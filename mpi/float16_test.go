package mpi_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func ExampleFloat16() {
	world := exampleWorld()
	gradient, short := []float32{0.1, 2049, 1e5}, make([]mpi.Float16, 3)
	check(mpi.Narrow(short, gradient))
	check(mpi.Allreduce(world, short, short, mpi.Sum))
	fmt.Printf("%.5f\n", short)
	// Output: [0.09998 2048.00000 +Inf]
}

func ExampleBFloat16() {
	x := mpi.NewBFloat16(1e5)
	fmt.Printf("%v %#x\n", x, x.TopBits)
	// Output: 99840 0x47c3
}

func TestShortFloats(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		checkShortFloat(t, world, mpi.NewFloat16, []byte{0x3e, 0x00})
		checkShortFloat(t, world, mpi.NewBFloat16, []byte{0x3f, 0xc0})
	})
}

func checkShortFloat[S mpi.ShortFloat](t *testing.T, world *mpi.Comm, of func(float64) S, oneAndAHalf []byte) {
	const n = 37 // two vectors and a tail
	all := func(x float64) []S { return slices.Repeat([]S{of(x)}, n) }
	rank := world.Rank()
	mine, got := all(float64(rank)-1.5), make([]S, n)
	for want, op := range map[float64]mpi.Op[S]{-1.5: mpi.Sum[S], 0.375: mpi.Prod[S], 0.5: mpi.Max[S]} {
		inout := all(0.5)
		require.NoError(t, cmp.Or(mpi.ReduceLocal(all(-0.5), inout, op), mpi.ReduceLocal(all(-1.5), inout, op)))
		assert.Equal(t, all(want), inout)
	}
	require.NoError(t, mpi.Allreduce(world, mine, got, mpi.Min))
	assert.Equal(t, all(-1.5), got)
	require.NoError(t, mpi.Allreduce(world, mine, got, mpi.Prod))
	assert.Equal(t, all(0.375), got)
	assert.Equal(t, all(0.5), made(mpi.BcastValue(world, mine, 2)))

	wide := make([]float32, n)
	require.NoError(t, mpi.Widen(wide, got))
	assert.Equal(t, slices.Repeat([]float32{0.375}, n), wide)
	assert.ErrorIs(t, mpi.Widen(wide[1:], got), mpi.ErrCount)
	assert.ErrorIs(t, mpi.Narrow(got[1:], wide), mpi.ErrCount)

	w := made(mpi.AllocateWindow[S](world, n))
	require.NoError(t, cmp.Or(w.Fence(), w.Accumulate(mine, 0, 0, mpi.Sum), w.Fence(), w.Accumulate(mine[:1], 0, 0, mpi.Sum), w.Fence()))
	require.NoError(t, cmp.Or(w.Get(got, 0, 0), w.Fence(), w.Free()))
	assert.Equal(t, append(all(-3)[:1], all(-1.5)[1:]...), got)

	name := made(mpi.BcastValue(world, filepath.Join(mpitest.Dir(t), fmt.Sprintf("%x", oneAndAHalf)), 0))
	f := made(mpi.OpenFile(world, name, mpi.FileReadWrite|mpi.FileCreate, nil))
	require.NoError(t, f.SetView(0, mpi.TypeOf[S](), mpi.TypeOf[S](), mpi.External32))
	require.NoError(t, mpi.WriteAll(f, all(1.5), int64(rank*n)))
	assert.Equal(t, n, made(mpi.ReadAll(f, got, int64(rank*n))))
	assert.Equal(t, all(1.5), got)
	stored := make([]byte, 2)
	made(f.ReadAt(stored, int64(2*rank*n)))
	assert.Equal(t, oneAndAHalf, stored)
	require.NoError(t, f.Close())
}

// passAs sends a From to this rank, and receives it as a To.
func passAs[From, To any](world *mpi.Comm) error {
	sent := mpi.Isend(world, make([]From, 1), world.Rank(), 0)
	return cmp.Or(errOf(mpi.Recv(world, make([]To, 1), world.Rank(), 0)), mpi.WaitAll(sent))
}

func TestShortFloatsMatchOnlyThemselves(t *testing.T) {
	type weight mpi.BFloat16
	type pair[A, B any] struct {
		A A
		B B
	}
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		assert.NoError(t, passAs[mpi.Float16, mpi.Float16](world))
		assert.NoError(t, passAs[mpi.BFloat16, weight](world))
		assert.ErrorIs(t, passAs[mpi.Float16, uint16](world), mpi.ErrType)
		assert.ErrorContains(t, passAs[mpi.BFloat16, mpi.Float16](world), "bfloat16")
		assert.ErrorContains(t, passAs[pair[int16, mpi.BFloat16], pair[int16, mpi.Float16]](world), "(int16, bfloat16, ")
		assert.ErrorContains(t, passAs[pair[mpi.BFloat16, int16], pair[mpi.Float16, int16]](world), "(bfloat16, int16, ")
	})
	assert.ErrorContains(t, mpi.ReduceLocal([]BF16{1}, []BF16{1}, mpi.Sum), "mpi.Float16 or mpi.BFloat16")
}
