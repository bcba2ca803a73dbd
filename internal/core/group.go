package core

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A Comparison tells how alike two groups or communicators are. The values are
// those of the MPI 5.0 ABI, and grow as the likeness shrinks.
type Comparison int

// The results of a comparison.
const (
	Identical Comparison = 201 + iota
	Congruent
	Similar
	Unequal
)

// A Group is an ordered set of processes. It never changes. The zero Group is
// the empty one.
type Group struct {
	members []int32 // indices in the table of processes
}

// Size returns the number of members.
func (g Group) Size() int { return len(g.members) }

// Rank returns this process's rank in g, or Undefined.
func (g Group) Rank() int {
	if j := current.Load(); j != nil {
		if rank := slices.Index(g.members, int32(j.procs.Self())); rank >= 0 {
			return rank
		}
	}
	return Undefined
}

// index maps each member to its rank in g.
func (g Group) index() map[int32]int {
	ranks := make(map[int32]int, len(g.members))
	for rank, m := range g.members {
		ranks[m] = rank
	}
	return ranks
}

func (g Group) checkRank(rank int) error {
	if uint(rank) >= uint(g.Size()) {
		return mpierr.Rank.Errorf("there is no rank %d among %d; ranks count from 0", rank, g.Size())
	}
	return nil
}

// Translate returns the rank in to of each of g's ranks, or Undefined for one
// that is not in it. ProcNull stays ProcNull.
func (g Group) Translate(ranks []int, to Group) ([]int, error) {
	index := to.index()
	translated := make([]int, len(ranks))
	for i, rank := range ranks {
		if rank == ProcNull {
			translated[i] = ProcNull
			continue
		}
		if err := g.checkRank(rank); err != nil {
			return nil, err
		}
		there, ok := index[g.members[rank]]
		if !ok {
			there = Undefined
		}
		translated[i] = there
	}
	return translated, nil
}

// Compare returns Identical, Similar or Unequal.
func (g Group) Compare(other Group) Comparison {
	switch {
	case slices.Equal(g.members, other.members):
		return Identical
	case g.Size() == other.Size() && g.Difference(other).Size() == 0:
		return Similar
	}
	return Unequal
}

// Union returns g's members, then those that only other has.
func (g Group) Union(other Group) Group {
	return Group{slices.Concat(g.members, other.Difference(g).members)}
}

// Intersection returns the members of g that other has too, in g's order.
func (g Group) Intersection(other Group) Group { return g.filter(other, true) }

// Difference returns the members of g that other lacks, in g's order.
func (g Group) Difference(other Group) Group { return g.filter(other, false) }

func (g Group) filter(other Group, shared bool) (kept Group) {
	index := other.index()
	for _, m := range g.members {
		if _, ok := index[m]; ok == shared {
			kept.members = append(kept.members, m)
		}
	}
	return kept
}

// Include returns the group of the given ranks of g, in that order.
func (g Group) Include(ranks []int) (Group, error) {
	seen := make([]bool, g.Size())
	members := make([]int32, 0, min(len(ranks), g.Size()))
	for _, rank := range ranks {
		if err := g.checkRank(rank); err != nil {
			return Group{}, err
		}
		if seen[rank] {
			return Group{}, mpierr.Rank.Errorf("rank %d is named twice; name each once", rank)
		}
		seen[rank] = true
		members = append(members, g.members[rank])
	}
	return Group{members}, nil
}

// Exclude returns g without the given ranks.
func (g Group) Exclude(ranks []int) (Group, error) { return g.without(g.Include(ranks)) }

func (g Group) without(part Group, err error) (Group, error) {
	if err != nil {
		return Group{}, err
	}
	return g.Difference(part), nil
}

// A RankRange is First, First+Stride and so on, as far as Last.
type RankRange struct{ First, Last, Stride int }

// IncludeRanges is Include for the ranks of some ranges.
func (g Group) IncludeRanges(ranges []RankRange) (Group, error) {
	var ranks []int
	for _, r := range ranges {
		if r.Stride == 0 || r.Stride > 0 && r.Last < r.First || r.Stride < 0 && r.Last > r.First {
			return Group{}, mpierr.Arg.Errorf("a stride of %d does not lead from rank %d to %d; give one that does", r.Stride, r.First, r.Last)
		}
		// One rank too many is enough for Include to find the fault.
		for rank := r.First; min(r.First, r.Last) <= rank && rank <= max(r.First, r.Last) && len(ranks) <= g.Size(); rank += r.Stride {
			ranks = append(ranks, rank)
		}
	}
	return g.Include(ranks)
}

// ExcludeRanges is Exclude for the ranks of some ranges.
func (g Group) ExcludeRanges(ranges []RankRange) (Group, error) {
	return g.without(g.IncludeRanges(ranges))
}
