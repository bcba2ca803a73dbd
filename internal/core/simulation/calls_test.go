package simulation

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// A call is what every rank does in one step. It checks its own result.
type call struct {
	name string
	// memory is about how many bytes it needs in each of n ranks, if that is much.
	memory func(n int) int
	run    func(world *core.Comm, at cluster) error
}

const long = 1 << 20 / 8 // values

func perRank(bytes int) func(int) int { return func(n int) int { return n * bytes } }

func twiceLong(int) int { return 2 * 8 * long }

// The short calls have one value for each rank, and must grow no faster than a tree.
var shortCalls = []call{
	{"Barrier", nil, func(c *core.Comm, _ cluster) error { return c.Collective(&coll.Call{Kind: coll.Barrier}) }},
	{"Allreduce, 8 B", nil, reduction(coll.Allreduce, 1)},
	{"Bcast, 8 B", nil, bcast(1)},
	{"Scan, 8 B", nil, reduction(coll.Scan, 1)},
	{"Gather, 8 B", nil, gather(coll.Gather, 1)},
	{"Scatter, 8 B", nil, scatter(coll.Scatter)},
	{"Dup", nil, func(c *core.Comm, _ cluster) error {
		d, err := c.Dup()
		return cmp.Or(err, d.Free())
	}},
	{"Split into rows", nil, split(func(rank int, at cluster) (int, int) { return rank / at.perNode, 0 })},
	{"Split into columns", nil, split(func(rank int, at cluster) (int, int) { return rank % at.perNode, -rank })},
	{"Allgather, 8 B", perRank(200), gather(coll.Allgather, 1)},
}

var otherCalls = []call{
	{"Gatherv, 8 B", nil, gather(coll.Gatherv, 1)},
	{"Scatterv, 8 B", nil, scatter(coll.Scatterv)},
	{"Split at random", perRank(8), split(func(rank int, _ cluster) (int, int) { return rank * rank % 37, rank * 7919 % 101 })},
	{"Alltoall, 8 B", perRank(400), alltoall},
	{"Bcast, 1 MiB", twiceLong, bcast(long)},
	{"Reduce, 1 MiB", twiceLong, reduction(coll.Reduce, long)},
	{"Allreduce, 1 MiB", twiceLong, reduction(coll.Allreduce, long)},
}

func buffer(values []int) datatype.Buffer {
	return datatype.Buffer{Mem: datatype.AsBytes(values), Count: len(values), Type: datatype.Basic(datatype.Int64)}
}

func filled(n int, value func(i int) int) []int {
	values := make([]int, n)
	for i := range values {
		values[i] = value(i)
	}
	return values
}

func verify(c *core.Comm, err error, got []int, want func(i int) int) error {
	for i := 0; i < len(got) && err == nil; i++ {
		if got[i] != want(i) {
			err = fmt.Errorf("rank %d has %d at %d, not %d", c.Rank(), got[i], i, want(i))
		}
	}
	return err
}

func identity(i int) int { return i }

func rootOf(c *core.Comm) int { return c.Size()/3 + 1 }

func bcast(count int) func(*core.Comm, cluster) error {
	return func(c *core.Comm, _ cluster) error {
		values := filled(count, func(i int) int { return i + c.Rank() })
		err := c.Collective(&coll.Call{Kind: coll.Bcast, Recv: buffer(values), Root: rootOf(c)})
		return verify(c, err, values, func(i int) int { return i + rootOf(c) })
	}
}

func reduction(kind coll.Kind, count int) func(*core.Comm, cluster) error {
	return func(c *core.Comm, _ cluster) error {
		values, ranks := filled(count, func(i int) int { return i + c.Rank() }), c.Size()
		err := c.Collective(&coll.Call{Kind: kind, InPlace: true, Recv: buffer(values), Op: reduce.Sum.Op(), Root: rootOf(c)})
		if kind == coll.Scan {
			ranks = c.Rank() + 1
		} else if kind == coll.Reduce && c.Rank() != rootOf(c) {
			return err
		}
		return verify(c, err, values, func(i int) int { return ranks*i + ranks*(ranks-1)/2 })
	}
}

func gather(kind coll.Kind, count int) func(*core.Comm, cluster) error {
	return func(c *core.Comm, _ cluster) error {
		var all, counts []int
		if kind == coll.Allgather || c.Rank() == rootOf(c) {
			all = make([]int, c.Size()*count)
		}
		if kind == coll.Gatherv && all != nil {
			counts = slices.Repeat([]int{count}, c.Size())
		}
		mine := filled(count, func(i int) int { return c.Rank()*count + i })
		err := c.Collective(&coll.Call{Kind: kind, Send: buffer(mine), Recv: buffer(all), RecvLayout: coll.Layout{Counts: counts}, Root: rootOf(c)})
		return verify(c, err, all, identity)
	}
}

func scatter(kind coll.Kind) func(*core.Comm, cluster) error {
	return func(c *core.Comm, _ cluster) error {
		var all, counts []int
		if c.Rank() == rootOf(c) {
			all, counts = filled(c.Size(), identity), slices.Repeat([]int{1}, c.Size())
		}
		mine := []int{-1}
		err := c.Collective(&coll.Call{Kind: kind, Send: buffer(all), SendLayout: coll.Layout{Counts: counts}, Recv: buffer(mine), Root: rootOf(c)})
		return verify(c, err, mine, func(int) int { return c.Rank() })
	}
}

func alltoall(c *core.Comm, _ cluster) error {
	values := filled(c.Size(), func(to int) int { return c.Rank()*c.Size() + to })
	err := c.Collective(&coll.Call{Kind: coll.Alltoall, InPlace: true, Recv: buffer(values)})
	return verify(c, err, values, func(from int) int { return from*c.Size() + c.Rank() })
}

// split has up to 500 ranks compare their group with the plain model's.
func split(choose func(rank int, at cluster) (color, key int)) func(*core.Comm, cluster) error {
	return func(c *core.Comm, at cluster) error {
		color, key := choose(c.Rank(), at)
		d, err := c.Split(color, key)
		if err != nil || color == core.Undefined {
			return err
		}
		if c.Rank()%(c.Size()/500+1) != 0 {
			return d.Free()
		}
		var ranks []int
		for rank := range c.Size() {
			if other, _ := choose(rank, at); other == color {
				ranks = append(ranks, rank)
			}
		}
		slices.SortStableFunc(ranks, func(a, b int) int {
			_, x := choose(a, at)
			_, y := choose(b, at)
			return x - y
		})
		want, err := c.Group().Include(ranks)
		if err == nil && (d.Group().Compare(want) != core.Identical || ranks[d.Rank()] != c.Rank()) {
			err = fmt.Errorf("rank %d is in the wrong group", c.Rank())
		}
		return cmp.Or(err, d.Free())
	}
}
