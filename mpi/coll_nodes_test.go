package mpi_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

var placementSeeds = flag.Int("placements", 0, "how many more placements of ranks on nodes to hold against the model")

// unevenNodes has enough ranks and nodes for every algorithm between them.
var unevenNodes = []int{0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9}

// placed runs test on the ranks of the first nodes of unevenNodes, in order or shuffled.
func placed(t *testing.T, world *mpi.Comm, nodes int, shuffle *rand.Rand, test func(c *mpi.Comm)) {
	key := world.Rank()
	if shuffle != nil {
		key = shuffle.Perm(world.Size())[key]
	}
	c := made(world.Split(min(unevenNodes[world.Rank()]/nodes, 1), key))
	if unevenNodes[world.Rank()] < nodes {
		test(c)
	}
	require.NoError(t, c.Free())
}

func TestAnyPlacementAgreesWithModelAcrossNodes(t *testing.T) {
	mpitest.Run(t, len(unevenNodes), func(t *testing.T, world *mpi.Comm) {
		for seed := range sized(4, 1) + *placementSeeds {
			random := rand.New(rand.NewPCG(uint64(seed), 19))
			nodes, shuffle := []int{5, 10, 3, 4, 10, 8, 2, 6}[seed%8], random
			if (seed+seed/8)%2 == 1 {
				shuffle = nil
			}
			placed(t, world, nodes, shuffle, func(c *mpi.Comm) {
				x, random := intraTrial(t, c), rand.New(rand.NewPCG(uint64(seed), 20))
				vary := func(count int) trial {
					x.count, x.root = count, random.IntN(c.Size())
					return x.vary(random.IntN(60))
				}
				// A leader passes on a block of 300 values, but not one of twice as many.
				for _, count := range []int{1 + random.IntN(9), 300, random.IntN(3)} {
					vary(count).rooted()
					vary(count).unrooted()
				}
				vary(7000+random.IntN(20_000)).gather("Allgather", seed%4 < 2)
				vary(1000 + random.IntN(1000)).reduceScatter("ReduceScatter")
				long := 66_000 + random.IntN(70_000) // some segments
				vary(long).bcast()
				for _, name := range []string{"Reduce", "Allreduce", []string{"Scan", "Exscan"}[random.IntN(2)]} {
					vary(long).reduce(name)
				}
			})
		}
	}, mpitest.Nodes(unevenNodes...))
}

func TestFloatsGroupAlikeAtEveryLengthAcrossNodes(t *testing.T) {
	mpitest.Run(t, len(unevenNodes), func(t *testing.T, world *mpi.Comm) {
		random, in := rand.New(rand.NewPCG(2, uint64(world.Rank()))), make([]float64, 14*15_000)
		for i := range in {
			in[i] = math.Ldexp(random.NormFloat64(), random.IntN(40))
		}
		for _, nodes := range []int{3, 10, 4}[:sized(3, 1)] {
			placed(t, world, nodes, nil, func(c *mpi.Comm) {
				n := 100 * c.Size()
				sums, scans, got := make([]float64, n), make([]float64, n), make([]float64, len(in))
				require.NoError(t, mpi.Allreduce(c, in[:n], sums, mpi.Sum))
				require.NoError(t, mpi.Bcast(c, sums, 0))
				require.NoError(t, mpi.Scan(c, in[:n], scans, mpi.Sum))
				takeSegment(t, c)
				require.NoError(t, mpi.Allreduce(c, in, got, mpi.Sum))
				require.True(t, slices.Equal(sums, got[:n]), "Allreduce")
				require.NoError(t, mpi.Reduce(c, in, got, mpi.Sum, 4))
				require.True(t, slices.Equal(sums, got[:n]), "Reduce")
				require.NoError(t, mpi.ReduceScatterBlock(c, in[:n], got[:100], mpi.Sum))
				require.True(t, slices.Equal(sums[100*c.Rank():][:100], got[:100]), "ReduceScatterBlock")
				require.NoError(t, mpi.Scan(c, in, got, mpi.Sum))
				require.True(t, slices.Equal(scans, got[:n]), "Scan")
			})
		}
	}, mpitest.Nodes(unevenNodes...))
}

// leaving returns the bytes that each node sends to others during a call.
func leaving(t *testing.T, world *mpi.Comm, nodes []int, call func() error) []int {
	sent := func() (bytes int) {
		require.NoError(t, world.Barrier())
		for peer, node := range nodes {
			if node != nodes[world.Rank()] {
				bytes += int(made(world.Traffic(peer)).SentBytes)
			}
		}
		require.NoError(t, world.Barrier())
		return bytes
	}
	before, byNode := sent(), make([]int, slices.Max(nodes)+1)
	require.NoError(t, call())
	byNode[nodes[world.Rank()]] = sent() - before
	require.NoError(t, mpi.Allreduce(world, byNode, byNode, mpi.Sum))
	return byNode
}

