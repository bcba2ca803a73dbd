package mpi_test

import (
	"cmp"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

type (
	brainFloat uint16 // the top half of a float32
	BF16       uint16 // known only by its name
	fixedPoint int32
	cents      int64
	residue    uint64
	checked    int8
	priority   int16 // the lower number ranks higher
	tally      uint32
)

func (f brainFloat) Float32() float32            { return math.Float32frombits(uint32(f) << 16) }
func (a fixedPoint) Mul(b fixedPoint) fixedPoint { return fixedPoint(int64(a) * int64(b) >> 6) }
func (c *cents) Float64() float64                { return float64(*c) / 100 }
func (a residue) Add(b residue) residue          { return (a + b) % (1<<61 - 1) }
func (a priority) Less(b priority) bool          { return a > b }
func (a tally) Add(b tally) tally                { return a + b }
func (a tally) Cmp(b tally) int                  { return cmp.Compare(a, b) }
func (a tally) Float32() float32                 { return float32(a) }

func (a checked) Add(b checked) checked {
	if int(a)+int(b) != int(a+b) {
		panic("overflow")
	}
	return a + b
}

// operatorsOn returns the operators that take T, and checks what they make of 2 and 3.
func operatorsOn[T mpi.Integer](t *testing.T) (taken []string) {
	for i, op := range []mpi.Op[T]{mpi.Sum[T], mpi.Prod[T], mpi.Min[T], mpi.LogicalOr[T], mpi.BitXor[T]} {
		inout := []T{3}
		if err := mpi.ReduceLocal([]T{2}, inout, op); err != nil {
			assert.ErrorIs(t, err, mpi.ErrOp)
			continue
		}
		assert.Equal(t, []T{5, 6, 2, 1, 1}[i], inout[0])
		taken = append(taken, op().String())
	}
	return taken
}

func TestTypesThatOnlyLookLikeIntegers(t *testing.T) {
	type count int
	for want, all := range map[*[]string][][]string{
		{"Sum", "Prod", "Min", "LogicalOr", "BitXor"}: {operatorsOn[count](t), operatorsOn[time.Duration](t), operatorsOn[tally](t)},
		{"Sum", "Min", "LogicalOr", "BitXor"}:         {operatorsOn[fixedPoint](t), operatorsOn[cents](t)},
		{"Sum", "Prod", "BitXor"}:                     {operatorsOn[priority](t)},
		{"BitXor"}:                                    {operatorsOn[brainFloat](t), operatorsOn[BF16](t), operatorsOn[residue](t), operatorsOn[checked](t)},
	} {
		for i, taken := range all {
			assert.Equal(t, *want, taken, "type %d", i)
		}
	}
	type mixed struct {
		N uint16
		F brainFloat
	}
	assert.ErrorContains(t, mpi.ReduceLocal([]mixed{{}}, []mixed{{}}, mpi.Elementwise[mixed](mpi.Sum[uint16])), "brainFloat")
	assert.NoError(t, mpi.ReduceLocal([]mixed{{}}, []mixed{{}}, mpi.Elementwise[mixed](mpi.BitOr[uint16])))
	assert.ErrorIs(t, mpi.ReduceLocal([]mpi.Loc[brainFloat]{{}}, []mpi.Loc[brainFloat]{{}}, mpi.MaxLoc), mpi.ErrOp)
}

func TestLookalikesInReductionsAndWindows(t *testing.T) {
	const one, two brainFloat = 0x3f80, 0x4000
	add := mpi.NewOp(func(a, b brainFloat) brainFloat { return brainFloat(math.Float32bits(a.Float32()+b.Float32()) >> 16) }, true)
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		sum, other := []brainFloat{one}, 1-world.Rank()
		require.NoError(t, mpi.Allreduce(world, sum, sum, add))
		assert.Equal(t, two, sum[0])
		assert.ErrorIs(t, mpi.Allreduce(world, sum, sum, mpi.Sum), mpi.ErrOp)

		floats, residues := made(mpi.AllocateWindow[brainFloat](world, 1)), made(mpi.AllocateWindow[residue](world, 1))
		require.NoError(t, cmp.Or(floats.LockAll(), residues.LockAll()))
		assert.ErrorIs(t, floats.Accumulate(sum, other, 0, mpi.Sum), mpi.ErrOp)
		assert.ErrorIs(t, errOf(residues.FetchAndOp(1, other, 0, mpi.Sum)), mpi.ErrOp)
		assert.Zero(t, made(floats.FetchAndOp(one, other, 0, mpi.Replace)))
		assert.Equal(t, one, made(floats.CompareAndSwap(two, one, other, 0)))
		require.NoError(t, cmp.Or(floats.UnlockAll(), residues.UnlockAll(), floats.Free(), residues.Free()))
	})
}
