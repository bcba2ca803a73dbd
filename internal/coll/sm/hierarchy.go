package sm

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/tandem-mpi/tandem/internal/launch/place"
)

// A member reads the records of at most 2^fanBits others at one level. Members
// that take turns on a CPU pay a context switch for each level, so they read more.
const (
	fanBits               = 4
	oversubscribedFanBits = 5
)

// A hierarchy is a tree of domains, as one member sees it. It is cut from a
// binary tree, by which reductions group their operands.
type hierarchy struct {
	order    []int32 // the member at each position; a domain is a range of positions
	position []int
	// path leads from the top domain to the one that is this member alone.
	path []*domain
	// below lists the first members of the domains that branch off the path, from
	// the bottom up. Those within path[i] are below[:within[i]].
	below  []int32
	within []int
}

type domain struct {
	lo, hi   int
	height   int // 0 for one member
	children []*domain
	// folds is how many of the parent's reductions can be made once this operand is at hand.
	folds int
}

func (d *domain) holds(position int) bool { return d.lo <= position && position < d.hi }

// nobody is the root of an operation that has none.
const nobody = -1

// leader returns the member that speaks for d: the root if it holds that, and else its first.
func (h *hierarchy) leader(d *domain, root int) int32 {
	if root != nobody && d.holds(h.position[root]) {
		return int32(root)
	}
	return h.order[d.lo]
}

// reach returns the index in path of the largest domain that a member of the path's domains leads.
func (h *hierarchy) reach(member int32, root int) int {
	return slices.IndexFunc(h.path, func(d *domain) bool { return h.leader(d, root) == member })
}

// followers returns whom the leader of path[level] passes data down to.
func (h *hierarchy) followers(level int) []int32 { return h.below[:h.within[level]] }

// siblings returns the first members of the top's other children.
func (h *hierarchy) siblings() []int32 { return h.below[h.within[1]:] }

func (h *hierarchy) flat() bool { return h.path[0].height == 1 }

// A cutter makes domains.
type cutter struct {
	// boundary ranks what lies between a position and the one before: 0 for
	// nothing, and more for the border of a larger part of the machine.
	boundary []int
	split    func(lo, hi int) int
	fanBits  int
}

// level returns the largest boundary within a range.
func (c *cutter) level(lo, hi int) int { return slices.Max(c.boundary[lo+1 : hi]) }

func (c *cutter) domain(lo, hi int) *domain {
	d := &domain{lo: lo, hi: hi}
	if hi-lo == 1 {
		return d
	}
	level := c.level(lo, hi)
	ranges := c.children(nil, lo, hi, level, bits.UintSize)
	if len(ranges) > 1<<c.fanBits { // in as many levels as it takes, of about equal fans
		depth := bits.Len(uint(len(ranges) - 1))
		ranges = c.children(nil, lo, hi, level, ceilDiv(depth, ceilDiv(depth, c.fanBits)))
	}
	for _, r := range ranges {
		child := c.domain(r.lo, r.hi)
		child.folds = r.folds
		d.children, d.height = append(d.children, child), max(d.height, child.height+1)
	}
	return d
}

// children splits a range until no boundary of that level is left within a part.
func (c *cutter) children(ranges []domain, lo, hi, level, depth int) []domain {
	if hi-lo == 1 || depth == 0 || c.level(lo, hi) < level {
		return append(ranges, domain{lo: lo, hi: hi})
	}
	mid := c.split(lo, hi)
	ranges = c.children(c.children(ranges, lo, mid, level, depth-1), mid, hi, level, depth-1)
	ranges[len(ranges)-1].folds++
	return ranges
}

// atBoundary splits at the largest boundary, and among equals nearest the middle.
func (c *cutter) atBoundary(lo, hi int) int {
	level, best := c.level(lo, hi), lo
	distance := func(at int) int { return max(2*at-lo-hi, lo+hi-2*at) }
	for at := lo + 1; at < hi; at++ {
		if c.boundary[at] == level && distance(at) < distance(best) {
			best = at
		}
	}
	return best
}

func (c *cutter) hierarchy(order []int32, me int32) *hierarchy {
	h := &hierarchy{order: order, position: make([]int, len(order))}
	for position, member := range order {
		h.position[member] = position
	}
	mine := func(d *domain) bool { return d.holds(h.position[me]) }
	h.path = []*domain{c.domain(0, len(order))}
	for d := h.path[0]; d.height != 0; h.path = append(h.path, d) {
		d = d.children[slices.IndexFunc(d.children, mine)]
	}
	h.within = make([]int, len(h.path))
	for level, d := range slices.Backward(h.path) {
		for _, child := range d.children {
			if !mine(child) {
				h.below = append(h.below, order[child.lo])
			}
		}
		h.within[level] = len(h.below)
	}
	return h
}

// parts lists a locality's ids from the largest part to the smallest.
type parts [3]int

// nest orders the parts. An L3 cache may hold several NUMA nodes, or the reverse.
func nest(where []place.Locality) []parts {
	caches, nodes := map[int]bool{}, map[int]bool{}
	for _, at := range where {
		caches[at.L3], nodes[at.NUMANode] = true, true
	}
	nested := make([]parts, len(where))
	for i, at := range where {
		if nested[i] = (parts{at.Package, at.NUMANode, at.L3}); len(nodes) > len(caches) {
			nested[i] = parts{at.Package, at.L3, at.NUMANode}
		}
	}
	return nested
}

func boundaries(order []int32, where []parts) []int {
	boundary := make([]int, len(order))
	for position := 1; position < len(order); position++ {
		a, b := where[order[position-1]], where[order[position]]
		for i := range a {
			if a[i] != b[i] {
				boundary[position] = max(boundary[position], len(a)-i)
			}
		}
	}
	return boundary
}

// FewMembers are served best by one level, wherever they lie.
const FewMembers = 4

func (g *Group) arrange(localities []place.Locality) {
	n := len(g.members)
	fixed := cutter{boundary: make([]int, n), split: TreeOf(n).Split, fanBits: bits.UintSize - 2}
	g.flat = fixed.hierarchy(g.all, g.me)
	if g.ordered, g.near = g.flat, g.flat; n <= FewMembers {
		return
	}
	where := nest(localities)
	if fixed.fanBits = fanBits; g.oversubscribed {
		fixed.fanBits = oversubscribedFanBits
	}
	fixed.boundary = boundaries(g.all, where)
	g.ordered = fixed.hierarchy(g.all, g.me)

	order := slices.Clone(g.all)
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(slices.Compare(where[a][:], where[b][:]), cmp.Compare(a, b)) })
	free := cutter{boundary: boundaries(order, where), fanBits: fixed.fanBits}
	free.split = free.atBoundary
	g.near = free.hierarchy(order, g.me)
}

// children yields those of path[level] that do not hold this member.
func (h *hierarchy) children(level int) iter.Seq[*domain] {
	return func(yield func(*domain) bool) {
		for _, d := range h.path[level].children {
			if d != h.path[level+1] && !yield(d) {
				return
			}
		}
	}
}

// branches yields the domains that branch off the path within path[level], from the bottom up.
func (h *hierarchy) branches(level int) iter.Seq[*domain] {
	return func(yield func(*domain) bool) {
		for i := len(h.path) - 2; i >= level; i-- {
			for d := range h.children(i) {
				if !yield(d) {
					return
				}
			}
		}
	}
}
