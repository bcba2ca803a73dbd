package failuretest

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

const long = 1 << 17 // elements; a rendezvous on every transport

func TestMessagesThatNeedTheDeadFail(t *testing.T) {
	everywhere(t, 3, func(t *testing.T, world *mpi.Comm) {
		one := make([]int, 1)
		switch world.Rank() {
		case 2:
			require.NoError(t, errOf(mpi.Recv(world, one, 0, 0)))
			require.NoError(t, mpi.Send(world, []int{1}, 0, 1))
			require.NoError(t, mpi.Isend(world, make([]int, long), 0, 1).Free())
			require.NoError(t, mpi.Send(world, []int{3}, 0, 1))
			require.NoError(t, mpi.Ssend(world, one, 0, 0))
			die()
		case 1:
			require.NoError(t, errOf(mpi.Recv(world, one, 0, 0)))
			require.NoError(t, mpi.Send(world, []int{7}, 0, 5))
			return
		}
		pending := []mpi.Request{mpi.Irecv(world, make([]int, 1), 2, 9), mpi.Isend(world, make([]int, long), 2, 9), mpi.Issend(world, one, 2, 9)}
		require.NoError(t, mpi.Send(world, one, 2, 0))
		require.NoError(t, errOf(mpi.Recv(world, make([]int, 1), 2, 0)))
		for _, q := range pending {
			require.ErrorIs(t, errOf(q.Wait()), mpi.ErrProcFailed)
		}

		// Its last messages keep their order, and one whose bytes are lost is no success.
		require.NoError(t, errOf(mpi.Recv(world, one, 2, 1)))
		require.Equal(t, 1, one[0])
		require.ErrorIs(t, errOf(mpi.Recv(world, make([]int, long), 2, 1)), mpi.ErrProcFailed)
		require.NoError(t, errOf(mpi.Recv(world, one, 2, 1)))
		require.Equal(t, 3, one[0])

		_, _, probed := world.Iprobe(2, 1)
		for _, err := range []error{
			mpi.Send(world, one, 2, 0), mpi.Bsend(world, one, 2, 0), errOf(mpi.Recv(world, one, 2, 1)), errOf(world.Probe(2, 1)), probed,
			errOf(mpi.Recv(world, one, mpi.AnySource, 5)), errOf(world.Probe(mpi.AnySource, 5)), errOf(mpi.Irecv(world, one, mpi.AnySource, 5).Wait()),
		} {
			require.ErrorIs(t, err, mpi.ErrProcFailed)
		}
		require.Equal(t, []int{2}, world.Failed())
		require.NoError(t, mpi.Send(world, one, 1, 0))
		require.NoError(t, errOf(mpi.Recv(world, one, mpi.AnySource, 5)))
		require.Equal(t, 7, one[0])
	})
}

func TestAReceiveOutlivesItsCommunicator(t *testing.T) {
	placements[0].run(t, 2, func(t *testing.T, world *mpi.Comm) {
		c, err := world.Dup()
		require.NoError(t, err)
		q := mpi.Irecv(c, make([]int, 1), 1, 0)
		require.NoError(t, c.Free())
		lose(t, world, 1)
		require.ErrorIs(t, errOf(q.Wait()), mpi.ErrProcFailed)
	})
}

// The second communicator has made enough calls to use shared memory.
func TestCollectivesFailFromTheFirstThatTheDeadMissed(t *testing.T) {
	everywhere(t, 4, func(t *testing.T, world *mpi.Comm) {
		others, err := world.Split(min(world.Rank()^2, 1), 0)
		require.NoError(t, err)
		busy, err := world.Dup()
		require.NoError(t, err)
		for range 20 {
			require.NoError(t, busy.Barrier())
		}
		persistent, err := world.BarrierInit()
		require.NoError(t, err)
		sum := []int{1}
		if require.NoError(t, mpi.Allreduce(busy, sum, sum, mpi.Sum)); world.Rank() == 2 {
			die()
		}
		require.Equal(t, 4, sum[0])
		for _, c := range []*mpi.Comm{busy, world} {
			require.ErrorIs(t, errOf(c.Ibarrier().Wait()), mpi.ErrProcFailed)
			require.Equal(t, []int{2}, c.Failed())
			require.ErrorIs(t, mpi.Allreduce(c, sum, sum, mpi.Sum), mpi.ErrProcFailed)
			require.ErrorIs(t, errOf(c.Dup()), mpi.ErrProcFailed)
		}
		require.ErrorIs(t, errOf(persistent.Start().Wait()), mpi.ErrProcFailed)
		require.ErrorIs(t, errOf(world.CreateGroup(world.Group(), 0)), mpi.ErrProcFailed)
		require.NoError(t, busy.Free())

		sum[0] = 1
		require.NoError(t, mpi.Allreduce(others, sum, sum, mpi.Sum))
		require.Equal(t, 3, sum[0])
		require.Empty(t, others.Failed())
	})
}

