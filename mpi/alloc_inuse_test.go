package mpi_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// A pendingUse starts something on rank 0 that cannot end before rank 1 does its part.
type pendingUse struct {
	name  string
	start func(mem []int64) mpi.Request
	other func(mem []int64) error
}

func pendingUses(t *testing.T, world *mpi.Comm) []pendingUse {
	file := made(mpi.OpenFile(world, filepath.Join(mpitest.Dir(t), "data"), mpi.FileCreate|mpi.FileReadWrite, nil))
	receive := func(mem []int64) error { return errOf(mpi.Recv(world, mem, 0, 0)) }
	send := func(mem []int64) error { return mpi.Send(world, mem, 0, 0) }
	warm := made(world.Dup())
	for range 32 { // after which its collectives post no messages
		require.NoError(t, warm.Barrier())
	}
	return []pendingUse{
		{"receive", func(mem []int64) mpi.Request { return mpi.Irecv(world, mem, 1, 0) }, send},
		{"send", func(mem []int64) mpi.Request { return mpi.Issend(world, mem, 1, 0) }, receive},
		{"persistent receive", func(mem []int64) mpi.Request { return made(mpi.RecvInit(world, mem, 1, 0)).Start() }, send},
		{"collective", func(mem []int64) mpi.Request { return mpi.Iallreduce(world, make([]int64, len(mem)), mem, mpi.Sum) },
			func(mem []int64) error { return errOf(mpi.Iallreduce(world, mem, mem, mpi.Sum).Wait()) }},
		{"collective in shared memory", func(mem []int64) mpi.Request { return mpi.Ibcast(warm, mem, 1) },
			func(mem []int64) error { return errOf(mpi.Ibcast(warm, mem, 1).Wait()) }},
		{"file", func(mem []int64) mpi.Request { return file.IwriteAll(mpi.Slice(mem), 0) },
			func(mem []int64) error { return errOf(file.IwriteAll(mpi.Slice(mem), 64).Wait()) }},
	}
}

func TestMemoryUnderAPendingOperationIsNotFreed(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		signals := made(world.Dup())
		for _, use := range pendingUses(t, world) {
			block, beside, w := made(mpi.AllocMem[int64](8)), made(mpi.AllocMem[int64](8)), made(mpi.AllocateWindow[int64](world, 8))
			for i, mem := range [][]int64{block[5:7], w.Local()[5:7]} {
				if world.Rank() == 1 {
					require.NoError(t, signals.Barrier())
					require.NoError(t, use.other(mem), use.name)
					continue
				}
				q := use.start(mem)
				if i == 0 {
					require.ErrorIs(t, mpi.FreeMem(block), mpi.ErrBase, use.name)
					require.NoError(t, mpi.FreeMem(beside), use.name)
				} else {
					require.ErrorIs(t, w.Free(), mpi.ErrRMASync, use.name)
				}
				require.NoError(t, signals.Barrier())
				require.NoError(t, errOf(q.Wait()), use.name)
			}
			require.NoError(t, mpi.FreeMem(block), use.name)
			require.NoError(t, w.Free(), use.name)
		}
	})
}

func TestMemoryUnderAWindowIsNotFreed(t *testing.T) {
	inEverySetup(t, 3, func(t *testing.T, world *mpi.Comm) {
		block, next := made(mpi.AllocMem[int64](100)), (world.Rank()+1)%world.Size()
		created := made(mpi.CreateWindow(world, block[50:60]))
		require.ErrorContains(t, mpi.FreeMem(block), "window")
		require.NoError(t, created.Fence())
		require.NoError(t, created.Put([]int64{7}, next, 0))
		require.NoError(t, created.Fence())
		require.EqualValues(t, 7, block[50])
		require.NoError(t, created.Free())

		dynamic := made(mpi.CreateDynamicWindow[int64](world))
		made(dynamic.Attach(block[99:]))
		require.ErrorIs(t, mpi.FreeMem(block), mpi.ErrBase)
		require.NoError(t, dynamic.Detach(block[99:]))
		require.NoError(t, mpi.FreeMem(block))

		require.NoError(t, dynamic.Free())

		allocated := made(mpi.AllocateWindow[int64](world, 1))
		part := allocated.Local()
		part[0] = 5
		over, got := made(mpi.CreateWindow(world, part)), make([]int64, 1)
		require.NoError(t, errors.Join(allocated.Free(), over.Fence(), over.Get(got, next, 0), over.Fence(), over.Free()))
		require.EqualValues(t, 5, got[0])
		require.Zero(t, part[0], "the memory has gone back")
		runtime.KeepAlive(allocated)
	})
}

