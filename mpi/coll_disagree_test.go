package mpi_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// A stated is one collective call of a sequence. Its data depends on its serial
// number, so that pairing it with any other call gives wrong values.
type stated struct {
	name          string
	serial, form  int
	root, count   int
	least, floats bool // Min for Sum, and float32 for int32
}

var statable = []string{
	"Bcast", "Gather", "Gatherv", "Scatter", "Scatterv", "Reduce", // rooted
	"Allreduce", "Scan", "Exscan", "ReduceScatterBlock", // reducing, as is Reduce
	"Allgather", "Allgatherv", "Alltoall", "Alltoallv", "Barrier", "Dup", "Split",
}

func (s stated) index() int    { return slices.Index(statable, s.name) }
func (s stated) rooted() bool  { return s.index() < 6 }
func (s stated) reduces() bool { return s.index() >= 5 && s.index() < 10 }
func (s stated) hasData() bool { return s.index() < 14 }

// called returns the name of the function.
func (s stated) called() string {
	switch {
	case s.index() > 14:
		return s.name
	case s.form == 1:
		return "I" + strings.ToLower(s.name[:1]) + s.name[1:]
	}
	return s.name + []string{"", "", "Init"}[s.form]
}

// make reports whether the data that it got, if it got any, is what want gives.
func (s stated) make(c *mpi.Comm, want stated) (right bool, err error) {
	if s.floats {
		return makeStated[float32](c, s, want)
	}
	return makeStated[int32](c, s, want)
}

func makeStated[T int32 | float32](c *mpi.Comm, s, want stated) (right bool, err error) {
	n, me := c.Size(), c.Rank()
	if s.name == "Dup" || s.name == "Split" {
		var d *mpi.Comm
		if s.name == "Dup" {
			d, err = c.Dup()
		} else {
			d, err = c.Split(0, 0)
		}
		if err != nil {
			return false, err
		}
		return true, d.Free()
	}
	value := func(s stated, from, to int) T { return T(1 + s.serial*100 + from*10 + to) }
	blocks := func(count, n int, f func(i int) T) (all []T) {
		for i := range n {
			all = append(all, slices.Repeat([]T{f(i)}, count)...)
		}
		return all
	}
	over := func(ranks, to int) []T {
		return blocks(want.count, 1, func(int) (result T) {
			for from := range ranks {
				if from == 0 || !want.least {
					result += value(want, from, to)
				}
			}
			return result
		})
	}
	one, row := blocks(s.count, 1, func(int) T { return value(s, me, 0) }), blocks(s.count, n, func(to int) T { return value(s, me, to) })
	got, counts := make([]T, s.count), slices.Repeat([]int{s.count}, n)
	all, op := make([]T, n*s.count), mpi.Op[T](mpi.Sum[T])
	if s.least {
		op = mpi.Min[T]
	}
	var args []any
	var expected []T
	switch s.name {
	case "Bcast":
		got, args, expected = one, []any{one, s.root}, blocks(want.count, 1, func(int) T { return value(want, want.root, 0) })
	case "Gather", "Allgather":
		got, args = all, []any{one, all}
	case "Gatherv", "Allgatherv":
		got, args = all, []any{one, all, counts, []int(nil)}
	case "Scatter":
		args = []any{row, got, s.root}
	case "Scatterv":
		args = []any{row, counts, []int(nil), got, s.root}
	case "Alltoall":
		got, args = all, []any{row, all}
	case "Alltoallv":
		got, args = all, []any{row, counts, []int(nil), all, counts, []int(nil)}
	case "ReduceScatterBlock":
		args, expected = []any{row, got, op}, over(n, me)
	case "Reduce":
		args, expected = []any{one, got, op, s.root}, over(n, 0)
	case "Allreduce", "Scan", "Exscan":
		args, expected = []any{one, got, op}, over(map[string]int{"Allreduce": n, "Scan": me + 1, "Exscan": me}[s.name], 0)
	}
	switch {
	case strings.Contains(s.name, "ather"):
		if expected = blocks(want.count, n, func(from int) T { return value(want, from, 0) }); s.rooted() {
			args = append(args, s.root)
		}
	case strings.HasPrefix(s.name, "Scatter"):
		expected = blocks(want.count, 1, func(int) T { return value(want, want.root, me) })
	case strings.HasPrefix(s.name, "Alltoall"):
		expected = blocks(want.count, n, func(from int) T { return value(want, from, me) })
	}
	values := make([]reflect.Value, len(args))
	for i, arg := range args {
		if slice, ok := arg.([]T); ok {
			arg = mpi.Slice(slice)
		}
		values[i] = reflect.ValueOf(arg)
	}
	results := reflect.ValueOf(c).MethodByName(s.called()).Call(values)
	if err, _ = results[len(results)-1].Interface().(error); err == nil && s.form == 1 {
		_, err = results[0].Interface().(mpi.Request).Wait()
	} else if err == nil && s.form == 2 {
		_, err = results[0].Interface().(mpi.Persistent).Start().Wait()
	}
	givesOnly := !s.hasData() || s.name == "Bcast" && me == s.root || strings.HasPrefix(s.name, "Scatter") && me == s.root ||
		(s.name == "Reduce" || strings.HasPrefix(s.name, "Gather")) && me != s.root || me == 0 && (s.name == "Scan" || s.name == "Exscan")
	return givesOnly || slices.Equal(expected, got), err
}

