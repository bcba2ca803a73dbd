package abi

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/core"
)

// A Group is a group with a handle.
type Group struct {
	object
	core.Group
	session *Session // from which it derives, if any
}

var emptyGroup = groups.define(MPI_GROUP_EMPTY, &Group{})

// group gives a handle to a group that derives from s, or from no session if s is nil.
func (s *Session) group(g core.Group) *Group {
	if g.Size() == 0 {
		return emptyGroup
	}
	return groups.add(&Group{Group: g, session: s})
}

func newGroup(g core.Group) Handle { return (*Session)(nil).group(g).handle }

func mpiGroupSize(g *Group) int                   { return g.Size() }
func mpiGroupRank(g *Group) int                   { return g.Rank() }
func mpiGroupCompare(a, b *Group) core.Comparison { return a.Compare(b.Group) }
func mpiGroupIntersection(a, b *Group) *Group     { return a.session.group(a.Intersection(b.Group)) }
func mpiGroupDifference(a, b *Group) *Group       { return a.session.group(a.Difference(b.Group)) }
func mpiGroupUnion(a, b *Group) *Group            { return cmp.Or(a.session, b.session).group(a.Union(b.Group)) }

func mpiGroupIncl(g *Group, n int, ranks Ints) *Group {
	return g.session.group(must(g.Include(ranks.read(n))))
}

func mpiGroupExcl(g *Group, n int, ranks Ints) *Group {
	return g.session.group(must(g.Exclude(ranks.read(n))))
}

func rankRanges(p Addr, n int) (list []core.RankRange) {
	for _, r := range array[[3]int32](p, n) {
		list = append(list, core.RankRange{First: int(r[0]), Last: int(r[1]), Stride: int(r[2])})
	}
	return list
}

func mpiGroupRangeIncl(g *Group, n int, ranges Addr) *Group {
	return g.session.group(must(g.IncludeRanges(rankRanges(ranges, n))))
}

func mpiGroupRangeExcl(g *Group, n int, ranges Addr) *Group {
	return g.session.group(must(g.ExcludeRanges(rankRanges(ranges, n))))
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
