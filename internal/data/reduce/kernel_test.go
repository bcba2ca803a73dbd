package reduce

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// shapes returns types of six elements each.
func shapes(elem *datatype.Type) []*datatype.Type {
	extent := elem.Extent()
	six := must(datatype.Contiguous(6, elem))
	return []*datatype.Type{
		six,
		must(datatype.Vector(3, 2, 5, elem)),
		must(datatype.Vector(6, 1, -1, elem)),
		must(datatype.HIndexed([]int{6}, []int{3 * extent}, elem)),
		must(datatype.HIndexed([]int{1, 5}, []int{9*extent + 1, -2 * extent}, elem)),
		must(datatype.Resized(six, 0, -7*extent)),
	}
}

// lay spreads packed data over noise, at any alignment, with no byte to spare.
func lay(rng *rand.Rand, t *datatype.Type, packed []byte) *datatype.Buffer {
	count := len(packed) / t.Size()
	lo, hi, _ := t.Span(count)
	skew := []int{0, 0, rng.IntN(16)}[rng.IntN(3)]
	mem := bytes.Repeat([]byte{byte(rng.Uint32())}, skew+hi-lo)
	b := must(datatype.NewBuffer(mem, skew-lo, count, t))
	b.Unpack(packed, 0)
	return &b
}

// checkLayouts holds Apply against a reference on packed data, for random
// layouts and aliasing. No byte outside the result may change.
func checkLayouts(t *testing.T, rng *rand.Rand, k Kernel, layouts []*datatype.Type, size, rounds int, reference func(dst, a, b []byte)) {
	t.Helper()
	layouts = append(layouts, datatype.Basic(datatype.Byte))
	for round := range rounds {
		n := size * rng.IntN(4)
		if round%8 == 7 {
			n = size * (2*pieceSize/size + 1)
		}
		x, y, want := edgy(rng, n), edgy(rng, n), make([]byte, n)
		reference(want, x, y)
		pick := func(data []byte) *datatype.Buffer {
			if round%2 == 0 {
				return lay(rng, layouts[0], data)
			}
			return lay(rng, layouts[rng.IntN(len(layouts))], data)
		}
		buffers := []*datatype.Buffer{pick(x), pick(y), pick(make([]byte, n))}
		target := rng.IntN(3)
		var wanted []datatype.Buffer
		for _, b := range buffers {
			wanted = append(wanted, datatype.Buffer{Mem: slices.Clone(b.Mem), Origin: b.Origin, Count: b.Count, Type: b.Type})
		}
		wanted[target].Unpack(want, 0)
		k.Apply(buffers[target], buffers[0], buffers[1])
		for i, b := range buffers {
			require.True(t, bytes.Equal(wanted[i].Mem, b.Mem), "round %d: buffer %d of %s, result in %d", round, i, b.Type, target)
		}
		dst := [][]byte{x, y, make([]byte, n), make([]byte, n+1)[1:]}[rng.IntN(4)]
		k.Packed(dst, x, y)
		require.Equal(t, want, dst)
	}
}

func TestAddFloat64IsTheKernel(t *testing.T) {
	k, err := Sum.Op().Bind(datatype.Basic(datatype.Float64))
	require.NoError(t, err)
	words := []uint64{0, 1, 1 << 63, 0x3ff << 52, 0x7ff << 52, 0xfff << 52, 0x7ff<<52 | 1, 1<<64 - 1}
	for _, a := range words {
		for _, b := range words {
			require.Equal(t, k.Word(a, b), AddFloat64(a, b))
		}
	}
}

func TestPredefinedOperatorsOnAnyLayout(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	eachLegal(t, func(id ID, kind datatype.Kind, plain Kernel) {
		if id == Sum || id >= MinLoc {
			elem := datatype.Basic(kind)
			layouts := append([]*datatype.Type{elem}, shapes(elem)...)
			k := must(id.Op().Bind(layouts[rng.IntN(len(layouts))]))
			checkLayouts(t, rng, k, layouts, 6*elem.Size(), 24, plain.Packed)
		}
	})
}

func TestReplaceAndNoOp(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	elem := datatype.Basic(datatype.LocFloat64)
	layouts := append([]*datatype.Type{elem}, shapes(elem)...)
	checkLayouts(t, rng, must(Replace.Op().BindAccumulate(elem)), layouts, 72, 40, func(dst, _, b []byte) { copy(dst, b) })
	checkLayouts(t, rng, must(NoOp.Op().BindAccumulate(elem)), layouts, 72, 40, func(dst, a, _ []byte) { copy(dst, a) })
}

// lopsided is a bytewise operation in which the order matters.
func lopsided(dst, a, b []byte) {
	for i := range dst {
		dst[i] = 3*a[i] - b[i]
	}
}

