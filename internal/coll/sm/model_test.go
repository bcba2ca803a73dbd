package sm

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/launch/place"
)

var (
	float     = datatype.Basic(datatype.Float64)
	spread, _ = datatype.Resized(float, 0, 16)
	// Sums of floats show any change of grouping, and the user's operator any of order.
	// The bits' XOR is exact, and so may take the other hierarchy.
	floatSum, _ = reduce.Sum.Op().Bind(float)
	bitsXor, _  = reduce.BitXor.Op().Bind(datatype.Basic(datatype.Uint64))
	lopsided, _ = reduce.NewOf(func(in, inout []float64) {
		for i := range inout {
			inout[i] = in[i]*0.75 + inout[i]*0.25
		}
	}, false).Bind(float)
)

// A trial is one call on all members, with the results of the plain algorithm.
type trial struct {
	random *rand.Rand
	jobs   []*job
	checks []func() bool
	flat   bool // all blocks are contiguous
}

func (x *trial) values(n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = x.random.Float64()
	}
	return values
}

// holding gives member m a block with those values, contiguous or not.
func (x *trial) holding(m int, values []float64) Block {
	j, of := x.jobs[m], []*datatype.Type{float, float, spread}[x.random.IntN(3)]
	if x.flat {
		of = float
	}
	mem := x.random.IntN(2)
	b := Block{Mem: mem, Origin: len(j.mems[mem]) + 8, Count: len(values), Type: of}
	j.mems[mem] = append(j.mems[mem], make([]byte, 16*len(values)+8)...)
	buffer := b.On(j.mems)
	buffer.Unpack(datatype.AsBytes(values), 0)
	return b
}

func (x *trial) expect(m int, b Block, want []float64) Block {
	x.checks = append(x.checks, func() bool {
		got, buffer := make([]float64, len(want)), b.On(x.jobs[m].mems)
		buffer.Pack(datatype.AsBytes(got), 0)
		return slices.Equal(datatype.AsBytes(got), datatype.AsBytes(want))
	})
	return b
}

// awaiting gives member m a block that must end up with those values.
func (x *trial) awaiting(m int, want []float64) Block {
	return x.expect(m, x.holding(m, make([]float64, len(want))), want)
}

func combined(k reduce.Kernel, a, b []float64) []float64 {
	result := make([]float64, len(a))
	k.Packed(datatype.AsBytes(result), datatype.AsBytes(a), datatype.AsBytes(b))
	return result
}

func byTree(k reduce.Kernel, operands [][]float64, lo, hi int) []float64 {
	if hi-lo == 1 {
		return operands[lo]
	}
	mid := TreeOf(len(operands)).Split(lo, hi)
	return combined(k, byTree(k, operands, lo, mid), byTree(k, operands, mid, hi))
}

func byDoubling(k reduce.Kernel, operands [][]float64) [][]float64 {
	values := slices.Clone(operands)
	for d := 1; d < len(values); d *= 2 {
		for i := len(values) - 1; i >= d; i-- {
			values[i] = combined(k, values[i-d], values[i])
		}
	}
	return values
}

func each[T any](n int, f func(i int) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = f(i)
	}
	return all
}

var operations = []string{"Bcast", "Gather", "Scatter", "Allgather", "Allgatherv", "Alltoall", "Reduce", "Allreduce", "ReduceScatter", "Scan", "Exscan", "Exchange"}

// write makes each member's program for count values in a block.
func (x *trial) write(groups []*Group, operation string, k reduce.Kernel, count, root int) {
	n := len(groups)
	own := each(n, func(int) []float64 { return x.values(count) })
	if operation == "Allgatherv" || operation == "ReduceScatter" {
		own = each(n, func(int) []float64 { return x.values(x.random.IntN(count + 1)) })
	}
	var pairs, whole [][][]float64
	var result []float64
	var scanned [][]float64
	switch operation {
	case "Alltoall":
		pairs = each(n, func(int) [][]float64 { return each(n, func(int) []float64 { return x.values(count) }) })
	case "Exchange":
		pairs = each(n, func(int) [][]float64 {
			return each(n, func(int) []float64 { return x.values(x.random.IntN(min(count, groups[0].MaxListed(n)/8) + 1)) })
		})
	case "ReduceScatter":
		whole = each(1, func(int) [][]float64 {
			return each(n, func(int) []float64 { return x.values(len(slices.Concat(own...))) })
		})
		result = byTree(k, whole[0], 0, n)
	case "Reduce", "Allreduce":
		result = byTree(k, own, 0, n)
	case "Scan":
		scanned = byDoubling(k, own)
	case "Exscan":
		scanned = append([][]float64{nil}, byDoubling(k, own[:n-1])...)
	}
	for m, g := range groups {
		p, inPlace := &x.jobs[m].Program, x.random.IntN(3) == 0
		reduction := func(want []float64) (in, out Block) {
			if in = x.holding(m, own[m]); want == nil {
				return in, Block{}
			} else if inPlace {
				return in, x.expect(m, in, want)
			}
			return in, x.awaiting(m, want)
		}
		switch operation {
		case "Bcast":
			if m == root {
				p.Bcast(g, x.holding(m, own[root]), root)
			} else {
				p.Bcast(g, x.awaiting(m, own[root]), root)
			}
		case "Gather":
			var blocks []Block
			if m == root {
				blocks = each(n, func(i int) Block { return x.awaiting(m, own[i]) })
			}
			p.Gather(g, x.holding(m, own[m]), blocks, 8*count, root)
		case "Scatter":
			var blocks []Block
			if m == root {
				blocks = each(n, func(i int) Block { return x.holding(m, own[i]) })
			}
			p.Scatter(g, blocks, x.awaiting(m, own[m]), 8*count, root)
		case "Allgather", "Allgatherv":
			p.Allgather(g, x.holding(m, own[m]), each(n, func(i int) Block { return x.awaiting(m, own[i]) }))
		case "Alltoall":
			out := each(n, func(i int) Block { return x.holding(m, pairs[m][i]) })
			p.Alltoall(g, out, each(n, func(i int) Block {
				if inPlace {
					return x.expect(m, out[i], pairs[i][m])
				}
				return x.awaiting(m, pairs[i][m])
			}))
		case "Exchange":
			e := Exchange{Limit: g.MaxListed(n), Stay: []Block{x.awaiting(m, pairs[m][m]), x.holding(m, pairs[m][m])}}
			for _, i := range x.random.Perm(n) {
				if i != m && len(pairs[m][i]) != 0 {
					e.Out = append(e.Out, Transfer{Block: x.holding(m, pairs[m][i]), Member: int32(i)})
				}
				if i != m && len(pairs[i][m]) != 0 {
					e.In = append(e.In, Transfer{Block: x.awaiting(m, pairs[i][m]), Member: int32(i)})
				}
			}
			p.Exchange(g, &e)
		case "Reduce":
			want := result
			if m != root {
				want = nil
			}
			in, out := reduction(want)
			p.Reduce(g, k, in, out, root)
		case "Allreduce":
			in, out := reduction(result)
			p.Reduce(g, k, in, out, Everyone)
		case "ReduceScatter":
			in, at := x.holding(m, whole[0][m]), 0
			var out Block
			blocks := each(n, func(i int) Block {
				b := Block{Mem: in.Mem, Origin: in.Origin + at*in.Type.Extent(), Count: len(own[i]), Type: in.Type}
				if i == m {
					out = x.awaiting(m, result[at:][:b.Count])
				}
				at += b.Count
				return b
			})
			p.ReduceScatter(g, k, in, blocks, out)
		default:
			in, out := reduction(scanned[m])
			p.Scan(g, k, in, out, operation == "Exscan")
		}
	}
}

