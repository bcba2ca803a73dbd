package mpi

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// combines checks a op b at lengths on both sides of a vector's.
func combines[T any](t *testing.T, op Op[T], a, b, want T) {
	t.Helper()
	for _, n := range []int{1, 15, 16, 67} {
		inout := slices.Repeat([]T{b}, n)
		require.NoError(t, ReduceLocal(slices.Repeat([]T{a}, n), inout, op))
		require.Equal(t, slices.Repeat([]T{want}, n), inout)
	}
}

func TestSmallIntegersWrap(t *testing.T) {
	combines(t, Sum, uint8(200), 100, 44)
	combines(t, Sum, int8(100), 100, -56)
	combines(t, Sum, int16(20000), 20000, -25536)
}

func TestEachPredefinedOperator(t *testing.T) {
	type celsius float32
	combines(t, Prod, 1+2i, 3-5i, 13+1i)
	combines(t, Min, celsius(-3), 2, -3)
	combines(t, Max, uintptr(3), 2, 3)
	combines(t, BitAnd, 12, 10, 8)
	combines(t, BitOr, 12, 10, 14)
	combines(t, BitXor, 12, 10, 6)
	combines(t, LogicalAnd, 4, 2, 1)
	combines(t, LogicalOr, true, true, true)
	combines(t, LogicalXor, true, true, false)
	combines(t, MinLoc, Loc[float64]{2, 7}, Loc[float64]{2, 4}, Loc[float64]{2, 4})
	combines(t, MaxLoc, Loc[int]{5, 9}, Loc[int]{2, 4}, Loc[int]{5, 9})
	assert.Equal(t, "Replace NoOp", Replace[int]().String()+" "+NoOp[int]().String())
}

func TestNaNWinsWhereverItSits(t *testing.T) {
	for at := range 4 {
		values := []float64{1, 2, 3, 4}
		values[at] = math.NaN()
		for i := range 3 {
			require.NoError(t, ReduceLocal(values[i:i+1], values[i+1:i+2], Max))
		}
		assert.Equal(t, uint64(0x7ff8)<<48, math.Float64bits(values[3]))
	}
}

func TestUserOperatorKeepsTheOrder(t *testing.T) {
	join := NewOp(func(a, b int) int { return 10*a + b }, false)
	combines(t, join, 12, 3, 123)
	assert.False(t, join().Commutative())
	assert.True(t, NewOp(math.Hypot, true)().Commutative())
	combines(t, Elementwise[[2]int](join), [2]int{1, 2}, [2]int{3, 4}, [2]int{13, 24})
}

func TestOperatorsOnCompositeTypes(t *testing.T) {
	type point struct{ X, Y float64 }
	combines(t, Elementwise[point](Sum[float64]), point{1, 2}, point{10, 20}, point{11, 22})
	grid := []int{1, 2, 3, 4, 5, 6}
	column := Block(grid, []int{3, 2}, []int{0, 1}, []int{3, 1})
	require.NoError(t, ReduceLocalBuffer(Slice([]int{10, 20, 30}), column, Sum[int]()))
	require.NoError(t, ReduceLocalBuffer(Block(grid, []int{3, 2}, []int{0, 0}, []int{3, 1}), column, Sum[int]()))
	assert.Equal(t, []int{1, 13, 3, 27, 5, 41}, grid)
}

func TestReduceLocalRefusesBadArguments(t *testing.T) {
	v, locs := []int{1, 2, 3}, make([]Loc[float64], 3)
	assert.ErrorIs(t, ReduceLocal(v, v, nil), mpierr.Op)
	assert.ErrorIs(t, ReduceLocal(v, v, NewOp[int](nil, true)), mpierr.Op)
	assert.ErrorIs(t, ReduceLocal(v, v, Replace), mpierr.Op)
	assert.ErrorIs(t, ReduceLocal(v[:1], v[1:], Sum), mpierr.Count)
	assert.ErrorIs(t, ReduceLocal(v[:2], v[1:], Sum), mpierr.Buffer)
	assert.ErrorIs(t, ReduceLocal(locs[:2], locs[1:], MinLoc), mpierr.Buffer)
	assert.ErrorIs(t, ReduceLocal([]string{""}, []string{""}, NewOp(func(a, b string) string { return a + b }, false)), mpierr.Type)
	for _, op := range []AnyOp{nil, Op[int](nil), Operator[int]{}, MinLoc[int]()} {
		assert.ErrorIs(t, ReduceLocalBuffer(Slice(v), Slice(v), op), mpierr.Op)
	}
	assert.ErrorIs(t, ReduceLocalBuffer(Slice(make([]float64, 3)), Slice(v), Sum[int]()), mpierr.Type)
	assert.Equal(t, []int{1, 2, 3}, v)
	assert.NoError(t, ReduceLocalBuffer(Buffer{}, Buffer{}, Sum[int]()))
	assert.NoError(t, ReduceLocal[int](nil, nil, Sum))
}

func TestOperatorsCostNoAllocation(t *testing.T) {
	in, inout, user := make([]float64, 9), make([]float64, 9), NewOp(math.Hypot, true)
	assert.Zero(t, testing.AllocsPerRun(500, func() {
		_ = ReduceLocal(in, inout, Sum)
		_ = ReduceLocal(in, inout, user)
		_ = ReduceLocalBuffer(Slice(in), Slice(inout), Max[float64]())
		_ = ReduceLocalBuffer(Slice(in), Slice(inout), user)
	}))
}
