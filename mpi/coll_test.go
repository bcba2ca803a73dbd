package mpi_test

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// algorithmSets name each algorithm at least once.
var algorithmSets = map[string]map[string]string{
	"auto": {},
	"first": {"barrier": "dissemination", "bcast": "tree", "gather": "direct", "scatter": "direct", "allgather": "bruck",
		"alltoall": "direct", "alltoallv": "sparse", "reduce": "tree", "allreduce": "doubling", "reduce_scatter": "direct"},
	"second": {"barrier": "tree", "bcast": "ring", "gather": "tree", "scatter": "tree", "allgather": "ring",
		"alltoall": "pairwise", "alltoallv": "direct", "reduce": "halving", "allreduce": "halving", "reduce_scatter": "tree"},
	"third": {"alltoall": "bruck", "alltoallv": "pairwise"},
}

func eachAlgorithmSet(t *testing.T, n int, body func(t *testing.T, world *mpi.Comm), opts ...mpitest.Option) {
	for _, name := range []string{"auto", "first", "second", "third"} {
		all := opts[:len(opts):len(opts)]
		for operation, algorithm := range algorithmSets[name] {
			all = append(all, mpitest.Set(operation+"_algorithm", algorithm))
		}
		t.Run(name, func(t *testing.T) { mpitest.Run(t, n, body, all...) })
	}
}

func TestCollectivesAgreeWithModel(t *testing.T) {
	eachAlgorithmSet(t, sized(9, 7), func(t *testing.T, world *mpi.Comm) {
		eachSize(t, world, func(c *mpi.Comm) { agreeWithModel(t, c, sized(3, 2), 0, 1, 7, 131) }, sized(upTo(10)[1:], []int{1, 2, 4, 7})...)
		// A rendezvous shows a buffer that is used again too early.
		eachSize(t, world, func(c *mpi.Comm) { agreeWithModel(t, c, 1, 17_000) }, 3)
	})
}

func TestCollectivesOn33Ranks(t *testing.T) {
	if testing.Short() { // one root, and the algorithms that so many ranks choose by themselves
		mpitest.Run(t, 33, func(t *testing.T, world *mpi.Comm) {
			x := intraTrial(t, world).vary(0)
			x.count, x.root = 3, 20
			x.rooted()
			x.unrooted()
		})
		return
	}
	eachAlgorithmSet(t, 33, func(t *testing.T, world *mpi.Comm) { agreeWithModel(t, world, 1, 3, 0, 40) })
}

// These ranks take turns on the CPUs, in a hierarchy of two levels.
func TestCollectivesOnManyRanks(t *testing.T) {
	for _, n := range []int{64, 256}[:sized(2, 1)] {
		mpitest.Run(t, n, func(t *testing.T, world *mpi.Comm) {
			takeSegment(t, world)
			for i, count := range []int{1, 3} {
				x := intraTrial(t, world).vary(i)
				x.count, x.root = count, 41
				x.rooted()
				x.unrooted()
			}
			x := intraTrial(t, world).vary(0)
			x.count = 9000
			x.bcast()
			x.reduce("Allreduce")
		}, mpitest.Nodes(0), mpitest.Set("btl", "sm"))
	}
}

// The counts take several rounds in shared memory, and messages by rendezvous.
func TestLargeCollectives(t *testing.T) {
	mpitest.Run(t, sized(5, 3), func(t *testing.T, world *mpi.Comm) {
		eachSize(t, world, func(c *mpi.Comm) {
			takeSegment(t, c)
			x := intraTrial(t, c)
			for i, variant := range []int{0, 3, 6, 9, 1, 2}[:sized(6, 3)] {
				x.count, x.root = []int{70_001, 3001, 17_000}[(i+c.Size())%3], i%c.Size()
				x.vary(variant).rooted()
				x.vary(variant).unrooted()
			}
		}, []int{2, 3, 5}[:sized(3, 2)]...)
	})
}

