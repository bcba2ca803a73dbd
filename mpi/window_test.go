package mpi_test

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestWindowsRefuseBadCalls(t *testing.T) {
	inEverySetup(t, 3, func(t *testing.T, world *mpi.Comm) {
		checkCreationFailsEverywhere(t, world)
		forEachKind(t, world, 4, func(w testWindow[int64]) {
			checkEpochErrors(t, world, w)
			checkAccessErrors(t, world, w)
			syncAll(t, world, w.Window)
			require.Equal(t, make([]int64, 4), w.part, "nothing is written")
		})
		checkDynamicWindow(t, world)
	})
}

func checkCreationFailsEverywhere(t *testing.T, world *mpi.Comm) {
	last := world.Rank() == world.Size()-1
	onLast := func(n int) int { return map[bool]int{true: n, false: 1}[last] }
	require.ErrorIs(t, errOf(mpi.AllocateWindow[int](world, onLast(-1))), mpi.ErrSize)
	require.ErrorIs(t, errOf(mpi.AllocateWindow[int](world, onLast(math.MaxInt))), mpi.ErrNoMem)
	require.ErrorIs(t, errOf(mpi.AllocateWindow[byte](world, math.MaxInt)), mpi.ErrNoMem)
	require.ErrorIs(t, errOf(mpi.AllocateWindow[int](world, 1, mpi.WithAlignment(onLast(48)))), mpi.ErrArg)
	require.ErrorIs(t, errOf(mpi.AllocateWindow[int](world, 1, mpi.WithHugePages(hugepage.Mode(onLast(9))))), mpi.ErrArg)
	require.ErrorIs(t, errOf(mpi.AllocateWindow[*int](world, 1)), mpi.ErrType)
	require.ErrorIs(t, errOf(mpi.CreateWindow(world, []string{""})), mpi.ErrType)
	require.ErrorIs(t, errOf(mpi.AllocateWindow[int](nil, 1)), mpi.ErrComm)

	err := errOf(mpi.AllocateWindow[byte](world, onLast(1<<45)))
	require.ErrorIs(t, err, mpi.ErrNoMem)
	require.Regexp(t, `\d+ bytes needed, \d+ free`, err)

	var node mpi.WindowOption
	if last {
		node = mpi.WithNUMANode(1000)
	}
	require.ErrorIs(t, errOf(mpi.AllocateWindow[int](world, 1, node)), mpi.ErrArg)
	if last {
		require.ErrorIs(t, errOf(mpi.CreateDynamicWindow[int](world)), mpi.ErrNotSame)
	} else {
		require.ErrorIs(t, errOf(mpi.AllocateWindow[int](world, 1)), mpi.ErrNotSame)
	}
}

func checkEpochErrors(t *testing.T, world *mpi.Comm, w testWindow[int64]) {
	me, next := world.Rank(), (world.Rank()+1)%world.Size()
	put := func(rank int) error { return w.Put([]int64{7}, rank, w.at(rank, 0)) }
	outOfOrder := func(errs ...error) {
		t.Helper()
		for i, err := range errs {
			require.ErrorIs(t, err, mpi.ErrRMASync, "call %d", i)
		}
	}
	outOfOrder(put(next), errOf(w.FetchAndOp(1, me, w.at(me, 0), mpi.Sum)), errOf(w.Rput([]int64{7}, next, 0).Wait()),
		w.Flush(next), w.FlushLocal(next), w.FlushAll(), w.Unlock(next), w.UnlockAll(), w.Complete(), w.Wait(), errOf(w.Test()))
	require.ErrorIs(t, w.Lock(0, next), mpi.ErrLockType)
	require.ErrorIs(t, w.Lock(mpi.LockShared, world.Size()), mpi.ErrRank)
	require.ErrorIs(t, w.Lock(mpi.LockShared, next, mpi.NoPut), mpi.ErrAssert)
	require.ErrorIs(t, w.Fence(mpi.NoCheck), mpi.ErrAssert)

	require.NoError(t, w.Lock(mpi.LockShared, next))
	outOfOrder(put(me), w.Lock(mpi.LockShared, next), w.Flush(me), w.Unlock(me), w.LockAll(), w.UnlockAll(), w.Fence(), w.Start(mpi.Group{}), w.Free())
	require.NoError(t, w.Lock(mpi.LockExclusive, me, mpi.NoCheck))
	require.NoError(t, w.FlushLocalAll())
	require.NoError(t, w.Unlock(next))
	outOfOrder(put(next))
	require.NoError(t, w.Unlock(me))

	require.NoError(t, w.LockAllNoCheck())
	outOfOrder(w.Lock(mpi.LockShared, next), w.Unlock(next), w.LockAll(), w.Free())
	require.NoError(t, w.UnlockAll())

	require.NoError(t, w.Post(groupOf(world, me), mpi.NoCheck))
	outOfOrder(w.Post(mpi.Group{}), w.Fence(), w.Free())
	require.NoError(t, w.Start(groupOf(world, me), mpi.NoCheck))
	outOfOrder(put(next), w.Start(mpi.Group{}), w.LockAll(), w.Flush(me))
	require.False(t, made(w.Test()))
	require.NoError(t, w.Complete())
	require.True(t, made(w.Test()))

	require.NoError(t, w.Fence())
	require.NoError(t, w.Get(make([]int64, 1), next, w.at(next, 0)))
	outOfOrder(w.Lock(mpi.LockShared, next), w.Flush(next), w.Free())
	require.NoError(t, w.Fence(mpi.NoSucceed))
	outOfOrder(put(next))
}

