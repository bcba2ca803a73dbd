package mpi_test

import (
	"errors"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func requireWorks(t *testing.T, c *mpi.Comm) {
	t.Helper()
	sum := []int{1}
	require.NoError(t, mpi.Allreduce(c, sum, sum, mpi.Sum))
	require.NoError(t, mpi.WaitAll(mpi.Iallreduce(c, sum, sum, mpi.Sum)))
	require.Equal(t, c.Size()*c.Size(), sum[0])
}

func TestCollectivesRefuseBadArguments(t *testing.T) {
	eachAlgorithmSet(t, 3, func(t *testing.T, world *mpi.Comm) {
		ints := func(n int) []int { return make([]int, n) }
		ones, six := []int{1, 1, 1}, ints(6)
		for i, bad := range []struct {
			class error
			call  func(c *mpi.Comm) error
		}{
			{mpi.ErrRoot, func(c *mpi.Comm) error { return mpi.Bcast(c, six, 3) }},
			{mpi.ErrRoot, func(c *mpi.Comm) error { return mpi.WaitAll(mpi.Igather(c, ones, six, mpi.Root)) }},
			{mpi.ErrRoot, func(c *mpi.Comm) error { return errOf(mpi.ScatterInit(c, ones, six, -1)) }},
			{mpi.ErrType, func(c *mpi.Comm) error { return mpi.Bcast(c, []string{"a"}, 0) }},
			{mpi.ErrType, func(c *mpi.Comm) error {
				return c.Allreduce(mpi.Slice(ones), mpi.Slice(make([]float64, 3)), mpi.Sum[int]())
			}},
			{mpi.ErrOp, func(c *mpi.Comm) error { return mpi.Allreduce(c, six, six, nil) }},
			{mpi.ErrOp, func(c *mpi.Comm) error { return mpi.Scan(c, six, six, mpi.Replace) }},
			{mpi.ErrOp, func(c *mpi.Comm) error { return errOf(mpi.ReduceInit(c, six, six, nil, 1)) }},
			{mpi.ErrTruncate, func(c *mpi.Comm) error { return mpi.Allreduce(c, six, ints(5), mpi.Sum) }},
			{mpi.ErrCount, func(c *mpi.Comm) error { return mpi.Scan(c, six, ints(7), mpi.Sum) }},
			{mpi.ErrTruncate, func(c *mpi.Comm) error { return mpi.Allgather(c, ones, six) }},
			{mpi.ErrTruncate, func(c *mpi.Comm) error { return mpi.WaitAll(mpi.Ialltoall(c, six, ints(3))) }},
			{mpi.ErrTruncate, func(c *mpi.Comm) error { return mpi.ReduceScatterBlock(c, six, ints(1), mpi.Sum) }},
			{mpi.ErrCount, func(c *mpi.Comm) error { return mpi.Alltoall(c, ints(4), ints(4)) }},
			{mpi.ErrCount, func(c *mpi.Comm) error { return mpi.Allgatherv(c, ints(1), six, ones[:2], nil) }},
			{mpi.ErrCount, func(c *mpi.Comm) error { return mpi.Allgatherv(c, ints(1), six, []int{1, -1, 1}, nil) }},
			{mpi.ErrCount, func(c *mpi.Comm) error {
				return mpi.Allgatherv(c, ints(1), six, []int{math.MaxInt, 1, math.MaxInt}, nil)
			}},
			{mpi.ErrCount, func(c *mpi.Comm) error { return c.Alltoallw(nil, make([]mpi.Buffer, 2)) }},
			{mpi.ErrArg, func(c *mpi.Comm) error { return mpi.Allgatherv(c, ints(1), six, ones, ints(2)) }},
			{mpi.ErrBuffer, func(c *mpi.Comm) error { return mpi.Allgatherv(c, ints(1), six, ones, []int{0, 1, 6}) }},
			{mpi.ErrBuffer, func(c *mpi.Comm) error { return mpi.Allgatherv(c, ints(1), six, ones, []int{0, -1, math.MinInt}) }},
			{mpi.ErrBuffer, func(c *mpi.Comm) error { return mpi.Allgatherv(c, ints(1), six, ones, []int{2, 0, 2}) }},
			{mpi.ErrBuffer, func(c *mpi.Comm) error { return mpi.ReduceScatter(c, ints(2), ints(1), ones, mpi.Sum) }},
			{mpi.ErrBuffer, func(c *mpi.Comm) error { return mpi.Allreduce(c, six[:4], six[2:], mpi.Sum) }},
			{mpi.ErrBuffer, func(c *mpi.Comm) error { return mpi.Alltoallv(c, six, ones, nil, six[2:], ones, nil) }},
			{mpi.ErrBuffer, func(c *mpi.Comm) error { return c.Bcast(mpi.InPlace, 0) }},
			{mpi.ErrBuffer, func(c *mpi.Comm) error { return c.Allgather(mpi.Slice(ones), mpi.InPlace) }},
		} {
			beforeAndInSegment(t, world, func(c *mpi.Comm) {
				require.ErrorIs(t, bad.call(c), bad.class, "call %d", i)
				require.Equal(t, ints(6), six)
				requireWorks(t, c)
			})
		}
		freed := made(world.Dup())
		require.NoError(t, freed.Free())
		for _, c := range []*mpi.Comm{nil, {}, freed} {
			require.ErrorIs(t, mpi.Bcast(c, six, 0), mpi.ErrComm)
			require.ErrorIs(t, mpi.WaitAll(c.Ibarrier()), mpi.ErrComm)
			require.ErrorIs(t, errOf(c.BarrierInit()), mpi.ErrComm)
		}
	})
}

func TestSlicesOfOneArrayInCollectives(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		beforeAndInSegment(t, world, func(c *mpi.Comm) {
			me, ones := c.Rank(), []int{1, 1, 1}
			for _, gather := range []func(all []int) error{
				func(all []int) error { return mpi.Allgather(c, all, all) },
				func(all []int) error { return mpi.Allgather(c, all[me:me+1], all) },
				func(all []int) error { return mpi.Allgatherv(c, all, all, ones, nil) },
				func(all []int) error { return mpi.Allgatherv(c, all[me:me+1], all, ones, nil) },
			} {
				all := make([]int, 3)
				all[me] = me + 1
				require.NoError(t, gather(all))
				require.Equal(t, []int{1, 2, 3}, all)
			}
			row := []int{me, 10 + me, 20 + me}
			require.NoError(t, mpi.Alltoall(c, row, row))
			require.Equal(t, []int{10 * me, 10*me + 1, 10*me + 2}, row)
			require.NoError(t, mpi.Alltoallv(c, row, nil, nil, row, ones, nil))
			require.NoError(t, mpi.ReduceScatterBlock(c, row, row[:1], mpi.Sum))
			require.Equal(t, 30*me+3, row[0])

			woven := []int{me, -1, me, -1, me, -1}
			require.NoError(t, mpi.Alltoallv(c, woven, ones, []int{0, 2, 4}, woven, ones, []int{1, 3, 5}))
			require.Equal(t, []int{me, 0, me, 1, me, 2}, woven)
		})
	})
}

