package mpi_test

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// Rank 0 is an inner node of every tree, and only starts its operations.
func TestCollectivesAdvanceWhileARankComputes(t *testing.T) {
	dir := mpitest.Dir(t)
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		for _, n := range []int{1, 100_000} {
			sums, told := slices.Repeat([]int{1}, n), slices.Repeat([]int{world.Rank()}, n)
			reqs := []mpi.Request{mpi.Iallreduce(world, sums, sums, mpi.Sum), mpi.Ibcast(world, told, 3), world.Ibarrier()}
			flag := func(rank int) string { return strconv.Itoa(n + rank) }
			for rank := 1; rank < 4 && world.Rank() == 0; rank++ {
				computeUntil(t, dir, flag(rank))
			}
			require.NoError(t, mpi.WaitAll(reqs...))
			raiseFlag(t, dir, flag(world.Rank()))
			require.Equal(t, [2]int{4, 3}, [2]int{sums[n-1], told[n-1]})
		}
	})
}

func TestCollectivesOverlap(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		takeSegment(t, world)
		checkManyOutstanding(t, world)
		checkStartOrder(t, world)
		checkBarrierServesMessages(t, world)
		checkTwoBlockingCalls(t, world)
		checkCommunicatorPerGoroutine(t, world)
	})
}

func checkManyOutstanding(t *testing.T, world *mpi.Comm) {
	c := made(world.Dup())
	var reqs []mpi.Request
	values := make([]int, 2000)
	for i := range values {
		if values[i] = i; i%2 == 0 {
			reqs = append(reqs, mpi.Iallreduce(c, values[i:i+1], values[i:i+1], mpi.Sum))
		} else if i%100 == 1 {
			require.NoError(t, mpi.Allreduce(c, values[i:i+1], values[i:i+1], mpi.Sum))
		} else {
			values[i] *= c.Rank() + 1
			reqs = append(reqs, mpi.Ibcast(c, values[i:i+1], 2))
		}
	}
	require.NoError(t, c.Free())
	for _, r := range slices.Backward(reqs) {
		require.NoError(t, mpi.WaitAll(r))
	}
	for i, v := range values {
		require.Equal(t, 3*i, v)
	}
}

// Each rank starts the persistent operations in an order of its own.
func checkStartOrder(t *testing.T, c *mpi.Comm) {
	values, ops := make([]int, 8), []mpi.Persistent{}
	for i := range values {
		ops = append(ops, made(mpi.AllreduceInit(c, values[i:i+1], values[i:i+1], mpi.Sum)))
	}
	random := rand.New(rand.NewPCG(2, uint64(c.Rank())))
	for round := range 20 {
		for i := range values {
			values[i] = i + round
		}
		random.Shuffle(len(ops), func(i, j int) { ops[i], ops[j] = ops[j], ops[i] })
		require.NoError(t, mpi.WaitAll(mpi.StartAll(nil, ops...)...))
		for i, v := range values {
			require.Equal(t, 3*(i+round), v)
		}
	}
}

// Rank 1 reaches the barrier only once rank 0, which is in it, has taken a message.
func checkBarrierServesMessages(t *testing.T, c *mpi.Comm) {
	var r mpi.Request
	switch c.Rank() {
	case 0:
		r = mpi.Irecv(c, make([]byte, 1<<20), 1, 0)
	case 1:
		time.Sleep(10 * time.Millisecond) // long enough for the others to sleep too
		require.NoError(t, mpi.Ssend(c, make([]byte, 1<<20), 0, 0))
	}
	require.NoError(t, errors.Join(c.Barrier(), mpi.WaitAll(r)))
}

func checkTwoBlockingCalls(t *testing.T, c *mpi.Comm) {
	if c.Rank() != 0 {
		recvInt(t, c, 0, 0)
		require.NoError(t, c.Barrier())
		return
	}
	results := make(chan error)
	for range 2 {
		go func() { results <- c.Barrier() }()
	}
	require.ErrorIs(t, <-results, mpi.ErrComm)
	require.NoError(t, errors.Join(mpi.Send(c, []int{0}, 1, 0), mpi.Send(c, []int{0}, 2, 0), <-results))
}

