package codec

import "reflect"

const (
	// maxDepth keeps the recursions, here and in gob, well inside Go's 1 GB of stack.
	maxDepth = 1 << 18
	// interfaceDepth is what an interface counts for. Gob copies all that lies below
	// one, so its time grows with the square of their nesting.
	interfaceDepth = 64

	// Gob sends a part once for each reference to it, which can take exponential
	// time. Beyond freeRepeats parts, a value may grow maxGrowth times by that.
	freeRepeats = 1 << 24
	maxGrowth   = 1 << 10
	// Only what holds at least this many parts is remembered, so that most
	// references cost no entry in a map.
	heavy = 256
)

// A reference is a pointer, slice or map. The plan tells a struct from its first field.
type reference struct {
	address uintptr
	length  int
	plan    *plan
}

// bounds ends a walk that would not end in time linear in the value's size.
type bounds struct {
	depth     int
	path      []reference // those that led here
	seen      map[reference]bool
	repeating bool // the walk is below a reference that it has followed before
	parts     int
	repeats   int // the parts met while repeating
}

// A visit is what leave needs to know.
type visit struct {
	parts     int
	repeating bool
}

// descend enters a part of the value.
func (b *bounds) descend(levels int) *refusal {
	b.parts++
	if b.repeating {
		b.repeats++
	}
	if b.depth += levels; b.depth > maxDepth {
		return errTooDeep()
	}
	return nil
}

func errTooDeep() *refusal {
	return refuse("lies deeper than the limit of %d levels, or in a cycle; keep long chains in a slice", maxDepth)
}

// enter follows a reference, until leave.
func (b *bounds) enter(v reflect.Value, p *plan) (visit, *refusal) {
	ref := reference{address: v.Pointer(), plan: p}
	if v.Kind() == reflect.Slice {
		ref.length = v.Len()
	}
	// Floyd's test: on a path that runs in a cycle, the end comes to equal the middle.
	if n := len(b.path); n > 0 && b.path[n/2] == ref {
		return visit{}, refuse("leads back to a value that contains it; break the cycle, as with indices in place of pointers")
	}
	if b.repeats > freeRepeats && b.repeats/maxGrowth > b.parts-b.repeats {
		return visit{}, refuse("is shared so often that a copy for each reference would make the value over %d times larger; send it once, and refer to it by an index", maxGrowth)
	}
	before := visit{b.parts, b.repeating}
	b.path, b.repeating = append(b.path, ref), b.repeating || b.seen[ref]
	return before, nil
}

func (b *bounds) leave(before visit) {
	last := len(b.path) - 1
	if !b.repeating && b.parts-before.parts >= heavy {
		if b.seen == nil {
			b.seen = map[reference]bool{}
		}
		b.seen[b.path[last]] = true
	}
	b.path, b.repeating = b.path[:last], before.repeating
}
