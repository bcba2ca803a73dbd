package rma

import "math/rand/v2"

// A tree holds regions that do not overlap, in order of their bases. It is a
// treap, so each method takes logarithmic time whatever the order of the calls.
type tree struct{ root *region }

// links make a region a node of a tree.
type links struct {
	below, above *region
	priority     uint32 // random; no lower than those of its descendants
}

// after returns the first region that ends after at, or nil.
func (t *tree) after(at int) (first *region) {
	for r := t.root; r != nil; {
		if r.base+r.size > at {
			first, r = r, r.below
		} else {
			r = r.above
		}
	}
	return first
}

// insert adds r, unless it overlaps another region.
func (t *tree) insert(r *region) bool {
	if next := t.after(r.base); next != nil && next.base < r.base+r.size {
		return false
	}
	r.links = links{priority: rand.Uint32()}
	below, above := split(t.root, r.base)
	t.root = join(join(below, r), above)
	return true
}

// remove takes out the region that starts at base, if there is one.
func (t *tree) remove(base int) *region {
	below, rest := split(t.root, base)
	r, above := split(rest, base+1)
	t.root = join(below, above)
	return r
}

// split divides a subtree into the regions that start before base, and the others.
func split(r *region, base int) (below, above *region) {
	switch {
	case r == nil:
		return nil, nil
	case r.base < base:
		r.above, above = split(r.above, base)
		return r, above
	}
	below, r.below = split(r.below, base)
	return below, r
}

// join undoes split.
func join(below, above *region) *region {
	switch {
	case below == nil:
		return above
	case above == nil:
		return below
	case below.priority > above.priority:
		below.above = join(below.above, above)
		return below
	}
	above.below = join(below, above.below)
	return above
}

// appendTo appends the subtree under r, in order.
func (r *region) appendTo(list []*region) []*region {
	if r == nil {
		return list
	}
	return r.above.appendTo(append(r.below.appendTo(list), r))
}
