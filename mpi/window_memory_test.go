package mpi_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// passOn has each rank put its number into the last byte of the next one's part.
func passOn(t *testing.T, world *mpi.Comm, w *mpi.Window[byte]) {
	n, me := world.Size(), world.Rank()
	sizes, next, last := gatherInts(t, world, len(w.Local())), (me+1)%n, (me+n-1)%n
	require.NoError(t, w.Post(groupOf(world, last)))
	require.NoError(t, w.Start(groupOf(world, next)))
	if err := w.Put([]byte{byte(1 + me)}, next, max(sizes[next]-1, 0)); sizes[next] == 0 {
		require.ErrorIs(t, err, mpi.ErrRMARange)
	} else {
		require.NoError(t, err)
	}
	require.NoError(t, w.Complete())
	require.NoError(t, w.Wait())
	if sizes[me] != 0 {
		require.True(t, bytes.Equal(append(make([]byte, sizes[me]-1), byte(1+last)), w.Local()))
	}
}

func TestWindowPartsAreAligned(t *testing.T) {
	mpitest.Run(t, 6, func(t *testing.T, world *mpi.Comm) {
		sizes := []int{0, 1, 3, 8, 24, 100}
		size := sizes[world.Rank()]
		for _, align := range []int{0, 128, 1 << 16, 4 << 20} {
			option, want := mpi.WithAlignment(align), max(align, binding.CacheLineSize())
			for _, w := range []*mpi.Window[byte]{
				made(mpi.AllocateWindow[byte](world, size, option)),
				made(mpi.AllocateSharedWindow[byte](world, size, option, mpi.WithNoncontiguous())),
			} {
				require.Zero(t, addressOf(w.Local())%want)
				passOn(t, world, w)
				require.NoError(t, w.Free())
			}

			w := made(mpi.AllocateSharedWindow[byte](world, size, option))
			passOn(t, world, w)
			syncAll(t, world, w)
			at := addressOf(made(w.Shared(mpi.ProcNull)))
			if world.Rank() == 1 {
				require.Zero(t, at%want)
			}
			for rank := 1; rank < len(sizes); rank++ {
				part := made(w.Shared(rank))
				require.Len(t, part, sizes[rank])
				require.Equal(t, at, addressOf(part))
				require.EqualValues(t, rank, part[len(part)-1])
				at += len(part)
			}
			require.NoError(t, w.Free())
		}
		empty := made(mpi.AllocateSharedWindow[byte](world, 0))
		require.Empty(t, made(empty.Shared(mpi.ProcNull)))
		passOn(t, world, empty)
		require.NoError(t, empty.Free())
	}, mpitest.Nodes(0))
}

func TestHalvesHaveTheirOwnSharedWindows(t *testing.T) {
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		half, value := made(world.Split(world.Rank()/2, 0)), 11*(1+world.Rank()/2)
		w := made(mpi.AllocateSharedWindow[int](half, 1))
		w.Local()[0] = value
		syncAll(t, world, w)
		require.Equal(t, []int{value}, made(w.Shared(1-half.Rank())))
		require.Equal(t, 2, w.Group().Size())
		require.ErrorIs(t, w.Post(world.Group()), mpi.ErrGroup)
		require.NoError(t, w.Free())
	}, mpitest.Nodes(0))
}

func TestWindowLargerThanItsDirectory(t *testing.T) {
	// The ranks start in the namespace that this makes.
	if _, isRank := os.LookupEnv("TANDEM_RANK"); !isRank {
		if !testenv.Unshared(t, unix.CLONE_NEWNS) {
			return
		}
		dir := mpitest.Dir(t)
		require.NoError(t, unix.Mount("tmpfs", dir, "tmpfs", 0, "size=16m"))
		t.Cleanup(func() { require.NoError(t, unix.Unmount(dir, 0)) })
	}
	dir := filepath.Join(mpitest.Dir(t), "segments")
	require.NoError(t, os.MkdirAll(dir, 0o700))
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		small := made(mpi.AllocateWindow[byte](world, 100, mpi.WithDirectory(dir)))
		require.Contains(t, string(made(os.ReadFile("/proc/self/maps"))), dir)
		require.NoError(t, small.Free())
		require.NotContains(t, string(made(os.ReadFile("/proc/self/maps"))), dir)

		w := made(mpi.AllocateSharedWindow[byte](world, (1-world.Rank())*32<<20, mpi.WithDirectory(dir)))
		presetBytes(w.Local(), 7)
		syncAll(t, world, w)
		require.Equal(t, 32<<20, bytes.Count(made(w.Shared(0)), []byte{7}))
		require.NoError(t, w.Free())
	}, mpitest.Nodes(0))
	require.Empty(t, made(os.ReadDir(dir)))
}

