package datatype

import "github.com/tandem-mpi/tandem/internal/data/memcopy"

type direction uint8

const (
	packing   direction = iota // from the layout to packed bytes
	unpacking                  // from packed bytes to the layout
	mirroring                  // from the layout to the same layout elsewhere
)

const (
	// minColumnRows is the fewest repetitions that repay a call for each column.
	minColumnRows = 4
	// tileRows repetitions move at a time, so that the cache lines that one
	// column fetched are still in the L1 cache for the next.
	tileRows = 128
)

// A mover walks a plan and copies what it visits. Throughout, at is an index in
// mem and pos is a packed offset from the start of the buffer.
type mover struct {
	mem, other []byte
	shift      int // turns pos (when mirroring, at) into an index in other
	direction  direction
}

// piece moves the packed bytes [from, to) of p, whose enclosing group lies at at.
// Its own first packed byte is pos.
func (m *mover) piece(p *piece, at, pos, from, to int) {
	at += p.disp
	if from > 0 {
		i := from / p.unit
		at, pos, from, to = at+i*p.stride, pos+i*p.unit, from-i*p.unit, to-i*p.unit
		if from > 0 {
			m.part(p, at, pos, from, min(to, p.unit))
			if to <= p.unit {
				return
			}
			at, pos, to = at+p.stride, pos+p.unit, to-p.unit
		}
	}
	n := p.count
	if to < p.size() {
		n = to / p.unit
	}
	m.whole(p, at, pos, n)
	if rest := to - n*p.unit; rest > 0 {
		m.part(p, at+n*p.stride, pos+n*p.unit, 0, rest)
	}
}

// whole moves n entire repetitions of p, the first of which lies at at.
func (m *mover) whole(p *piece, at, pos, n int) {
	switch {
	case p.body == nil:
		m.strided(at, p.stride, pos, p.unit, p.unit, n)
	case p.body.columns != nil && n >= minColumnRows:
		done := m.masked(p, at, n)
		at, pos, n = at+done*p.stride, pos+done*p.unit, n-done
		for ; n > 0; n -= tileRows {
			for _, c := range p.body.columns {
				m.strided(at+c.disp, p.stride, pos+c.start, p.unit, c.size, min(n, tileRows))
			}
			at, pos = at+tileRows*p.stride, pos+tileRows*p.unit
		}
	default:
		for i := range n {
			m.part(p, at+i*p.stride, pos+i*p.unit, 0, p.unit)
		}
	}
}

// masked mirrors short repetitions, such as padded structs, several at a time. It
// returns how many of the first n it has moved.
func (m *mover) masked(p *piece, at, n int) int {
	if m.direction != mirroring || p.stride <= 0 || p.stride > memcopy.MaxMasked || n < tileRows {
		return 0
	}
	first, mask := p.body.columns[0].disp, uint64(0)
	for _, c := range p.body.columns {
		if c.disp < first || c.disp-first+c.size > p.stride {
			return 0
		}
		mask |= (1<<c.size - 1) << (c.disp - first)
	}
	return memcopy.Masked(m.other[at+first+m.shift:], m.mem[at+first:], mask, p.stride, n)
}

// part moves the packed bytes [from, to) of the one repetition of p that lies at at.
func (m *mover) part(p *piece, at, pos, from, to int) {
	if p.body == nil {
		m.run(at+from, pos+from, to-from)
		return
	}
	g := p.body
	for i := g.find(from); i < len(g.pieces); i++ {
		q := &g.pieces[i]
		switch {
		case q.start >= to:
			return
		case q.start < from || q.start+q.size() > to:
			m.piece(q, at, pos+q.start, max(from-q.start, 0), min(to-q.start, q.size()))
		case q.isRun():
			i += m.listed(at, pos+q.start, g.runs[i:], to-q.start) - 1
		default:
			m.whole(q, at+q.disp, pos+q.start, q.count)
		}
	}
}

func (m *mover) run(at, pos, size int) {
	mem := m.mem[at : at+size]
	switch m.direction {
	case packing:
		memcopy.Copy(m.other[pos+m.shift:], mem)
	case unpacking:
		memcopy.Copy(mem, m.other[pos+m.shift:])
	case mirroring:
		memcopy.Copy(m.other[at+m.shift:], mem)
	}
}

func (m *mover) strided(at, stride, pos, packedStride, size, count int) {
	switch m.direction {
	case packing:
		memcopy.Strided(m.other, pos+m.shift, packedStride, m.mem, at, stride, size, count)
	case unpacking:
		memcopy.Strided(m.mem, at, stride, m.other, pos+m.shift, packedStride, size, count)
	case mirroring:
		memcopy.Strided(m.other, at+m.shift, stride, m.mem, at, stride, size, count)
	}
}

// listed moves the leading runs that fit in limit bytes, and returns their number.
func (m *mover) listed(at, pos int, runs []memcopy.Run, limit int) int {
	layout := memcopy.Side{Mem: m.mem, At: at}
	other := memcopy.Side{Mem: m.other, At: pos + m.shift, Packed: true}
	switch m.direction {
	case unpacking:
		return memcopy.Listed(&layout, &other, runs, limit)
	case mirroring:
		other.At, other.Packed = at+m.shift, false
	}
	return memcopy.Listed(&other, &layout, runs, limit)
}
