package mpi

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

func cellIndices(n int) []int32 {
	cells := make([]int32, n)
	for i := range cells {
		cells[i] = int32(i)
	}
	return cells
}

func packedCells(t *testing.T, b Buffer) []int32 {
	t.Helper()
	packed, err := Pack(nil, b)
	require.NoError(t, err)
	require.Len(t, packed, b.Size())
	return datatype.FromBytes[int32](packed)
}

func TestDatatypeConstructorsSelectAndDecode(t *testing.T) {
	cell := TypeOf[int32]()
	check := func(cells []int32, combiner Combiner, ints, addresses []int) func(*Datatype, error) {
		return func(made *Datatype, err error) {
			require.NoError(t, err, combiner)
			require.Equal(t, cells, packedCells(t, View(cellIndices(12), 1, made)), combiner)
			require.Equal(t, Contents{combiner, ints, addresses, []*Datatype{cell}}, made.Contents())
			require.Same(t, cell, made.Contents().Types[0])
		}
	}
	check([]int32{0}, CombinerDup, nil, nil)(cell.Dup())
	check([]int32{0}, CombinerResized, nil, []int{-4, 12})(Resized(cell, -4, 12))
	check([]int32{0, 1, 2}, CombinerContiguous, []int{3}, nil)(Contiguous(3, cell))
	check([]int32{0, 1, 2, 5, 6, 7}, CombinerVector, []int{2, 3, 5}, nil)(Vector(2, 3, 5, cell))
	check([]int32{0, 1, 2, 5, 6, 7}, CombinerHVector, []int{2, 3}, []int{20})(HVector(2, 3, 20, cell))
	check([]int32{8, 4, 5, 6}, CombinerIndexed, []int{2, 1, 3, 8, 4}, nil)(Indexed([]int{1, 3}, []int{8, 4}, cell))
	check([]int32{2, 1, 2, 3}, CombinerHIndexed, []int{2, 1, 3}, []int{8, 4})(HIndexed([]int{1, 3}, []int{8, 4}, cell))
	check([]int32{8, 4}, CombinerIndexedBlock, []int{2, 1, 8, 4}, nil)(IndexedBlock(1, []int{8, 4}, cell))
	check([]int32{2, 1}, CombinerHIndexedBlock, []int{2, 1}, []int{8, 4})(HIndexedBlock(1, []int{8, 4}, cell))
	check([]int32{2, 3}, CombinerStruct, []int{1, 2}, []int{8})(Struct([]int{2}, []int{8}, []*Datatype{cell}))
	check([]int32{10, 11}, CombinerSubarray, []int{2, 3, 4, 2, 1, 1, 3, int(ColumnMajor)}, nil)(
		Subarray([]int{3, 4}, []int{2, 1}, []int{1, 3}, ColumnMajor, cell))
	check([]int32{2, 3, 8, 9}, CombinerDarray, []int{3, 1, 1, 11, int(DistributeCyclic), 2, 3, int(RowMajor)}, nil)(
		Darray(3, 1, []int{11}, []Distribution{DistributeCyclic}, []int{2}, []int{3}, RowMajor, cell))
}

func TestDatatypeKeepsNoSliceOfTheCaller(t *testing.T) {
	blockLens, displs, types := []int{1}, []int{8}, []*Datatype{TypeOf[int32]()}
	made, err := Struct(blockLens, displs, types)
	require.NoError(t, err)
	c := made.Contents()
	blockLens[0], displs[0], types[0], c.Ints[1], c.Addresses[0], c.Types[0] = 9, 9, nil, 9, 9, nil
	require.Equal(t, Contents{CombinerStruct, []int{1, 1}, []int{8}, []*Datatype{TypeOf[int32]()}}, made.Contents())
}

func TestTypeOfAStruct(t *testing.T) {
	type sample struct {
		Weights [2]float64
		Flag    int8
	}
	made := TypeOf[sample]()
	lb, extent := made.Extent()
	trueLB, trueExtent := made.TrueExtent()
	require.Equal(t, []int{17, 0, 24, 0, 17}, []int{made.Size(), lb, extent, trueLB, trueExtent})
	require.Equal(t, "mpi.sample", made.String())
	require.Same(t, TypeOf[[2]float64](), made.Contents().Types[0])
	require.Equal(t, CombinerNamed, made.Contents().Types[1].Contents().Combiner)
}

func TestUnusableDatatypesCarryTheirError(t *testing.T) {
	require.ErrorContains(t, TypeOf[struct{ Name string }]().Err(), ".Name")
	for _, bad := range []*Datatype{nil, {}, TypeOf[string]()} {
		_, vectorErr := Vector(1, 1, 1, bad)
		_, structErr := Struct([]int{1}, []int{0}, []*Datatype{bad})
		_, sizeErr := PackSize(1, bad)
		for _, err := range []error{bad.Err(), vectorErr, structErr, sizeErr, View([]byte{0}, 1, bad).Err()} {
			require.ErrorIs(t, err, mpierr.Type)
		}
		require.Zero(t, bad.Size())
		require.Zero(t, bad.Contents())
	}
}

