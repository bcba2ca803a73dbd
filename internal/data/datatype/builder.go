package datatype

// A builder assembles a type from blocks, in the order of its type map. If a
// limit is exceeded on the way, it still yields a type, which must be discarded.
type builder struct {
	limited
	t      Type
	ub     int // the highest explicit upper bound, if t.resized
	pieces []piece
}

// add appends count instances of elem, the first at disp and stride bytes apart.
func (b *builder) add(disp, count, stride int, elem *Type) {
	t := &b.t
	if count == 0 || (elem.size == 0 && !elem.resized) {
		if t.size == 0 {
			t.element = elem.element
		}
		return
	}
	last := b.mul(count-1, stride)
	low, high := b.sum(disp, min(last, 0)), b.sum(disp, max(last, 0))
	if elem.resized {
		lb, ub := b.sum(low, elem.lb), b.sum(high, elem.lb+elem.extent)
		if !t.resized {
			t.resized, t.lb, b.ub = true, lb, ub
		}
		t.lb, b.ub = min(t.lb, lb), max(b.ub, ub)
	}
	if elem.size == 0 {
		return
	}

	lo, hi := b.sum(low, elem.trueLB), b.sum(high, elem.trueUB)
	if t.size == 0 {
		t.trueLB, t.trueUB, t.element = lo, hi, elem.element
	} else {
		t.element = commonElement(t.element, elem.element)
	}
	t.trueLB, t.trueUB = min(t.trueLB, lo), max(t.trueUB, hi)
	t.align = max(t.align, elem.align)
	t.size = b.sum(t.size, b.mul(count, elem.size))
	if b.exceeded {
		return
	}
	t.appendTerm(count, elem)
	p := elem.repeat(count, stride)
	p.disp += disp
	b.pieces = appendPiece(b.pieces, p)
}

// resize overrides the bounds of everything added so far.
func (b *builder) resize(lb, extent int) {
	b.t.resized, b.t.lb, b.ub = true, lb, b.sum(lb, extent)
}

// finish returns the type. Unless its bounds are explicit, they enclose the
// data, and the extent is rounded up to the alignment.
func (b *builder) finish() *Type {
	if b.sum(b.t.trueUB, -b.t.trueLB); b.exceeded {
		return &Type{}
	}
	t := new(b.t)
	t.align = max(t.align, 1)
	if t.resized {
		t.extent = b.sum(b.ub, -t.lb)
	} else {
		t.lb = t.trueLB
		t.extent = (t.TrueExtent() + t.align - 1) / t.align * t.align
	}
	t.kind = KindCount
	if t.element != nil {
		t.kind = t.element.kind
	}
	t.setCode()
	t.setPlan(sequence(b.pieces))
	return t
}

// nest returns the type so far, and starts afresh on one that will enclose it.
func (b *builder) nest() *Type {
	t := b.finish()
	*b = builder{limited: b.limited}
	return t
}