func TestUntypedUserOperatorSeesItsOwnLayout(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for _, kind := range []datatype.Kind{datatype.Int32, datatype.LongDouble, datatype.LocInt16} {
		layouts := shapes(datatype.Basic(kind))
		for _, bound := range layouts {
			op := New(func(in, inout datatype.Buffer) {
				for _, b := range []datatype.Buffer{in, inout} {
					require.Same(t, bound, b.Type)
					require.Equal(t, in.Count, b.Count)
					require.Zero(t, address(b.Mem, b.Origin)%uintptr(bound.Alignment()))
				}
				require.NotEqual(t, firstByte(&in), firstByte(&inout))
				a, b := make([]byte, in.Size()), make([]byte, in.Size())
				in.Pack(a, 0)
				inout.Pack(b, 0)
				lopsided(b, a, b)
				inout.Unpack(b, 0)
			}, false)
			checkLayouts(t, rng, must(op.Bind(bound)), append([]*datatype.Type{bound}, layouts...), bound.Size(), 40, lopsided)
		}
	}
}

type padded struct {
	A uint64
	B uint8
}

func checkTyped[T any](t *testing.T, fields func(*T) [][]byte) {
	op := NewOf(func(in, inout []T) {
		require.Len(t, in, len(inout))
		for i := range in {
			for j, field := range fields(&inout[i]) {
				lopsided(field, fields(&in[i])[j], field)
			}
		}
	}, false)
	elem := must(datatype.Of[T]())
	layouts := append([]*datatype.Type{elem}, shapes(elem)...)
	rng := rand.New(rand.NewPCG(8, 8))
	for _, bound := range layouts {
		checkLayouts(t, rng, must(op.Bind(bound)), layouts, 6*elem.Size(), 16, lopsided)
	}
}

func TestTypedUserOperatorOnAnyLayout(t *testing.T) {
	checkTyped(t, func(v *[3]int32) [][]byte { return [][]byte{datatype.AsBytes(v[:])} })
	checkTyped(t, func(v *struct {
		A [1]uint64
		B [1]uint8
	}) [][]byte {
		return [][]byte{datatype.AsBytes(v.A[:]), v.B[:]}
	})
}

func TestRefusals(t *testing.T) {
	f64, mixed := datatype.Basic(datatype.Float64), must(datatype.Of[padded]())
	untyped := New(func(_, _ datatype.Buffer) {}, true)
	for _, c := range []struct {
		op    *Op
		t     *datatype.Type
		class mpierr.Class
		text  string
	}{
		{nil, f64, mpierr.Op, "nil"},
		{ID(200).Op(), f64, mpierr.Op, "nil"},
		{User.Op(), f64, mpierr.Op, "nil"},
		{Sum.Op(), nil, mpierr.Type, "needs a datatype"},
		{BitAnd.Op(), f64, mpierr.Op, "BitAnd is not defined on float64, which takes [Sum Prod Min Max]"},
		{Sum.Op(), mixed, mpierr.Op, "mixes several"},
		{Replace.Op(), f64, mpierr.Op, "only for accumulating"},
		{New(nil, true), f64, mpierr.Op, "nil function"},
		{NewOf(func(_, _ []string) {}, true), f64, mpierr.Type, "string"},
		{NewOf(func(_, _ []int64) {}, true), f64, mpierr.Op, "combines values of int64"},
		{NewOf(func(_, _ []padded) {}, true), f64, mpierr.Op, "holds float64"},
		{untyped, must(datatype.HVector(2, 1, 1<<40, f64)), mpierr.Type, "1 GiB of gaps"},
	} {
		_, err := c.op.Bind(c.t)
		assert.ErrorIs(t, err, c.class, c.text)
		assert.ErrorContains(t, err, c.text)
	}
	_, err := untyped.BindAccumulate(f64)
	assert.ErrorIs(t, err, mpierr.Op)
}

func TestTypesWithoutData(t *testing.T) {
	empty := datatype.Buffer{Count: 3, Type: must(datatype.Struct(nil, nil, nil))}
	for _, op := range []*Op{Sum.Op(), New(func(_, _ datatype.Buffer) { t.Error("called with no data") }, true)} {
		k := must(op.Bind(empty.Type))
		assert.Equal(t, 1, k.Grain())
		k.Apply(&empty, &empty, &empty)
		k.Packed(nil, nil, nil)
	}
}

func TestPredefinedOperatorsDoNotAllocate(t *testing.T) {
	for _, kind := range []datatype.Kind{datatype.Float64, datatype.Float16} {
		b := datatype.Buffer{Mem: make([]byte, 800), Count: 100, Type: datatype.Basic(kind)}
		assert.Zero(t, testing.AllocsPerRun(500, func() {
			k, _ := Sum.Op().Bind(b.Type)
			local := b
			k.Apply(&local, &local, &local)
			k.Word(1, 2)
		}))
	}
}

func BenchmarkBindAndReduceOneElement(b *testing.B) {
	t, mem := datatype.Basic(datatype.Float64), make([]byte, 24)
	for name, op := range map[string]*Op{"Sum": Sum.Op(), "user": NewOf(func(in, inout []float64) { inout[0] += in[0] }, true)} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				k, _ := op.Bind(t)
				k.Packed(mem[:8], mem[8:], mem[16:])
			}
		})
	}
}