// This needs no death, and so no setting.
func TestRevokeEndsPendingAndLaterCalls(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		c, err := world.Dup()
		require.NoError(t, err)
		next, one := (c.Rank()+1)%3, make([]int, 1)
		persistent, err := mpi.SendInit(c, one, next, 3)
		require.NoError(t, err)
		pending := []mpi.Request{mpi.Irecv(c, make([]int, 1), mpi.AnySource, 1), mpi.Isend(c, make([]int, long), next, 2), mpi.Issend(c, one, c.Rank(), 2)}
		require.NoError(t, world.Barrier())
		if c.Rank() == 1 {
			require.NoError(t, c.Revoke())
		}
		require.ErrorIs(t, c.Barrier(), mpi.ErrRevoked)
		for _, q := range append(pending, persistent.Start()) {
			require.ErrorIs(t, errOf(q.Wait()), mpi.ErrRevoked)
		}
		_, _, probed := c.Iprobe(next, 2)
		for _, err := range []error{mpi.Send(c, one, next, 0), errOf(mpi.Recv(c, one, next, 2)), probed, errOf(c.Split(0, 0))} {
			require.ErrorIs(t, err, mpi.ErrRevoked)
		}
		flags, err := c.Agree(^(1 << c.Rank()))
		require.NoError(t, err)
		require.Equal(t, ^7, flags)
		fresh, err := c.Shrink()
		require.NoError(t, err)
		require.Equal(t, []int{c.Rank(), 3}, []int{fresh.Rank(), fresh.Size()})
		require.NoError(t, c.Free())
		require.NoError(t, fresh.Barrier())
		require.NoError(t, fresh.Free())

		early, err := world.Dup() // the revocation may come before the other ranks have it
		require.NoError(t, err)
		if world.Rank() == 0 {
			require.NoError(t, early.Revoke())
		}
		require.ErrorIs(t, errOf(mpi.Recv(early, one, next, 0)), mpi.ErrRevoked)
		require.NoError(t, early.Free())
	})
}

func TestRevokeFailsCallsThatNeedNobody(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		c, err := world.Dup()
		require.NoError(t, err)
		require.NoError(t, c.Revoke())
		for i, err := range []error{c.Barrier(), mpi.Send(c, []int{}, mpi.ProcNull, 0), errOf(mpi.Recv(c, []int{}, mpi.ProcNull, 0)), errOf(c.Dup())} {
			require.ErrorIs(t, err, mpi.ErrRevoked, "call %d", i)
		}
		require.NoError(t, c.Free())
	})
}

func TestShrinkDownToOne(t *testing.T) {
	everywhere(t, 4, func(t *testing.T, c *mpi.Comm) {
		me, living := c.Rank(), []int{0, 1, 2, 3}
		for _, victim := range []int{0, 2, 1} {
			if meet(t, c); me == victim {
				die()
			}
			place := slices.Index(living, victim)
			living = slices.Delete(living, place, place+1)
			want := -1
			for _, rank := range living {
				want &^= 1 << rank
			}
			flags, err := c.Agree(^(1 << me))
			require.NoError(t, err)
			require.Equal(t, want, flags)
			require.Subset(t, c.Failed(), []int{place})
			c, err = c.Shrink()
			require.NoError(t, err)
			members := make([]int, c.Size())
			require.NoError(t, mpi.Allgather(c, []int{me}, members))
			require.Equal(t, living, members)
		}
	})
}