func TestWindowLargerThanTheCgroup(t *testing.T) {
	if _, isRank := os.LookupEnv("TANDEM_RANK"); !isRank {
		if !testenv.Unshared(t, unix.CLONE_NEWNS) {
			return
		}
		testenv.PretendCgroup(t)("67108864", "memory.max", "memory.limit_in_bytes")
	}
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		err := errOf(mpi.AllocateWindow[byte](world, world.Rank()*64<<20))
		require.ErrorIs(t, err, mpi.ErrNoMem)
		require.ErrorContains(t, err, "in the cgroup /")
		require.NoError(t, made(mpi.AllocateWindow[byte](world, 1<<20)).Free())
	}, mpitest.Set("hugepages", "off"))
}

func TestFreedWindowsLeaveNothing(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		cycle := func() { forEachKind(t, world, 100, func(testWindow[int]) {}) }
		descriptors := func() int { return len(made(os.ReadDir("/proc/self/fd"))) }
		cycle()
		before := descriptors()
		for range 20 {
			cycle()
		}
		require.LessOrEqual(t, descriptors(), before+2) // a peer may be fetching one

		collected := make(chan struct{})
		func() {
			mem := make([]int, 100)
			runtime.AddCleanup(&mem[0], func(c chan struct{}) { close(c) }, collected)
			require.NoError(t, made(mpi.CreateWindow(world, mem)).Free())
		}()
		require.NoError(t, world.Barrier())
		require.Eventually(t, func() bool {
			runtime.GC()
			select {
			case <-collected:
				return true
			default:
				return false
			}
		}, time.Minute, time.Millisecond)
	})
}

// A CPU quota that only rank 1 has makes it alone take the node for oversubscribed.
func TestWindowOfRanksWithDifferentQuotas(t *testing.T) {
	unshare := testenv.Program(t, "unshare")
	if _, isRank := os.LookupEnv("TANDEM_RANK"); !isRank && !testenv.Unshared(t, unix.CLONE_NEWNS) {
		return
	}
	limit := mpitest.BeforeInit(func(t *testing.T, rank int) {
		if rank == 1 {
			set := testenv.PretendCgroup(t)
			set("100000 100000", "cpu.max")
			set("100000", "cpu.cfs_quota_us", "cpu.cfs_period_us")
		}
	})
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		part, me := make([]int, 1), world.Rank()
		w, err := mpi.CreateWindow(world, part)
		require.NoError(t, err)
		require.NoError(t, errors.Join(w.Fence(), w.Put([]int{1 + me}, 1-me, 0), w.Fence(), w.Free()))
		require.Equal(t, 2-me, part[0])
	}, limit, mpitest.Wrapper([]string{unshare, "--mount"}, 1), mpitest.Nodes(0), mpitest.Set("btl", "sm"))
}

func TestWindowHugePagesThatAreNotThere(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		size := 3 << 20 // more than the pools hold, even while other tests give pages back
		for _, pool := range made(hugepage.Pools()) {
			size += pool.Total * pool.PageSize / 2
		}
		size = gatherInts(t, world, size)[0]
		err := errOf(mpi.AllocateWindow[byte](world, size, mpi.WithHugePages(hugepage.Required)))
		require.ErrorIs(t, err, mpi.ErrNoMem)
		require.ErrorContains(t, err, "huge pages")
		w := made(mpi.AllocateWindow[byte](world, min(size, 70<<20), mpi.WithHugePages(hugepage.Auto)))
		passOn(t, world, w)
		require.NoError(t, w.Free())
	}, mpitest.Nodes(0))
}