func TestDataLeavesANodeOnceAcrossNodes(t *testing.T) {
	for name, nodes := range map[string][]int{"uneven": {0, 0, 0, 0, 1, 1, 2, 2, 2}, "cyclic": {0, 1, 2, 3, 0, 1, 2, 3}} {
		t.Run(name, func(t *testing.T) {
			mpitest.Run(t, len(nodes), func(t *testing.T, c *mpi.Comm) {
				const size = 72 << 15
				n, count, crossings := len(nodes), slices.Max(nodes)+1, len(slices.Compact(slices.Clone(nodes)))-1
				in, out, each, root := make([]byte, size), make([]byte, size), size/n, n-1
				away := each * len(slices.DeleteFunc(slices.Clone(nodes), func(node int) bool { return node == nodes[root] }))
				counts := slices.Repeat([]int{each}, n)
				for _, call := range []struct {
					name        string
					least, most int // for all nodes together, and what one of them may send
					run         func() error
				}{
					{"Bcast", (count - 1) * size, size, func() error { return mpi.Bcast(c, out, root) }},
					{"Reduce", (count - 1) * size, size, func() error { return mpi.Reduce(c, in, out, mpi.Max, root) }},
					{"Allreduce", 2 * (count - 1) * size, 2 * (count - 1) * size / count, func() error { return mpi.Allreduce(c, in, out, mpi.Max) }},
					{"ReduceScatter", (count - 1) * size, size - 2*each, func() error { return mpi.ReduceScatter(c, in, out[:each], counts, mpi.Max) }},
					{"Allgather", (count - 1) * size, size - 2*each, func() error { return mpi.Allgather(c, in[:each], out) }},
					{"Allgatherv", (count - 1) * size, size - 2*each, func() error { return mpi.Allgatherv(c, in[:each], out, counts, nil) }},
					{"Gatherv", away, 4 * each, func() error { return mpi.Gatherv(c, in[:each], out, counts, nil, root) }},
					{"Scatter", away, away, func() error { return mpi.Scatter(c, in, out[:each], root) }},
					{"Scan", crossings * size, (crossings + count - 1) / count * size, func() error { return mpi.Scan(c, in, out, mpi.Max) }},
				} {
					const slack = size / 16 // for the barriers, and the protocol
					byNode, all := leaving(t, c, nodes, call.run), 0
					for _, bytes := range byNode {
						all += bytes
					}
					require.InDelta(t, call.least+slack/2, all, slack/2, "%s: %v", call.name, byNode)
					require.LessOrEqual(t, slices.Max(byNode), call.most+slack, "%s: %v", call.name, byNode)
				}
			}, mpitest.Nodes(nodes...), mpitest.Set("btl", "sm,tcp"))
		})
	}
}

// Leaders pass on the blocks of the v forms without knowing what they should be.
func TestRelayedBlocksAreComparedAcrossNodes(t *testing.T) {
	nodes := []int{0, 0, 0, 1, 1, 1, 2, 2, 2}
	mpitest.Run(t, len(nodes), func(t *testing.T, c *mpi.Comm) {
		const root = 1
		// The root counts on the first number of values, and the odd rank on the second.
		for i, count := range [][2]int{{3, 4}, {4, 3}, {3, 0}, {0, 3}, {3, 600}, {600, 3}, {600, 700}, {512, 513}} {
			odd, counts := 3+i%6, slices.Repeat([]int{count[0]}, len(nodes))
			all, mine := make([]int, len(nodes)*count[0]), make([]int, count[0])
			if c.Rank() == odd {
				mine = make([]int, count[1])
			}
			expect := func(err error, receiver, sent, room int) {
				if c.Rank() == receiver {
					require.ErrorIs(t, err, map[bool]error{true: mpi.ErrTruncate, false: mpi.ErrCount}[sent > room], "%v", count)
					require.Regexp(t, fmt.Sprintf("rank %d called .* but rank %d called ", root, odd), err)
				}
			}
			expect(mpi.Gatherv(c, mine, all, counts, nil, root), root, count[1], count[0])
			err := mpi.Scatterv(c, all, counts, nil, mine, root)
			if expect(err, odd, count[0], count[1]); c.Rank() != odd {
				require.NoError(t, err)
			}
		}
		intraTrial(t, c).vary(0).rooted()

		d, mine := made(c.Dup()), mpi.Slice([]int64{0})
		if c.Rank() == 7 {
			mine = mpi.Slice([]float64{0})
		}
		if err := d.Gatherv(mine, mpi.Slice(make([]int64, len(nodes))), slices.Repeat([]int{1}, len(nodes)), nil, root); c.Rank() == root {
			require.ErrorIs(t, err, mpi.ErrType)
		}
		require.ErrorIs(t, d.Barrier(), mpi.ErrNotSame)
		require.NoError(t, d.Free())
	}, mpitest.Nodes(nodes...))
}