func TestAnIntercommunicatorShrinks(t *testing.T) {
	placements[0].run(t, 4, func(t *testing.T, world *mpi.Comm) {
		side := world.Rank() % 2
		half, err := world.Split(side, 0)
		require.NoError(t, err)
		inter, err := half.CreateIntercomm(0, world, 1-side, 0)
		require.NoError(t, err)
		lose(t, world, 1)
		flags, err := inter.Agree(^(1 << world.Rank()))
		require.NoError(t, err)
		require.Equal(t, []int{^8, ^5}[side], flags)
		require.Equal(t, [][]int{{0}, nil}[side], inter.Failed())
		rest, err := inter.Shrink()
		require.NoError(t, err)
		require.Equal(t, 2-side, rest.Size())
		require.NoError(t, rest.Barrier())
	})
}

func TestAnAgreementThatCannotEndFails(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		var err error
		if world.Rank() == 0 {
			_, err = world.Shrink()
		} else {
			_, err = world.Agree(1)
		}
		require.ErrorIs(t, err, mpi.ErrNotSame)
		if world.Rank() != 2 {
			require.ErrorContains(t, errOf(world.Agree(1)), "rank 2 has entered Finalize")
		}
	})
}

func TestALockDiesWithItsHolder(t *testing.T) {
	everywhere(t, 3, func(t *testing.T, world *mpi.Comm) {
		w, err := mpi.AllocateWindow[int](world, 1)
		require.NoError(t, err)
		add := func(target int) error {
			if err := w.Lock(mpi.LockExclusive, target); err != nil {
				return err
			}
			if err := w.Accumulate([]int{1}, target, 0, mpi.Sum); err != nil {
				_ = w.Unlock(target)
				return err
			}
			return w.Unlock(target)
		}
		if world.Rank() == 2 {
			require.NoError(t, add(1))
			require.NoError(t, w.Lock(mpi.LockExclusive, 0))
			require.NoError(t, w.Flush(0))
		}
		lose(t, world, 2)
		require.ErrorIs(t, add(0), mpi.ErrProcFailed)
		require.ErrorIs(t, add(2), mpi.ErrProcFailed)
		for range 50 { // a lock that it did not hold still works
			require.NoError(t, add(1))
		}
		if meet(t, world); world.Rank() == 1 {
			require.NoError(t, w.Sync())
			require.Equal(t, 101, w.Local()[0])
		}
		require.ErrorIs(t, w.Fence(), mpi.ErrProcFailed)
		meet(t, world)
		require.NoError(t, w.Free())
		require.Error(t, w.Free())
	})
}

// The victim spends nearly all its time inside the target's gate, or in its mailbox.
func TestNoUpdateIsLostToADeathInAnAccumulate(t *testing.T) {
	for _, n := range []int{1, 1, 8000, 8000} {
		for _, allocated := range []bool{true, false} {
			placements[0].run(t, 2, func(t *testing.T, world *mpi.Comm) {
				w, err := mpi.CreateWindow(world, make([]int, 2+n))
				if allocated {
					w, err = mpi.AllocateWindow[int](world, 2+n)
				}
				require.NoError(t, err)
				require.NoError(t, w.LockAllNoCheck())
				meet(t, world)
				if ones := slices.Repeat([]int{1}, n); world.Rank() == 1 {
					for dieIn(t, 3*time.Millisecond); ; {
						require.NoError(t, w.Accumulate(ones, 0, 2, mpi.Sum))
					}
				}
				rounds := 0
				for after := 0; after < 100; after += len(world.Failed()) {
					rounds++
					require.NoError(t, w.Accumulate([]int{1, 1}, 0, 0, mpi.Sum))
					_ = w.Put([]int{rounds}, 1, 0) // which fails once the news has come
				}
				require.NoError(t, w.Flush(0))
				require.Equal(t, []int{rounds, rounds}, w.Local()[:2])
			})
		}
	}
}

func TestActiveTargetsOutliveADeathAndARevocation(t *testing.T) {
	everywhere(t, 3, func(t *testing.T, world *mpi.Comm) {
		w, err := mpi.CreateWindow(world, make([]int, 1))
		require.NoError(t, err)
		require.NoError(t, w.Fence(mpi.NoSucceed))
		if meet(t, world); world.Rank() == 2 {
			die()
		}
		awaited, err := world.Group().Include(2 - 2*world.Rank())
		require.NoError(t, err)
		if world.Rank() == 0 {
			require.NoError(t, w.Post(awaited))
			require.ErrorIs(t, w.Wait(), mpi.ErrProcFailed)
			require.NoError(t, world.Revoke())
		} else {
			require.ErrorIs(t, w.Start(awaited), mpi.ErrRevoked)
		}
		require.NoError(t, w.Free())
	})
}