// One rank's buffer is too short. It must fail, and no rank may hang or succeed
// with wrong data.
func TestShortBufferHangsNobody(t *testing.T) {
	for _, nodes := range [][]int{{0}, {0, 0, 1, 1}} {
		mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
			for i, n := range []int{2, 40_000, 2, 40_000}[:sized(4, 2)] {
				culprit, in := i, slices.Repeat([]int{1}, 4*n)
				beforeAndInSegment(t, world, func(c *mpi.Comm) {
					try := func(room, want int, call func(out []int) error) {
						if c.Rank() == culprit {
							room -= 4
						}
						out := make([]int, room)
						if err := call(out); c.Rank() == culprit {
							require.ErrorIs(t, err, mpi.ErrTruncate)
						} else if err == nil && want != 0 {
							require.True(t, slices.Equal(slices.Repeat([]int{want}, room), out))
						}
					}
					try(4*n, 1, func(out []int) error {
						if c.Rank() == 3-culprit {
							copy(out, in)
						}
						return mpi.Bcast(c, out, 3-culprit)
					})
					try(4*n, 0, func(out []int) error { return mpi.Gather(c, in[:n], out, culprit) })
					try(4*n, 0, func(out []int) error { return mpi.Reduce(c, in, out, mpi.Sum, culprit) })
					try(4*n, 4, func(out []int) error { return mpi.Allreduce(c, in, out, mpi.Sum) })
					try(4*n, 4, func(out []int) error { return mpi.WaitAll(mpi.Iallreduce(c, in, out, mpi.Sum)) })
					try(4*n, 1, func(out []int) error { return mpi.Allgather(c, in[:n], out) })
					try(4*n, 1, func(out []int) error { return mpi.Alltoall(c, in, out) })
					try(4*n+3, 0, func(out []int) error {
						counts := []int{n, n, n, n}
						room := slices.Clone(counts)
						if c.Rank() == culprit {
							room[3-culprit]--
						}
						return mpi.Alltoallv(c, in, counts, nil, out, room, nil)
					})
					requireWorks(t, c)
				})
			}
		}, mpitest.Nodes(nodes...))
	}
}

