package abi

import "github.com/tandem-mpi/tandem/internal/core"

// A Group is a group with a handle.
type Group struct {
	object
	core.Group
}

var _ = groups.define(MPI_GROUP_EMPTY, &Group{})

func newGroup(g core.Group) Handle {
	if g.Size() == 0 {
		return MPI_GROUP_EMPTY
	}
	return groups.add(&Group{Group: g}).handle
}

func mpiGroupSize(g *Group) int                   { return g.Size() }
func mpiGroupRank(g *Group) int                   { return g.Rank() }
func mpiGroupCompare(a, b *Group) core.Comparison { return a.Compare(b.Group) }
func mpiGroupUnion(a, b *Group) core.Group        { return a.Union(b.Group) }
func mpiGroupIntersection(a, b *Group) core.Group { return a.Intersection(b.Group) }
func mpiGroupDifference(a, b *Group) core.Group   { return a.Difference(b.Group) }

func mpiGroupIncl(g *Group, n int, ranks Ints) (core.Group, error) { return g.Include(ranks.read(n)) }
func mpiGroupExcl(g *Group, n int, ranks Ints) (core.Group, error) { return g.Exclude(ranks.read(n)) }

func rankRanges(p Addr, n int) (list []core.RankRange) {
	for _, r := range array[[3]int32](p, n) {
		list = append(list, core.RankRange{First: int(r[0]), Last: int(r[1]), Stride: int(r[2])})
	}
	return list
}

func mpiGroupRangeIncl(g *Group, n int, ranges Addr) (core.Group, error) {
	return g.IncludeRanges(rankRanges(ranges, n))
}

func mpiGroupRangeExcl(g *Group, n int, ranges Addr) (core.Group, error) {
	return g.ExcludeRanges(rankRanges(ranges, n))
}

func mpiGroupTranslateRanks(from *Group, n int, ranks Ints, to *Group, translated Ints) {
	translated.write(must(from.Translate(ranks.read(n), to.Group)))
}

func mpiGroupFree(h *Handle) {
	if *h != MPI_GROUP_EMPTY { // constructors return it, so programs free it
		groups.free(h)
	}
	*h = MPI_GROUP_NULL
}