var slips = []string{"the operator", "the type", "the root", "the size", "the call", "the form", "a swap", "an omission"}

// plant returns one rank's version of a sequence, with a slip at a call, or nil if that call cannot have it.
func plant(calls []stated, slip string, at, ranks int) []stated {
	odd := slices.Clone(calls)
	switch s := &odd[at]; {
	case slip == "the operator" && s.reduces():
		s.least = !s.least
	case slip == "the type" && s.hasData():
		s.floats = !s.floats
	case slip == "the root" && s.rooted():
		s.root = (s.root + 1) % ranks
	case slip == "the size" && s.hasData():
		s.count = []int{s.count + 1, 40_000 - s.count}[s.serial%2]
	case slip == "the call":
		s.name = statable[(s.index()+1+s.serial%5)%len(statable)]
	case slip == "the form" && s.index() <= 14:
		s.form = (s.form + 1) % 3
	case at+1 == len(odd) || s.called() == odd[at+1].called(): // no check could tell those apart
		return nil
	case slip == "a swap":
		odd[at], odd[at+1] = odd[at+1], odd[at]
	case slip == "an omission":
		return slices.Delete(odd, at, at+1)
	default:
		return nil
	}
	return odd
}

// makeAll goes on until a call fails, and ends with a barrier. No call may succeed
// with wrong data. It returns what all ranks' errors say.
func makeAll(t *testing.T, world *mpi.Comm, warm int, mine, calls []stated) []string {
	c := made(world.Dup())
	for range warm {
		require.NoError(t, c.Barrier())
	}
	var err error
	for _, s := range mine {
		var right bool
		if right, err = s.make(c, calls[s.serial]); err != nil {
			break
		}
		require.True(t, right, "%+v", s)
	}
	if err == nil {
		err = c.Barrier()
	}
	text := ""
	if err = errors.Join(err, c.Free()); err != nil {
		require.ErrorIs(t, err, mpi.ErrNotSame)
		text = err.Error()
	}
	return slices.DeleteFunc(made(mpi.AllgatherValues(world, text)), func(s string) bool { return s == "" })
}

func eachPlacement(t *testing.T, n int, body func(t *testing.T, world *mpi.Comm)) {
	for name, nodes := range map[string][]int{"one node": {0}, "two nodes": {0, 0, 1}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel() // they mostly wait
			mpitest.Run(t, n, body, mpitest.Nodes(nodes...))
		})
	}
}

