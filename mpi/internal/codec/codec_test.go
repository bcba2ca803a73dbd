package codec

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"net/netip"
	"net/url"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

type (
	point   struct{ X, Y float64 }
	boxed   struct{ N *int } // registered by pointer
	failure struct{ Code int }
	ledger  struct{ Total big.Int }
	link    struct{ Next *link }
	stamped struct {
		time.Time
		Note string
	}
	tree struct {
		Count   *int
		Name    *string
		Flag    **bool
		Weight  float32
		Phase   complex128
		Bytes   []byte
		List    *[]int
		Rows    [][]float64
		Kids    []*tree
		Tables  []map[string]int
		ByName  map[string]*tree
		ByPoint map[point][]string
		Pair    [2]struct{ P *float64 }
		Any     any
		Err     error
		Done    func()
		_       sync.Mutex
	}
)

func (f *failure) Error() string { return fmt.Sprint("code ", f.Code) }

func init() {
	for _, v := range []any{point{}, &boxed{}, &failure{}, ledger{}, &tree{}, []any{}, map[string]any{}, time.Time{}} {
		gob.Register(v)
	}
}

func carry[R, S any](sent S) (R, error) {
	message, err := Append(nil, sent)
	if err != nil {
		return *new(R), err
	}
	return Decode[R](message)
}

func arrives[T any](t *testing.T, sent T) T {
	t.Helper()
	got, err := carry[T](sent)
	require.NoError(t, err)
	require.True(t, reflect.DeepEqual(sent, got), "sent %#v, got %#v", sent, got)
	return got
}

func refused[T any](t *testing.T, sent T, want string) {
	t.Helper()
	message, err := Append([]byte("kept"), sent)
	require.ErrorContains(t, err, want)
	assert.Less(t, len(err.Error()), 500)
	assert.Equal(t, "kept", string(message))
}

func maybe[T any](t *rapid.T, f func() T) (v T) {
	if rapid.Bool().Draw(t, "set") {
		return f()
	}
	return v
}

func some[T any](t *rapid.T, f func() T) []T {
	return maybe(t, func() []T {
		all := make([]T, rapid.IntRange(0, 2).Draw(t, "length"))
		for i := range all {
			all[i] = maybe(t, f)
		}
		return all
	})
}

func keyed[K comparable, V any](t *rapid.T, key func(int) K, f func() V) map[K]V {
	return maybe(t, func() map[K]V {
		m := map[K]V{}
		for i, v := range some(t, f) {
			m[key(i)] = v
		}
		return m
	})
}

func drawTree(t *rapid.T, depth int) *tree {
	if depth == 0 {
		return new(tree)
	}
	n := func() int { return rapid.IntRange(0, 1).Draw(t, "n") }
	name, kid := func(i int) string { return "ab"[:i] }, func() *tree { return drawTree(t, depth-1) }
	var held func() any
	held = func() any {
		return rapid.SampledFrom([]func() any{
			func() any { return n() }, func() any { return new(n()) }, func() any { return some(t, n) },
			func() any { return point{} }, func() any { return &point{X: 1} }, func() any { return boxed{new(n())} },
			func() any { return kid() }, func() any { return errors.New("held") }, func() any { return time.Unix(5, 0).UTC() },
			func() any { return some(t, held) }, func() any { return keyed(t, name, held) },
		}).Draw(t, "held")()
	}
	return &tree{
		Count:   maybe(t, func() *int { return new(n()) }),
		Name:    maybe(t, func() *string { return new(name(n())) }),
		Flag:    maybe(t, func() **bool { return new(new(n() == 1)) }),
		Weight:  float32(n()),
		Bytes:   some(t, func() byte { return 1 }),
		List:    maybe(t, func() *[]int { return new(some(t, n)) }),
		Rows:    some(t, func() []float64 { return some(t, func() float64 { return 2 }) }),
		Kids:    some(t, kid),
		Tables:  some(t, func() map[string]int { return keyed(t, name, n) }),
		ByName:  keyed(t, name, kid),
		ByPoint: keyed(t, func(i int) point { return point{X: float64(i)} }, func() []string { return some(t, func() string { return "s" }) }),
		Pair:    [2]struct{ P *float64 }{1: {maybe(t, func() *float64 { return new(0.0) })}},
		Any:     maybe(t, held),
		Err:     rapid.SampledFrom([]error{nil, errors.New(""), io.EOF, &failure{}, &failure{7}}).Draw(t, "error"),
	}
}

func TestRandomValuesArriveDeeplyEqual(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sent := []*tree{drawTree(t, 3), drawTree(t, 2), drawTree(t, 1)}
		for range 2 { // the first time must not have changed the value
			got, err := carry[[]*tree](sent)
			require.NoError(t, err)
			require.Equal(t, sent, got)
		}
	})
}

