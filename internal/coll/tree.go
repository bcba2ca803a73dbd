package coll

import "github.com/tandem-mpi/tandem/internal/coll/sm"

// An edge leads to a peer, and carries the data of the ranks from lo to hi.
type edge struct{ peer, lo, hi int }

// branch returns this rank's edges when each subtree is served by the root if it
// holds that, and else by its lowest rank. The largest child comes first, and the
// children last until the next call. The root is its own parent.
func (s *schedule) branch(v view, root int) (parent edge, children []edge) {
	t := sm.TreeOf(len(v.ranks))
	parent, children = edge{root, 0, len(v.ranks)}, s.edges[:0]
	for at := parent; at.hi-at.lo > 1; { // the subtree that holds this rank, and who serves it
		mid := t.Split(at.lo, at.hi)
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