func TestCollectivesAcrossNodes(t *testing.T) {
	for _, placement := range [][]int{{0, 1, 0, 1, 0}, {0, 0, 1, 1}, {0, 1, 1, 1, 2, 2}, {0, 1, 2}}[:sized(4, 1)] {
		mpitest.Run(t, len(placement), func(t *testing.T, world *mpi.Comm) {
			agreeWithModel(t, world, sized(12, 6), 0, 5)
			agreeWithModel(t, world, sized(2, 1), 17_000)
		}, mpitest.Nodes(placement...))
	}
}

func TestCollectivesOnIntercommunicators(t *testing.T) {
	for _, check := range []string{"false", "true"} {
		mpitest.Run(t, 5, func(t *testing.T, world *mpi.Comm) {
			for _, low := range []int{1, 3} { // the size of the first group
				x := trial{t: t, theirGroup: 100}
				remoteLeader := low
				if world.Rank() >= low {
					x.ourGroup, x.theirGroup, remoteLeader = 100, 0, 0
				}
				x.c = made(made(world.Split(x.ourGroup, 0)).CreateIntercomm(0, world, remoteLeader, 0))
				x.me, x.peers = x.c.Rank(), 5-x.c.Size()
				for i := range sized(15, 9) {
					x.count, x.root, x.rootGroup = []int{0, 3, 17_000, 1, 50}[i/3], i%5, 0
					if x.root >= low {
						x.root, x.rootGroup = x.root-low, 100
					}
					if x.vary(i).rooted(); x.count < 1000 {
						x.vary(i).unrooted()
					}
				}
				one := []int{1}
				require.ErrorIs(t, mpi.Scan(x.c, one, []int{0}, mpi.Sum), mpi.ErrComm)
				require.ErrorIs(t, mpi.Allreduce(x.c, one, one, mpi.Sum), mpi.ErrBuffer)
				require.ErrorIs(t, mpi.Bcast(x.c, one, 4), mpi.ErrRoot)
			}
		}, mpitest.Set("check", check))
	}
}

// checkNeighbors takes, for each source, the number of this rank among that
// source's destinations.
func checkNeighbors(t *testing.T, c *mpi.Comm, slot func(i int) int) {
	in, out, err := c.Neighbors()
	require.NoError(t, err)
	x := intraTrial(t, c)
	for i := range 6 {
		x = x.vary(i)
		x.count = []int{2, 2000}[i/5]
		for _, name := range []string{"Allgather", "Allgatherv", "Alltoall", "Alltoallv", "Alltoallw"} {
			gathers, varying := name[3] == 'g', name[len(name)-1] >= 'v'
			block := func(from, slot int) []uint64 {
				if gathers {
					slot = 0
				}
				return cellValues(from, slot, x.length(varying, from, slot))
			}
			var from, into division
			add := func(d *division, values []uint64) {
				d.counts, d.displs = append(d.counts, len(values)), append(d.displs, len(d.values))
				d.values = append(d.values, values...)
			}
			for i := range out.Ranks {
				add(&from, block(x.me, i))
			}
			for i, source := range in.Ranks {
				if source == mpi.ProcNull {
					add(&into, blankSpaced(x.count, 1).mem)
				} else {
					add(&into, block(source, slot(i)))
				}
			}
			send, recv := spacedOf(from.values, x.inStride), blankSpaced(len(into.values), x.outStride)
			if gathers {
				send = spacedOf(block(x.me, 0), x.inStride)
			}
			args := []any{send.all(), recv.all()}
			switch name {
			case "Allgatherv":
				args = append(args, into.counts, into.displs)
			case "Alltoallv":
				args = []any{send.all(), from.counts, []int(nil), recv.all(), into.counts, into.displs}
			case "Alltoallw":
				args = []any{from.buffers(send), into.buffers(recv)}
			}
			x.call("Neighbor"+name, recv, args...)
			x.expect("Neighbor"+name, recv, into.values)
		}
	}
}

