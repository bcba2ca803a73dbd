package sm

import (
	"math/bits"

	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// Everyone is the root of an Allreduce.
const Everyone = nobody

// Up to maxUnshared bytes of others' operands, reading them all costs less than
// the steps that sharing the work takes.
const maxUnshared = 16 << 10

// hierarchyFor lets only an operator whose results cannot depend on it regroup its operands.
func (g *Group) hierarchyFor(k reduce.Kernel, size int) *hierarchy {
	if size == 0 || k.Exact() {
		return g.near
	}
	return g.ordered
}

func grainOf(k reduce.Kernel, size int) int {
	if size == 0 {
		return 1
	}
	return k.Grain()
}

// foldDomain sets dst to the reduction of an operand for each child of d.
func (p *Program) foldDomain(d *domain, dst spot, operands []spot, e extent) {
	stack := operands[:0]
	for i, child := range d.children {
		stack = append(stack, operands[i])
		for folded := range child.folds {
			depth, into := len(stack)-2, dst
			if i < len(d.children)-1 || folded < child.folds-1 {
				into = p.partial(depth, e)
			}
			p.fold(into, stack[depth], stack[depth+1], e)
			stack = append(stack[:depth], into)
		}
	}
}

// partial returns room for a piece of a partial result at one depth of a fold.
func (p *Program) partial(depth int, e extent) spot {
	for len(p.temps) <= depth {
		p.temps = append(p.temps, p.temp(e.stride))
	}
	return p.temps[depth]
}

// operands waits for the leaders of the children of path[level]. This member's own operand is mine.
func (p *Program) operands(h *hierarchy, level int, mine spot, e extent) []spot {
	p.spots = p.spots[:0]
	for _, d := range h.path[level].children {
		operand := mine
		if d != h.path[level+1] {
			operand = p.await(h.order[d.lo], 0, e.n)
		}
		p.spots = append(p.spots, operand)
	}
	return p.spots
}

// foldUp reduces the domains on the path, from the bottom to path[level], into dst.
func (p *Program) foldUp(h *hierarchy, level int, dst, value spot, e extent) {
	var between spot
	if level < len(h.path)-2 {
		between = p.temp(e.n)
	}
	for i := len(h.path) - 2; i >= level; i-- {
		into := between
		if i == level {
			into = dst
		}
		p.foldDomain(h.path[i], into, p.operands(h, i, value, e), e)
		value = into
	}
}

// postUp posts the reduction of path[level], which this member leads.
func (p *Program) postUp(h *hierarchy, level int, in Block, readers []int32, e extent) {
	if level == len(h.path)-1 {
		p.copy(p.claim(0, e.n, readers), p.at(in, e.stride), e)
	} else {
		value := p.packed(in, e)
		p.foldUp(h, level, p.claim(0, e.n, readers), value, e)
	}
	p.post(readers)
}

// Reduce leaves the result in the out of the root, or of Everyone. in and out may be the same.
func (p *Program) Reduce(g *Group, k reduce.Kernel, in, out Block, root int) {
	size := in.Size()
	h, grain := g.hierarchyFor(k, size), grainOf(k, size)
	switch others := min(len(g.members)-1, 1<<fanBits); {
	case others > 1 && size > maxInline && size*others > maxUnshared:
		p.begin(g, 2*h.path[0].height, k)
		p.reduceInShares(h, in, out, root, cut(size, p.divide(size, g.maxRecord, grain)))
	case root == Everyone:
		p.begin(g, min(h.path[0].height, 2), k)
		p.allreduce(h, in, out, cut(size, p.divide(size, g.maxRecord, grain)))
	default:
		p.begin(g, 1, k)
		p.reduceToRoot(h, in, out, root, cut(size, p.divide(size, max(g.streamed(size, 1), grain), grain)))
	}
	p.end()
}

func (p *Program) reduceToRoot(h *hierarchy, in, out Block, root int, e extent) {
	if level := h.reach(p.g.me, root); level != 0 {
		p.postUp(h, level, in, p.one(h.leader(h.path[level-1], root)), e)
		return
	}
	room, at := p.room(out, e)
	p.foldUp(h, 0, room, p.packed(in, e), e)
	if len(p.g.members) == 2 && e.n > maxInline {
		theirs := spot{index: 1 - p.g.me}
		p.add(spoil, e, theirs, theirs, theirs)
	}
	p.copy(at, room, e)
}

// allreduce has the leaders of the top's children exchange their results, which saves a step.
func (p *Program) allreduce(h *hierarchy, in, out Block, e extent) {
	level := max(h.reach(p.g.me, nobody), 1)
	if level > 1 {
		p.postUp(h, level, in, p.one(h.order[h.path[level-1].lo]), e)
		p.copy(p.at(out, e.stride), p.receiveDown(h, level, nobody, 1, e), e)
		return
	}
	p.symmetric = h.flat()
	p.postUp(h, 1, in, h.siblings(), e)
	if followers := h.followers(1); len(followers) != 0 {
		record := p.claim(1, e.n, followers)
		p.foldDomain(h.path[0], record, p.operands(h, 0, p.previous(), e), e)
		p.post(followers)
		p.copy(p.at(out, e.stride), record, e)
		return
	}
	mine := p.packed(in, e)
	room, at := p.room(out, e)
	p.foldDomain(h.path[0], room, p.operands(h, 0, mine, e), e)
	p.copy(at, room, e)
}

// shares divides each piece among the members of a domain.
type shares struct {
	e     extent
	grain int
}

func (s shares) each(d *domain) int { return roundUp(ceilDiv(s.e.n, d.hi-d.lo), s.grain) }

func (s shares) of(d *domain, position int) (lo, hi int) {
	lo = min((position-d.lo)*s.each(d), s.e.n)
	return lo, min(lo+s.each(d), s.e.n)
}

// owner returns the position whose share of d holds a byte.
func (s shares) owner(d *domain, at int) int { return d.lo + at/s.each(d) }

func (p *Program) sharesOf(e extent) shares {
	if grain := p.kernel.Grain(); lineSize%grain != 0 {
		return shares{e, grain}
	}
	return shares{e, lineSize}
}

// shareUp has each member of each domain reduce a share of what the domain's
// children have posted. A domain posts at the step that is its height.
func (p *Program) shareUp(h *hierarchy, s shares, in Block) {
	position, last := h.position[p.g.me], len(h.path)-1
	mates := func(level int) []int32 { return h.order[h.path[level].lo:h.path[level].hi] }

	input, record := p.at(in, s.e.stride), p.claim(0, s.e.n, mates(last-1))
	own := p.previous()
	if lo, hi := s.of(h.path[last-1], position); input.in == inLayout {
		p.copy(record, input, s.e)
	} else { // its own share of the first level stays where it is
		own = input
		p.copy(record, input, s.e.within(0, lo))
		p.copy(record.plus(hi), input.plus(hi), s.e.within(hi, s.e.n))
	}
	p.post(mates(last - 1))

	for level := last - 1; level >= 0; level, own = level-1, p.previous() {
		d, readers := h.path[level], mates(max(level-1, 0))
		lo, hi := s.of(d, position)
		record := p.claim(d.height, hi-lo, readers)
		for at, end := lo, 0; at < hi; at = end {
			end, p.spots = hi, p.spots[:0]
			for _, child := range d.children {
				owner := s.owner(child, at)
				from, to := s.of(child, owner)
				operand := own
				if owner != position {
					operand = p.await(h.order[owner], child.height, to-from)
				}
				end, p.spots = min(end, to), append(p.spots, operand.plus(at-from))
			}
			p.foldDomain(d, record.plus(at-lo), p.spots, s.e.within(at, end))
		}
		p.post(readers)
	}
}

// collect copies the bytes from lo to hi of a piece out of the records of d's
// members. own is this member's.
func (p *Program) collect(h *hierarchy, s shares, d *domain, step int, dst, own spot, lo, hi int) {
	for at, end := lo, 0; at < hi; at = end {
		owner := s.owner(d, at)
		from, to := s.of(d, owner)
		src := own
		if member := h.order[owner]; member != p.g.me {
			src = p.await(member, step, to-from)
		}
		end = min(hi, to)
		p.copy(dst.plus(at-lo), src.plus(at-from), s.e.within(at, end))
	}
}

// reduceInShares goes back down as it came up, so that each domain fetches the result once.
func (p *Program) reduceInShares(h *hierarchy, in, out Block, root int, e extent) {
	s, top := p.sharesOf(e), h.path[0]
	p.shareUp(h, s, in)
	above := top
	if root == Everyone {
		for _, d := range h.path[1 : len(h.path)-1] {
			lo, hi := s.of(d, h.position[p.g.me])
			readers := h.order[d.lo:d.hi]
			p.collect(h, s, above, 2*top.height-above.height, p.claim(2*top.height-d.height, hi-lo, readers), p.previous(), lo, hi)
			p.post(readers)
			above = d
		}
	}
	if root == Everyone || root == int(p.g.me) {
		p.collect(h, s, above, 2*top.height-above.height, p.at(out, e.stride), p.own(), 0, e.n)
	}
}

// ReduceScatter reduces the members' in, which blocks divides, and leaves block i
// of the result in member i's out. That must lie apart from in.
func (p *Program) ReduceScatter(g *Group, k reduce.Kernel, in Block, blocks []Block, out Block) {
	size := in.Size()
	if h := g.hierarchyFor(k, size); !h.flat() && size != 0 && size <= g.maxRecord {
		top, lo := h.path[0], 0
		p.begin(g, top.height+1, k)
		s := p.sharesOf(cut(size, size))
		p.shareUp(h, s, in)
		for _, b := range blocks[:g.me] {
			lo += b.Size()
		}
		p.collect(h, s, top, top.height, p.at(out, 0), p.own(), lo, lo+out.Size())
		p.end()
		return
	}
	p.begin(g, 1, k)
	r := p.deal(blocks, grainOf(k, size))
	e := cut(out.Size(), r.each)
	mine := p.packed(blocks[g.me], e)
	p.spots = p.spots[:0]
	for _, member := range g.all {
		operand := mine
		if member != g.me {
			offset, length := r.dealt(member, g.me)
			operand = p.await(member, 0, length).plus(offset)
		}
		p.spots = append(p.spots, operand)
	}
	room, at := p.room(out, e)
	p.foldDomain(g.flat.path[0], room, p.spots, e)
	p.copy(at, room, e)
	p.end()
}

// Scan doubles the run of lower members that a value covers, as the scan by
// messages does. An exclusive scan first shifts the operands up by one member.
func (p *Program) Scan(g *Group, k reduce.Kernel, in, out Block, exclusive bool) {
	n, me, size := int32(len(g.members)), g.me, in.Size()
	var first int32 // the lowest member that takes part in the doubling
	if exclusive {
		first = 1
	}
	p.begin(g, int(first)+bits.Len32(uint32(n-first-1)), k)
	grain := grainOf(k, size)
	e := cut(size, p.divide(size, max(g.streamed(size, 1), grain), grain))
	give := func(step int, value spot, to int32) {
		if to < n {
			p.copy(p.claim(step, e.n, p.one(to)), value, e)
			p.post(p.one(to))
		}
	}
	if exclusive {
		if give(0, p.at(in, e.stride), me+1); me == 0 {
			p.end()
			return
		}
	}
	room, at := p.room(out, e)
	value := room
	if exclusive {
		p.take(room, p.await(me-1, 0, e.n), e)
	} else {
		value = p.packed(in, e)
	}
	for step, d := int(first), int32(1); d < n-first; step, d = step+1, 2*d {
		if give(step, value, me+d); me-d >= first {
			theirs := p.await(me-d, step, e.n)
			if p.fold(room, theirs, value, e); e.n > maxInline {
				p.add(spoil, e, theirs, theirs, theirs)
			}
			value = room
		}
	}
	p.copy(at, value, e)
	p.end()
}