func TestWindowOnHugePages(t *testing.T) {
	small := func(p hugepage.Pool) bool { return p.PageSize == 2<<20 && p.Total >= 16 && p.Total <= 256 }
	if _, isRank := os.LookupEnv("TANDEM_RANK"); !isRank && !slices.ContainsFunc(made(hugepage.Pools()), small) {
		testenv.Missing(t, "needs a small pool of 2 MiB huge pages: run it through .ci/with-hugepages")
	}
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		opts := []mpi.WindowOption{mpi.WithHugePages(hugepage.Required)}
		if binding.ProbeNUMA() == nil {
			opts = append(opts, mpi.WithNUMANode(firstNUMANode()))
		}
		w, err := mpi.AllocateWindow[byte](world, 3<<20, opts...)
		for ; errors.Is(err, mpi.ErrNoMem); w, err = mpi.AllocateWindow[byte](world, 3<<20, opts...) {
			time.Sleep(10 * time.Millisecond) // other tests empty the pool for a moment
		}
		require.NoError(t, err)
		passOn(t, world, w)
		require.GreaterOrEqual(t, made(hugepage.UsageOf(w.Local())).HugeTLB, 3<<20)
		require.NoError(t, w.Free())
	}, mpitest.Nodes(0))
}

func firstNUMANode() int { return made(binding.PageNode([]byte{1})) }

func TestMemoryOnANUMANode(t *testing.T) {
	if err := binding.ProbeNUMA(); err != nil {
		testenv.Missing(t, "%v", err)
	}
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		node := firstNUMANode()
		bound := func(mem []byte) {
			t.Helper()
			mem[0] = 0
			require.Equal(t, node, made(binding.PageNode(mem)))
			require.Regexp(t, ` bind:\d+ .*(memfd|tandem|/#)`, string(made(os.ReadFile("/proc/self/numa_maps"))))
		}
		for _, size := range []int{100, 3 << 20} {
			for _, allocate := range []func(*mpi.Comm, int, ...mpi.WindowOption) (*mpi.Window[byte], error){mpi.AllocateWindow[byte], mpi.AllocateSharedWindow[byte]} {
				w := made(allocate(world, size, mpi.WithNUMANode(node)))
				bound(w.Local())
				passOn(t, world, w)
				require.NoError(t, w.Free())
			}
		}
		mem := made(mpi.AllocMemOn[byte](100, node))
		bound(mem)
		require.NoError(t, mpi.FreeMem(mem))
		require.ErrorIs(t, errOf(mpi.AllocMemOn[byte](100, 1000)), mpi.ErrArg)
	}, mpitest.Nodes(0))
}

func exchangeThroughUserMemory(t *testing.T, world *mpi.Comm, w *mpi.Window[byte], seed int) {
	peer, got, word := 1-world.Rank(), make([]byte, 1<<20), make([]int32, 1)
	require.NoError(t, w.Fence())
	require.NoError(t, w.Put(residues(seed, 1<<20), peer, 0))
	require.NoError(t, w.Fence())
	require.NoError(t, w.Get(got, peer, 0))
	require.NoError(t, w.GetView(mpi.Slice(word), peer, 4, 1, mpi.TypeOf[int32]()))
	require.NoError(t, w.Fence())
	require.True(t, bytes.Equal(residues(seed, 1<<20), got))
	require.Equal(t, got[4:8], rawBytes(word))
}

func TestWindowWithCMARefused(t *testing.T) {
	for _, errno := range []unix.Errno{unix.EPERM, unix.ENOSYS} {
		for _, early := range []bool{true, false} {
			deny := func(t *testing.T, now bool) {
				if now {
					require.NoError(t, testenv.DenyCMA(errno))
				}
			}
			mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
				w := made(mpi.CreateWindow(world, make([]byte, 1<<20)))
				exchangeThroughUserMemory(t, world, w, 1)
				deny(t, !early)
				exchangeThroughUserMemory(t, world, w, 2)
				require.NoError(t, w.Free())
			}, mpitest.BeforeInit(func(t *testing.T, _ int) { deny(t, early) }))
		}
	}
}