// A layout that leaves its slice still tells the size, which chooses the algorithm.
func TestLayoutOutsideItsSliceHangsNobody(t *testing.T) {
	const ranks, culprit, n = 5, 2, 70_000
	mpitest.Run(t, ranks, func(t *testing.T, world *mpi.Comm) {
		fine, held, shift := make([]int, ranks*n), make([]int, ranks*n), 0
		if world.Rank() == culprit {
			held, shift = held[:1], ranks*n
		}
		one, all := mpi.View(held, n, mpi.TypeOf[int]()), mpi.View(held, ranks*n, mpi.TypeOf[int]())
		var fines []mpi.Buffer
		for part := range slices.Chunk(fine, n) {
			fines = append(fines, mpi.Slice(part))
		}
		beforeAndInSegment(t, world, func(c *mpi.Comm) {
			for i, err := range []error{
				c.Bcast(one, 0), c.Bcast(one, culprit), mpi.WaitAll(c.Ibcast(one, 0)),
				c.Bcast(mpi.Block(held, []int{ranks * n}, []int{0}, []int{n}), 0),
				c.Bcast(mpi.Block(fine, []int{ranks * n}, []int{shift}, []int{n}), 0),
				c.Reduce(one, fines[0], mpi.Sum[int](), 0), c.Allreduce(mpi.InPlace, one, mpi.Sum[int]()),
				c.Allgather(fines[0], all), c.Alltoall(all, mpi.Slice(fine)), c.Scan(one, fines[0], mpi.Sum[int]()),
				c.Gather(fines[0], all, culprit), c.Scatter(all, fines[0], culprit),
				c.ReduceScatterBlock(all, fines[0], mpi.Sum[int]()), c.Alltoallw(slices.Repeat([]mpi.Buffer{one}, ranks), fines),
			} {
				require.True(t, err != nil || c.Rank() != culprit, "call %d", i)
			}
			requireWorks(t, c)
		})
	})
}

func TestCheckTellsAllOfAFaultThatHidesTheSize(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		in, out, ones := make([]int, 3), make([]int, 3), []int{1, 1, 1}
		for i, err := range []error{
			mpi.Alltoallv(world, in, onRank1(world, ones[:2], ones), nil, out, ones, nil),
			mpi.WaitAll(mpi.Ialltoallv(world, in, onRank1(world, []int{-1, 1, 1}, ones), nil, out, ones, nil)),
			world.Bcast(mpi.View(in, 3, onRank1(world, nil, mpi.TypeOf[int]())), 0),
			mpi.Bcast(world, in, onRank1(world, 3, 0)),
			errOf(mpi.AllreduceInit(world, in, onRank1(world, out[:2], out), mpi.Sum)),
		} {
			require.Error(t, err, "call %d", i)
			require.Equal(t, world.Rank() != 1, errors.Is(err, mpi.ErrNotSame), "call %d: %v", i, err)
		}
		requireWorks(t, world)
	}, mpitest.Set("check", "true"))
}

// As in C, all ranks pass the root's count, and only the root has the memory.
func TestOnlyTheRootsBufferIsJudged(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		beforeAndInSegment(t, world, func(c *mpi.Comm) {
			var all []int
			if c.Rank() == 1 {
				all = make([]int, 3)
			}
			mine, rooted := []int{c.Rank() + 1}, mpi.View(all, 3, mpi.TypeOf[int]())
			require.NoError(t, c.Gather(mpi.Slice(mine), rooted, 1))
			require.NoError(t, c.Reduce(mpi.Slice(mine), mpi.View(all, 1, mpi.TypeOf[int]()), mpi.Sum[int](), 1))
			require.NoError(t, mpi.WaitAll(c.Iscatter(rooted, mpi.Slice(mine), 1)))
			require.Equal(t, []int{6, 2, 3}[c.Rank()], mine[0])
			require.ErrorIs(t, c.Reduce(mpi.InPlace, mpi.View(all, 4, mpi.TypeOf[int]()), mpi.Sum[int](), 1), mpi.ErrBuffer)
		})
	})
}