func checkAccessErrors(t *testing.T, world *mpi.Comm, w testWindow[int64]) {
	one, two, elem := []int64{7}, []int64{7, 7}, mpi.TypeOf[int64]()
	sparse, twice := made(mpi.Vector(2, 1, 4, elem)), made(mpi.Vector(2, 1, 0, elem))
	require.NoError(t, w.LockAll())
	for rank := range world.Size() {
		at := w.at(rank, 0)
		for i, c := range []struct{ got, want error }{
			{w.Put(one, rank, w.at(rank, 4)), mpi.ErrRMARange},
			{w.Put(two, rank, w.at(rank, 3)), mpi.ErrRMARange},
			{w.Put(one, rank, w.at(rank, -1)), mpi.ErrRMARange},
			{w.Put(one, rank, math.MaxInt), mpi.ErrRMARange},
			{w.Put(one, rank, math.MinInt), mpi.ErrRMARange},
			{w.Put(one, rank, 1<<61), mpi.ErrRMARange}, // is 0 once scaled
			{w.Get(two, rank, w.at(rank, 3)), mpi.ErrRMARange},
			{w.Accumulate(two, rank, w.at(rank, 3), mpi.Sum), mpi.ErrRMARange},
			{errOf(w.FetchAndOp(7, rank, w.at(rank, 4), mpi.Sum)), mpi.ErrRMARange},
			{errOf(w.CompareAndSwap(7, 0, rank, w.at(rank, 4))), mpi.ErrRMARange},
			{w.PutView(mpi.Slice(two), rank, at, 1, sparse), mpi.ErrRMARange},
			{w.PutView(mpi.Slice(two), rank, at, 1, twice), mpi.ErrType},
			{w.PutView(mpi.Slice(two), rank, at, 1, elem), mpi.ErrTruncate},
			{w.GetView(mpi.Slice(one), rank, at, 2, elem), mpi.ErrTruncate},
			{w.PutView(mpi.Slice(one), rank, at, -1, elem), mpi.ErrCount},
			{w.PutView(mpi.Slice(one), rank, at, 1, nil), mpi.ErrType},
			{w.PutView(mpi.View(one, 2, elem), rank, at, 2, elem), mpi.ErrBuffer},
			{w.GetAccumulate(one, two, rank, at, mpi.Sum), mpi.ErrCount},
			{w.AccumulateView(mpi.Slice([]float64{7}), rank, at, 1, elem, mpi.Sum[int64]()), mpi.ErrType},
			{w.Accumulate(one, rank, at, nil), mpi.ErrOp},
			{w.Accumulate(one, rank, at, mpi.NewOp(func(a, b int64) int64 { return b }, true)), mpi.ErrOp},
			{w.Put(one, world.Size(), at), mpi.ErrRank},
			{w.Put(nil, rank, at), nil},
			{w.Put(one, mpi.ProcNull, 99), nil},
			{errOf(w.Rget(one, mpi.ProcNull, 99).Wait()), nil},
			{w.Flush(mpi.ProcNull), nil},
		} {
			require.ErrorIs(t, c.got, c.want, "call %d on rank %d", i, rank)
		}
	}
	require.NoError(t, w.UnlockAll())
	if w.bases == nil {
		require.ErrorIs(t, errOf(w.Attach(one)), mpi.ErrRMAFlavor)
	}
}

