package datatype

import "iter"

// A Stripe is Count runs of Size bytes, the first at displacement At and each
// next one Stride bytes further. Stride is zero if Count is 1.
type Stripe struct{ At, Size, Stride, Count int }

// Stripes is Type.Runs with evenly spaced runs yielded as one, so its cost
// follows the plan and not the number of runs. Runs that touch may stay apart.
func (t *Type) Stripes(offset, length int) iter.Seq[Stripe] {
	return func(yield func(Stripe) bool) {
		if length > 0 && t.size > 0 {
			p := t.repeat((offset+length-1)/t.size+1, t.extent)
			p.stripes(0, offset, offset+length, yield)
		}
	}
}

// stripes visits the packed bytes [from, to) of p.
func (p *piece) stripes(at, from, to int, yield func(Stripe) bool) bool {
	i := from / p.unit
	at, from, to = at+p.disp+i*p.stride, from-i*p.unit, to-i*p.unit
	for to > 0 {
		end, n := min(to, p.unit), 1
		if p.body == nil {
			s := Stripe{At: at + from, Size: end - from, Count: 1}
			if from == 0 && to >= 2*p.unit {
				n = to / p.unit
				s.Stride, s.Count = p.stride, n
			}
			if !yield(s) {
				return false
			}
		} else {
			pieces := p.body.pieces
			for j := p.body.find(from); j < len(pieces) && pieces[j].start < end; j++ {
				q := &pieces[j]
				if !q.stripes(at, max(from-q.start, 0), min(end-q.start, q.size()), yield) {
					return false
				}
			}
		}
		at, from, to = at+n*p.stride, 0, to-n*p.unit
	}
	return true
}

// Ascending reports whether, within one instance, each packed byte lies beyond
// the one before it.
func (t *Type) Ascending() bool {
	return t.size == 0 || t.plan.ascent(map[*group]ascent{}).ok
}

// An ascent is the range of displacements that a piece covers, if it ascends.
type ascent struct {
	lo, hi int
	ok     bool
}

func (p *piece) ascent(known map[*group]ascent) ascent {
	a := ascent{hi: p.unit, ok: true}
	if p.body != nil {
		a = p.body.ascent(known)
	}
	ok := a.ok && (p.count == 1 || p.stride >= a.hi-a.lo)
	return ascent{p.disp + a.lo, p.disp + (p.count-1)*p.stride + a.hi, ok}
}

func (g *group) ascent(known map[*group]ascent) ascent {
	a, seen := known[g]
	if seen {
		return a
	}
	a = g.pieces[0].ascent(known)
	for i := 1; a.ok && i < len(g.pieces); i++ {
		next := g.pieces[i].ascent(known)
		a.hi, a.ok = next.hi, next.ok && next.lo >= a.hi
	}
	known[g] = a
	return a
}