func TestDisagreementNamesBothRanksAndCallsAcrossNodes(t *testing.T) {
	eachPlacement(t, 3, func(t *testing.T, world *mpi.Comm) {
		for i := range sized(60, 20) {
			slip, form, long, warm := []string{"the operator", "the type", "the root", "a swap", "an omission"}[i%5], i/5%3, i/15%2, i%4/2*99
			first := stated{name: "Allreduce", form: form, count: 1 + long*70_000}
			if slip == "the root" {
				first.name = "Bcast"
			}
			calls := []stated{first, {name: "Reduce", serial: 1, form: form, count: first.count}}
			odd := plant(calls, slip, 0, 3)
			texts := makeAll(t, world, warm, onRank1(world, odd, calls), calls)
			if strings.HasPrefix(slip, "a") {
				slip = "the call"
			}
			require.NotEmpty(t, texts, "trial %d", i)
			for _, text := range texts {
				require.Regexp(t, "rank [02] called "+first.called()+`\(`, text)
				require.Contains(t, text, "rank 1 called "+odd[0].called()+"(")
				require.Contains(t, text, fmt.Sprintf("they differ in %s, in collective call %d ", slip, warm+1))
			}
		}
	})
}

func TestRandomDisagreementAlwaysFailsAcrossNodes(t *testing.T) {
	eachPlacement(t, 4, func(t *testing.T, world *mpi.Comm) {
		for seed := range uint64(sized(160, 40)) {
			random := rand.New(rand.NewPCG(seed, 44))
			calls := make([]stated, 2+random.IntN(8))
			for i := range calls {
				calls[i] = stated{
					name: statable[random.IntN(len(statable))], serial: i, form: random.IntN(3), root: random.IntN(4),
					count: 1 + random.IntN([]int{3, 3, 300, 39_000}[random.IntN(4)]), least: random.IntN(2) == 0, floats: random.IntN(2) == 0,
				}
			}
			var odd []stated
			for odd == nil {
				odd = plant(calls, slips[random.IntN(len(slips))], random.IntN(len(calls)), 4)
			}
			mine, warm := calls, []int{0, 12, 20}[random.IntN(3)]
			if random.IntN(4) == world.Rank() {
				mine = odd
			}
			require.NotEmpty(t, makeAll(t, world, warm, mine, calls), "seed %d: %+v for %+v", seed, odd, calls)
			if seed%8 == 0 {
				require.Empty(t, makeAll(t, world, warm, calls, calls), "seed %d", seed)
			}
		}
	})
}

// Nobody waits in these, so only Finalize can notice them.
func TestFinalizeNoticesWhatNoCallHas(t *testing.T) {
	for text, body := range map[string]func(c *mpi.Comm) error{
		"rank 0 called Bcast(root 0, 8 bytes of int64), but rank 1 called Bcast(root 1, ": func(c *mpi.Comm) error {
			return mpi.Bcast(c, []int{1}, c.Rank())
		},
		"rank 0 called Bcast(root 0, 8 bytes of int64), but rank 1 has called Free": func(c *mpi.Comm) (err error) {
			if c = made(c.Dup()); c.Rank() == 0 {
				err = mpi.Bcast(c, []int{1}, 0)
			}
			return errors.Join(err, c.Free())
		},
		"world rank 0 sent world rank 1 8 bytes that it did not expect": func(c *mpi.Comm) error {
			return mpi.Alltoallv(c, []int{1}, []int{0, 1 - c.Rank()}, nil, []int{}, []int{0, 0}, nil)
		},
		"but rank 1 has called Free without making start 2 of a persistent operation|rank 1 has entered Finalize without making start 2": func(c *mpi.Comm) error {
			p := made(mpi.BcastInit(c, []int{1}, 0))
			for range 2 - c.Rank() {
				made(p.Start().Wait())
			}
			return nil
		},
	} {
		t.Run(fmt.Sprint(len(text)), func(t *testing.T) {
			mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) { require.NoError(t, body(world)) },
				mpitest.Outcome(func(status int, output string) {
					require.Equal(t, 1, status)
					require.True(t, slices.ContainsFunc(strings.Split(text, "|"), func(s string) bool { return strings.Contains(output, s) }), output)
				}))
		})
	}
}

