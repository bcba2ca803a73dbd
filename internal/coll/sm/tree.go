package sm

import "math/bits"

// A Tree is the one way in which operands are grouped, here and in messages: a
// perfect binary tree, of whose leaves the first few hold two ranks. Each subtree
// is a range of ranks.
type Tree struct{ Leaves, Pairs int }

// TreeOf returns the tree of that many ranks.
func TreeOf(ranks int) Tree {
	leaves := 1 << (bits.Len(uint(ranks)) - 1)
	return Tree{leaves, ranks - leaves}
}

// First returns the lowest rank of a leaf.
func (t Tree) First(leaf int) int { return leaf + min(leaf, t.Pairs) }

// Leaf returns the leaf of a rank.
func (t Tree) Leaf(rank int) int { return max(rank/2, rank-t.Pairs) }

// Split returns where the subtree of the ranks from lo to hi divides.
func (t Tree) Split(lo, hi int) int {
	if hi-lo == 2 {
		return lo + 1
	}
	return t.First((t.Leaf(lo) + t.Leaf(hi)) / 2)
}
