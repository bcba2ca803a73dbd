package mpi_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// onCPUs limits all ranks to the first n CPUs.
func onCPUs(n int) mpitest.Option {
	return mpitest.BeforeInit(func(t *testing.T, _ int) {
		allowed, err := binding.Affinity()
		require.NoError(t, err)
		var first []int
		for cpu := range allowed.All() {
			first = append(first, cpu)
		}
		require.NoError(t, binding.BindProcess(binding.NewCPUSet(first[:min(n, len(first))]...)))
	})
}

// One side starts its operations and computes until the other has finished. The
// many small messages overflow the transport's queues.
func TestMessagesMoveWhileOneSideComputes(t *testing.T) {
	cmaModes(t, func(t *testing.T, cma mpitest.Option) {
		dir := mpitest.Dir(t)
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			for computing := range 2 {
				for _, c := range []struct{ count, size int }{{1, 8}, {5000, 8}, {40, 100_000}, {2, 5 << 20}} {
					out, in := residues(3, c.size), make([]byte, c.count*c.size)
					reqs := make([]mpi.Request, c.count)
					for i := range reqs {
						switch {
						case world.Rank() == 1:
							reqs[i] = mpi.Irecv(world, in[i*c.size:][:c.size], 0, 0)
						case c.count == 1:
							reqs[i] = mpi.Issend(world, out, 1, 0)
						default:
							reqs[i] = mpi.Isend(world, out, 1, 0)
						}
					}
					flag := fmt.Sprint("finished", computing, c)
					if world.Rank() == computing {
						computeUntil(t, dir, flag)
					}
					require.NoError(t, mpi.WaitAll(reqs...))
					raiseFlag(t, dir, flag)
					require.True(t, world.Rank() == 0 || bytes.Equal(bytes.Repeat(out, c.count), in))
					require.NoError(t, world.Barrier())
				}
			}
		}, cma)
	})
}

func TestTestLoopAndDoneChannelMakeProgress(t *testing.T) {
	dir := mpitest.Dir(t)
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		for i := range 12 {
			n, flag := protocolSizes[1+i%4], fmt.Sprint("received", i)
			if world.Rank() == 0 {
				time.Sleep(time.Duration(i) * time.Millisecond)
				send := mpi.Isend(world, residues(i, n), 1, 0)
				computeUntil(t, dir, flag)
				require.NoError(t, mpi.WaitAll(send))
				continue
			}
			got := make([]byte, n)
			recv := mpi.Irecv(world, got, 0, 0)
			if i%3 != 0 {
				<-recv.Done()
			}
			for done := false; !done; {
				var err error
				_, done, err = recv.Test()
				require.NoError(t, err)
				require.True(t, done || i%3 == 0, "Done means that the request is complete")
			}
			require.True(t, bytes.Equal(residues(i, n), got))
			raiseFlag(t, dir, flag)
		}
	}, mpitest.Set("cma", "off"))
}

func TestWaitingRankServesHTTP(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		if world.Rank() == 0 {
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "served") }))
			defer server.Close()
			require.NoError(t, mpi.Send(world, []byte(server.URL), 1, 0))
			require.Equal(t, 20, recvInt(t, world, 1, 0))
			return
		}
		url, _, err := mpi.RecvAppend(t.Context(), world, []byte(nil), 0, 0)
		require.NoError(t, err)
		for range 20 {
			response, err := http.Get(string(url))
			require.NoError(t, err)
			body, err := io.ReadAll(response.Body)
			require.NoError(t, err)
			require.NoError(t, response.Body.Close())
			require.Equal(t, "served", string(body))
		}
		require.Equal(t, 1, runtime.GOMAXPROCS(0), "the user's choice stands")
		require.NoError(t, mpi.Send(world, []int{20}, 0, 0))
	}, mpitest.Env("GOMAXPROCS", "1"))
}