func TestValuesAtTheTop(t *testing.T) {
	arrives(t, new(0))
	arrives(t, (*tree)(nil))
	arrives(t, new(any(nil)))
	arrives[any](t, nil)
	arrives[any](t, &point{})
	arrives(t, []int{})
	arrives(t, []int(nil))
	arrives(t, []*int{nil})
	arrives(t, map[int]int{})
	arrives(t, map[int]int(nil))
	arrives(t, map[error]bool{})
	arrives(t, struct{}{})
	arrives(t, map[string]struct{}{"a": {}})
	require.Error(t, arrives(t, errors.New("alone")))
	require.NoError(t, arrives(t, error(nil)))
}

func TestErrorsKeepTheirText(t *testing.T) {
	wrapped := fmt.Errorf("reading: %w", io.EOF)
	sent := map[string]*tree{"a": {Err: wrapped}}
	got, err := carry[map[string]*tree](sent)
	require.NoError(t, err)
	assert.EqualError(t, got["a"].Err, "reading: EOF")
	assert.Same(t, wrapped, sent["a"].Err)
}

func TestFloatsKeepTheirBits(t *testing.T) {
	type floats struct {
		A, NaN float64
		B      *float32
		C      complex64
		D      map[float64][]float64
	}
	minus, nan := math.Copysign(0, -1), math.Float64frombits(0x7ff8000000000123)
	got, err := carry[floats](floats{minus, nan, new(float32(minus)), complex64(complex(0, minus)), map[float64][]float64{nan: {}, 1: {minus}}})
	require.NoError(t, err)
	for i, zero := range []float64{got.A, float64(*got.B), float64(imag(got.C)), got.D[1][0]} {
		assert.True(t, zero == 0 && math.Signbit(zero), "zero %d", i)
	}
	assert.False(t, math.Signbit(float64(real(got.C))))
	assert.Equal(t, math.Float64bits(nan), math.Float64bits(got.NaN))
	assert.Len(t, got.D, 2)
}

// dated has methods of its own, although it embeds a marshaler.
type dated stamped

func (d dated) GobEncode() ([]byte, error) { return fmt.Append(nil, d.Unix(), " ", d.Note), nil }

func (d *dated) GobDecode(text []byte) error {
	var seconds int64
	_, err := fmt.Sscan(string(text), &seconds, &d.Note)
	d.Time = time.Unix(seconds, 0).UTC()
	return err
}

func TestTypesThatMarshalThemselves(t *testing.T) {
	type all struct {
		When   time.Time
		Never  *time.Time
		Times  map[string]*time.Time
		Big    *big.Int
		Bigs   []*big.Int
		ByName map[string]big.Int
		Ratio  big.Rat
		Addr   netip.Addr
		URL    *url.URL
		Any    any
	}
	when, n := time.Unix(1e9, 5).UTC(), big.NewInt(1<<40)
	arrives(t, all{
		when, new(time.Time), map[string]*time.Time{"a": nil, "b": &when}, n, []*big.Int{nil, n}, map[string]big.Int{"n": *n},
		*big.NewRat(2, 3), netip.MustParseAddr("127.0.0.1"), &url.URL{Path: "/a"}, ledger{*n},
	})
	arrives(t, when)
	arrives(t, n)
	arrives(t, *n)
	arrives(t, stamped{Time: when})
	arrives(t, dated{time.Unix(9, 0).UTC(), "kept"})
}

func TestRefusalsNameTheField(t *testing.T) {
	type (
		inner  struct{ N int }
		secret struct {
			Name string
			age  int
		}
		outer struct {
			inner
			M int
		}
		loop *loop
	)
	arrives(t, secret{Name: "nothing to lose"})
	refused(t, map[string][]secret{"k": {{}, {age: 1}}}, `value["k"][1].age is unexported`)
	refused(t, outer{inner: inner{1}}, "value.inner is unexported")
	refused(t, struct{ Mu sync.WaitGroup }{}, "value.Mu.noCopy is unexported")
	refused(t, &tree{Done: func() {}}, "value.Done is a func()")
	refused(t, struct{ A, C chan int }{}, "value.A is a chan int")
	refused(t, struct{ Jobs []func() }{}, "value.Jobs[i] is a func()")
	refused(t, struct{ P loop }{}, "value.P is a codec.loop")
	refused(t, &tree{Any: inner{}}, "value.Any holds a codec.inner, which is not registered")
	refused(t, &tree{Any: func() {}}, "value.Any holds a func()")
	refused(t, &tree{Any: (*tree)(nil)}, "value.Any is a nil pointer")
	refused(t, &tree{Err: (*url.Error)(nil)}, "value.Err holds a nil *url.Error")
	refused(t, &tree{Flag: new(*bool)}, "value.Flag is a pointer to a nil pointer")
	refused(t, struct{ Kids [2]*int }{[2]*int{new(1)}}, "value.Kids[1] is a nil pointer")
	refused(t, []stamped{{Note: "lost"}}, "value[0].Note would be lost")
	refused(t, struct{ stamped }{stamped{Note: "lost"}}, "value.stamped.Note would be lost")
	refused(t, []struct{ *big.Int }{{big.NewInt(1)}}, "value[0] is a struct { *big.Int }, whose methods")
}

func chain(n int) (head *link) {
	for range n {
		head = &link{head}
	}
	return head
}

