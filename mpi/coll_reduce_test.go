package mpi_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// beforeAndInSegment runs test by messages, and then in shared memory. It may make
// 15 blocking calls.
func beforeAndInSegment(t *testing.T, world *mpi.Comm, test func(c *mpi.Comm)) {
	c := made(world.Dup())
	test(c)
	takeSegment(t, c)
	test(c)
	require.NoError(t, c.Free())
}

var joinDigits = mpi.NewOp(func(a, b int) int {
	for rest := b; rest > 0; rest /= 10 {
		a *= 10
	}
	return a + b
}, false)

func TestOperandsStayInRankOrder(t *testing.T) {
	for _, nodes := range [][]int{{0}, {0, 1}, {0, 0, 1, 1, 1}} {
		mpitest.Run(t, 5, func(t *testing.T, world *mpi.Comm) {
			beforeAndInSegment(t, world, func(c *mpi.Comm) {
				in, ones := slices.Repeat([]int{c.Rank() + 1}, 5), []int{1, 1, 1, 1, 1}
				expect := func(n, want int, blocking func(out []int) error, start func(out []int) mpi.Request) {
					first, second := make([]int, n), make([]int, n)
					require.NoError(t, blocking(first))
					require.NoError(t, mpi.WaitAll(start(second)))
					require.Equal(t, slices.Repeat([]int{want}, 2*n), append(first, second...))
				}
				expect(5, map[int]int{3: 12345}[c.Rank()],
					func(out []int) error { return mpi.Reduce(c, in, out, joinDigits, 3) },
					func(out []int) mpi.Request { return mpi.Ireduce(c, in, out, joinDigits, 3) })
				expect(5, 12345,
					func(out []int) error { return mpi.Allreduce(c, in, out, joinDigits) },
					func(out []int) mpi.Request { return mpi.Iallreduce(c, in, out, joinDigits) })
				expect(1, 12345,
					func(out []int) error { return mpi.ReduceScatter(c, in, out, ones, joinDigits) },
					func(out []int) mpi.Request { return mpi.IreduceScatter(c, in, out, ones, joinDigits) })
				expect(5, []int{1, 12, 123, 1234, 12345}[c.Rank()],
					func(out []int) error { return mpi.Scan(c, in, out, joinDigits) },
					func(out []int) mpi.Request { return mpi.Iscan(c, in, out, joinDigits) })
			})
		}, mpitest.Nodes(nodes...))
	}
}

// The sums depend on the grouping, which must not depend on the rank, the form,
// the length or the path.
func TestSumsOfFloatsHaveTheSameBits(t *testing.T) {
	for _, nodes := range [][]int{{0}, {0, 1, 1}} {
		mpitest.Run(t, 7, func(t *testing.T, world *mpi.Comm) {
			eachSize(t, world, func(c *mpi.Comm) {
				random, in := rand.New(rand.NewPCG(1, uint64(c.Rank()))), make([]float64, 20_000)
				for i := range in {
					in[i] = math.Ldexp(random.NormFloat64(), random.IntN(40))
				}
				in[0] = []float64{1e16, 1, -1e16, 1}[c.Rank()%4]
				want := make([]float64, len(in))
				require.NoError(t, mpi.Allreduce(c, in, want, mpi.Sum))
				require.NoError(t, mpi.Bcast(c, want, 0))
				beforeAndInSegment(t, c, func(c *mpi.Comm) {
					for _, n := range []int{1, 30, 300, len(in)} {
						got := make([]float64, n)
						require.NoError(t, mpi.Allreduce(c, in[:n], got, mpi.Sum))
						require.True(t, slices.Equal(want[:n], got), "%d values", n)
						clear(got)
						require.NoError(t, mpi.WaitAll(mpi.Iallreduce(c, in[:n], got, mpi.Sum)))
						require.True(t, slices.Equal(want[:n], got), "%d values, nonblocking", n)
						require.NoError(t, mpi.Reduce(c, in[:n], got, mpi.Sum, 2))
						require.True(t, slices.Equal(want[:n], got), "%d values, to a root", n)
					}
				})
			}, sized([]int{4, 6, 7}, []int{7})...)
		}, mpitest.Nodes(nodes...))
	}
}

