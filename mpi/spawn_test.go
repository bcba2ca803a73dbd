package mpi_test

import (
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

var spawnRounds = flag.Int("spawn-rounds", 12, "how often TestSpawnLeaksNothing spawns and disconnects")

var portsOnLoopback = mpitest.Set("if_include", "lo")

// again is a command whose ranks run the same test.
func again(ranks int, env ...string) mpi.Command {
	return mpi.Command{Args: os.Args[1:], Ranks: ranks, Env: env}
}

// family returns the intercommunicator between the first world and the one that it spawns.
func family(world *mpi.Comm, commands ...mpi.Command) (inter *mpi.Comm, isChild bool) {
	if parent := mpi.Parent(); parent != nil {
		return parent, true
	}
	return made(world.Spawn(world.Size()-1, commands...)), false
}

// exercise uses a communicator of several worlds as any other.
func exercise(t *testing.T, all *mpi.Comm) {
	n, me := all.Size(), all.Rank()
	for i := range 2 * n * 4 { // enough to get shared memory
		sum, word := []int{0}, []int{me + i}
		require.NoError(t, mpi.Allreduce(all, word, sum, mpi.Sum))
		require.Equal(t, n*(n-1)/2+n*i, sum[0])
		require.NoError(t, mpi.Bcast(all, word, i%n))
		require.Equal(t, i%n+i, word[0])
	}
	reversed := made(all.Split(me%2, -me))
	require.Equal(t, (n-1-me)/2, reversed.Rank())
	exchangeWithAll(t, reversed, 8)
	ends := groupOf(all, n-1, 0)
	for _, pair := range []*mpi.Comm{made(all.Create(ends)), made(all.CreateGroup(ends, 0))} {
		if pair != nil {
			require.Equal(t, []int{n - 1, 0}, gatherInts(t, pair, me))
			require.NoError(t, pair.Free())
		}
	}
	require.NoError(t, reversed.Free())
	forEachKind(t, all, 1, func(w testWindow[int]) {
		require.NoError(t, w.Fence())
		require.NoError(t, w.Put([]int{me + 1}, (me+1)%n, w.at((me+1)%n, 0)))
		require.NoError(t, w.Fence())
		require.Equal(t, (me+n-1)%n+1, w.part[0])
	})
}

func TestSpawn(t *testing.T) {
	for _, s := range []struct {
		name      string
		hosts     []string
		transport [2]string // between rank 0 of one world and the ranks of the other
		opts      []mpitest.Option
	}{
		{"sm", nil, [2]string{"sm", "sm"}, []mpitest.Option{mpitest.Set("btl", "sm"), mpitest.Nodes(0)}},
		{"tcp", nil, [2]string{"tcp", "tcp"}, []mpitest.Option{mpitest.Set("btl", "tcp"), mpitest.Nodes(0), mpitest.Set("preconnect", "true")}},
		{"sm+tcp", []string{"0", "1"}, [2]string{"sm", "tcp"}, []mpitest.Option{mpitest.Set("btl", "sm,tcp"), mpitest.Nodes(0, 1), mpitest.Set("encrypt", "always")}},
		{"sm+rdma", []string{"0", "1"}, [2]string{"sm", "rdma"}, []mpitest.Option{mpitest.Set("btl", "sm,rdma"), mpitest.Nodes(0, 1), mpitest.Set("check", "true")}},
	} {
		t.Run(s.name, func(t *testing.T) {
			dir := mpitest.Dir(t)
			mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
				commands := []mpi.Command{again(1, "SPAWNED_AS=0"), again(1, "SPAWNED_AS=1")}
				for i, host := range s.hosts {
					commands[i].Hosts = []string{host}
				}
				commands[1].Dir = "/"
				inter, isChild := family(world, commands...)
				require.Equal(t, []int{2, 2, world.Rank()}, []int{world.Size(), inter.RemoteSize(), inter.Rank()})
				if isChild {
					assert.Equal(t, strconv.Itoa(world.Rank()), os.Getenv("SPAWNED_AS"))
					assert.Equal(t, world.Rank() == 1, made(os.Getwd()) == "/")
					assert.Equal(t, "MPI_COMM_PARENT", inter.Name())
				}
				for _, n := range protocolSizes {
					exchangeWithAll(t, inter, n)
				}
				for peer, want := range s.transport {
					if world.Rank() == 0 {
						assert.Equal(t, want, made(inter.Traffic(peer)).Transport)
					}
				}
				all := made(inter.Merge(false))
				require.Equal(t, isChild, all.Rank() >= 2, "the older world comes first")
				assert.Equal(t, s.hosts == nil, onOneNode(t, all))
				exercise(t, all)
				if s.name == "sm" { // Collectives have shared memory by now, and need no messages.
					before := made(all.Traffic(all.Rank() ^ 2)).SentMessages
					for range 100 {
						require.NoError(t, mpi.Allreduce(all, []int{1}, []int{0}, mpi.Sum))
					}
					assert.Less(t, made(all.Traffic(all.Rank()^2)).SentMessages-before, uint64(50))
				}
				file := made(mpi.OpenFile(all, filepath.Join(dir, "ranks"), mpi.FileReadWrite|mpi.FileCreate, nil))
				made(file.WriteAt([]byte{'0' + byte(all.Rank())}, int64(all.Rank())))
				require.NoError(t, file.Close())
				assert.Equal(t, "0123", string(made(os.ReadFile(filepath.Join(dir, "ranks")))))
				require.NoError(t, all.Free())
				require.NoError(t, inter.Disconnect())
				assert.Nil(t, mpi.Parent())
				assert.ErrorIs(t, inter.Barrier(), mpi.ErrComm)
				exchangeWithAll(t, world, 3000)
			}, append(s.opts, portsOnLoopback)...)
		})
	}
}

