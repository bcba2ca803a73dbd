package sm

import "github.com/tandem-mpi/tandem/internal/data/reduce"

// The algorithms of this file only move data. Lists have a block for each member.

const (
	// A one-way transfer goes in at least streamPieces, unless they would be
	// shorter than minStreamed, so that its reader starts early.
	streamPieces = 4
	minStreamed  = 8 << 10
)

// streamed returns the most bytes in a piece that flows one way, if a record holds count of them.
func (g *Group) streamed(size, count int) int {
	if g.oversubscribed {
		return g.maxRecord / count
	}
	return min(max(size/streamPieces, minStreamed), g.maxRecord/count)
}

func (p *Program) one(member int32) []int32 { return p.g.Only(int(member), true) }

// Bcast copies the root's block to the others'.
func (p *Program) Bcast(g *Group, b Block, root int) {
	p.begin(g, 1, reduce.Kernel{})
	h, size := g.near, b.Size()
	e := cut(size, p.divide(size, g.streamed(size, 1), 1))
	at, level := p.at(b, e.stride), h.reach(g.me, root)
	switch {
	case level == 0:
		p.passDown(h, level, 0, at, e)
	case len(g.members) == 2:
		p.take(at, p.await(int32(root), 0, e.n), e)
	default:
		p.copy(at, p.receiveDown(h, level, root, 0, e), e)
	}
	p.end()
}

// passDown posts data for the followers of the leader of path[level], if it has any.
func (p *Program) passDown(h *hierarchy, level, step int, data spot, e extent) {
	if followers := h.followers(level); len(followers) != 0 {
		p.copy(p.claim(step, e.n, followers), data, e)
		p.post(followers)
	}
}

// receiveDown passes on what the leader above path[level] posts, and returns it.
func (p *Program) receiveDown(h *hierarchy, level, root, step int, e extent) spot {
	data := p.await(h.leader(h.path[level-1], root), step, e.n)
	p.passDown(h, level, step, data, e)
	return data
}

// A row is a piece of each member's block, side by side in the order of a hierarchy.
type row struct {
	h       *hierarchy
	each    int   // the most bytes of a piece
	offsets []int // by position, and then the end
}

func (r row) span(d *domain) (offset, size int) {
	return r.offsets[d.lo], r.offsets[d.hi] - r.offsets[d.lo]
}

func (p *Program) row(h *hierarchy, each int, size func(member int32) int) row {
	p.offsets = append(p.offsets[:0], 0)
	for position, member := range h.order {
		p.offsets = append(p.offsets, p.offsets[position]+min(size(member), each))
	}
	return row{h, each, p.offsets}
}

// concatenate fills the claimed record with the row of path[level], which this member leads.
func (p *Program) concatenate(r row, level int, mine Block) {
	h := r.h
	start, _ := r.span(h.path[level])
	p.copy(p.own().plus(r.offsets[h.position[p.g.me]]-start), p.at(mine, r.each), cut(mine.Size(), r.each))
	for d := range h.branches(level) {
		offset, size := r.span(d)
		p.copy(p.own().plus(offset-start), p.await(h.order[d.lo], 0, size), cut(size, size))
	}
}

// distribute copies a domain's row to the other members' blocks.
func (p *Program) distribute(r row, d *domain, from spot, blocks []Block, copy func(dst, src spot, e extent)) {
	for position := d.lo; position < d.hi; position++ {
		if member := r.h.order[position]; member != p.g.me {
			b := blocks[member]
			copy(p.at(b, r.each), from.plus(r.offsets[position]-r.offsets[d.lo]), cut(b.Size(), r.each))
		}
	}
}

// packing returns the hierarchy for blocks of which only one member gets each. Leaders
// pay only if they pack several blocks into a line.
func (g *Group) packing(size int) *hierarchy {
	if size <= lineSize/2 && size*len(g.members) <= g.maxRecord {
		return g.near
	}
	return g.flat
}

// Gather copies each member's block to the root's list.
func (p *Program) Gather(g *Group, mine Block, blocks []Block, size, root int) {
	p.begin(g, 1, reduce.Kernel{})
	h := g.packing(size)
	r := p.row(h, p.divide(size, g.streamed(size, 1), 1), func(int32) int { return size })
	if level := h.reach(g.me, root); level != 0 {
		parent := p.one(h.leader(h.path[level-1], root))
		_, length := r.span(h.path[level])
		p.claim(0, length, parent)
		p.concatenate(r, level, mine)
		p.post(parent)
	} else {
		p.local(blocks[root], mine, r.each)
		for d := range h.branches(0) {
			_, length := r.span(d)
			p.distribute(r, d, p.await(h.order[d.lo], 0, length), blocks, p.take)
		}
	}
	p.end()
}