// Over TCP, a Get is pending until its flush.
func TestMemoryUnderAOneSidedOperationIsNotFreed(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		w, other, block := made(mpi.AllocateWindow[int64](world, 1)), made(mpi.AllocateWindow[int64](world, 1)), made(mpi.AllocMem[int64](1))
		require.NoError(t, errors.Join(w.LockAll(), w.Get(block, 1-world.Rank(), 0), w.Get(other.Local(), 1-world.Rank(), 0)))
		require.ErrorIs(t, mpi.FreeMem(block), mpi.ErrBase)
		require.ErrorIs(t, other.Free(), mpi.ErrRMASync)
		require.NoError(t, errors.Join(w.UnlockAll(), mpi.FreeMem(block), other.Free(), w.Free()))
	}, mpitest.Nodes(0, 1), mpitest.Set("btl", "tcp"), mpitest.Set("if_include", "lo"))
}

func TestManyAttachmentsInAnyOrder(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		const n = 100_000
		w, mem := made(mpi.CreateDynamicWindow[int64](world)), make([]int64, n)
		require.NoError(t, w.LockAll())
		for i := range slices.Backward(mem) {
			check(w.Put([]int64{int64(i)}, 0, made(w.Attach(mem[i:][:1]))))
		}
		for i := range mem {
			check(w.Detach(mem[i:]))
		}
		require.EqualValues(t, n-1, mem[n-1])
	})
}

func TestWindowsKeepNoDescriptor(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		descriptors := func() int { return len(made(os.ReadDir("/proc/self/fd"))) }
		before := descriptors()
		for range 30 {
			w := made(mpi.AllocateWindow[int](world, 1))
			for range 20 {
				require.NoError(t, w.Fence())
			}
			made(mpi.CreateWindow(world, make([]int, 1)))
		}
		require.Less(t, descriptors(), before+10)
	})
}

// The test framework needs the standard descriptors, so the ranks put them back.
func TestNothingLandsOnAStandardDescriptor(t *testing.T) {
	// The first message may leave a spare connection under way, which would open
	// descriptors halfway through the closing of a later step.
	for job, c := range []struct {
		btl, preconnect string
		steps           int
	}{{"sm", "false", 4}, {"tcp", "false", 1}, {"tcp", "true", 4}} {
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			dir := mpitest.Dir(t)
			path := filepath.Join(dir, "data")
			// meet is a barrier that opens nothing. Without it a peer could call on this rank
			// halfway through its closing, which no library can guard against.
			meet := func(step int) {
				check(os.Mkdir(filepath.Join(dir, fmt.Sprint(job, step, world.Rank())), 0o700))
				for errOf(os.Stat(filepath.Join(dir, fmt.Sprint(job, step, 1-world.Rank())))) != nil {
					time.Sleep(time.Millisecond)
				}
			}
			for i, open := range []func(){
				func() { check(errOf(mpi.Sendrecv(world, []int{1}, 1-world.Rank(), 0, []int{0}, 1-world.Rank(), 0))) },
				func() { made(mpi.AllocateWindow[byte](world, 64)) },
				func() { made(mpi.AllocMem[byte](64)) },
				func() { made(mpi.OpenFile(world, path, mpi.FileCreate|mpi.FileReadWrite, nil)) },
			}[:c.steps] {
				var saved [3]int
				var found [3]string
				for fd := range saved {
					saved[fd] = made(unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 3))
					check(unix.Close(fd))
				}
				meet(i)
				open()
				for fd, link := range []string{"/proc/self/fd/0", "/proc/self/fd/1", "/proc/self/fd/2"} {
					found[fd], _ = os.Readlink(link)
					check(unix.Dup3(saved[fd], fd, 0))
				}
				require.Subset(t, []string{"", "/dev/null"}, found[:], "step %d", i)
			}
		}, mpitest.Nodes(0), mpitest.Set("btl", c.btl), mpitest.Set("preconnect", c.preconnect), mpitest.Set("if_include", "lo"))
	}
}
