package mpi_test

import (
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// windowSetups cover every path: mapped, CMA, messages on a node, TCP, RDMA, and
// near and far origins together. The first follows the environment.
var windowSetups = []struct {
	name string
	opts []mpitest.Option
}{
	{"default", nil},
	{"sm+tcp", []mpitest.Option{mpitest.Set("btl", "sm,tcp"), mpitest.Nodes(0, 0, 1, 1, 2)}},
	{"cma=off", []mpitest.Option{mpitest.Set("cma", "off")}},
	{"tcp", []mpitest.Option{mpitest.Set("btl", "tcp"), mpitest.Nodes(0), mpitest.Set("if_include", "lo")}},
	{"sm+rdma", []mpitest.Option{mpitest.Set("btl", "sm,rdma"), mpitest.Nodes(0, 0, 1, 1, 2)}},
}

// inEverySetup runs body on n ranks once for each of windowSetups, or the first two.
func inEverySetup(t *testing.T, n int, body func(t *testing.T, world *mpi.Comm), opts ...mpitest.Option) {
	for _, s := range sized(windowSetups, windowSetups[:2]) {
		t.Run(s.name, func(t *testing.T) { mpitest.Run(t, n, body, append(opts[:len(opts):len(opts)], s.opts...)...) })
	}
}

// A testWindow hides what differs between the kinds of window.
type testWindow[T any] struct {
	*mpi.Window[T]
	kind  string
	part  []T
	bases []int // each rank's address, in a dynamic window
}

// at returns the offset of value i of a rank's part.
func (w testWindow[T]) at(rank, i int) int {
	if w.bases == nil {
		return i
	}
	return w.bases[rank] + i*int(unsafe.Sizeof(w.part[0]))
}

// forEachKind calls body with a window of each kind, in which every rank has n
// zero values, and frees it afterwards.
func forEachKind[T any](t *testing.T, world *mpi.Comm, n int, body func(w testWindow[T])) {
	for _, kind := range []string{"allocated", "shared", "created", "created on AllocMem", "dynamic", "dynamic on AllocMem"} {
		w, heap := testWindow[T]{kind: kind}, made(mpi.AllocMem[T](n))
		if w.part = make([]T, n); kind == "created on AllocMem" || kind == "dynamic on AllocMem" {
			w.part = heap
		}
		var err error
		switch kind {
		case "allocated":
			w.Window, err = mpi.AllocateWindow[T](world, n)
			w.part = w.Local()
		case "shared":
			if w.Window, err = mpi.AllocateSharedWindow[T](world, n); !onOneNode(t, world) {
				require.ErrorIs(t, err, mpi.ErrRMAShared)
				require.NoError(t, mpi.FreeMem(heap))
				continue
			}
			w.part = w.Local()
		case "created", "created on AllocMem":
			w.Window, err = mpi.CreateWindow(world, w.part)
		default:
			w.Window, err = mpi.CreateDynamicWindow[T](world)
			w.bases = gatherInts(t, world, made(w.Attach(w.part)))
		}
		require.NoError(t, err, kind)
		t.Log("window:", kind)
		body(w)
		require.NoError(t, w.Free(), kind)
		require.NoError(t, mpi.FreeMem(heap))
	}
}

func onOneNode(t *testing.T, world *mpi.Comm) bool {
	node := made(world.SplitBy(mpi.SameNode, 0))
	defer func() { require.NoError(t, node.Free()) }()
	return node.Size() == world.Size()
}

// gatherInts returns every rank's value.
func gatherInts(t *testing.T, world *mpi.Comm, value int) []int {
	all := make([]int, world.Size())
	require.NoError(t, mpi.Allgather(world, []int{value}, all))
	return all
}

// syncAll lets every rank see what all have stored in and done to a window.
func syncAll[T any](t *testing.T, world *mpi.Comm, w *mpi.Window[T]) {
	t.Helper()
	require.NoError(t, w.Sync())
	require.NoError(t, world.Barrier())
	require.NoError(t, w.Sync())
}

func groupOf(world *mpi.Comm, ranks ...int) mpi.Group { return made(world.Group().Include(ranks...)) }

func addressOf[T any](s []T) int { return int(uintptr(unsafe.Pointer(unsafe.SliceData(s)))) }

// rawBytes returns the memory of s, with its gaps.
func rawBytes[T any](s []T) []byte { return datatype.AsBytes(s) }

func presetBytes[T any](s []T, b byte) { fillBytes(rawBytes(s), b) }