func newTrial(random *rand.Rand, n int) *trial {
	return &trial{random: random, flat: random.IntN(2) == 0, jobs: each(n, func(int) *job { return &job{mems: make([][]byte, 2)} })}
}

// randomMachine has members that lie in blocks, in turn or anywhere, and some that are not bound.
func randomMachine(random *rand.Rand, n int) []place.Locality {
	perCache, order := 1+random.IntN(20), random.IntN(3)
	caches := ceilDiv(n, perCache)
	return each(n, func(i int) place.Locality {
		cache := []int{i / perCache, i % caches, random.IntN(caches)}[order]
		if order == 2 && random.IntN(9) == 0 {
			return place.Locality{L3: -1, NUMANode: -1, Package: -1}
		}
		return place.Locality{L3: cache, NUMANode: cache / 2, Package: cache / 6}
	})
}

func TestProgramsAgreeWithPlainAlgorithms(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		n := []int{2, 2, 3, 4, 5 + random.IntN(12), 17 + random.IntN(60)}[seed%6]
		groups := newGroups(randomMachine(random, n), max(16*n, 512<<random.IntN(6)))
		var trials []*trial
		var calls [][]*job
		var names []string
		var operation string
		for c := range 300 / n {
			if c == 0 || random.IntN(3) == 0 { // runs of one operation let writers get ahead
				operation = operations[random.IntN(len(operations))]
			}
			count, root := random.IntN(1<<random.IntN(13)), random.IntN(n)
			if !slices.Contains([]string{"Bcast", "Reduce", "Allreduce", "Scan", "Exscan"}, operation) {
				count /= n / 2
			}
			x := newTrial(random, n)
			x.write(groups, operation, []reduce.Kernel{floatSum, bitsXor, lopsided}[random.IntN(3)], count, root)
			for _, j := range x.jobs {
				j.digest = digest.Digest(c << 16)
			}
			trials, calls = append(trials, x), append(calls, x.jobs)
			names = append(names, fmt.Sprintf("seed %d, call %d: %s of %d on %d members, root %d", seed, c+1, operation, count, n, root))
		}
		runAll(t, random, groups, calls)
		for c, x := range trials {
			require.False(t, slices.ContainsFunc(x.checks, func(right func() bool) bool { return !right() }), names[c])
		}
	}
}

// The reader fails a long call before it starts, and so leaves all its pieces unread.
func TestASkippedCallLeavesTheNextOnesWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	groups := newGroups(make([]place.Locality, 2), 512)
	var calls [][]*job
	var kept []*trial
	for c := range 200 {
		x := newTrial(random, 2)
		x.write(groups, []string{"Bcast", "Bcast", "Allreduce"}[c%3], floatSum, random.IntN(9000), 0)
		if x.jobs[1].skipped = c%3 == 0; c%3 != 0 {
			kept = append(kept, x)
		}
		calls = append(calls, x.jobs)
	}
	runAll(t, random, groups, calls)
	for _, x := range kept {
		require.False(t, slices.ContainsFunc(x.checks, func(right func() bool) bool { return !right() }))
	}
}

func TestARecordOfAnotherCallIsNotUsed(t *testing.T) {
	groups := newGroups(make([]place.Locality, 2), 512)
	x := newTrial(rand.New(rand.NewPCG(3, 4)), 2)
	x.write(groups, "Bcast", floatSum, 1, 0)
	for m, want := range []Result{Done, Mismatched} {
		groups[m].Begin(1, digest.Digest(m<<16), digest.Digest(m<<16))
		require.Equal(t, want, groups[m].Step(&x.jobs[m].Program, x.jobs[m].mems, false))
	}
	require.False(t, x.checks[0]())
}
