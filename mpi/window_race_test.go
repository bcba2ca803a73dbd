package mpi_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// raceAccumulates has goroutines of all ranks add to the same values of rank 0,
// singly, in bulk and through a derived type.
func raceAccumulates[T mpi.Number](t *testing.T, world *mpi.Comm, one T) {
	const n = 700
	rounds := sized(10, 4)
	ones := slices.Repeat([]T{one}, n)
	odd := made(mpi.Vector(n/2, 1, 2, mpi.TypeOf[T]()))
	forEachKind(t, world, n+2, func(w testWindow[T]) {
		require.NoError(t, w.LockAll())
		var all sync.WaitGroup
		for _, add := range []func() error{
			func() error { return errOf(w.FetchAndOp(one, 0, w.at(0, 1), mpi.Sum)) },
			func() error { return w.Accumulate(ones, 0, w.at(0, 1), mpi.Sum) },
			func() error { return w.AccumulateView(mpi.Slice(ones[:n/2]), 0, w.at(0, 1), 1, odd, mpi.Sum[T]()) },
		} {
			all.Go(func() {
				for range rounds {
					assert.NoError(t, add())
					assert.NoError(t, w.Flush(0))
				}
			})
		}
		all.Wait()
		require.NoError(t, w.UnlockAll())
		if syncAll(t, world, w.Window); world.Rank() != 0 {
			return
		}
		want := make([]T, n+2)
		for range rounds * world.Size() {
			want[1] += one
			for i := range n {
				if want[1+i] += one; i%2 == 0 {
					want[1+i] += one
				}
			}
		}
		require.Equal(t, want, w.part)
	})
}

// countTogether has each rank draw numbers from a counter on rank 0.
func countTogether(t *testing.T, world *mpi.Comm, w testWindow[int64], draws int) {
	mine, all := make([]int64, draws), make([]int64, draws*world.Size())
	require.NoError(t, w.LockAll())
	for i := range mine {
		switch at := w.at(0, 0); i % 3 {
		case 0:
			mine[i] = made(w.FetchAndOp(1, 0, at, mpi.Sum))
		case 1:
			require.NoError(t, w.GetAccumulate([]int64{1}, mine[i:][:1], 0, at, mpi.Sum))
		default:
			for seen := int64(-1); seen != mine[i]; {
				seen, mine[i] = mine[i], made(w.CompareAndSwap(mine[i]+1, mine[i], 0, at))
			}
		}
	}
	require.NoError(t, w.UnlockAll())
	require.NoError(t, mpi.Allgather(world, mine, all))
	slices.Sort(all)
	for i, drawn := range all {
		require.EqualValues(t, i, drawn)
	}
}

func TestRacingAccumulatesLoseNoUpdate(t *testing.T) {
	inEverySetup(t, 3, func(t *testing.T, world *mpi.Comm) {
		forEachKind(t, world, 1, func(w testWindow[int64]) { countTogether(t, world, w, sized(120, 30)) })
		raceAccumulates[uint8](t, world, 1)
		raceAccumulates[float64](t, world, 1)
		raceAccumulates[complex128](t, world, 1i)
	})
}

// On one node the operations are short, so it takes many to make them meet.
func TestAtomicsOnMappedMemory(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		const rounds = 20_000
		w := made(mpi.AllocateSharedWindow[byte](world, 128))
		mem, ones := made(w.Shared(0)), slices.Repeat([]int32{1}, 9)
		elem := mpi.TypeOf[int32]()
		require.NoError(t, w.LockAll())
		require.NoError(t, world.Barrier())
		for i := range rounds {
			n := []int{1, 9}[(i+world.Rank())%2]
			require.NoError(t, w.AccumulateView(mpi.Slice(ones[:n]), 0, 4, n, elem, mpi.Sum[int32]()))
			require.NoError(t, w.AccumulateView(mpi.Slice(ones[:n]), 0, 61, n, elem, mpi.Sum[int32]())) // across a cache line
			if world.Rank() == 0 {                                                                      // stores beside the other rank's writes
				require.Equal(t, byte(i), mem[121])
				mem[121]++
			} else {
				require.NoError(t, errOf(w.FetchAndOp(1, 0, 120, mpi.Sum)))
				require.NoError(t, w.Put([]byte{byte(i)}, 0, 122))
			}
		}
		require.NoError(t, w.UnlockAll())
		syncAll(t, world, w)
		for _, at := range []int{4, 61} {
			got := make([]int32, 9)
			copy(rawBytes(got), mem[at:])
			require.Equal(t, append([]int32{2 * rounds}, slices.Repeat([]int32{rounds}, 8)...), got)
		}
		require.Equal(t, []byte{rounds % 256, rounds % 256, (rounds - 1) % 256}, mem[120:123])
		require.NoError(t, w.Free())
	}, mpitest.Nodes(0))
}

