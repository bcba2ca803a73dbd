package mpi_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestWindowWaitsForARankInFinalizeFail(t *testing.T) {
	const leaver = 1
	inEverySetup(t, 3, func(t *testing.T, world *mpi.Comm) {
		allocate := func() *mpi.Window[int64] { return made(mpi.AllocateWindow[int64](world, 3)) }
		fenced, paired, exclusive, shared, all := allocate(), allocate(), allocate(), allocate(), allocate()
		open, me, gone := made(mpi.CreateWindow(world, make([]int64, 3))), world.Rank(), groupOf(world, leaver)
		if me == leaver {
			require.NoError(t, errors.Join(exclusive.Lock(mpi.LockExclusive, 0), exclusive.Flush(0),
				shared.Lock(mpi.LockShared, 2), shared.Flush(2), all.LockAll(), all.Flush(0), all.Flush(2)))
		}
		require.NoError(t, world.Barrier())
		if me == leaver {
			require.NoError(t, errors.Join(open.LockAll(), open.Accumulate([]int64{7}, 2, 1, mpi.Sum))) // and never flushed
			return
		}

		locked := func(w *mpi.Window[int64], kind mpi.LockType, rank int) error {
			if err := w.Lock(kind, rank); err != nil {
				return err
			}
			return errors.Join(w.Put([]int64{1}, rank, 0), w.Unlock(rank))
		}
		require.NoError(t, paired.Post(gone))
		for i, err := range []error{
			paired.Start(gone), paired.Wait(), errOf(paired.Test()),
			locked(exclusive, mpi.LockShared, 0), locked(exclusive, mpi.LockExclusive, 0),
			locked(shared, mpi.LockExclusive, 2), locked(all, mpi.LockExclusive, me),
		} {
			require.ErrorContains(t, err, "rank 1 has entered Finalize", "call %d", i)
		}
		require.Zero(t, exclusive.Local()[0])

		for _, w := range []*mpi.Window[int64]{fenced, open} {
			got := make([]int64, 1)
			require.NoError(t, errors.Join(w.Lock(mpi.LockShared, leaver), w.Accumulate([]int64{5}, leaver, me, mpi.Sum), w.Flush(leaver),
				w.Get(got, leaver, me), w.Unlock(leaver)))
			require.EqualValues(t, 5, got[0])
		}
		if require.NoError(t, open.Sync()); me == 2 {
			require.EqualValues(t, 7, open.Local()[1])
		}
	})
}

func TestRanksDisagreeOnAWindow(t *testing.T) {
	inEverySetup(t, 2, func(t *testing.T, world *mpi.Comm) {
		var err error
		if world.Rank() == 0 {
			_, err = mpi.AllocateWindow[int](world, 1)
		} else {
			_, err = mpi.CreateWindow(world, []int{0})
		}
		require.ErrorIs(t, err, mpi.ErrNotSame)
		require.Regexp(t, `rank \d.*AllocateWindow.*rank \d.*CreateWindow|rank \d.*CreateWindow.*rank \d.*AllocateWindow`, err)
	})
}

func TestFenceAndFreeNeedAllRanks(t *testing.T) {
	inEverySetup(t, 3, func(t *testing.T, world *mpi.Comm) {
		for fences := range 3 {
			w := made(mpi.AllocateWindow[int](world, 1))
			for range fences {
				require.NoError(t, w.Fence())
			}
			err := []func() error{func() error { return w.Fence() }, w.Free}[(world.Rank()+fences)%2]()
			require.ErrorIs(t, err, mpi.ErrNotSame)
			require.Regexp(t, `rank \d.*Fence.*rank \d.*Free|rank \d.*Free.*rank \d.*Fence`, err)
		}

		fenced, freed := made(mpi.AllocateWindow[int](world, 1)), made(mpi.CreateWindow(world, []int{0}))
		if require.NoError(t, fenced.Fence()); world.Rank() != 1 {
			for _, err := range []error{fenced.Fence(), fenced.Fence(), fenced.Free(), freed.Free()} {
				require.ErrorContains(t, err, "rank 1 has entered Finalize")
			}
		}
	})
}

// The counts allow for a few messages of the engine's own.
func TestAnEpochBetweenNodesIsOneRoundTrip(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		const epochs, slack = 50, 5
		w, got := made(mpi.AllocateWindow[int64](world, 101)), make([]int64, 1)
		sent := func(rank int) int { return int(made(world.Traffic(rank)).SentMessages) }
		for _, epoch := range [][2]func() error{
			{w.LockAll, w.UnlockAll},
			{func() error { return w.Lock(mpi.LockExclusive, 1) }, func() error { return w.Unlock(1) }},
		} {
			if world.Rank() != 0 {
				break
			}
			before := []int{sent(1), sent(2)}
			for range epochs {
				require.NoError(t, epoch[0]())
				for i := range 100 {
					require.NoError(t, w.Accumulate([]int64{1}, 1, i, mpi.Sum))
				}
				require.NoError(t, errors.Join(w.Get(got, 1, 100), epoch[1]()))
			}
			require.InDelta(t, epochs, sent(1)-before[0], slack)
			require.InDelta(t, 0, sent(2)-before[1], slack)
		}
		if syncAll(t, world, w); world.Rank() == 1 {
			require.EqualValues(t, 2*epochs, w.Local()[99])
		}
		require.NoError(t, w.Free())
	}, mpitest.Nodes(0, 1, 2), mpitest.Set("btl", "tcp"), mpitest.Set("if_include", "lo"))
}

