package mpi_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// A layoutCase is one instance of a message: the cells of its source and of its
// destination, where -1 is a cell that stays untouched. A nil type is plain cells.
type layoutCase[T int32 | float64] struct {
	name       string
	send, recv *mpi.Datatype
	from, want []T
}

// run sends the case once and many times over, to this rank and to the other. Each
// instance's values differ, so that one in the wrong place shows.
func (lc layoutCase[T]) run(t *testing.T, world *mpi.Comm) {
	repeat := func(cells []T, count int) (all []T) {
		for i := range count {
			for _, v := range cells {
				if v != -1 {
					v += T(100 * i)
				}
				all = append(all, v)
			}
		}
		return all
	}
	view := func(cells []T, count int, layout *mpi.Datatype) mpi.Buffer {
		if layout == nil {
			return mpi.Slice(cells)
		}
		return mpi.View(cells, count, made(mpi.Resized(layout, 0, mpi.Slice(cells).Size()/count)))
	}
	for _, count := range []int{1, 300, sized(20_001, 3001)} {
		from, want := repeat(lc.from, count), repeat(lc.want, count)
		for _, peer := range []int{world.Rank(), 1 - world.Rank()} {
			for _, expected := range []bool{true, false} {
				got := slices.Repeat([]T{-1}, len(want))
				out, in := view(from, count, lc.send), view(got, count, lc.recv)
				var send, recv mpi.Request
				if expected {
					recv = world.Irecv(in, peer, 0)
					require.NoError(t, world.Barrier())
					send = world.Isend(out, peer, 0)
				} else {
					send = world.Isend(out, peer, 0)
					made(world.Probe(peer, 0))
					recv = world.Irecv(in, peer, 0)
				}
				require.NoError(t, mpi.WaitAll(send, recv))
				require.True(t, slices.Equal(want, got), "%s: %d from rank %d, posted first: %t", lc.name, count, peer, expected)
			}
		}
	}
}

func countFrom(first int32, n int) []int32 {
	cells := make([]int32, n)
	for i := range cells {
		cells[i] = first + int32(i)
	}
	return cells
}

func checkAwkwardLayouts(t *testing.T, world *mpi.Comm) {
	word := mpi.TypeOf[int32]()
	pair := func(displs []int, a, b *mpi.Datatype) *mpi.Datatype {
		return made(mpi.Struct([]int{1, 1}, displs, []*mpi.Datatype{a, b}))
	}
	cases := []layoutCase[int32]{{
		name: "zero stride and overlap",
		send: made(mpi.Struct([]int{1, 1, 1}, []int{8, 12, 12},
			[]*mpi.Datatype{made(mpi.Vector(3, 1, 0, word)), word, made(mpi.Vector(2, 2, 1, word))})),
		from: countFrom(10, 6), want: []int32{12, 12, 12, 13, 13, 14, 14, 15},
	}, {
		name: "empty types",
		send: made(mpi.Contiguous(0, word)), recv: made(mpi.Indexed(nil, nil, word)),
		from: []int32{1}, want: []int32{-1},
	}, {
		name: "empty blocks",
		send: made(mpi.Indexed([]int{0, 2, 0}, []int{-5, 3, 9}, word)),
		from: countFrom(0, 5), want: []int32{3, 4},
	}, {
		name: "two subarrays",
		send: made(mpi.Contiguous(2, made(mpi.Subarray([]int{2, 3, 4}, []int{1, 2, 2}, []int{1, 1, 2}, mpi.RowMajor, word)))),
		from: countFrom(0, 48), want: []int32{18, 19, 22, 23, 42, 43, 46, 47},
	}}
	vector, block := made(mpi.Vector(2, 2, 4, word)), made(mpi.IndexedBlock(4, []int{4}, word))
	for _, at := range []int{64, 32} {
		cases = append(cases, layoutCase[int32]{
			name: fmt.Sprint("a vector at byte ", at, ", after a block that ends at 32"),
			send: pair([]int{0, at}, block, vector), recv: pair([]int{0, 32}, vector, block),
			from: slices.Concat(countFrom(0, 8), make([]int32, at/4-8), countFrom(8, 8)),
			want: []int32{4, 5, -1, -1, 6, 7, -1, -1, -1, -1, -1, -1, 8, 9, 12, 13},
		})
	}
	for _, lc := range cases {
		lc.run(t, world)
	}
	layoutCase[float64]{
		name: "fragments that end within a block",
		recv: made(mpi.Vector(4, 3, 5, mpi.TypeOf[float64]())),
		from: []float64{0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5, 10.5, 11.5},
		want: []float64{0.5, 1.5, 2.5, -1, -1, 3.5, 4.5, 5.5, -1, -1, 6.5, 7.5, 8.5, -1, -1, 9.5, 10.5, 11.5, -1, -1},
	}.run(t, world)
}

func TestAwkwardLayoutsTravel(t *testing.T) {
	for _, setting := range [][2]string{{"cma", "off"}, {"cma", "always"}, {"btl", "tcp"}, {"btl", "rdma"}} {
		t.Run(setting[0]+"="+setting[1], func(t *testing.T) {
			mpitest.Run(t, 2, checkAwkwardLayouts, mpitest.Set(setting[0], setting[1]), mpitest.Nodes(0))
		})
	}
}

func TestCountsOfAPartialReceive(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		triple, got := made(mpi.Vector(3, 1, 2, mpi.TypeOf[int32]())), make([]int32, 10)
		for bytes, want := range map[int][2]int{0: {0, 0}, 12: {1, 3}, 20: {mpi.Undefined, 5}, 22: {mpi.Undefined, mpi.Undefined}} {
			status := made(world.Sendrecv(mpi.Slice(make([]byte, bytes)), 0, 0, mpi.View(got, 2, triple), 0, 0))
			require.Equal(t, want, [2]int{status.Count(triple), status.Elements(triple)}, "%d bytes", bytes)
			require.Equal(t, [2]int{mpi.Undefined, mpi.Undefined}, [2]int{status.Count(nil), status.Elements(nil)})
		}
	})
}