func TestLocksExcludeAndStarveNobody(t *testing.T) {
	inEverySetup(t, 4, func(t *testing.T, world *mpi.Comm) {
		forEachKind(t, world, 3, func(w testWindow[int64]) {
			rounds := sized(10, 4)
			pair := make([]int64, 2)
			for range rounds { // two plain steps, which only the lock makes one
				require.NoError(t, w.Lock(mpi.LockExclusive, 0))
				require.NoError(t, w.Get(pair, 0, w.at(0, 0)))
				require.NoError(t, w.Flush(0))
				for i := range pair {
					pair[i]++
					require.NoError(t, w.Put(pair[i:][:1], 0, w.at(0, i)))
				}
				require.NoError(t, w.Unlock(0))

				require.NoError(t, w.Lock(mpi.LockShared, 0))
				require.NoError(t, w.Get(pair, 0, w.at(0, 0)))
				require.NoError(t, w.Unlock(0))
				require.Equal(t, pair[0], pair[1])
			}
			if syncAll(t, world, w.Window); world.Rank() == 0 {
				require.EqualValues(t, rounds*world.Size(), w.part[0])
			}

			// The readers hold the lock nearly all the time, until the writer has had it.
			if world.Rank() == world.Size()-1 {
				require.NoError(t, w.Lock(mpi.LockExclusive, 0))
				require.NoError(t, w.Put([]int64{1}, 0, w.at(0, 2)))
				require.NoError(t, w.Unlock(0))
				return
			}
			for written := int64(0); written == 0; {
				require.NoError(t, w.Lock(mpi.LockShared, 0))
				for range 5 {
					written = made(w.FetchAndOp(0, 0, w.at(0, 2), mpi.NoOp))
				}
				require.NoError(t, w.Unlock(0))
			}
		})
	})
}

func TestTargetTakesNoPart(t *testing.T) {
	inEverySetup(t, 3, func(t *testing.T, world *mpi.Comm) {
		dir := mpitest.Dir(t)
		forEachKind(t, world, 100_000, func(w testWindow[int64]) {
			done := func(rank int) string { return fmt.Sprint(w.kind, rank) }
			add := func() {
				require.NoError(t, w.Accumulate([]int64{1}, 0, w.at(0, 0), mpi.Sum))
				require.NoError(t, w.Flush(0))
			}

			// The target polls its own window.
			require.NoError(t, w.LockAll())
			if world.Rank() != 0 {
				add()
			}
			for world.Rank() == 0 && made(w.FetchAndOp(0, 0, w.at(0, 0), mpi.NoOp)) != 2 {
				require.NoError(t, w.FlushLocal(0))
			}
			require.NoError(t, w.UnlockAll())
			syncAll(t, world, w.Window)

			// The target computes.
			if world.Rank() == 0 {
				computeUntil(t, dir, done(1))
				computeUntil(t, dir, done(2))
				require.NoError(t, w.Sync())
				require.EqualValues(t, 4, w.part[0])
				return
			}
			src, got := slices.Repeat([]int64{int64(world.Rank())}, 99_999), make([]int64, 99_999)
			require.NoError(t, w.Lock(mpi.LockExclusive, 0))
			require.NoError(t, w.Put(src, 0, w.at(0, 1)))
			add()
			get := w.Rget(got, 0, w.at(0, 1))
			<-get.Done()
			require.NoError(t, errOf(get.Wait()))
			require.NoError(t, w.Unlock(0))
			require.True(t, slices.Equal(src, got))
			raiseFlag(t, dir, done(world.Rank()))
		})
	})
}