// Ranks 0 and 1 each hold one target when its owner queues for it, and then want the other.
func TestLockAllInAnyOrderDoesNotDeadlock(t *testing.T) {
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		w, me := made(mpi.AllocateWindow[int64](world, 1)), world.Rank()
		add := func(rank int) error { return errors.Join(w.Accumulate([]int64{1}, rank, 0, mpi.Sum), w.Flush(rank)) }
		if me < 2 {
			require.NoError(t, errors.Join(w.LockAll(), add(2+me)))
		}
		if require.NoError(t, world.Barrier()); me < 2 {
			for range 200 { // time for the owner to queue
				require.NoError(t, add(2+me))
			}
			require.NoError(t, errors.Join(add(3-me), w.UnlockAll()))
		} else {
			require.NoError(t, w.Lock(mpi.LockExclusive, me))
			require.Contains(t, []int64{201, 202}, w.Local()[0])
			require.NoError(t, w.Unlock(me))
		}
		require.NoError(t, w.Free())
	}, mpitest.Nodes(0, 1, 2, 3), mpitest.Set("btl", "tcp"), mpitest.Set("if_include", "lo"))
}

// A long Put must wait for the lock that its epoch asks for, as must a far LockAll.
func TestLazyLocksExclude(t *testing.T) {
	inEverySetup(t, 4, func(t *testing.T, world *mpi.Comm) {
		const n = 6000
		forEachKind(t, world, n, func(w testWindow[int64]) {
			values, at := make([]int64, n), w.at(0, 0)
			for round := range sized(12, 4) {
				if (round+world.Rank())%2 == 0 {
					for i := range values {
						values[i] = int64(10*round + world.Rank())
					}
					require.NoError(t, errors.Join(w.Lock(mpi.LockExclusive, 0), w.Put(values[:1], 0, at), w.Put(values[1:], 0, w.at(0, 1)), w.Unlock(0)))
				} else {
					require.NoError(t, errors.Join(w.LockAll(), w.Get(values[1:], 0, w.at(0, 1)), w.Get(values[:1], 0, at), w.UnlockAll()))
					require.Equal(t, []int64{values[0], values[0]}, []int64{values[1], values[n-1]})
				}
			}
		})
	})
}

var twoNodes = []mpitest.Option{mpitest.Nodes(0, 1), mpitest.Set("btl", "tcp"), mpitest.Set("if_include", "lo")}

// Rank 0 holds the lock of the first window once it has locked the second. Otherwise
// ranks that lock in one order could get the locks in another, and deadlock.
func TestLocksOfSeveralWindowsKeepTheirOrder(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		first, second := made(mpi.AllocateWindow[int](world, 1)), made(mpi.AllocateWindow[int](world, 1))
		epochs := [][2]func() error{
			{func() error { return second.Lock(mpi.LockExclusive, 0) }, func() error { return second.Unlock(0) }},
			{func() error { return second.Lock(mpi.LockExclusive, 1) }, func() error { return second.Unlock(1) }},
			{second.LockAll, second.UnlockAll},
		}
		for round := 1; round <= 4*len(epochs); round++ {
			if epoch := epochs[round%len(epochs)]; world.Rank() == 0 {
				require.NoError(t, errors.Join(first.Lock(mpi.LockExclusive, 1), epoch[0](), world.Barrier(),
					epoch[1](), first.Put([]int{round}, 1, 0), first.Unlock(1)))
			} else {
				require.NoError(t, errors.Join(world.Barrier(), first.Lock(mpi.LockShared, 1)))
				require.Equal(t, round, first.Local()[0])
				require.NoError(t, first.Unlock(1))
			}
			require.NoError(t, world.Barrier())
		}
		require.NoError(t, errors.Join(first.Free(), second.Free()))
	}, twoNodes...)
}

// Rank 1 keeps its lock until one goroutine of rank 0 is through, while another wants it.
func TestLockWaitsForNoOtherGoroutinesLock(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		w := made(mpi.AllocateWindow[int](world, 1))
		if world.Rank() == 1 {
			require.NoError(t, errors.Join(w.Lock(mpi.LockExclusive, 1), world.Barrier(), world.Barrier(), w.Unlock(1)))
		} else {
			require.NoError(t, errors.Join(world.Barrier(), w.Lock(mpi.LockExclusive, 1)))
			other := make(chan error)
			go func() { other <- errors.Join(w.Lock(mpi.LockExclusive, 0), w.Unlock(0), world.Barrier()) }()
			require.NoError(t, errors.Join(<-other, w.Unlock(1)))
		}
		require.NoError(t, w.Free())
	}, twoNodes...)
}