// The two spawned worlds meet only in CreateIntercomm, and have each made communicators before.
func TestWorldsThatNeverMetJoinOverABridge(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		role := os.Getenv("SPAWNED_AS")
		for range len(role) {
			made(world.Dup())
		}
		var inter *mpi.Comm
		switch role {
		case "":
			first := made(made(world.Spawn(0, again(1, "SPAWNED_AS=first"))).Merge(false))
			second := made(made(world.Spawn(0, again(2, "SPAWNED_AS=second"))).Merge(false))
			inter = made(first.CreateIntercomm(0, second, 2, 7))
		case "first":
			inter = made(made(mpi.Parent().Merge(true)).CreateIntercomm(0, nil, 0, 0))
		case "second":
			inter = made(world.CreateIntercomm(1, made(mpi.Parent().Merge(true)), 0, 7))
		}
		exchangeWithAll(t, inter, 3000)
		all := made(inter.Merge(role == "second"))
		require.Equal(t, 4, all.Size())
		assert.Equal(t, mpi.Identical, all.Group().Intersection(world.Group()).Compare(world.Group()))
		exercise(t, all)
	}, portsOnLoopback)
}

func TestDisagreementAcrossWorldsIsNamed(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		inter, isChild := family(world, again(1))
		all := made(inter.Merge(isChild))
		err := mpi.Bcast(all, []int{0}, 1-all.Rank())
		require.ErrorIs(t, err, mpi.ErrNotSame)
		assert.Regexp(t, `rank 0 called Bcast\(root 1.*rank 1 called Bcast\(root 0`, err.Error())
	}, portsOnLoopback)
}

func TestFailedSpawnIsAnErrorOnAllRanks(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		if parent := mpi.Parent(); parent != nil {
			require.NoError(t, parent.Disconnect())
			return
		}
		for _, command := range []mpi.Command{{Path: "/no/such/program", Ranks: 1}, {Path: "/bin/sh", Args: []string{"-c", "exit 0"}, Ranks: 1}} {
			_, err := world.Spawn(1, command)
			assert.ErrorIs(t, err, mpi.ErrSpawn)
		}
		_, err := world.Spawn(0)
		assert.ErrorIs(t, err, mpi.ErrArg)
		_, err = world.Spawn(0, again(0))
		assert.ErrorIs(t, err, mpi.ErrArg)
		_, err = world.Spawn(2*world.Rank(), again(1))
		assert.ErrorIs(t, err, mpi.ErrRoot)

		inter := made(world.Spawn(0, again(1)))
		_, err = inter.Spawn(0, again(1))
		assert.ErrorIs(t, err, mpi.ErrComm)
		require.NoError(t, inter.Disconnect())
		assert.ErrorIs(t, world.Disconnect(), mpi.ErrComm)
	}, portsOnLoopback)
}

// The child is connected to rank 0 alone, by a communicator that both have freed.
func TestFinalizeWaitsForConnectedProcesses(t *testing.T) {
	dir := mpitest.Dir(t)
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		if parent := mpi.Parent(); parent != nil {
			computeUntil(t, dir, "finalizing")
			time.Sleep(50 * time.Millisecond) // only to let a Finalize that does not wait return
			recvResidues(t, parent, 0, 0, 1, 1<<20)
			_, err := mpi.Recv(parent, []int{0}, 0, 1)
			assert.ErrorContains(t, err, "rank 0 of another world has entered Finalize")
			require.NoError(t, parent.Free())
			raiseFlag(t, dir, "done")
			return
		}
		if world.Rank() == 0 {
			inter := made(mpi.Self().Spawn(0, again(1)))
			require.NoError(t, mpi.Bsend(inter, residues(1, 1<<20), 0, 0))
			require.NoError(t, inter.Free())
			raiseFlag(t, dir, "finalizing")
		}
		require.NoError(t, mpi.Finalize())
		assert.FileExists(t, filepath.Join(dir, "done"))
	}, portsOnLoopback)
}