// With one CPU for all, a polling loop ends soon only if it yields, and a message
// arrives only if the loop makes progress.
func TestPollingLoopsShareOneCPU(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		const laps = 100
		w := made(mpi.AllocateWindow[int64](world, 1))
		me, next, seen := world.Rank(), (world.Rank()+1)%world.Size(), make([]int64, 1)
		polls := []func() int64{
			func() int64 { return made(w.FetchAndOp(0, me, 0, mpi.NoOp)) },
			func() int64 { require.NoError(t, w.Get(seen, me, 0)); return seen[0] },
			func() int64 { require.NoError(t, w.Sync()); return atomic.LoadInt64(&w.Local()[0]) },
			func() int64 { require.NoError(t, w.Flush(me)); return atomic.LoadInt64(&w.Local()[0]) },
		}
		require.NoError(t, w.LockAll())
		var calls [4][laps / 4]int
		for lap := range int64(laps) {
			for polls[lap%4]() < lap+int64(min(me, 1)) {
				calls[lap%4][lap/4]++
			}
			require.NoError(t, w.Accumulate([]int64{1}, next, 0, mpi.Sum))
			require.NoError(t, w.Flush(next))
		}
		// A time slice holds tens of thousands of calls. A loop that does not yield takes
		// one in every lap, and any loop takes many in a lap in which a rank is held up.
		for poll, each := range calls {
			slices.Sort(each[:])
			require.Less(t, each[len(each)/2], 10_000, "the median lap of poll %d", poll)
		}
		require.NoError(t, w.UnlockAll())
		require.NoError(t, w.Free())
	}, onCPUs(1), mpitest.Nodes(0), mpitest.Set("btl", "sm"))
}

// A rank that waits in one window serves another, and its messages too.
func TestWaitingServesEverything(t *testing.T) {
	inEverySetup(t, 3, func(t *testing.T, world *mpi.Comm) {
		a, b := made(mpi.AllocateWindow[int](world, 1)), made(mpi.CreateWindow(world, make([]int, 1)))
		switch world.Rank() {
		case 0:
			send := mpi.Isend(world, residues(3, 1<<20), 2, 0)
			require.NoError(t, a.Post(groupOf(world, 2)))
			require.NoError(t, a.Wait())
			require.Equal(t, 5000, b.Local()[0])
			require.NoError(t, errOf(send.Wait()))
		case 2:
			require.NoError(t, a.Start(groupOf(world, 0)))
			require.NoError(t, b.Lock(mpi.LockShared, 0))
			for range 5000 { // more than may be under way at once
				require.NoError(t, b.Accumulate([]int{1}, 0, 0, mpi.Sum))
			}
			require.NoError(t, b.Unlock(0))
			recvResidues(t, world, 0, 0, 3, 1<<20)
			require.NoError(t, a.Complete())
		}
		require.NoError(t, a.Free())
		require.NoError(t, b.Free())
	})
}

// An addition is one accumulate on rank 0. Runs of single elements are long enough
// to switch the target from kernels back to hardware atomics.
type addition struct{ at, count, stride int }

func randomAdditions(seed, n, room int) (list []addition) {
	r := rand.New(rand.NewPCG(uint64(seed), 9))
	for len(list) < n {
		for range r.IntN(100) {
			list = append(list, addition{r.IntN(4), 1, 1})
		}
		count := 2 + r.IntN([]int{6, room/2 - 6}[r.IntN(2)])
		list = append(list, addition{r.IntN(4), count, 1 + r.IntN(2)})
	}
	return list
}