func checkCommunicatorPerGoroutine(t *testing.T, world *mpi.Comm) {
	var group sync.WaitGroup
	for g := range 4 {
		c := made(world.Dup())
		group.Go(func() {
			for i := range 100 {
				sum := []int{g + i}
				assert.NoError(t, mpi.Allreduce(c, sum, sum, mpi.Sum))
				assert.Equal(t, 3*(g+i), sum[0])
			}
			assert.NoError(t, c.Free())
		})
	}
	group.Wait()
}

// Roots and leaves run ahead of the others, and the sizes jump between slots and
// buffers, so this would catch a ring that turns too early.
func TestSharedMemoryUnderRandomCalls(t *testing.T) {
	for _, n := range []int{2, 6} {
		mpitest.Run(t, n, func(t *testing.T, world *mpi.Comm) {
			takeSegment(t, world)
			peer := (world.Rank() + 1) % n
			before, random := made(world.Traffic(peer)), rand.New(rand.NewPCG(3, 4))
			for i := range sized(1500, 400) {
				x := intraTrial(t, world).vary(i)
				x.form = i % 2 // Init would exchange messages
				x.count, x.root = random.IntN(1<<random.IntN(13)), i/50%n
				switch random.IntN(12) {
				case 0:
					x.reduce("Allreduce")
				case 1:
					x.gather("Allgather", false)
				case 2:
					x.alltoall("Alltoall")
				case 3:
					x.count %= 200 // larger blocks may travel as messages
					x.alltoall([]string{"Alltoallv", "Alltoallw"}[i%2])
					x.gather("Gather", true)
					x.scatter(true)
				case 4:
					x.gather("Gather", false)
					x.scatter(false)
					x.gather("Allgather", true)
				case 5:
					x.reduce([]string{"Scan", "Exscan"}[i%2])
					x.reduceScatter([]string{"ReduceScatterBlock", "ReduceScatter"}[i/2%2])
				default:
					if i/25%2 == 0 {
						x.bcast()
					} else {
						x.reduce("Reduce")
					}
				}
			}
			require.Equal(t, before.SentMessages, made(world.Traffic(peer)).SentMessages)
		}, mpitest.Nodes(0), mpitest.Set("btl", "sm"))
	}
}

// The auditor must not take a rank that is in its operator for one that waits.
func TestSlowOperatorIsNoStall(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		var slow atomic.Bool
		op := mpi.NewOp(func(a, b int) int {
			if slow.Swap(false) {
				time.Sleep(400 * time.Millisecond)
			}
			return a + b
		}, true)
		in, out := []int{1}, []int{0}
		p := made(mpi.AllreduceInit(world, in, out, op))
		if world.Rank() == 0 { // the other's record is there before this rank starts
			recvInt(t, world, 1, 0)
			slow.Store(true)
			made(p.Start().Wait())
		} else {
			require.NoError(t, mpi.WaitAll(p.Start(), mpi.Isend(world, in, 0, 0)))
		}
		for i := range 150 {
			if i == 30 && world.Rank() == 1 {
				time.Sleep(20 * time.Millisecond)
			}
			slow.Store(i == 31)
			require.NoError(t, mpi.Reduce(world, in, out, op, 0))
		}
	})
}

func TestBarrierHoldsEveryRank(t *testing.T) {
	dir := mpitest.Dir(t)
	for job, nodes := range [][]int{{0}, {0, 1, 1}} {
		mpitest.Run(t, 6, func(t *testing.T, world *mpi.Comm) {
			for i := range 30 {
				flag := strconv.Itoa(100*job + i)
				if world.Rank() == i%6 {
					time.Sleep(time.Millisecond)
					raiseFlag(t, dir, flag)
				}
				require.NoError(t, world.Barrier())
				require.FileExists(t, dir+"/"+flag)
			}
			for range sized(500, 50) {
				require.NoError(t, world.Barrier())
			}
		}, mpitest.Nodes(nodes...), onCPUs(2))
	}
}

