package datatype

import (
	"bytes"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

type loc[V any] struct {
	Value V
	Index int32
}

func TestOfNumbersAndPairs(t *testing.T) {
	for _, c := range []struct {
		want Kind
		got  *Type
	}{
		{Bool, must(Of[bool]())}, {Uint8, must(Of[byte]())}, {Int64, must(Of[int]())}, {Uint64, must(Of[uintptr]())},
		{Int64, must(Of[time.Duration]())}, {Complex64, must(Of[complex64]())}, {Float32, must(Of[float32]())},
		{LocInt8, must(Of[loc[int8]]())}, {LocUint16, must(Of[loc[uint16]]())}, {LocInt64, must(Of[loc[int]]())},
		{LocFloat32, must(Of[loc[float32]]())}, {LocFloat64, must(Of[loc[float64]]())},
	} {
		require.Same(t, Basic(c.want), c.got)
	}
	require.Equal(t, KindCount, must(Of[loc[complex64]]()).Kind())
	require.Same(t, f64, must(Of[[2]struct{ X, Y float64 }]()).Element())
	require.Same(t, Basic(LocInt8), must(Of[[3]loc[int8]]()).Element())
}

func requireRuns[T any](t *testing.T, want ...run) {
	t.Helper()
	layout := must(Of[T]())
	var got []run
	for disp, n := range layout.Runs(0, layout.Size()) {
		got = append(got, run{disp, n})
	}
	require.Equal(t, want, got)
	require.Zero(t, layout.LB())
	require.Len(t, AsBytes(make([]T, 1)), layout.Extent())
}

func TestOfLeavesPaddingAndBlankFieldsOut(t *testing.T) {
	requireRuns[padded](t, run{0, 1}, run{8, 8})
	requireRuns[[2]padded](t, run{0, 1}, run{8, 9}, run{24, 8})
	requireRuns[loc[int8]](t, run{0, 1}, run{4, 4})
	requireRuns[struct{}](t)
	requireRuns[[0]*int](t)
	requireRuns[struct{ _ int64 }](t)
	requireRuns[struct {
		_ [0]func()
		_ int64
		A int16
		_ [60]byte
	}](t, run{8, 2})
	requireRuns[struct {
		A   int32
		End struct{} // Go pads a struct that ends in an empty field
	}](t, run{0, 4})
}

func TestOfNamesThePointer(t *testing.T) {
	type tag struct{ Label string }
	type particle struct {
		Mass float64
		Tags [2]tag
	}
	err := errorOf(Of[particle]())
	require.ErrorIs(t, err, mpierr.Type)
	require.ErrorContains(t, err, "datatype.particle holds a pointer in .Tags[0].Label (string)")
	for _, err := range []error{
		errorOf(Of[*int]()), errorOf(Of[string]()), errorOf(Of[[]byte]()), errorOf(Of[map[int]int]()), errorOf(Of[error]()),
		errorOf(Of[chan int]()), errorOf(Of[func()]()), errorOf(Of[time.Time]()), errorOf(Of[struct{ _ *int }]()),
	} {
		require.ErrorIs(t, err, mpierr.Type)
	}
}

func TestOfGivesAllGoroutinesOneType(t *testing.T) {
	type fresh struct{ A, B [3]uint16 }
	types := make([]*Type, 8)
	var all sync.WaitGroup
	for i := range types {
		all.Go(func() { types[i] = must(Of[fresh]()) })
	}
	all.Wait()
	require.Len(t, slices.Compact(types), 1)
}

func TestCopyOfPaddedStructsKeepsTheGaps(t *testing.T) {
	const n = 100_000
	src, dst := make([]padded, n), make([]padded, n)
	for i := range src {
		src[i] = padded{int8(i), float64(i)}
	}
	gap := bytes.Repeat([]byte{0xee}, 7)
	for value := range slices.Chunk(AsBytes(dst), 16) {
		copy(value[1:], gap)
	}
	layout := must(Of[padded]())
	Copy(over(dst, n, layout), over(src, n, layout), 9*n)
	require.True(t, slices.Equal(src, dst))
	for value := range slices.Chunk(AsBytes(dst), 16) {
		requireSameBytes(t, gap, value[1:8])
	}
}

func TestFromBytesUndoesAsBytes(t *testing.T) {
	values := []int32{1, 2, 3}
	back := FromBytes[int32](AsBytes(values)[:11])
	require.Equal(t, values[:2], back)
	require.Same(t, &values[0], &back[0])
	require.Empty(t, FromBytes[struct{}](AsBytes(values)))
	require.Empty(t, AsBytes[int32](nil))
}

func TestBoxSurvivesEviction(t *testing.T) {
	mem := AsBytes(ramp(0, 2*3000))
	for range 2 {
		for width := 1; width <= 3000; width++ {
			box, got := must(Box(mem, []int{2, width}, []int{0, width - 1}, []int{2, 1}, i32)), make([]int32, 2)
			box.Pack(AsBytes(got), 0)
			requireSameBytes(t, AsBytes([]int32{int32(width - 1), int32(2*width - 1)}), AsBytes(got))
		}
	}
}