func checkDynamicWindow(t *testing.T, world *mpi.Comm) {
	const regions = 3000
	w, mem := made(mpi.CreateDynamicWindow[int32](world)), make([]int32, 2*regions)
	for i := range regions {
		require.Equal(t, addressOf(mem)+8*i, made(w.Attach(mem[2*i:][:1])))
	}
	require.ErrorIs(t, errOf(w.Attach(mem[1:3])), mpi.ErrRMAAttach)
	require.ErrorIs(t, w.Detach(mem[1:]), mpi.ErrBase)
	require.ErrorIs(t, errOf(w.Shared(0)), mpi.ErrRMAFlavor)
	require.NoError(t, errOf(w.Attach(nil)))
	require.NoError(t, w.Detach(nil))
	require.ErrorIs(t, w.Detach(nil), mpi.ErrBase)

	bases := gatherInts(t, world, addressOf(mem))
	addToAll := func(i int, want error) {
		t.Helper()
		syncAll(t, world, w)
		for rank, base := range bases {
			require.ErrorIs(t, w.Accumulate([]int32{1}, rank, base+4*i, mpi.Sum), want)
			require.ErrorIs(t, w.Get(make([]int32, 1), rank, base+4*i+12), mpi.ErrRMARange, "between two regions")
		}
		require.NoError(t, w.FlushAll())
		syncAll(t, world, w)
	}
	require.NoError(t, w.LockAll())
	addToAll(4000, nil)
	require.NoError(t, w.Detach(mem[4000:]))
	addToAll(4000, mpi.ErrRMARange)
	require.NoError(t, errOf(w.Attach(mem[3999:4001])))
	addToAll(4000, nil)
	require.NoError(t, w.UnlockAll())
	require.NoError(t, w.Free())
	want := make([]int32, len(mem))
	want[4000] = int32(2 * world.Size())
	require.True(t, slices.Equal(want, mem))
}

// everyWindowCall returns the errors of one call of each method.
func everyWindowCall(w *mpi.Window[int64]) []error {
	one := []int64{1}
	return []error{
		w.Put(one, 0, 0), w.Get(one, 0, 0), w.Accumulate(one, 0, 0, mpi.Sum), w.GetAccumulate(one, one, 0, 0, mpi.Sum),
		errOf(w.FetchAndOp(1, 0, 0, mpi.Sum)), errOf(w.CompareAndSwap(1, 0, 0, 0)), errOf(w.Rget(one, 0, 0).Wait()),
		w.PutView(mpi.Slice(one), 0, 0, 1, mpi.TypeOf[int64]()), w.Put(one, mpi.ProcNull, 0),
		w.Fence(), w.Post(mpi.Group{}), w.Start(mpi.Group{}), w.Complete(), w.Wait(), errOf(w.Test()),
		w.Lock(mpi.LockShared, 0), w.Unlock(0), w.LockAll(), w.UnlockAll(), w.Flush(0), w.FlushAll(), w.FlushLocal(0), w.Sync(),
		errOf(w.Shared(0)), errOf(w.Attach(one)), w.Detach(one), w.Free(),
	}
}

func TestNilWindowIsAnError(t *testing.T) {
	for _, w := range []*mpi.Window[int64]{nil, {}} {
		for i, err := range everyWindowCall(w) {
			require.ErrorIs(t, err, mpi.ErrWin, "call %d", i)
		}
		require.Nil(t, w.Local())
		require.Zero(t, w.Group().Size())
	}
}

// hammer keeps goroutines operating on a rank until they get the error end. The
// result waits for that.
func hammer(t *testing.T, w testWindow[int64], rank int, end error) (wait func()) {
	var all sync.WaitGroup
	var rounds atomic.Int64
	for g := range 3 {
		all.Go(func() {
			for src := make([]int64, 4096); ; rounds.Add(1) {
				var err error
				if g == 0 {
					err = errOf(w.FetchAndOp(1, rank, w.at(rank, 0), mpi.Sum))
				} else {
					err = w.Accumulate(src[:1+(g-1)*4000], rank, w.at(rank, 1), mpi.Replace)
				}
				if err != nil && !errors.Is(err, mpi.ErrRMASync) {
					assert.ErrorIs(t, err, end)
					return
				}
				runtime.Gosched()
			}
		})
	}
	for rounds.Load() < 10 {
		runtime.Gosched()
	}
	return all.Wait
}

func TestCallsThatRaceWithFreeOrFinalize(t *testing.T) {
	inEverySetup(t, 3, func(t *testing.T, world *mpi.Comm) {
		next := (world.Rank() + 1) % world.Size()
		var waits []func()
		var freed []*mpi.Window[int64]
		forEachKind(t, world, 5000, func(w testWindow[int64]) {
			for _, wait := range waits {
				wait()
			}
			require.NoError(t, w.LockAll())
			waits, freed = append(waits, hammer(t, w, next, mpi.ErrWin)), append(freed, w.Window)
			require.NoError(t, w.UnlockAll())
		})
		waits[len(waits)-1]()
		for _, w := range freed {
			for i, err := range everyWindowCall(w) {
				require.ErrorIs(t, err, mpi.ErrWin, "call %d", i)
			}
			require.Nil(t, w.Local())
		}

		allocated := made(mpi.AllocateWindow[int64](world, 5000))
		allocated.Local()[4999] = 7
		waits = nil
		for _, w := range []*mpi.Window[int64]{allocated, made(mpi.CreateWindow(world, made(mpi.AllocMem[int64](5000))))} {
			require.NoError(t, w.LockAll())
			waits = append(waits, hammer(t, testWindow[int64]{Window: w}, next, mpi.ErrOther))
		}
		require.NoError(t, mpi.Finalize())
		for _, wait := range waits {
			wait()
		}
		for i, err := range everyWindowCall(allocated) {
			require.ErrorIs(t, err, mpi.ErrOther, "call %d", i)
		}
		require.EqualValues(t, 7, allocated.Local()[4999])
	})
}

