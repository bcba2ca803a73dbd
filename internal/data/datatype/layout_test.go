package datatype

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

var i32, f64 = Basic(Int32), Basic(Float64)

func over[T any](buf []T, count int, t *Type) *Buffer {
	return new(must(NewBuffer(AsBytes(buf), 0, count, t)))
}

func ramp(first, n int) (values []int32) {
	for i := range n {
		values = append(values, int32(first+i))
	}
	return values
}

// requireTransfer checks what a receiver whose cells are preset to -1 gets from
// src: through fragments of every size, and directly.
func requireTransfer[T int32 | float64](t *testing.T, want []T, count int, recvType *Type, src *Buffer) {
	t.Helper()
	for size := 0; size <= src.Size(); size++ {
		got := slices.Repeat([]T{-1}, len(want))
		dst := over(got, count, recvType)
		if size == 0 {
			Copy(dst, src, src.Size())
		}
		for offset, cell := 0, make([]byte, size); size > 0 && offset < src.Size(); {
			offset += dst.Unpack(cell[:src.Pack(cell, offset)], offset)
		}
		require.Equal(t, want, got, "fragments of %d bytes", size)
	}
}

func TestSendBlocksMayRepeatAndOverlap(t *testing.T) {
	send := must(Struct([]int{1, 1, 1}, []int{8, 12, 12}, []*Type{must(Vector(3, 1, 0, i32)), i32, must(Vector(2, 2, 1, i32))}))
	requireTransfer(t, []int32{12, 12, 12, 13, 13, 14, 14, 15}, 8, i32, over(ramp(10, 6), 1, send))
}

func TestEmptyBlocksAddNothingToTheBounds(t *testing.T) {
	for _, empty := range []*Type{must(Contiguous(0, i32)), must(Indexed(nil, nil, i32)), must(Vector(3, 0, 7, i32))} {
		require.Zero(t, boundsOf(empty))
		require.Same(t, i32, empty.Element())
	}
	require.Equal(t, [5]int{8, 12, 8, 12, 8}, boundsOf(must(Indexed([]int{0, 2, 0}, []int{-5, 3, 9}, i32))))
}

func TestSubarrayHasTheBoundsOfItsArray(t *testing.T) {
	box := must(Subarray([]int{2, 3, 4}, []int{1, 2, 2}, []int{1, 1, 2}, RowMajor, i32))
	require.Equal(t, [5]int{16, 0, 96, 72, 24}, boundsOf(box))
	requireTransfer(t, []int32{18, 19, 22, 23, 42, 43, 46, 47}, 8, i32, over(ramp(0, 48), 2, box))
}

func TestFragmentsMayEndWithinAnElement(t *testing.T) {
	src := []float64{0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5, 10.5, 11.5}
	want := []float64{0.5, 1.5, 2.5, -1, -1, 3.5, 4.5, 5.5, -1, -1, 6.5, 7.5, 8.5, -1, -1, 9.5, 10.5, 11.5, -1, -1}
	requireTransfer(t, want, 1, must(Vector(4, 3, 5, f64)), over(src, 12, f64))
}

func TestAVectorIsNotMergedWithTheBlockBeforeIt(t *testing.T) {
	v, b := must(Vector(2, 2, 4, i32)), must(IndexedBlock(4, []int{4}, i32))
	recv := must(Struct([]int{1, 1}, []int{0, 32}, []*Type{v, b}))
	for _, d := range []int{64, 32} {
		src := slices.Concat(ramp(0, 8), make([]int32, d/4-8), ramp(8, 8))
		send := must(Struct([]int{1, 1}, []int{0, d}, []*Type{b, v}))
		requireTransfer(t, []int32{4, 5, -1, -1, 6, 7, -1, -1, -1, -1, -1, -1, 8, 9, 12, 13}, 1, recv, over(src, 1, send))
	}
}

func TestCopyBetweenVectorsOfDifferentStrides(t *testing.T) {
	requireTransfer(t, []int32{0, -1, 3, -1, 6}, 1, must(Vector(3, 1, 2, i32)), over(ramp(0, 7), 1, must(Vector(3, 1, 3, i32))))
}

func TestLongCopyBetweenUnlikeLayouts(t *testing.T) {
	const n = 6 * scratchSize
	got, want := make([]int32, 2*n), make([]int32, 2*n)
	for i := range n {
		want[i/3*6+i%3] = int32(i/2*4 + i%2)
	}
	Copy(over(got, 1, must(Vector(n/3, 3, 6, i32))), over(ramp(0, 2*n), 1, must(Vector(n/2, 2, 4, i32))), 4*n)
	require.Equal(t, want, got)
}

