package mpi

import "github.com/tandem-mpi/tandem/internal/core"

// Comparison tells how alike two groups or communicators are.
type Comparison int

// The results of [Group.Compare] and [Comm.Compare].
const (
	Identical = Comparison(core.Identical) // one communicator, or groups with the same members in the same order
	Congruent = Comparison(core.Congruent) // two communicators with identical groups
	Similar   = Comparison(core.Similar)   // the same members in another order
	Unequal   = Comparison(core.Unequal)   // different members
)

// Group is an ordered set of processes, from [Comm.Group]. It never changes and
// needs no freeing, and its methods do not communicate. The zero Group is empty.
type Group struct{ g core.Group }

func newGroup(g core.Group, err error) (Group, error) { return Group{g}, err }

// Size returns the number of members.
func (g Group) Size() int { return g.g.Size() }

// Rank returns this process's rank in g, or [Undefined].
func (g Group) Rank() int { return g.g.Rank() }

// Translate returns, for some ranks of g, the ranks of the same processes in to.
// That is [Undefined] for one that is not in it, and [ProcNull] for ProcNull.
func (g Group) Translate(ranks []int, to Group) ([]int, error) { return g.g.Translate(ranks, to.g) }

// Compare returns [Identical], [Similar] or [Unequal].
func (g Group) Compare(other Group) Comparison { return Comparison(g.g.Compare(other.g)) }

// Union returns g's members, followed by those that only other has.
func (g Group) Union(other Group) Group { return Group{g.g.Union(other.g)} }

// Intersection returns the members of g that other has too, in g's order.
func (g Group) Intersection(other Group) Group { return Group{g.g.Intersection(other.g)} }

// Difference returns the members of g that other lacks, in g's order.
func (g Group) Difference(other Group) Group { return Group{g.g.Difference(other.g)} }

// Include returns the group of the given ranks of g, in that order. None may be
// named twice.
func (g Group) Include(ranks ...int) (Group, error) { return newGroup(g.g.Include(ranks)) }

// Exclude returns g without the given ranks. None may be named twice.
func (g Group) Exclude(ranks ...int) (Group, error) { return newGroup(g.g.Exclude(ranks)) }

// RankRange is the ranks First, First+Stride and so on, up to and including Last.
// A negative Stride counts down.
type RankRange struct{ First, Last, Stride int }

// IncludeRanges is [Group.Include] for the ranks of some ranges.
func (g Group) IncludeRanges(ranges ...RankRange) (Group, error) {
	return newGroup(g.g.IncludeRanges(coreRanges(ranges)))
}

// ExcludeRanges is [Group.Exclude] for the ranks of some ranges.
func (g Group) ExcludeRanges(ranges ...RankRange) (Group, error) {
	return newGroup(g.g.ExcludeRanges(coreRanges(ranges)))
}

func coreRanges(ranges []RankRange) []core.RankRange {
	converted := make([]core.RankRange, len(ranges))
	for i, r := range ranges {
		converted[i] = core.RankRange(r)
	}
	return converted
}