// Every addition to the first element also fetches it, and no two may see the same value.
func TestKernelsAndAtomicsAgreeWithASerialSum(t *testing.T) {
	inEverySetup(t, 3, func(t *testing.T, world *mpi.Comm) {
		const room, goroutines = 3000, 2
		ones := slices.Repeat([]float64{1}, room)
		forEachKind(t, world, room, func(w testWindow[float64]) {
			n := 300
			if mapped := w.kind == "allocated" && onOneNode(t, world) && made(w.Shared(1-min(world.Rank(), 1))) != nil; mapped {
				n = 30_000
			}
			var all sync.WaitGroup
			var seen [goroutines]float64
			require.NoError(t, w.LockAll())
			require.NoError(t, world.Barrier())
			for g := range goroutines {
				all.Go(func() {
					old := make([]float64, room)
					for _, a := range randomAdditions(world.Rank()*goroutines+g, n, room) {
						src, at := ones[:a.count], w.at(0, a.at)
						layout := mpi.TypeOf[float64]()
						switch old[0] = 0; {
						case a.stride != 1:
							layout = made(mpi.Vector(a.count, 1, a.stride, layout))
							check(errOf(w.RgetAccumulateView(mpi.Slice(src), mpi.Slice(old[:a.count]), 0, at, 1, layout, mpi.Sum[float64]()).Wait()))
						case a.at == 0:
							check(errOf(w.RgetAccumulate(src, old[:a.count], 0, at, mpi.Sum).Wait()))
						default:
							check(w.Accumulate(src, 0, at, mpi.Sum))
						}
						if a.at == 0 {
							seen[g] += old[0]
						}
					}
				})
			}
			all.Wait()
			require.NoError(t, w.UnlockAll())
			require.NoError(t, mpi.Allreduce(world, seen[:], seen[:], mpi.Sum))
			if syncAll(t, world, w.Window); world.Rank() != 0 {
				return
			}
			want := make([]float64, room)
			for seed := range world.Size() * goroutines {
				for _, a := range randomAdditions(seed, n, room) {
					for i := range a.count {
						want[a.at+i*a.stride]++
					}
				}
			}
			require.Equal(t, want, w.part, w.kind)
			require.Equal(t, want[0]*(want[0]-1)/2, seen[0]+seen[1], w.kind)
		})
	})
}

// Two ranks have a core each, and so mailboxes. Each is in MPI only some of the time,
// so operations change their path, also halfway.
func TestMailboxesLoseAndReorderNothing(t *testing.T) {
	for _, cma := range []string{"auto", "off"} {
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			runWindowModel(t, world, 7, true, integerWindowOps[int32]()...)
			runWindowModel[complex128](t, world, 8, false)

			const room = 20_000
			r, peer := rand.New(rand.NewPCG(uint64(world.Rank()), 3)), 1-world.Rank()
			w := made(mpi.CreateWindow(world, make([]int64, room)))
			want, src, got := make([]int64, room), make([]int64, room), make([]int64, room)
			require.NoError(t, w.LockAll())
			for round := range sized(1000, 300) {
				n := 1 + r.IntN([]int{2, room}[r.IntN(2)])
				for i := range n {
					src[i] = int64(round + i)
				}
				put := r.IntN(3) == 0
				if put {
					check(errors.Join(w.Put(src[:n], peer, 0), w.Flush(peer), w.Get(got[:n], peer, 0)))
					copy(want, src[:n])
				} else {
					check(errors.Join(w.Accumulate(src[:1], peer, 0, mpi.Replace), w.GetAccumulate(src[:n], got[:n], peer, 0, mpi.Sum)))
					want[0] = src[0]
				}
				check(w.Flush(peer))
				require.True(t, slices.Equal(want[:n], got[:n]), "round %d", round)
				for i := 0; !put && i < n; i++ {
					want[i] += src[i]
				}
				for start, pause := time.Now(), time.Duration(r.IntN(3)*r.IntN(30))*time.Microsecond; time.Since(start) < pause; {
				}
			}
			require.NoError(t, w.UnlockAll())
			require.NoError(t, w.Free())
		}, mpitest.Nodes(0), mpitest.Set("btl", "sm"), mpitest.Set("cma", cma))
	}
}