func TestExtentIsPaddedUnlessBoundsAreExplicit(t *testing.T) {
	members := []*Type{f64, Basic(Char)}
	require.Equal(t, 16, must(Struct([]int{1, 1}, []int{0, 8}, members)).Extent())

	marked := must(Resized(i32, -3, 9))
	require.Equal(t, [5]int{8, -3, 18, 0, 13}, boundsOf(must(Contiguous(2, marked))))
	beside := must(Struct([]int{1, 1}, []int{0, 96}, []*Type{marked, f64}))
	require.Equal(t, [5]int{12, -3, 9, 0, 104}, boundsOf(beside))
}

func TestEveryKindHasAType(t *testing.T) {
	names := map[string]bool{"": true}
	for k := range KindCount {
		basic, named := Basic(k), Named(k, "other")
		require.False(t, names[k.String()], "kind %d", k)
		names[k.String()] = true
		require.Positive(t, basic.Size())
		require.Equal(t, boundsOf(basic), boundsOf(named))
		require.True(t, basic.Predefined() && named.Predefined())
		require.Equal(t, k, must(Vector(2, 1, 2, named)).Kind())
		require.Same(t, named, must(Dup(named)).Element())
		require.Nil(t, must(Struct([]int{1, 1}, []int{0, 64}, []*Type{basic, named})).Element())
	}
}

func TestPairsArePaddedAsInC(t *testing.T) {
	for k, want := range map[Kind][2]int{
		LocInt16: {6, 8}, LocInt32: {8, 8}, LocFloat32: {8, 8}, LocInt64: {12, 16},
		LocFloat64: {12, 16}, LocLongDouble: {20, 32}, PairFloat64: {16, 16},
	} {
		require.Equal(t, want, [2]int{Basic(k).Size(), Basic(k).Extent()}, k)
		require.Equal(t, want[0], Basic(k).ElementBytes(2), k)
	}
}

func TestCountOfAPartialMessage(t *testing.T) {
	triple, empty := must(Contiguous(3, i32)), must(Contiguous(0, i32))
	for _, c := range []struct {
		t            *Type
		bytes, count int
		whole        bool
	}{{triple, 24, 2, true}, {triple, 16, 1, false}, {empty, 0, 0, true}, {empty, 4, 0, false}} {
		count, whole := c.t.Count(c.bytes)
		require.Equal(t, c.count, count)
		require.Equal(t, c.whole, whole)
	}
}

func TestCostFollowsTheDescription(t *testing.T) {
	huge := must(Vector(1<<20, 3, 5, must(Vector(1<<20, 1, 2, i32))))
	require.Equal(t, 12<<40, huge.Size())
	for disp, n := range huge.Runs(huge.Size()-2, 2) {
		require.Equal(t, run{huge.TrueExtent() - 2, 2}, run{disp, n})
	}

	// Each level doubles the elements, and names the level below twice.
	doubled := must(Struct([]int{1, 1}, []int{0, 9}, []*Type{f64, Basic(Int8)}))
	for range 45 {
		doubled = must(Struct([]int{1, 1, 1}, []int{0, doubled.Extent(), 2 * doubled.Extent()}, []*Type{doubled, doubled, i32}))
	}
	elements, _ := doubled.Elements(doubled.Size() - 1)
	require.Equal(t, 3<<45-2, elements)
	form := doubled.AppendWire(nil)
	require.Less(t, len(form), 2000)
	parsed, _, err := ParseWire(form)
	require.NoError(t, err)
	require.Equal(t, boundsOf(doubled), boundsOf(parsed))
	require.Equal(t, doubled.Size(), must(doubled.External()).Size())

	blockLens, displs := scattered(100_000)
	list := over(ramp(0, 600_000), 1, must(Indexed(blockLens, displs, i32)))
	offset, got := 0, make([]int32, 1)
	for i, n := range blockLens {
		if list.Pack(AsBytes(got), offset); int(got[0]) != displs[i] {
			t.Fatalf("block %d starts with %d, not %d", i, got[0], displs[i])
		}
		offset += 4 * n
	}
}

func TestRegularListsCompileToOneStridedPiece(t *testing.T) {
	require.Equal(t, must(Vector(5, 2, 3, i32)).plan, must(IndexedBlock(2, []int{0, 3, 6, 9, 12}, i32)).plan)
	require.Equal(t, must(Vector(42, 1, 5, i32)).plan, must(Subarray([]int{6, 7, 5}, []int{6, 7, 1}, []int{0, 0, 0}, RowMajor, i32)).plan)
}

func errorOf[T any](_ T, err error) error { return err }