func cpuTime(t *testing.T) time.Duration {
	var usage unix.Rusage
	require.NoError(t, unix.Getrusage(unix.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// The bounds are on CPU time, which a busy machine does not stretch.
func TestWaitersYieldAndSleep(t *testing.T) {
	mpitest.Run(t, 6, func(t *testing.T, world *mpi.Comm) {
		before := cpuTime(t)
		for range sized(2000, 400) {
			require.NoError(t, world.Barrier())
		}
		require.Less(t, cpuTime(t)-before, 2*time.Second, "a rank that spun out its time slices would use far more")

		const wait = 500 * time.Millisecond
		if world.Rank() == 0 {
			time.Sleep(wait)
			require.NoError(t, mpi.Send(world, []int{1}, 1, 0))
		} else if world.Rank() == 1 {
			before = cpuTime(t)
			recvInt(t, world, 0, 0)
			require.Less(t, cpuTime(t)-before, wait/10)
		}
	}, onCPUs(2))
}

func TestManyGoroutinesAtOnce(t *testing.T) {
	const goroutines, rounds = 64, 30
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		var wg sync.WaitGroup
		for tag := range goroutines {
			wg.Go(func() {
				buf := make([]int, 1+tag*tag*5)
				for round := range 2 * rounds {
					if round%2 == world.Rank() {
						buf[len(buf)-1] = round + tag
						assert.NoError(t, mpi.Send(world, buf, 1-world.Rank(), tag))
					} else {
						assert.NoError(t, errOf(mpi.Recv(world, buf, mpi.AnySource, tag)))
						assert.Equal(t, round+tag, buf[len(buf)-1])
					}
				}
			})
		}
		wg.Wait()
	})
}

//go:noinline
func growStack(depth int) byte {
	var frame [1024]byte
	if depth > 0 {
		frame[depth%len(frame)] = growStack(depth - 1)
	}
	return frame[(depth+1)%len(frame)]
}

// The arrays would fit on the stack, which moves while the peer copies.
func TestLocalArraysAreSafeBuffers(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		var finished atomic.Bool
		defer finished.Store(true)
		go func() {
			for !finished.Load() {
				runtime.GC()
			}
		}()
		peer := 1 - world.Rank()
		for round := range 40 {
			var wg sync.WaitGroup
			wg.Go(func() {
				var out, in [30_000]byte
				copy(out[:], residues(round+world.Rank(), len(out)))
				recv, send := mpi.Irecv(world, in[:], peer, 0), mpi.Issend(world, out[:], peer, 0)
				growStack(500)
				assert.NoError(t, mpi.WaitAll(recv, send))
				assert.True(t, bytes.Equal(residues(round+peer, len(in)), in[:]))
			})
			wg.Wait()
		}
	}, mpitest.Set("cma", "always"))
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestFloodStaysWithinTheBudget(t *testing.T) {
	const budget = 64 << 20 // the default
	each := sized(1_000_000, 100_000)
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		buf := []int{0}
		if world.Rank() != 0 {
			for buf[0] = 0; buf[0] < each; buf[0]++ {
				if err := mpi.Send(world, buf, 0, 1); err != nil {
					t.Fatal(err)
				}
			}
			return
		}
		before := liveHeap()
		for start := time.Now(); time.Since(start) < 500*time.Millisecond; {
			_, found, err := world.Iprobe(mpi.AnySource, 2)
			require.NoError(t, err)
			require.False(t, found)
		}
		require.Less(t, liveHeap()-before, budget)
		next := make([]int, world.Size())
		for range 3 * each {
			status, err := mpi.Recv(world, buf, mpi.AnySource, 1)
			if err != nil || buf[0] != next[status.Source] {
				t.Fatalf("got %d from rank %d, expected %d: %v", buf[0], status.Source, next[status.Source], err)
			}
			next[status.Source]++
		}
	}, mpitest.Nodes(0), mpitest.Set("btl", "sm"))
}

func TestDefaultBudgetHoldsManySmallMessages(t *testing.T) {
	const count = 100_000
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		buf := make([]int, 32)
		for i := range count {
			if world.Rank() == 0 {
				buf[0] = i
				require.NoError(t, mpi.Send(world, buf, 1, i))
			} else if _, err := mpi.Recv(world, buf, 0, count-1-i); err != nil || buf[0] != count-1-i {
				t.Fatalf("got %d for tag %d: %v", buf[0], count-1-i, err)
			}
		}
	})
}

func TestFlowControlDoesNotDeadlock(t *testing.T) {
	const count = 10_000
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		if world.Rank() == 0 {
			var reqs []mpi.Request
			for i := range count {
				reqs = append(reqs, mpi.Isend(world, []int{i}, 1, 1))
			}
			require.NoError(t, mpi.Send(world, []int{-1}, 1, 2))
			require.NoError(t, mpi.WaitAll(reqs...))
			return
		}
		require.Equal(t, -1, recvInt(t, world, 0, 2))
		for i := range count {
			require.Equal(t, i, recvInt(t, world, 0, 1))
		}
	}, mpitest.Set("unexpected_budget", "64K"))
}