// Scatter copies the root's list to each member's block.
func (p *Program) Scatter(g *Group, blocks []Block, mine Block, size, root int) {
	p.begin(g, 1, reduce.Kernel{})
	h := g.packing(size)
	r := p.row(h, p.divide(size, g.streamed(size, len(g.members)-1), 1), func(member int32) int {
		if int(member) == root {
			return 0
		}
		return size
	})
	level := h.reach(g.me, root)
	offset, length := r.span(h.path[level])
	if level == 0 {
		record := p.claim(0, length, h.followers(0))
		for position, member := range h.order {
			if member != g.me {
				p.copy(record.plus(r.offsets[position]), p.at(blocks[member], r.each), cut(size, r.each))
			}
		}
		p.post(h.followers(0))
		p.local(mine, blocks[root], r.each)
	} else {
		parent := h.leader(h.path[level-1], root)
		start, _ := r.span(h.path[h.reach(parent, root)])
		data := p.await(parent, 0, length).plus(offset - start)
		p.passDown(h, level, 0, data, cut(length, length))
		p.take(p.at(mine, r.each), data.plus(r.offsets[h.position[g.me]]-offset), cut(size, r.each))
	}
	p.end()
}

// Allgather copies each member's block to every member's list.
func (p *Program) Allgather(g *Group, mine Block, blocks []Block) {
	h, total, largest := g.near, 0, 0
	for _, b := range blocks {
		total, largest = total+b.Size(), max(largest, b.Size())
	}
	if total > g.maxRecord {
		h = g.flat
	}
	p.begin(g, min(h.path[0].height, 2), reduce.Kernel{})
	r := p.row(h, p.divide(largest, g.maxRecord, 1), func(member int32) int { return blocks[member].Size() })
	level, top := max(h.reach(g.me, nobody), 1), h.path[0]
	readers := h.siblings()
	if p.symmetric = h.flat(); level > 1 {
		readers = p.one(h.order[h.path[level-1].lo])
	}
	offset, length := r.span(h.path[level])
	p.claim(0, length, readers)
	p.concatenate(r, level, mine)
	p.post(readers)
	p.local(blocks[g.me], mine, r.each)
	switch followers := h.followers(level); {
	case level > 1:
		p.distribute(r, top, p.receiveDown(h, level, nobody, 1, cut(total, total)), blocks, p.copy)
	case len(followers) == 0:
		for d := range h.children(0) {
			_, length := r.span(d)
			p.distribute(r, d, p.await(h.order[d.lo], 0, length), blocks, p.copy)
		}
	default:
		record := p.claim(1, total, followers)
		p.copy(record.plus(offset), p.previous(), cut(length, length))
		for d := range h.children(0) {
			offset, length := r.span(d)
			p.copy(record.plus(offset), p.await(h.order[d.lo], 0, length), cut(length, length))
		}
		p.post(followers)
		p.distribute(r, top, record, blocks, p.copy)
	}
	p.end()
}

// deal posts a piece of each other member's block. All members' lists have the same sizes.
func (p *Program) deal(blocks []Block, grain int) row {
	g, largest := p.g, 0
	for _, b := range blocks {
		largest = max(largest, b.Size())
	}
	each := p.divide(largest, g.maxRecord/(len(blocks)-1), grain)
	r := p.row(g.flat, each, func(member int32) int { return blocks[member].Size() })
	_, length := r.dealt(g.me, int32(len(blocks)))
	record := p.claim(0, length, g.all)
	for i, b := range blocks {
		if member := int32(i); member != g.me {
			offset, _ := r.dealt(g.me, member)
			p.copy(record.plus(offset), p.at(b, each), cut(b.Size(), each))
		}
	}
	p.post(g.all)
	p.symmetric = true
	return r
}

// dealt returns where a dealer's record has a member's piece, and the record's length.
func (r row) dealt(dealer, member int32) (offset, length int) {
	own := r.offsets[dealer+1] - r.offsets[dealer]
	if offset = r.offsets[member]; member > dealer {
		offset -= own
	}
	return offset, r.offsets[len(r.offsets)-1] - own
}

// Alltoall copies block j of member i's out to block i of member j's in. Each
// piece has left before the same piece arrives, so it works in place.
func (p *Program) Alltoall(g *Group, out, in []Block) {
	p.begin(g, 1, reduce.Kernel{})
	r, n := p.deal(out, 1), int32(len(out))
	p.local(in[g.me], out[g.me], r.each)
	for d := int32(1); d < n; d++ {
		from := (g.me + n - d) % n
		offset, length := r.dealt(from, g.me)
		p.take(p.at(in[from], r.each), p.await(from, 0, length).plus(offset), cut(in[from].Size(), r.each))
	}
	p.end()
}
