package datatype

import (
	"fmt"
	"math"
	"sync/atomic"
)

// The limits on a type. A constructor refuses whatever passes one.
const (
	// MaxSize bounds every size, extent and displacement, in bytes. It covers
	// any address, and a sum of a few such values cannot overflow.
	MaxSize = 1 << 60
	// MaxDepth bounds the nesting of constructors, and so every recursion.
	MaxDepth = 1024
	// MaxBlocks bounds the blocks that one constructor lists.
	MaxBlocks = 1 << 27
	// MaxDims bounds the dimensions of an array.
	MaxDims = 64
)

// Type is an MPI datatype: a sequence of basic elements, each at a displacement.
type Type struct {
	size           int
	code           Code
	runLimit       int // the largest count whose bytes form a single run
	lb, extent     int
	trueLB, trueUB int
	align          int  // of the most demanding element
	resized        bool // the bounds were set explicitly, and outrank data in enclosing types

	plan    piece  // one instance
	wrapped *group // plan as a body, so that repeating it allocates nothing

	total   amount // of one instance
	terms   []term // the signature; empty for a scalar
	element *Type
	kind    Kind
	digest  digest

	misleading func() Arithmetic // of a Go type that may only look like an integer; else nil

	name     string
	depth    int
	contents Contents
	wire     *atomic.Pointer[[]byte] // filled on first use; nil if predefined
}

// Size returns the number of data bytes in one instance.
func (t *Type) Size() int { return t.size }

// LB returns the lower bound.
func (t *Type) LB() int { return t.lb }

// Extent returns the distance between consecutive instances. It may be negative.
func (t *Type) Extent() int { return t.extent }

// TrueLB returns the displacement of the lowest data byte.
func (t *Type) TrueLB() int { return t.trueLB }

// TrueExtent returns the number of bytes from the lowest data byte through the highest.
func (t *Type) TrueExtent() int { return t.trueUB - t.trueLB }

// Alignment returns the strictest alignment among the elements.
func (t *Type) Alignment() int { return t.align }

// Element returns the one predefined type that t is built from, or nil if there
// is not exactly one. A predefined type, even a pair, is its own element.
func (t *Type) Element() *Type { return t.element }

// Kind returns the kind of t's Element, or KindCount if it has none.
func (t *Type) Kind() Kind { return t.kind }

// Predefined reports whether t was made by no constructor.
func (t *Type) Predefined() bool { return t.element == t }

// String names a predefined type or a Go type, and sketches any other.
func (t *Type) String() string {
	if t.name != "" {
		return t.name
	}
	return fmt.Sprintf("%s of %s elements", t.contents.Combiner, t.kind)
}

// IsRun reports whether count instances lie in memory exactly as packed.
func (t *Type) IsRun(count int) bool { return count <= t.runLimit }

// Span returns the range of displacements [lo, hi) that count instances touch.
// It is empty if they hold no data.
func (t *Type) Span(count int) (lo, hi int, err error) {
	if count < 0 {
		return 0, 0, negative("count", count)
	}
	if count == 0 || t.size == 0 {
		return 0, 0, nil
	}
	var m limited
	m.mul(count, t.size)
	last := m.mul(count-1, t.extent)
	lo, hi = m.sum(t.trueLB, min(last, 0)), m.sum(t.trueUB, max(last, 0))
	if m.exceeded {
		return 0, 0, tooMany(count, t)
	}
	return lo, hi, nil
}

func (t *Type) setPlan(p piece) {
	t.plan = p
	switch {
	case t.size == 0, p.isRun() && t.extent == t.size:
		t.runLimit = math.MaxInt
	case p.isRun():
		t.runLimit = 1
	default:
		t.runLimit = 0
	}
	if p.count > 1 && t.wrapped == nil {
		t.wrapped = newGroup([]piece{p})
	}
}