// A device that refused a transfer would end the connection of two living ranks.
func TestARevocationSparesTransfersOnTheirWay(t *testing.T) {
	everywhere(t, 2, func(t *testing.T, world *mpi.Comm) {
		c, err := world.Dup()
		require.NoError(t, err)
		w, err := mpi.AllocateWindow[int](c, long)
		require.NoError(t, err)
		data := make([]int, long)
		if world.Rank() == 1 {
			require.NoError(t, w.LockAll())
			require.NoError(t, w.Put(data, 0, 0))
			require.NoError(t, w.Flush(0))
			require.NoError(t, mpi.Send(world, data[:0], 0, 0))
			for err == nil {
				err = cmp.Or(w.Put(data, 0, 0), w.Put(data, 0, 0), w.Put(data, 0, 0), w.Flush(0))
			}
			require.ErrorIs(t, err, mpi.ErrRevoked)
		} else {
			require.NoError(t, errOf(mpi.Recv(world, data, 1, 0)))
			require.NoError(t, c.Revoke())
		}
		require.NoError(t, w.Free())
		require.NoError(t, world.Barrier())
	})
}

// A death or a revocation may fail a Split on only some ranks. Rank 0 stands in for
// one of those, by freeing its part and then so many others that it forgets that.
func TestACollectiveThatARankLacksFailsWithTheCause(t *testing.T) {
	for name, cause := range map[string]error{"death": mpi.ErrProcFailed, "revocation": mpi.ErrRevoked} {
		t.Run(name, func(t *testing.T) {
			placements[1].run(t, 4, func(t *testing.T, world *mpi.Comm) {
				part, err := world.Split(world.Rank()/3, 0)
				require.NoError(t, err)
				require.NoError(t, part.Barrier())
				if meet(t, world); name == "death" {
					lose(t, world, 3)
				} else {
					require.NoError(t, world.Revoke())
				}
				for i := 0; world.Rank() == 0 && i < 500; i++ {
					require.NoError(t, part.Free())
					part, err = mpi.Self().Dup()
					require.NoError(t, err)
					require.NoError(t, part.Barrier())
				}
				if meet(t, world); part.Size() == 3 {
					err := part.Barrier()
					require.ErrorIs(t, err, cause)
					require.ErrorContains(t, err, "rank 0 lacks the communicator")
				}
				meet(t, world)
			})
		})
	}
}

func TestAFileOutlivesARank(t *testing.T) {
	for name, victim := range map[string]int{"server": 0, "client": 2} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(mpitest.Dir(t), "file")
			placements[0].run(t, 3, func(t *testing.T, world *mpi.Comm) {
				f, err := mpi.OpenFile(world, path, mpi.FileReadWrite|mpi.FileCreate, nil)
				require.NoError(t, err)
				lose(t, world, victim)
				if err := mpi.Write(f, []byte("s"), mpi.AtShared); victim == 0 {
					require.ErrorIs(t, err, mpi.ErrProcFailed)
				} else {
					require.NoError(t, err)
				}
				require.ErrorIs(t, mpi.WriteAll(f, []byte("c"), 0), mpi.ErrProcFailed)
				require.NoError(t, mpi.Write(f, []byte("i"), int64(2+world.Rank())))
				meet(t, world)
				require.ErrorIs(t, f.Close(), mpi.ErrProcFailed)
				data, err := os.ReadFile(path)
				require.NoError(t, err)
				require.Equal(t, map[int]string{0: "\x00\x00\x00ii", 2: "ssii"}[victim], string(data))
			})
		})
	}
}

func TestByDefaultADeathEndsTheJob(t *testing.T) {
	mpitest.Run(t, 2, func(_ *testing.T, world *mpi.Comm) {
		if world.Rank() == 1 {
			die()
		}
		_, _ = world.Shrink()
	}, mpitest.Outcome(func(status int, output string) { require.Equal(t, 137, status, output) }))
}