func TestSharedMemoryNoticesDisagreement(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		eachSize(t, world, func(c *mpi.Comm) {
			takeSegment(t, c)
			for _, lengths := range [][]int{{1, 100_000, 1}, {100_000, 0, 100_000}, {50_000, 60_000, 60_000}} {
				values := make([]int, lengths[c.Rank()])
				require.ErrorContains(t, mpi.Allreduce(c, values, values, mpi.Sum), "they differ in the size")
				if err := mpi.Reduce(c, values, values, mpi.Sum, 0); c.Rank() == 0 {
					require.ErrorContains(t, err, "but rank 1 called Reduce(root 0, Sum, ")
				}
				if err := mpi.Bcast(c, values, 1); len(values) != lengths[1] {
					require.ErrorIs(t, err, mpi.ErrNotSame)
				}
				requireWorks(t, c)
			}
			if one := []int{1}; c.Rank() == 0 {
				require.ErrorIs(t, mpi.Allreduce(c, one, one, mpi.Sum), mpi.ErrNotSame)
			} else {
				require.ErrorIs(t, c.Barrier(), mpi.ErrNotSame)
			}
		}, 2, 3)
	}, mpitest.Nodes(0), mpitest.Set("btl", "sm"))
}

func TestCheckNamesBothRanksAndCalls(t *testing.T) {
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		agreeWithModel(t, world, 4, 0, 3)
		c, one, two, four := world, []int{1}, []int{1, 1}, make([]int, 4)
		ones := []int{1, 1, 1, 1}
		allreduce := func() error { return mpi.Allreduce(c, one, one, mpi.Sum) }
		iallreduce := func() error { return mpi.WaitAll(mpi.Iallreduce(c, one, one, mpi.Sum)) }
		bcast := func() error { return mpi.Bcast(c, one, 0) }
		for _, d := range []struct {
			usual, odd func() error // rank 2 makes the odd call
			text       string
		}{
			{bcast, c.Barrier, "rank 0 called Bcast(root 0, 8 bytes of int64), but rank 2 called Barrier("},
			{bcast, func() error { return mpi.Bcast(c, one, 1) }, "but rank 2 called Bcast(root 1, "},
			{bcast, func() error { return mpi.Bcast(c, two, 0) }, "but rank 2 called Bcast(root 0, 16 bytes of int64)"},
			{bcast, func() error { return mpi.Bcast(c, []float64{1}, 0) }, "of float64): they differ in the type"},
			{allreduce, func() error { return mpi.Allreduce(c, one, one, mpi.Max) }, "but rank 2 called Allreduce(Max, "},
			{c.Barrier, func() error { return errOf(c.Dup()) }, "but rank 2 called Dup"},
			{c.Barrier, func() error { _, r := c.Idup(); return mpi.WaitAll(r) }, "but rank 2 called Idup"},
			{allreduce, iallreduce, "but rank 2 called Iallreduce(Sum, "},
			{iallreduce, func() error { return errOf(c.BarrierInit()) }, "but rank 2 called BarrierInit("},
			{
				func() error { return mpi.Alltoallv(c, ones, ones, nil, four, ones, nil) },
				func() error { return mpi.Alltoallv(c, ones, ones, nil, four, []int{1, 1, 1, 0}, nil) },
				"rank 2 called Alltoallv(int64, 0 bytes from rank 3), but rank 3 called Alltoallv(int64, 8 bytes to rank 2)",
			},
		} {
			if c.Rank() == 2 {
				d.usual = d.odd
			}
			err := d.usual()
			require.ErrorIs(t, err, mpi.ErrNotSame)
			require.ErrorContains(t, err, d.text)
			require.Equal(t, []int{1}, one)
			requireWorks(t, c)
			requireWorks(t, derive(c, 1))
			requireWorks(t, derive(c, 4))
		}
		if c.Rank() == 1 {
			require.ErrorIs(t, mpi.Bcast(c, one, 9), mpi.ErrRoot)
		} else {
			require.ErrorContains(t, bcast(), "rank 1 called Bcast with a bad argument")
		}
	}, mpitest.Set("check", "true"))

	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		if world.Rank() == 0 {
			require.NoError(t, world.Barrier())
		}
	}, mpitest.Set("check", "true"), mpitest.Outcome(func(status int, output string) {
		require.NotZero(t, status)
		require.Contains(t, output, "rank 0 called Barrier(), but rank 1 has entered Finalize")
	}))
}

// The operator holds a collective between two of its rounds while the job ends.
func TestCollectiveThatRacesWithFinalize(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		c := made(world.Dup())
		for range 20 { // enough to take a segment
			require.NoError(t, c.Barrier())
		}
		entered, finalized, ended := make(chan struct{}), make(chan struct{}), make(chan error)
		pause := sync.OnceFunc(func() { close(entered); <-finalized })
		go func() {
			values := make([]int, 1<<17)
			ended <- mpi.Allreduce(c, values, values, mpi.NewSliceOp(func(_, _ []int) { pause() }, true))
		}()
		<-entered
		require.NoError(t, mpi.Finalize())
		close(finalized)
		if err := <-ended; err != nil { // in shared memory it may still succeed
			require.ErrorContains(t, err, "after Finalize")
		}
	})
}