func TestReductionsOfAwkwardValues(t *testing.T) {
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		beforeAndInSegment(t, world, func(c *mpi.Comm) {
			values := slices.Repeat([]float64{float64(c.Rank() + 1)}, 5)
			values[c.Rank()] = math.NaN()
			require.NoError(t, mpi.Allreduce(c, values, values, mpi.Max))
			for _, v := range values[:4] {
				require.True(t, math.IsNaN(v))
			}
			require.Equal(t, 4.0, values[4])

			// One of these is larger than any buffer in shared memory.
			type slab [40_000]int32
			slabs := make([]slab, 2)
			slabs[1][39_999] = int32(c.Rank())
			require.NoError(t, mpi.Allreduce(c, slabs, slabs, mpi.NewSliceOp(func(in, inout []slab) {
				for i := range in {
					inout[i][39_999] += in[i][39_999]
				}
			}, true)))
			require.EqualValues(t, 6, slabs[1][39_999])
		})
		eachSize(t, world, func(c *mpi.Comm) {
			beforeAndInSegment(t, c, checkPairs(t))
			checkEveryTypeAndOperator(t, c)
		}, 3)
	}, mpitest.Nodes(0)) // the reference groups its operands as one node does
}

func checkPairs(t *testing.T) func(c *mpi.Comm) {
	type pair = mpi.Loc[float64]
	return func(c *mpi.Comm) {
		in := [][]pair{{{5, 9}, {1, 9}}, {{2, 7}, {4, 7}}, {{2, 4}, {8, 4}}}[c.Rank()]
		out := make([]pair, 4)
		mem := datatype.AsBytes(out)
		fillBytes(mem, 0xee)
		require.NoError(t, mpi.Allreduce(c, in, out[1:3], mpi.MinLoc))
		require.Equal(t, []pair{{2, 4}, {1, 9}}, out[1:3])
		require.True(t, allAre(slices.Concat(mem[:16], mem[28:32], mem[44:]), 0xee), "the padding and the neighbors")
		require.NoError(t, mpi.Allreduce(c, in, out[1:3], mpi.MaxLoc))
		require.Equal(t, []pair{{5, 9}, {8, 4}}, out[1:3])
	}
}

// checkEveryTypeAndOperator goes below the API, which lacks the types of C and Fortran.
func checkEveryTypeAndOperator(t *testing.T, c *mpi.Comm) {
	legal := 0
	for kind := range datatype.KindCount {
		operand := func(rank int) datatype.Buffer {
			elem := datatype.Basic(kind)
			b := made(datatype.NewBuffer(make([]byte, 9*elem.Extent()), 0, 9, elem))
			b.Unpack(residues(40*rank, b.Size()), 0)
			return b
		}
		for id := reduce.Sum; id <= reduce.NoOp; id++ {
			want, got := operand(0), operand(7)
			call := coll.Call{Kind: coll.Allreduce, Send: operand(c.Rank()), Recv: got, Op: id.Op()}
			err := (*core.Comm)(c).Collective(&call)
			if _, refusal := id.Op().Bind(want.Type); refusal != nil {
				require.ErrorIs(t, err, mpi.ErrOp, "%s of %s", id, kind)
				continue
			}
			require.NoError(t, err)
			for rank := 1; rank < c.Size(); rank++ {
				next := operand(rank)
				require.NoError(t, reduce.Local(id.Op(), &want, &next))
				want = next
			}
			require.Equal(t, want.Mem, got.Mem, "%s of %s", id, kind)
			legal++
		}
	}
	require.Greater(t, legal, 100)
}
