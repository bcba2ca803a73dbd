package datatype

import "iter"

// Runs yields the index in Mem and the length of each run of memory that holds
// the packed bytes [offset, offset+length), in packed order. Runs that touch are
// merged. It stops early at the buffer's end.
func (b *Buffer) Runs(offset, length int) iter.Seq2[int, int] {
	return func(yield func(index, length int) bool) {
		walkRuns(b.Type, b.Origin, offset, min(length, b.Size()-offset), yield)
	}
}

// Runs is Buffer.Runs for an endless sequence of instances, as in a file view.
// It yields displacements; Span tells whether those are within limits.
func (t *Type) Runs(offset, length int) iter.Seq2[int, int] {
	return func(yield func(disp, length int) bool) { walkRuns(t, 0, offset, length, yield) }
}

func walkRuns(t *Type, origin, offset, length int, yield func(at, length int) bool) {
	if length <= 0 || t.size == 0 {
		return
	}
	p := t.repeat((offset+length-1)/t.size+1, t.extent)
	var pending run
	if p.runs(origin, offset, offset+length, &pending, yield) {
		yield(pending.at, pending.length)
	}
}

type run struct{ at, length int }

// runs visits the packed bytes [from, to) of p. The latest run stays in pending
// until one comes that does not extend it.
func (p *piece) runs(at, from, to int, pending *run, yield func(at, length int) bool) bool {
	i := from / p.unit
	at, from, to = at+p.disp+i*p.stride, from-i*p.unit, to-i*p.unit
	for ; to > 0; at, from, to = at+p.stride, 0, to-p.unit {
		end := min(to, p.unit)
		switch {
		case p.body != nil:
			pieces := p.body.pieces
			for j := p.body.find(from); j < len(pieces) && pieces[j].start < end; j++ {
				q := &pieces[j]
				if !q.runs(at, max(from-q.start, 0), min(end-q.start, q.size()), pending, yield) {
					return false
				}
			}
		case pending.at+pending.length == at+from:
			pending.length += end - from
		case pending.length > 0 && !yield(pending.at, pending.length):
			return false
		default:
			*pending = run{at + from, end - from}
		}
	}
	return true
}
