package mpi_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
)

// A windowLayout is a datatype together with the indices that it names, in order.
type windowLayout struct {
	t       *mpi.Datatype
	count   int
	indices []int
	span    int
}

// randomWindowLayout returns a layout of n values within 3n.
func randomWindowLayout[T any](r *rand.Rand, n int) windowLayout {
	elem := mpi.TypeOf[T]()
	l := windowLayout{t: elem, count: n, indices: make([]int, n)}
	shape := r.IntN(4)
	for i := range l.indices {
		l.indices[i] = []int{i, i, 2 * i, 3*i + r.IntN(3)}[shape]
	}
	l.span = l.indices[n-1] + 1
	switch shape {
	case 2:
		l.t, l.count = made(mpi.Vector(n, 1, 2, elem)), 1
	case 3: // whose description can be longer than a request
		r.Shuffle(n, func(i, j int) { l.indices[i], l.indices[j] = l.indices[j], l.indices[i] })
		l.t, l.count = made(mpi.IndexedBlock(1, l.indices, elem)), 1
	}
	return l
}

type windowOp[T any] struct {
	op mpi.Op[T]
	f  func(a, b T) T
}

// A windowModel is every rank's part, as one process doing all in turn would leave it.
// All ranks draw the same random numbers, and each does only its own operations.
type windowModel[T mpi.Number] struct {
	t      *testing.T
	world  *mpi.Comm
	w      testWindow[T]
	r      *rand.Rand
	ops    []windowOp[T]
	swaps  bool
	noise  []T // random values to draw from
	parts  [][]T
	checks []func()
}

const windowModelPart = 12_000

func (m *windowModel[T]) values(n int) []T {
	return slices.Clone(m.noise[m.r.IntN(len(m.noise)-n):][:n])
}

func windowValue[T mpi.Number](i int) (value T) {
	switch p := any(&value).(type) {
	case *uint8:
		*p = uint8(i)
	case *int32:
		*p = int32(i)
	case *int64:
		*p = int64(i)
	case *complex128:
		*p = complex(float64(i), 1)
	}
	return value
}

// access does a random operation of origin on a target's values from lo on, and
// returns how many it spans.
func (m *windowModel[T]) access(origin, target, lo, room int) int {
	t, r, w, part := m.t, m.r, m.w, m.parts[target][lo:]
	n := 1 + r.IntN(min([]int{1, 3, 9, 40, 200, 1300}[r.IntN(6)], room/3))
	here, there := randomWindowLayout[T](r, n), randomWindowLayout[T](r, n)
	mine, at, request := origin == m.world.Rank(), w.at(target, lo), r.IntN(3) == 0
	start := func(plain func() error, withRequest func() mpi.Request) {
		if mine && request {
			q := withRequest()
			m.checks = append(m.checks, func() { require.NoError(t, errOf(q.Wait())) })
		} else if mine {
			require.NoError(t, plain())
		}
	}
	// Several accumulates on the same values must take effect in order.
	for kind, repeats := r.IntN(6), 1+r.IntN(3); repeats > 0; repeats-- {
		src, got, o := m.values(here.span), m.values(here.span), m.ops[r.IntN(len(m.ops))]
		want, in, out := slices.Clone(got), mpi.View(src, here.count, here.t), mpi.View(got, here.count, here.t)
		fetch, combine := true, true
		switch kind {
		case 0:
			start(func() error { return w.PutView(in, target, at, there.count, there.t) },
				func() mpi.Request { return w.RputView(in, target, at, there.count, there.t) })
			fetch, o, repeats = false, windowOp[T]{f: func(_, b T) T { return b }}, 0
		case 1:
			start(func() error { return w.GetView(out, target, at, there.count, there.t) },
				func() mpi.Request { return w.RgetView(out, target, at, there.count, there.t) })
			combine, repeats = false, 0
		case 2:
			start(func() error { return w.AccumulateView(in, target, at, there.count, there.t, o.op) },
				func() mpi.Request { return w.RaccumulateView(in, target, at, there.count, there.t, o.op) })
			fetch = false
		case 3:
			start(func() error { return w.GetAccumulateView(in, out, target, at, there.count, there.t, o.op) },
				func() mpi.Request { return w.RgetAccumulateView(in, out, target, at, there.count, there.t, o.op) })
		default:
			fetch, combine = false, false
			m.single(mine, target, w.at(target, lo+there.indices[0]), &part[there.indices[0]], o)
		}
		for i, j := range there.indices {
			if fetch {
				want[here.indices[i]] = part[j]
			}
			if combine {
				part[j] = o.f(part[j], src[here.indices[i]])
			}
		}
		if mine {
			m.checks = append(m.checks, func() { require.True(t, slices.Equal(want, got), "%s: operation %d on %d values", w.kind, kind, n) })
		}
		if kind >= 2 {
			kind = 2 + r.IntN(4)
		}
	}
	return there.span
}

func (m *windowModel[T]) single(mine bool, target, at int, cell *T, o windowOp[T]) {
	old, value := *cell, m.values(2)
	if !m.swaps || m.r.IntN(2) == 0 {
		if *cell = o.f(old, value[0]); mine {
			require.Equal(m.t, old, made(m.w.FetchAndOp(value[0], target, at, o.op)))
		}
		return
	}
	compare := []T{old, value[1]}[m.r.IntN(2)]
	if compare == old {
		*cell = value[0]
	}
	if mine {
		require.Equal(m.t, old, made(m.w.CompareAndSwap(value[0], compare, target, at)))
	}
}

// visit does some operations on the share of a target that is origin's this time.
func (m *windowModel[T]) visit(origin, target, turn int) {
	share := windowModelPart / m.world.Size()
	lo := (origin + turn) % m.world.Size() * share
	for end, left := lo+share, m.r.IntN(4); left > 0 && end-lo >= 3; left-- {
		lo += m.access(origin, target, lo, end-lo)
	}
}