func TestNeighborCollectives(t *testing.T) {
	for _, check := range []string{"false", "true"} {
		mpitest.Run(t, 6, func(t *testing.T, world *mpi.Comm) {
			// Periodic dimensions of 1 and 2 have the same neighbor on both sides.
			for _, periodic := range [][]bool{{true, true, false}, {false, false, true}} {
				checkNeighbors(t, made(world.CreateCart([]int{1, 2, 3}, periodic)), func(i int) int { return i ^ 1 })
			}
			// Rank 0 has only destinations, one of them twice, and rank 5 has no edges.
			dests := [][]int{{1, 2, 1}, {2, 1}, {3, 4}, {4}, {}, {}}
			var sources, slots []int
			for from, list := range dests {
				for slot, to := range list {
					if to == world.Rank() {
						sources, slots = append(sources, from), append(slots, slot)
					}
				}
			}
			graph := made(world.CreateDistGraphAdjacent(mpi.Edges{Ranks: sources}, mpi.Edges{Ranks: dests[world.Rank()]}))
			checkNeighbors(t, graph, func(i int) int { return slots[i] })
			require.ErrorIs(t, mpi.NeighborAlltoall(world, []int{}, []int{}), mpi.ErrTopology)
		}, mpitest.Set("check", check))
	}
}

func TestAlltoallWithLittleSharedMemory(t *testing.T) {
	if !testenv.Unshared(t, unix.CLONE_NEWNS) {
		return
	}
	dir := mpitest.Dir(t) + "/small"
	if os.Mkdir(dir, 0o700) == nil { // it is there by the time that the ranks run
		require.NoError(t, unix.Mount("tmpfs", dir, "tmpfs", 0, "size=16m"))
		t.Cleanup(func() { require.NoError(t, unix.Unmount(dir, 0)) })
	}
	mpitest.Run(t, sized(32, 12), func(t *testing.T, world *mpi.Comm) {
		x := intraTrial(t, world).vary(0)
		x.count = 1500
		x.alltoall("Alltoall")
		takeSegment(t, world)
		x.alltoall("Alltoall")
	}, mpitest.Set("shm_dir", dir), mpitest.Nodes(0))
	require.Empty(t, made(os.ReadDir(dir)))
}

func allAre(mem []byte, value byte) bool { return bytes.Count(mem, []byte{value}) == len(mem) }

func TestGatherPast2GiB(t *testing.T) {
	testenv.Gigabytes(t, 8)
	const each = 1 << 30
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		if world.Rank() != 0 {
			require.NoError(t, mpi.Gather(world, hugeBytes(t, each, byte(world.Rank()+1)), nil, 0))
			return
		}
		all := hugeBytes(t, 4*each, 0)
		fillBytes(all[:each], 1)
		require.NoError(t, mpi.Gather(world, all, all, 0))
		for i, block := range slices.Collect(slices.Chunk(all, each)) {
			require.True(t, allAre(block, byte(i+1)), "block %d", i)
		}
	})
}

func TestAllreducePast2GiB(t *testing.T) {
	testenv.Gigabytes(t, 9)
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		values := hugeBytes(t, 1<<31+8, 1)
		require.NoError(t, mpi.Allreduce(world, values, values, mpi.Sum))
		require.True(t, allAre(values, 2))
		takeSegment(t, world)
		require.NoError(t, mpi.Allreduce(world, values, values, mpi.Sum))
		require.True(t, allAre(values, 4))
	})
}

// hugeBytes asks for huge pages, since most of the time would go to page faults.
func hugeBytes(t *testing.T, n int, value byte) []byte {
	mem, err := unix.Mmap(-1, 0, n, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	require.NoError(t, err)
	_ = unix.Madvise(mem, unix.MADV_HUGEPAGE)
	if value != 0 {
		fillBytes(mem, value)
	}
	return mem
}

func fillBytes(mem []byte, value byte) {
	piece := bytes.Repeat([]byte{value}, 64<<10)
	for len(mem) != 0 {
		mem = mem[copy(mem, piece):]
	}
}