func TestWindowsWriteNoGaps(t *testing.T) {
	type padded struct {
		Small int8
		Large float64
	}
	type pair = mpi.Loc[float64]
	loc := func(value float64, index int32) pair { return pair{Value: value, Index: index} }
	inEverySetup(t, 3, func(t *testing.T, world *mpi.Comm) {
		const n = 20_000
		me, next := world.Rank(), (world.Rank()+1)%world.Size()
		forEachKind(t, world, 2*n, func(w testWindow[padded]) {
			got := make([]padded, n)
			presetBytes(got, 0xaa)
			presetBytes(w.part, byte(me))
			for i := range n {
				w.part[i].Small, w.part[i].Large = int8(i), float64(i)
			}
			require.NoError(t, w.Fence())
			require.NoError(t, w.Get(got, next, w.at(next, 0)))
			require.NoError(t, w.Fence())
			require.NoError(t, w.Put(got, next, w.at(next, n)))
			require.NoError(t, w.Fence())
			for i := range n {
				want := padded{int8(i), float64(i)}
				if got[i] != want || w.part[n+i] != want || rawBytes(got)[16*i+3] != 0xaa || rawBytes(w.part)[16*(n+i)+3] != byte(me) {
					t.Fatalf("%s: value %d or its gap is wrong", w.kind, i)
				}
			}
		})

		forEachKind(t, world, 4, func(w testWindow[pair]) {
			presetBytes(w.part, 0xaa)
			for i := range w.part {
				w.part[i].Value, w.part[i].Index = 100, 99
			}
			mine := [][]pair{{loc(5, 9), loc(1, 9)}, {loc(2, 7), loc(4, 7)}, {loc(2, 4), loc(8, 4)}}[me]
			require.NoError(t, w.Fence())
			for rank := range world.Size() {
				require.NoError(t, w.Accumulate(mine, rank, w.at(rank, 1), mpi.MinLoc))
			}
			require.NoError(t, w.Fence())
			require.Equal(t, []pair{loc(100, 99), loc(2, 4), loc(1, 9), loc(100, 99)}, w.part)
			for i := range w.part {
				require.Equal(t, []byte{0xaa, 0xaa, 0xaa, 0xaa}, rawBytes(w.part)[16*i+12:][:4])
			}
		})
	})
}

// The requests of operations that are complete at once are reused, and must still go stale.
func TestWindowRequestsAreUsedOnce(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		w := made(mpi.AllocateWindow[int](world, 1))
		require.NoError(t, w.LockAll())
		var stale []mpi.Request
		wait := func(r mpi.Request) error { return errOf(r.Wait()) }
		for _, end := range []func(mpi.Request) error{
			wait, mpi.Request.Free, wait, wait,
			func(r mpi.Request) error { return mpi.WaitAllStatus([]mpi.Request{r}, nil) },
			func(r mpi.Request) error { _, _, err := r.Test(); return err },
			wait,
		} {
			a, b := w.Rput([]int{1}, 0, 0), w.Rget(make([]int, 1), 0, 0)
			for _, r := range stale {
				require.ErrorIs(t, wait(r), mpi.ErrRequest)
			}
			require.NoError(t, errors.Join(end(a), wait(b)))
			require.ErrorIs(t, end(a), mpi.ErrRequest)
			require.ErrorIs(t, end(b), mpi.ErrRequest)
			stale = append(stale, a, b)
		}
		require.NoError(t, errors.Join(w.UnlockAll(), w.Free()))
	})
}

func TestWindowOfOneRank(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		runWindowModel(t, world, 5, true, integerWindowOps[int32]()...)
		forEachKind(t, world, 1, func(w testWindow[float64]) {
			require.NoError(t, w.LockAll())
			require.ErrorIs(t, errOf(w.CompareAndSwap(1, 0, 0, w.at(0, 0))), mpi.ErrType)
			old := []float64{0}
			made(w.Raccumulate([]float64{2}, 0, w.at(0, 0), mpi.Sum).Wait())
			made(w.RgetAccumulate([]float64{3}, old, 0, w.at(0, 0), mpi.Prod).Wait())
			require.NoError(t, w.Flush(0))
			require.Equal(t, []float64{2, 6}, append(old, w.part...))
			require.NoError(t, w.UnlockAll())
		})
	})
}