func (m *windowModel[T]) epoch(turn int) {
	t, w, me, ranks := m.t, m.w, m.world.Rank(), upTo(m.world.Size())
	style := turn % 4
	var origins, targets []int
	pairs := map[[2]int]bool{}
	for _, origin := range ranks {
		for _, target := range ranks {
			if pairs[[2]int{origin, target}] = m.r.IntN(4) != 0; !pairs[[2]int{origin, target}] {
				continue
			}
			if origin == me {
				targets = append(targets, target)
			}
			if target == me {
				origins = append(origins, origin)
			}
		}
	}
	switch style {
	case 0:
		require.NoError(t, w.Fence(mpi.NoPrecede))
	case 1:
		require.NoError(t, w.Post(groupOf(m.world, origins...)))
		require.NoError(t, w.Start(groupOf(m.world, targets...)))
	case 2:
		require.NoError(t, w.LockAll())
	}
	for _, origin := range ranks {
		for _, target := range ranks {
			lock := []mpi.LockType{mpi.LockShared, mpi.LockExclusive}[m.r.IntN(2)]
			if !pairs[[2]int{origin, target}] {
				continue
			}
			if style == 3 && origin == me {
				require.NoError(t, w.Lock(lock, target))
			}
			if m.visit(origin, target, turn); style == 3 && origin == me {
				require.NoError(t, w.Unlock(target))
			}
		}
	}
	switch style {
	case 0:
		require.NoError(t, w.Fence())
	case 1:
		require.NoError(t, w.Complete())
		require.NoError(t, w.Wait())
	case 2: // the flush alone must complete everything
		require.NoError(t, w.FlushAll())
		defer func() { require.NoError(t, w.UnlockAll()); require.NoError(t, m.world.Barrier()) }()
		fallthrough
	default:
		syncAll(t, m.world, w.Window)
	}
	for _, check := range m.checks {
		check()
	}
	m.checks = nil
	require.True(t, slices.Equal(m.parts[me], w.part), "%s: the part after epoch %d", w.kind, turn)
	syncAll(t, m.world, w.Window)
}

func runWindowModel[T mpi.Number](t *testing.T, world *mpi.Comm, seed uint64, swaps bool, ops ...windowOp[T]) {
	r := rand.New(rand.NewPCG(seed, 4))
	ops = append(ops,
		windowOp[T]{mpi.Sum[T], func(a, b T) T { return a + b }},
		windowOp[T]{mpi.Replace[T], func(_, b T) T { return b }},
		windowOp[T]{mpi.NoOp[T], func(a, _ T) T { return a }})
	noise := make([]T, windowModelPart)
	for i := range noise {
		noise[i] = windowValue[T](r.IntN(100))
	}
	forEachKind(t, world, windowModelPart, func(w testWindow[T]) {
		m := &windowModel[T]{t: t, world: world, w: w, r: r, ops: ops, swaps: swaps, noise: noise}
		for range world.Size() {
			m.parts = append(m.parts, make([]T, windowModelPart))
		}
		for turn := range 4 {
			m.epoch(turn)
		}
	})
}

func integerWindowOps[T mpi.Integer]() []windowOp[T] {
	return []windowOp[T]{
		{mpi.Max[T], func(a, b T) T { return max(a, b) }},
		{mpi.Prod[T], func(a, b T) T { return a * b }},
		{mpi.BitXor[T], func(a, b T) T { return a ^ b }},
	}
}

func TestRandomEpochsMatchASerialModel(t *testing.T) {
	inEverySetup(t, 3, func(t *testing.T, world *mpi.Comm) {
		runWindowModel(t, world, 1, true, integerWindowOps[int64]()...)
		runWindowModel[complex128](t, world, 4, false)
		if !testing.Short() {
			runWindowModel(t, world, 2, true, integerWindowOps[uint8]()...)
			runWindowModel(t, world, 3, true, integerWindowOps[int32]()...)
		}
	})
}

// A description that does not fit in a request travels apart from it.
func TestWindowTypesWithLongDescriptions(t *testing.T) {
	inEverySetup(t, 3, func(t *testing.T, world *mpi.Comm) {
		const most = 6000
		r, next := rand.New(rand.NewPCG(6, 4)), (world.Rank()+1)%world.Size()
		forEachKind(t, world, most, func(w testWindow[int32]) {
			require.NoError(t, w.Lock(mpi.LockShared, next))
			for n := 1000; n <= most; n += n / sized(3, 1) {
				scattered, src := made(mpi.IndexedBlock(1, r.Perm(n), mpi.TypeOf[int32]())), make([]int32, n)
				for i := range src {
					src[i] = r.Int32()
				}
				before, after := make([]int32, n), make([]int32, n)
				require.NoError(t, w.PutView(mpi.Slice(src), next, w.at(next, 0), 1, scattered))
				require.NoError(t, w.Flush(next))
				require.NoError(t, w.GetAccumulateView(mpi.Slice(src), mpi.Slice(before), next, w.at(next, 0), 1, scattered, mpi.BitXor[int32]()))
				require.NoError(t, w.AccumulateView(mpi.Slice(src[:1]), next, w.at(next, 0), 1, scattered, mpi.Sum[int32]()))
				require.NoError(t, w.Flush(next))
				require.NoError(t, w.GetView(mpi.Slice(after), next, w.at(next, 0), 1, scattered))
				require.NoError(t, w.Flush(next))
				require.True(t, slices.Equal(src, before))
				require.True(t, slices.Equal(append(src[:1:1], make([]int32, n-1)...), after))
			}
			require.NoError(t, w.Unlock(next))
		})
	})
}