// sharedBytes adds up this process's shared mappings.
func sharedBytes(t *testing.T) (size int) {
	for line := range strings.Lines(string(made(os.ReadFile("/proc/self/maps")))) {
		if fields := strings.Fields(line); fields[1] == "rw-s" {
			lo, hi, _ := strings.Cut(fields[0], "-")
			size += int(made(strconv.ParseUint(hi, 16, 64)) - made(strconv.ParseUint(lo, 16, 64)))
		}
	}
	require.NotZero(t, size)
	return size
}

func TestCollectivesBoundTheirMemory(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		takeSegment(t, world)
		before := sharedBytes(t)
		for range 2 { // the second time needs the budget back
			comms := make([]*mpi.Comm, sized(2000, 50))
			for i := range comms {
				comms[i] = made(world.Dup())
				if requireWorks(t, comms[i]); i < 40 {
					takeSegment(t, comms[i])
				}
			}
			require.Greater(t, sharedBytes(t)-before, 1<<20)
			require.Less(t, sharedBytes(t)-before, world.Size()<<20)
			agreeWithModel(t, comms[6], 4, 9000) // it has small buffers
			for _, c := range comms {
				require.NoError(t, c.Free())
			}
			require.Eventually(t, func() bool {
				runtime.GC() // which frees the persistent operations
				return sharedBytes(t) == before
			}, time.Minute, time.Millisecond)
		}
	}, mpitest.Nodes(0), mpitest.Set("btl", "sm"))
}

// The program allocates too little for the collector to run by itself.
func TestDroppedPersistentOperationsGiveWay(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		defer debug.SetGCPercent(debug.SetGCPercent(-1))
		values := make([]int, 8000)
		for i := range 150 {
			p := made(mpi.AllreduceInit(world, values, values, mpi.Sum))
			before := made(world.Traffic(1 - world.Rank())).SentMessages
			made(p.Start().Wait())
			require.Equal(t, before, made(world.Traffic(1-world.Rank())).SentMessages, "operation %d got no shared memory", i)
		}
	}, mpitest.Nodes(0), mpitest.Set("btl", "sm"))
}

func TestCollectivesAllocateNothing(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		takeSegment(t, world)
		in, out, counts := make([]float64, 300), make([]float64, 300), []int{100, 100, 100}
		persistent := made(mpi.AllreduceInit(world, in, out, mpi.Sum))
		var sends, receives []mpi.Buffer
		for i := range 3 {
			sends, receives = append(sends, mpi.Slice(in[100*i:][:100])), append(receives, mpi.Slice(out[100*i:][:100]))
		}
		calls := []func() error{
			world.Barrier,
			func() error { return mpi.Bcast(world, out, 1) },
			func() error { return mpi.Allreduce(world, in, out, mpi.Sum) },
			func() error { return mpi.Reduce(world, in, out, mpi.Sum, 0) },
			func() error { return mpi.Allgather(world, in[:100], out) },
			func() error { return mpi.Alltoall(world, in, out) },
		}
		if !testenv.Race() { // there a sync.Pool drops values on purpose, and a request claims its buffers
			calls = append(calls,
				func() error { return errOf(persistent.Start().Wait()) },
				func() error { return mpi.Alltoallv(world, in, counts, nil, out, counts, nil) },
				func() error { return world.Alltoallw(sends, receives) },
				func() error { return mpi.Scatter(world, in, out[:100], 2) },
				func() error { return mpi.Scan(world, in, out, mpi.Sum) },
				func() error { return errOf(mpi.Iallreduce(world, in, out, mpi.Sum).Wait()) })
		}
		for i, call := range calls {
			var err error
			run := func() { err = cmp.Or(call(), world.Barrier(), err) }
			require.Zero(t, testing.AllocsPerRun(100, run), "call %d", i)
			require.NoError(t, err)
		}
	}, mpitest.Nodes(0), mpitest.Set("btl", "sm"))
}