func TestCyclesAndDepth(t *testing.T) {
	ring := chain(3)
	ring.Next.Next.Next = ring.Next
	refused(t, ring, ".Next leads back")
	root, list, table := new(tree), []any{nil}, map[string]any{}
	root.ByName, list[0], table["self"] = map[string]*tree{"a": root, "b": root}, list, table
	refused(t, root, "value.ByName[")
	refused(t, list, "[0] leads back")
	refused(t, table, `["self"] leads back`)

	got, err := carry[*link](chain(maxDepth))
	require.NoError(t, err)
	n := 0
	for ; got != nil; got = got.Next {
		n++
	}
	assert.Equal(t, maxDepth, n)
	refused(t, chain(maxDepth+1), ".Next lies deeper")
	var nested any
	for range maxDepth / interfaceDepth {
		nested = []any{nested}
	}
	refused(t, nested, "lies deeper")
}

func TestSharedParts(t *testing.T) {
	type fork struct{ Left, Right *fork }
	doubled := func(levels int) (f *fork) {
		for range levels {
			f = &fork{f, f}
		}
		return f
	}
	arrives(t, doubled(12))
	refused(t, doubled(100), "is shared so often")
}

func TestReceivingAsAnotherType(t *testing.T) {
	type (
		low   struct{ ID, Low int }
		high  struct{ ID, High int }
		other struct {
			Low int8
			ID  int64
		}
	)
	mismatch := func(_ any, err error) string { return fmt.Sprint(err) }
	assert.Contains(t, mismatch(carry[[]high]([]low{})), "value[i] has the fields [Low] only at the sender, and [High] only here")
	assert.Contains(t, mismatch(carry[struct{ ID int }](low{})), "[Low] only at the sender")
	assert.Contains(t, mismatch(carry[low](struct{ ID int }{})), "[Low] only here")
	assert.Contains(t, mismatch(carry[other](low{Low: 300})), `"Low" out of range`)
	assert.Contains(t, mismatch(carry[struct{ X, Y float32 }](point{})), "value.X is of type float64 at the sender, and float32 here")
	assert.Contains(t, mismatch(carry[boxed](struct{ N int }{})), "value.N lies behind 0 pointers")
	assert.Contains(t, mismatch(carry[big.Float](big.NewInt(1))), "big.Int at the sender")
	assert.Contains(t, mismatch(carry[low]((*low)(nil))), "nil pointer")
	assert.Contains(t, mismatch(carry[[]low]([]*low{nil})), "nil pointer")
	assert.Contains(t, mismatch(Decode[int](nil)), "no serialized value")

	same := func(want any) func(any, error) {
		return func(got any, err error) {
			require.NoError(t, err)
			assert.Equal(t, want, got)
		}
	}
	same(other{2, 1})(carry[other](&low{1, 2}))
	same([]*point{{X: 0.5}})(carry[[]*point]([]struct{ Y, X float32 }{{X: 0.5}}))
	same(&struct{ A, B []int }{A: []int{}})(carry[*struct{ A, B []int }](struct{ B, A []int }{A: []int{}}))
}

// Two programs may register different types under one name.
func TestDynamicTypesAreCompared(t *testing.T) {
	type (
		old     struct{ ID, Low int }
		renamed struct{ ID, High int }
	)
	gob.RegisterName("version 1", old{})
	gob.RegisterName("version 2", renamed{})
	message, err := Append[any](nil, old{1, 2})
	require.NoError(t, err)
	_, err = Decode[any](bytes.ReplaceAll(message, []byte("version 1"), []byte("version 2")))
	require.ErrorContains(t, err, "[Low] only at the sender")
}

func FuzzDecode(f *testing.F) {
	message, err := Append(nil, &tree{Count: new(0), Kids: []*tree{nil}, ByName: map[string]*tree{"a": {Any: &point{}, Err: io.EOF}}})
	require.NoError(f, err)
	f.Add(message)
	f.Fuzz(func(t *testing.T, message []byte) {
		if got, err := Decode[*tree](message); err != nil {
			require.Nil(t, got)
		}
	})
}

func benchmark[T any](b *testing.B, name string, value T) {
	b.Run(name+"/codec", func(b *testing.B) {
		for b.Loop() {
			if _, err := carry[T](value); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run(name+"/gob", func(b *testing.B) {
		for b.Loop() {
			var stream bytes.Buffer
			if err := errors.Join(gob.NewEncoder(&stream).Encode(&value), gob.NewDecoder(&stream).Decode(new(T))); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkAgainstGob(b *testing.B) {
	type record struct {
		Name string
		At   point
		Tags []string
	}
	records, byName, mixed := make([]*record, 10_000), map[string]record{}, []any{}
	for i := range records {
		records[i] = &record{fmt.Sprint(i), point{1, float64(i)}, []string{"a"}}
		byName[records[i].Name], mixed = *records[i], append(mixed, i, point{})
	}
	benchmark(b, "string", "hello")
	benchmark(b, "record", records[0])
	benchmark(b, "floats", make([]float64, 100_000))
	benchmark(b, "records", records)
	benchmark(b, "map", byName)
	benchmark(b, "interfaces", mixed)
}
