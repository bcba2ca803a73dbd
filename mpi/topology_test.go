package mpi_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// leastSpread tries every way to write n as k factors, between which lie lo and hi.
func leastSpread(n, k, lo, hi int) int {
	if k == 1 {
		return max(hi, n) - min(lo, n)
	}
	best := math.MaxInt
	for d := 1; d <= n; d++ {
		if n%d == 0 {
			best = min(best, leastSpread(n/d, k-1, min(lo, d), max(hi, d)))
		}
	}
	return best
}

func TestDimsCreate(t *testing.T) {
	fill := func(points int, dims ...int) []int {
		require.NoError(t, mpi.DimsCreate(points, dims))
		return dims
	}
	for k := 1; k <= 5; k++ {
		for points := 1; points <= 400; points++ {
			dims, product := fill(points, make([]int, k)...), 1
			for _, n := range dims {
				product *= n
			}
			require.Equal(t, points, product)
			require.True(t, slices.IsSortedFunc(dims, func(a, b int) int { return b - a }), dims)
			require.Equal(t, leastSpread(points, k, points, 1), dims[0]-dims[k-1], dims)
		}
	}
	assert.Equal(t, []int{2, 3, 1}, fill(6, 0, 3, 0))
	assert.Equal(t, []int{math.MaxInt32, 1}, fill(math.MaxInt32, 0, 0))
	assert.Equal(t, []int{1000, 1000, 1000}, fill(1e9, 0, 0, 0))
	assert.Equal(t, []int{19, 17, 13, 11}, fill(2095133040, make([]int, 1000)...)[:4])
	assert.Equal(t, []int{21, 16, 15}, fill(5040, 0, 0, 0), "20, 18 and 14 spread as far, and end lower")
	assert.Empty(t, fill(1))

	assert.ErrorIs(t, mpi.DimsCreate(7, []int{0, 3, 0}), mpi.ErrDims)
	assert.ErrorIs(t, mpi.DimsCreate(8, []int{2, 2}), mpi.ErrDims)
	assert.ErrorIs(t, mpi.DimsCreate(8, []int{-2, 0}), mpi.ErrDims)
	assert.ErrorIs(t, mpi.DimsCreate(0, []int{0}), mpi.ErrArg)
}

func edgesOf(c *mpi.Comm) [2]mpi.Edges {
	in, out, err := c.Neighbors()
	return made([2]mpi.Edges{in, out}, err)
}

func TestCartesianTopology(t *testing.T) {
	mpitest.Run(t, 7, func(t *testing.T, world *mpi.Comm) {
		const null = mpi.ProcNull
		me := world.Rank()
		assert.Equal(t, mpi.NoTopology, world.Topology())
		assert.ErrorIs(t, errOf(world.CartCoords(0)), mpi.ErrTopology)
		assert.ErrorIs(t, errOf(world.CreateCart([]int{2, 4}, nil)), mpi.ErrDims)
		assert.ErrorIs(t, errOf(world.CreateCart([]int{1 << 32, 1 << 32}, nil)), mpi.ErrDims)
		assert.ErrorIs(t, errOf(world.CreateCart([]int{2, 0}, nil)), mpi.ErrDims)
		assert.ErrorIs(t, errOf(world.CreateCart([]int{2, 2}, []bool{true})), mpi.ErrDims)
		assert.Equal(t, me == 0, made(world.CreateCart(nil, nil)) != nil, "no dimensions make one point")

		grid := made(world.CreateCart([]int{2, 1, 3}, []bool{false, true, true}))
		if me == 6 {
			assert.Nil(t, grid)
			return
		}
		grid = made(grid.Dup())
		requireMembers(t, grid, upTo(6))
		assert.Equal(t, mpi.CartTopology, grid.Topology())
		row, column := me/3, me%3
		dims, periodic, coords, err := grid.Cart()
		require.NoError(t, err)
		assert.Equal(t, []any{[]int{2, 1, 3}, []bool{false, true, true}, []int{row, 0, column}}, []any{dims, periodic, coords})
		assert.Equal(t, []int{1, 0, 1}, made(grid.CartCoords(4)))
		assert.Equal(t, 5, made(grid.CartRank([]int{1, 9, -4})))
		assert.ErrorIs(t, errOf(grid.CartRank([]int{2, 0, 0})), mpi.ErrArg)
		assert.ErrorIs(t, errOf(grid.CartRank([]int{0})), mpi.ErrDims)
		assert.ErrorIs(t, errOf(grid.CartCoords(6)), mpi.ErrRank)
		assert.ErrorIs(t, errOf(grid.Graph()), mpi.ErrTopology)

		shift := func(dim, disp int) []int {
			source, dest, err := grid.CartShift(dim, disp)
			return made([]int{source, dest}, err)
		}
		vertical, horizontal := [][]int{{null, me + 3}, {me - 3, null}}[row], []int{row*3 + (column+2)%3, row*3 + (column+1)%3}
		assert.Equal(t, vertical, shift(0, 1))
		assert.Equal(t, []int{me, me}, shift(0, 0))
		assert.Equal(t, []int{null, null}, shift(0, math.MaxInt))
		assert.Equal(t, horizontal, shift(2, -5))
		_, _, err = grid.CartShift(3, 1)
		assert.ErrorIs(t, err, mpi.ErrDims)
		around := mpi.Edges{Ranks: slices.Concat(vertical, []int{me, me}, horizontal)}
		assert.Equal(t, [2]mpi.Edges{around, around}, edgesOf(grid))

		ring := made(grid.CartSub([]bool{false, false, true}))
		requireMembers(t, ring, upTo(6)[row*3:][:3])
		assert.Equal(t, []int{(column + 2) % 3, (column + 1) % 3}, edgesOf(ring)[0].Ranks)
		requireMembers(t, made(grid.CartSub([]bool{true, true, false})), []int{column, column + 3})
		point := made(grid.CartSub(make([]bool, 3)))
		requireMembers(t, point, []int{me})
		assert.Equal(t, 0, made(point.CartRank(nil)))
		assert.Equal(t, mpi.NoTopology, made(grid.Split(0, 0)).Topology())
	})
}