// A child finalizes while its parent computes, once the last communicator and its operations have ended.
func TestDisconnectedProcessesAreIndependent(t *testing.T) {
	dir := mpitest.Dir(t)
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		inter, isChild := family(world, again(1))
		all, got := made(inter.Merge(isChild)), make([]byte, 1<<20)
		made(inter.RecvInit(mpi.Slice(got), 0, 1))
		made(inter.BarrierInit())
		pending := []mpi.Request{mpi.Irecv(inter, got, 0, 0), mpi.Isend(inter, residues(0, len(got)), 0, 0)}
		require.NoError(t, inter.Disconnect())
		assert.Equal(t, residues(0, len(got)), got)

		pending = append(pending, mpi.Irecv(all, got, 1-all.Rank(), 0), mpi.Isend(all, residues(5, len(got)), 1-all.Rank(), 0), all.Ibarrier())
		require.NoError(t, all.Free())
		require.NoError(t, mpi.WaitAll(pending...))
		assert.Equal(t, residues(5, len(got)), got)
		if isChild {
			require.NoError(t, mpi.Finalize())
			raiseFlag(t, dir, "finalized")
		}
		computeUntil(t, dir, "finalized")
	}, portsOnLoopback)
}

// A manager has more workers than fast boxes, each a world of its own.
func TestSpawnOneAtATime(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		workers := []*mpi.Comm{mpi.Parent()}
		if workers[0] == nil {
			workers = nil
			for range sized(20, 2) {
				workers = append(workers, made(world.Spawn(0, again(1))))
			}
		}
		for _, n := range []int{8, 500, 100_000, 8} {
			for _, worker := range workers {
				exchangeWithAll(t, worker, n)
			}
		}
	}, portsOnLoopback)
}

func TestASpawnedWorldHasNoParentAfterItsNextInit(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		inter, isChild := family(world, again(2))
		require.NoError(t, inter.Disconnect())
		if isChild {
			require.NoError(t, mpi.Finalize())
			exchangeWithAll(t, made(mpi.Init()), 8)
			assert.Nil(t, mpi.Parent())
		}
	}, portsOnLoopback)
}

func TestSpawnLeaksNothing(t *testing.T) {
	for _, btl := range sized([]string{"sm", "tcp", "rdma"}, nil) {
		t.Run(btl, func(t *testing.T) {
			mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
				round := func() {
					inter, isChild := family(world, again(1))
					all := made(inter.Merge(isChild))
					pid := gatherInts(t, all, os.Getpid())[1]
					exchangeWithAll(t, inter, 200_000)
					require.NoError(t, all.Free())
					require.NoError(t, inter.Disconnect())
					if !isChild {
						require.Eventually(t, func() bool { return reaped(pid) }, time.Minute, time.Millisecond)
					}
				}
				isChild := mpi.Parent() != nil
				if round(); isChild {
					return
				}
				before := measureFootprint()
				for range *spawnRounds {
					round()
				}
				assert.EventuallyWithT(t, func(t *assert.CollectT) {
					after := measureFootprint()
					assert.LessOrEqual(t, after.files, before.files)
					assert.LessOrEqual(t, after.shared, before.shared)
					assert.LessOrEqual(t, after.goroutines, before.goroutines+4) // those of this check
					assert.Less(t, after.heap-before.heap, 1<<20)
				}, time.Minute, 10*time.Millisecond)
				t.Logf("before %+v, after %+v", before, measureFootprint())
			}, mpitest.Set("btl", btl), mpitest.Nodes(0), portsOnLoopback, mpitest.Timeout(time.Minute+time.Duration(*spawnRounds)*time.Second))
		})
	}
}

func reaped(pid int) bool {
	_, err := os.Stat("/proc/" + strconv.Itoa(pid))
	return err != nil
}

func TestSpawnNeedsNoLauncher(t *testing.T) {
	if testenv.Role() == "" {
		t.Setenv("TANDEM_IF_INCLUDE", "lo")
		testenv.Rerun(t, "alone", nil).Wait()
		return
	}
	world := made(mpi.Init())
	command := again(2)
	command.Args = []string{"-test.run=^" + t.Name() + "$"}
	inter, isChild := family(world, command)
	all := made(inter.Merge(isChild))
	require.Equal(t, 3, all.Size())
	exercise(t, all)
	if btl := os.Getenv("TANDEM_BTL"); btl == "" || strings.Contains(btl, "sm") {
		assert.Equal(t, "sm", made(inter.Traffic(0)).Transport)
	}
	require.NoError(t, mpi.Finalize())
}