// The counters tell which path a Put has taken.
func TestWindowPathsFollowTheTransport(t *testing.T) {
	for _, c := range []struct {
		btl, limit string
		inMessages bool
	}{{"sm", "1G", false}, {"tcp", "1G", true}, {"rdma", "1G", false}, {"rdma", "1M", true}} {
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			w := made(mpi.AllocateWindow[byte](world, 4<<20))
			exchangeThroughUserMemory(t, world, w, 1)
			require.Equal(t, c.inMessages, made(world.Traffic(1-world.Rank())).ReceivedBytes >= 1<<20)
			require.Equal(t, c.btl == "sm", made(w.Shared(1-world.Rank())) != nil)
			require.NoError(t, w.Free())
		}, mpitest.Nodes(0), mpitest.Set("btl", c.btl), mpitest.Set("if_include", "lo"), mpitest.Set("registration_limit", c.limit))
	}
}

func TestPutAndGetAboveTwoGiB(t *testing.T) {
	const size = 1<<31 + 4096
	testenv.Gigabytes(t, 5)
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		buf, markers := make([]byte, size), []int{0, 2147479551, 2147479552, size - 1}
		_ = unix.Madvise(buf, unix.MADV_HUGEPAGE) // only to fault it in sooner
		w := made(mpi.CreateWindow(world, buf))
		for turn, move := range []func([]byte, int, int) error{w.Put, w.Get} {
			for i, at := range markers {
				if world.Rank() == turn {
					buf[at] = byte(10*turn + i + 1)
				}
			}
			require.NoError(t, w.Fence())
			if world.Rank() == 0 {
				require.NoError(t, move(buf, 1, 0))
			}
			require.NoError(t, w.Fence())
			for i, at := range markers {
				require.Equal(t, byte(10*turn+i+1), buf[at])
			}
		}
		require.NoError(t, w.Free())
	})
}

func TestWindowOperationsDoNotAllocate(t *testing.T) {
	if testenv.Race() {
		t.Skip("the race detector makes pools drop their contents")
	}
	for _, btl := range []string{"sm", "tcp"} {
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			peer, buf, got := 1-world.Rank(), make([]int64, 5000), make([]int64, 5000)
			other, strided := groupOf(world, peer), made(mpi.Vector(20, 1, 2, mpi.TypeOf[int64]()))
			forEachKind(t, world, 5100, func(w testWindow[int64]) {
				at, word := w.at(peer, 0), w.at(peer, 5050)
				operate := func() error {
					return errors.Join(w.Put(buf[:1], peer, at), w.Put(buf, peer, at), w.Get(got[:50], peer, at),
						errOf(w.FetchAndOp(1, peer, word, mpi.Sum)), errOf(w.FetchAndOp(1, peer, word, mpi.Max)), errOf(w.CompareAndSwap(1, 0, peer, word)),
						w.Accumulate(buf[:1], peer, word, mpi.Sum), w.GetAccumulate(buf, got, peer, at, mpi.Sum), errOf(w.Rget(got[:1], peer, at).Wait()),
						w.PutView(mpi.Slice(buf[:20]), peer, at, 1, strided), w.AccumulateView(mpi.Slice(buf[:20]), peer, at, 1, strided, mpi.Sum[int64]()))
				}
				epochs := func() {
					check(errors.Join(w.LockAll(), operate(), w.Flush(peer), w.FlushAll(), w.Sync(), w.UnlockAll(),
						w.Lock(mpi.LockExclusive, peer), operate(), w.Unlock(peer),
						w.Fence(), operate(), w.Fence(mpi.NoSucceed),
						w.Post(other), w.Start(other), operate(), w.Complete(), w.Wait()))
				}
				// A path that an operation takes only now and then fills its pools when it first does.
				require.Zero(t, min(testing.AllocsPerRun(15, epochs), testing.AllocsPerRun(15, epochs), testing.AllocsPerRun(15, epochs)), w.kind)
			})
		}, mpitest.Nodes(0), mpitest.Set("btl", btl), mpitest.Set("preconnect", "true"), mpitest.Set("if_include", "lo"))
	}
}
