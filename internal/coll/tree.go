package coll

import "math/bits"

// A tree is the one way in which operands are grouped: a perfect binary tree, of
// whose leaves the first few hold two ranks. Each subtree is a range of ranks.
type tree struct{ leaves, pairs int }

func treeOf(ranks int) tree {
	leaves := 1 << (bits.Len(uint(ranks)) - 1)
	return tree{leaves, ranks - leaves}
}

// first returns the lowest rank of a leaf.
func (t tree) first(leaf int) int { return leaf + min(leaf, t.pairs) }

func (t tree) leaf(rank int) int { return max(rank/2, rank-t.pairs) }

// split returns where the subtree of the ranks from lo to hi divides.
func (t tree) split(lo, hi int) int {
	if hi-lo == 2 {
		return lo + 1
	}
	return t.first((t.leaf(lo) + t.leaf(hi)) / 2)
}

// An edge leads to a peer, and carries the data of the ranks from lo to hi.
type edge struct{ peer, lo, hi int }

// branch returns this rank's edges when each subtree is served by the root if it
// holds that, and else by its lowest rank. The largest child comes first, and the
// children last until the next call. The root is its own parent.
func (s *schedule) branch(v view, root int) (parent edge, children []edge) {
	t := treeOf(len(v.ranks))
	parent, children = edge{root, 0, len(v.ranks)}, s.edges[:0]
	for at := parent; at.hi-at.lo > 1; { // the subtree that holds this rank, and who serves it
		mid := t.split(at.lo, at.hi)
		kept, given := edge{at.peer, at.lo, mid}, edge{mid, mid, at.hi}
		if at.peer >= mid {
			kept, given = edge{at.peer, mid, at.hi}, edge{at.lo, at.lo, mid}
		}
		switch v.me {
		case kept.peer:
			children = append(children, given)
		case given.peer:
			parent = edge{kept.peer, given.lo, given.hi}
		}
		if at = kept; given.lo <= v.me && v.me < given.hi {
			at = given
		}
	}
	s.edges = children
	return parent, children
}

// around returns the index of the rank d places on, for d from -n to n.
func (v view) around(d int) int {
	i, n := v.me+d, len(v.ranks)
	switch {
	case i < 0:
		return i + n
	case i >= n:
		return i - n
	}
	return i
}