func TestCollectiveFailsWhenARankHasFinishedAcrossNodes(t *testing.T) {
	eachPlacement(t, 3, func(t *testing.T, world *mpi.Comm) {
		var comms []*mpi.Comm
		for i := range 6 {
			if comms = append(comms, made(world.Dup())); i%2 == 1 {
				takeSegment(t, comms[i])
			}
		}
		prepared, group := made(world.BarrierInit()), world.Group()
		told := []int{world.Rank()}
		if require.NoError(t, mpi.Bcast(world, told, 1)); world.Rank() == 1 {
			return
		}
		require.Equal(t, 1, told[0], "what it had sent still arrives")
		for i, err := range []error{
			comms[0].Barrier(), mpi.Allreduce(comms[1], told, told, mpi.Sum), mpi.WaitAll(comms[2].Ibarrier()),
			mpi.WaitAll(mpi.Ibcast(comms[3], told, 1)), errOf(comms[4].Dup()), errOf(comms[5].BarrierInit()),
		} {
			require.ErrorContains(t, err, "but rank 1 has entered Finalize", "call %d", i)
		}
		require.Regexp(t, "but rank 1 has (entered Finalize|called Free)", mpi.WaitAll(prepared.Start()))
		require.ErrorContains(t, errOf(world.CreateGroup(made(group.Include(min(world.Rank(), 1), max(world.Rank(), 1))), 0)), "has entered Finalize")
	})
}

func TestConstructorsCompareTheirArguments(t *testing.T) {
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		grid := made(world.CreateCart([]int{2, 2}, nil))
		for i, err := range []error{
			errOf(world.CreateCart(onRank1(world, []int{4, 1}, []int{2, 2}), nil)),
			errOf(world.CreateCart([]int{4}, []bool{world.Rank() == 1})),
			errOf(grid.CartSub([]bool{world.Rank() == 1, world.Rank() != 1})),
			errOf(world.CreateGraph([][]int{{onRank1(world, 0, 1)}, {0}})),
		} {
			require.ErrorIs(t, err, mpi.ErrNotSame, "call %d", i)
		}
		requireWorks(t, world)
		lopsided := made(world.CreateDistGraphAdjacent(mpi.Edges{}, mpi.Edges{Ranks: onRank1(world, []int{0}, nil)}))
		require.ErrorIs(t, mpi.NeighborAlltoall(lopsided, onRank1(world, []int{1}, nil), nil), mpi.ErrTopology)
		require.ErrorIs(t, world.Allgather(mpi.Slice([]float64{1}), mpi.Slice(make([]int64, 4))), mpi.ErrType)
	})
}

// None of these is a disagreement.
func TestCollectivesTakeEveryLegalPairOfTypes(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		beforeAndInSegment(t, world, func(c *mpi.Comm) {
			floats := []float64{1, 2}
			one := []mpi.Buffer{mpi.Slice(floats), mpi.Slice(make([]byte, 16)), mpi.Slice(make([]complex128, 1))}[c.Rank()]
			require.NoError(t, c.Bcast(one, 0))
			require.NoError(t, c.Allgather(one, mpi.Slice(make([]float64, 6))))
			mixed := []mpi.Buffer{mpi.Slice([]int{1}), mpi.Slice([]float64{1}), mpi.Slice([]float32{1, 2})}[c.Rank()]
			require.NoError(t, c.Gather(mixed, mpi.Slice(make([]byte, 24)), 1))
			require.NoError(t, c.Alltoallw([]mpi.Buffer{mixed, mixed, mixed},
				[]mpi.Buffer{mpi.Slice([]int64{0}), mpi.Slice([]float64{0}), mpi.Slice([]complex64{0})}))
			require.NoError(t, c.Bcast([]mpi.Buffer{mpi.Slice([]int{}), mpi.Slice([]float64{}), {}}[c.Rank()], 0))
		})
	})
}