func TestViewAtReachesBackwards(t *testing.T) {
	backwards, err := Vector(3, 1, -2, TypeOf[int32]())
	require.NoError(t, err)
	require.Equal(t, []int32{4, 2, 0}, packedCells(t, ViewAt(cellIndices(5), 4, 1, backwards)))
	require.ErrorIs(t, ViewAt(cellIndices(5), 3, 1, backwards).Err(), mpierr.Buffer)
}

func TestBadBuffersMoveNothing(t *testing.T) {
	cells, cell, one := cellIndices(6), TypeOf[int32](), []int{1}
	for class, buffers := range map[mpierr.Class][]Buffer{
		mpierr.Buffer: {
			View(cells[:5], 6, cell), ViewAt(cells, -1, 1, cell), ViewAt(cells, 1<<62, 1, cell),
			ViewAt(cells, math.MinInt, 1, cell), Block(cells, []int{7}, one, one),
		},
		mpierr.Count: {View(cells, -1, cell), View(cells, math.MaxInt, cell)},
		mpierr.Type:  {Slice([]*int{nil}), View([]string{""}, 1, cell), Block([]string{""}, one, []int{0}, one)},
		mpierr.Arg:   {Block(cells, []int{6}, []int{6}, one), Block(cells, []int{2, 3}, one, one)},
		mpierr.Dims:  {Block(cells, nil, nil, nil)},
	} {
		for i, b := range buffers {
			_, err := Unpack(make([]byte, 64), b)
			require.ErrorIs(t, err, class, "entry %d", i)
			packed, err := PackExternal([]byte("kept"), b)
			require.ErrorIs(t, err, class, "entry %d", i)
			require.Equal(t, "kept", string(packed))
		}
	}
	_, err := Unpack(make([]byte, 23), Slice(cells))
	require.ErrorIs(t, err, mpierr.Truncate)
	_, err = UnpackExternal(make([]byte, 23), Slice(cells))
	require.ErrorIs(t, err, mpierr.Truncate)
	require.Equal(t, cellIndices(6), cells)

	repeated, err := Vector(1<<50, 1, 0, cell)
	require.NoError(t, err)
	_, err = Pack(nil, View(cells, 1, repeated))
	require.ErrorIs(t, err, mpierr.NoMem)
}

func TestBlockSelectsEveryBox(t *testing.T) {
	shape, cells := []int{2, 3, 4}, cellIndices(24)
	index := func(cell, extra int) []int {
		return []int{cell / (4 + extra) / (3 + extra), cell / (4 + extra) % (3 + extra), cell % (4 + extra)}
	}
	for first := range 3 * 4 * 5 {
		for last := range 3 * 4 * 5 {
			start, end := index(first, 1), index(last, 1)
			size := []int{end[0] - start[0], end[1] - start[1], end[2] - start[2]}
			if slices.Min(size) < 0 {
				continue
			}
			var want []int32
			for cell := range cells {
				if i := index(cell, 0); min(i[0]-start[0], i[1]-start[1], i[2]-start[2]) >= 0 && max(i[0]-end[0], i[1]-end[1], i[2]-end[2]) < 0 {
					want = append(want, int32(cell))
				}
			}
			require.Equal(t, want, packedCells(t, Block(cells, shape, start, size)), "start %v, size %v", start, size)
		}
	}
}

func TestPackedPartsComeBackInOrder(t *testing.T) {
	for name, c := range map[string]struct {
		pack, unpack func([]byte, Buffer) ([]byte, error)
		size         func(int, *Datatype) (int, error)
	}{"native": {Pack, Unpack, PackSize}, "external32": {PackExternal, UnpackExternal, PackExternalSize}} {
		type record struct {
			Valid bool
			Mass  float64
		}
		records, got, cells := []record{{true, 1.5}, {false, -2}}, make([]record, 2), make([]int32, 3)
		var packed []byte
		var err error
		for _, b := range []Buffer{Slice(records), {}, Slice(cellIndices(3))} {
			packed, err = c.pack(packed, b)
			require.NoError(t, err, name)
		}
		size, err := c.size(2, TypeOf[record]())
		require.NoError(t, err, name)
		require.Len(t, packed, size+12, name)
		for _, b := range []Buffer{Slice(got), {}, Slice(cells)} {
			packed, err = c.unpack(packed, b)
			require.NoError(t, err, name)
		}
		require.Empty(t, packed, name)
		require.Equal(t, records, got, name)
		require.Equal(t, cellIndices(3), cells, name)
	}
}

func TestMakingBuffersAllocatesNothing(t *testing.T) {
	cells, size := cellIndices(12), 0
	require.Zero(t, testing.AllocsPerRun(500, func() {
		size = Slice(cells).Size() + View(cells, 2, TypeOf[int32]()).Size() + Block(cells, []int{3, 4}, []int{0, 1}, []int{3, 1}).Size()
	}))
	require.Equal(t, 48+8+12, size)
}