func TestBadDescriptionsAreRefused(t *testing.T) {
	one, wide := []int{1}, must(Resized(i32, 0, MaxSize))
	darray := func(procs, rank int, d Distribution, blockLen, grid int) error {
		return errorOf(Darray(procs, rank, []int{10}, []Distribution{d}, []int{blockLen}, []int{grid}, RowMajor, i32))
	}
	for class, errs := range map[mpierr.Class][]error{
		mpierr.Count: {
			errorOf(Contiguous(-1, i32)), errorOf(Vector(-1, 1, 1, i32)), errorOf(HVector(1, -1, 1, i32)),
			errorOf(Indexed([]int{-1}, one, i32)), errorOf(IndexedBlock(-1, nil, i32)), checkLengths(MaxBlocks + 1),
			errorOf(NewBuffer(nil, 0, -1, i32)), errorOf(NewBuffer(nil, 0, 1<<62, i32)), errorOf(NewBuffer(nil, 0, 17, wide)),
		},
		mpierr.Type: {
			errorOf(Dup(nil)), errorOf(Struct(one, one, []*Type{nil})), errorOf(NewBuffer(nil, 0, 0, nil)),
			errorOf(Contiguous(1<<62, i32)), errorOf(Contiguous(2, wide)), errorOf(Vector(2, 1, 1<<62, i32)),
			errorOf(Vector(1<<40, 1<<40, 0, i32)), errorOf(HVector(3, 1, math.MinInt, i32)),
			errorOf(Indexed(one, []int{1 << 62}, i32)), errorOf(HIndexed(one, []int{math.MaxInt}, i32)),
			errorOf(HIndexedBlock(1, []int{-MaxSize, MaxSize - 4}, i32)), errorOf(Resized(i32, math.MaxInt, 1)),
			errorOf(Subarray([]int{1 << 32, 1 << 32, 2}, []int{1, 1, 1}, []int{0, 0, 0}, RowMajor, i32)),
		},
		mpierr.Arg: {
			errorOf(Indexed(one, nil, i32)), errorOf(Struct(one, one, nil)), errorOf(Subarray(one, one, nil, RowMajor, i32)),
			errorOf(Subarray(one, one, one, RowMajor, i32)), errorOf(Subarray(one, one, []int{0}, 7, i32)),
			errorOf(Subarray([]int{-1}, one, one, RowMajor, i32)), errorOf(Darray(1, 0, one, nil, one, one, RowMajor, i32)),
			darray(4, 0, DistributeBlock, 2, 4), darray(4, 0, DistributeBlock, 0, 2), darray(4, 0, DistributeBlock, 0, 0),
			darray(4, 0, DistributeCyclic, -1, 4), darray(4, 0, 9, 0, 4),
		},
		mpierr.Dims:   {errorOf(Subarray(nil, nil, nil, RowMajor, i32)), checkArray(make([]int, MaxDims+1), RowMajor)},
		mpierr.Rank:   {darray(4, 4, DistributeBlock, 0, 4)},
		mpierr.Buffer: {errorOf(NewBuffer(make([]byte, 8), math.MaxInt, 1, i32)), errorOf(NewBuffer(make([]byte, 8), math.MinInt, 1, i32))},
	} {
		for i, err := range errs {
			require.ErrorIs(t, err, class, "entry %d", i)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	deep := Basic(Int8)
	for depth := range MaxDepth {
		deep = must(Struct([]int{1, 1}, []int{0, 2 * (depth + 1)}, []*Type{deep, Basic(Uint8)}))
	}
	packed := make([]byte, deep.Size())
	require.Equal(t, MaxDepth+1, new(filled(1, deep)).PackExternal(packed, 0))
	for i, value := range packed {
		require.Equal(t, byte(2*i), value)
	}
	require.NoError(t, errorOf(deep.External()))
	require.ErrorIs(t, errorOf(Dup(deep)), mpierr.Type)
}

func TestMovingAllocatesNothing(t *testing.T) {
	blockLens, displs := scattered(100)
	a, b := filled(3, must(Indexed(blockLens, displs, f64))), filled(1000, must(Of[padded]()))
	twin, cell, total := filled(1000, b.Type), make([]byte, 1000), 0
	require.Zero(t, testing.AllocsPerRun(500, func() {
		a.Unpack(cell[:b.Pack(cell, 5)], 3)
		a.UnpackExternal(cell[:b.PackExternal(cell, 5)], 8)
		Copy(&a, &b, a.Size())
		Copy(&twin, &b, b.Size())
		for _, n := range a.Runs(7, 900) {
			total += n
		}
		a.Type.AppendWire(cell[:0])
		must(Of[padded]())
	}))
}

func TestZeroBufferIsEmpty(t *testing.T) {
	var b Buffer
	cell := make([]byte, 8)
	require.Zero(t, b.Size()+b.ExternalSize()+b.Pack(cell, 0)+b.Unpack(cell, 0)+b.PackExternal(cell, 0)+b.UnpackExternal(cell, 0))
	for range b.Runs(0, 8) {
		t.Fatal("an empty buffer has no runs")
	}
	Copy(&b, new(Bytes(cell)), 0)
}
