package datatype

import "github.com/tandem-mpi/tandem/internal/data/memcopy"

// A piece is count repetitions, stride bytes apart, of either one run of unit
// bytes or a group that packs to unit bytes. Every plan is a tree of pieces.
// No piece is empty, except the zero piece, which is the plan of an empty type.
type piece struct {
	disp   int // of the first repetition
	count  int
	stride int // zero if count is 1
	unit   int
	body   *group // nil for a run
	start  int    // packed offset within the enclosing group
}

// A group is a sequence of pieces. Types share groups and never change them.
type group struct {
	pieces []piece
	// runs has an entry for each piece, which is empty unless the piece is a
	// single run. It is the compact form in which long lists are copied.
	runs []memcopy.Run
	// columns lists the group's runs if they are few and short. Many
	// repetitions then move fastest one column at a time, as strided copies.
	columns []column
}

type column struct{ disp, start, size int }

const (
	// maxColumns and maxColumnSize end where a loop over rows costs no more.
	maxColumns    = 16
	maxColumnSize = 128
	// maxInline bounds the pieces that a plan gains by absorbing its members'
	// groups, which keeps its size proportional to the description.
	maxInline = 32
	// minProgression is the fewest evenly spaced pieces for which it pays to
	// interrupt a list. A list that is one progression always folds.
	minProgression = 16
)

func (p *piece) size() int   { return p.count * p.unit }
func (p *piece) isRun() bool { return p.count == 1 && p.body == nil }

// repeat returns the plan of count > 0 instances of t, stride bytes apart.
// t must hold data, and the caller has checked that the result is within limits.
func (t *Type) repeat(count, stride int) piece {
	p := t.plan
	switch {
	case count == 1:
	case p.isRun() && stride == p.unit:
		p.unit *= count
	case p.count == 1:
		p.count, p.stride = count, stride
	case p.count*p.stride == stride:
		p.count *= count
	default:
		p = piece{count: count, stride: stride, unit: t.size, body: t.wrapped}
	}
	return p
}

// appendPiece adds p to a sequence. Two neighbours merge only if each is a
// single run: a repetition that merely starts where a run ends has gaps of its own.
func appendPiece(pieces []piece, p piece) []piece {
	if p.count == 1 && p.body != nil && len(pieces)+len(p.body.pieces) <= maxInline {
		for _, member := range p.body.pieces {
			member.disp += p.disp
			pieces = appendMerged(pieces, member)
		}
		return pieces
	}
	return appendMerged(pieces, p)
}

func appendMerged(pieces []piece, p piece) []piece {
	if n := len(pieces); n > 0 {
		if last := &pieces[n-1]; last.isRun() && p.isRun() && last.disp+last.unit == p.disp {
			last.unit += p.unit
			return pieces
		}
	}
	return append(pieces, p)
}

// foldProgressions replaces, in place, each stretch of equal and evenly spaced
// pieces by one repetition, so a regular layout is fast however it was described.
func foldProgressions(pieces []piece) []piece {
	folded, least := pieces[:0], max(min(minProgression, len(pieces)), 2)
	for len(pieces) > 0 {
		p, n := pieces[0], 1
		if p.count == 1 && len(pieces) >= least {
			stride := pieces[1].disp - p.disp
			for n < len(pieces) && pieces[n].count == 1 && pieces[n].unit == p.unit &&
				pieces[n].body == p.body && pieces[n].disp-pieces[n-1].disp == stride {
				n++
			}
			if n >= least {
				p.count, p.stride = n, stride
			} else {
				n = 1
			}
		}
		folded, pieces = append(folded, p), pieces[n:]
	}
	return folded
}

// sequence returns the plan that visits pieces in order. It takes over the slice.
func sequence(pieces []piece) piece {
	pieces = foldProgressions(pieces)
	switch len(pieces) {
	case 0:
		return piece{}
	case 1:
		p := pieces[0]
		p.start = 0
		return p
	}
	if len(pieces) < cap(pieces)/2 {
		pieces = append([]piece(nil), pieces...)
	}
	g := newGroup(pieces)
	last := &pieces[len(pieces)-1]
	return piece{count: 1, unit: last.start + last.size(), body: g}
}

func newGroup(pieces []piece) *group {
	start, runs := 0, make([]memcopy.Run, len(pieces))
	for i := range pieces {
		p := &pieces[i]
		if p.isRun() {
			runs[i] = memcopy.Run{Disp: p.disp, Size: p.unit}
		}
		p.start = start
		start += p.size()
	}
	return &group{pieces: pieces, runs: runs, columns: columnsOf(pieces)}
}

func columnsOf(pieces []piece) []column {
	var columns []column
	for _, p := range pieces {
		inner := []column{{size: p.unit}}
		if p.body != nil {
			inner = p.body.columns
		}
		if inner == nil || inner[0].size > maxColumnSize || p.count > (maxColumns-len(columns))/len(inner) {
			return nil
		}
		for i := range p.count {
			for _, c := range inner {
				columns = append(columns, column{p.disp + i*p.stride + c.disp, p.start + i*p.unit + c.start, c.size})
			}
		}
	}
	return columns
}

// find returns the index of the piece that holds the packed byte at offset.
func (g *group) find(offset int) int {
	if offset == 0 {
		return 0
	}
	lo, hi := 0, len(g.pieces)
	for hi-lo > 1 {
		if mid := (lo + hi) / 2; g.pieces[mid].start <= offset {
			lo = mid
		} else {
			hi = mid
		}
	}
	return lo
}