func TestGraphTopologies(t *testing.T) {
	mpitest.Run(t, 5, func(t *testing.T, world *mpi.Comm) {
		me := world.Rank()
		next, previous := (me+1)%5, (me+4)%5

		graph := [][]int{{1, 3, 1}, {0, 0}, nil, {0, 3}}
		if c := made(world.CreateGraph(graph)); me == 4 {
			assert.Nil(t, c)
		} else {
			requireMembers(t, c, upTo(4))
			assert.Equal(t, mpi.GraphTopology, c.Topology())
			made(c.Graph())[0][0] = 99 // only a copy
			assert.Equal(t, graph, made(c.Graph()))
			assert.Equal(t, graph[3], made(c.GraphNeighbors(3)))
			assert.Equal(t, [2]mpi.Edges{{Ranks: graph[me]}, {Ranks: graph[me]}}, edgesOf(c))
			assert.ErrorIs(t, errOf(c.GraphNeighbors(4)), mpi.ErrRank)
		}
		assert.Nil(t, made(world.CreateGraph(nil)))
		assert.ErrorIs(t, errOf(world.CreateGraph([][]int{{1}})), mpi.ErrRank)
		assert.ErrorIs(t, errOf(world.CreateGraph(make([][]int, 6))), mpi.ErrArg)

		in, out := mpi.Edges{Ranks: []int{previous}, Weights: []int{previous}}, mpi.Edges{Ranks: []int{next}, Weights: []int{me}}
		ring := made(world.CreateDistGraphAdjacent(in, out))
		assert.Equal(t, mpi.DistGraphTopology, ring.Topology())
		assert.Equal(t, [2]mpi.Edges{in, out}, edgesOf(made(ring.Dup())))
		assert.ErrorIs(t, errOf(world.CreateDistGraphAdjacent(in, mpi.Edges{Ranks: out.Ranks})), mpi.ErrArg)
		assert.ErrorIs(t, errOf(world.CreateDistGraphAdjacent(mpi.Edges{Ranks: []int{5}}, out)), mpi.ErrRank)

		// Each gives an edge of the ring that it is no end of.
		far := []mpi.Edge{{Source: (me + 2) % 5, Dest: (me + 3) % 5, Weight: (me + 2) % 5}}
		assert.Equal(t, [2]mpi.Edges{in, out}, edgesOf(made(world.CreateDistGraph(far, true))))
		assert.Equal(t, [2]mpi.Edges{{Ranks: in.Ranks}, {Ranks: out.Ranks}}, edgesOf(made(world.CreateDistGraph(far, false))))

		// All give the same edge, with a weight of their own, and a loop.
		many := edgesOf(made(world.CreateDistGraph([]mpi.Edge{{Source: 0, Dest: 1, Weight: me}, {Source: 2, Dest: 2, Weight: me}}, true)))
		none := mpi.Edges{Weights: []int{}}
		five := func(rank int) mpi.Edges { return mpi.Edges{Ranks: slices.Repeat([]int{rank}, 5), Weights: upTo(5)} }
		assert.Equal(t, [][2]mpi.Edges{{none, five(1)}, {five(0), none}, {five(2), five(2)}, {none, none}, {none, none}}[me], many)
		assert.ErrorIs(t, errOf(world.CreateDistGraph([]mpi.Edge{{Weight: -1}}, true)), mpi.ErrArg)
		assert.ErrorIs(t, errOf(world.CreateDistGraph([]mpi.Edge{{Dest: 5}}, true)), mpi.ErrRank)
	})
}
