package sm

import (
	"math"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// A Program is one member's part in an operation of a group. Each algorithm is a
// method that overwrites the program, and reuses its memory.
type Program struct {
	moves  []move
	pieces int // how often the moves repeat
	steps  int // of one piece, the same on all members
	kernel reduce.Kernel
	// symmetric says that the member posts and then waits for its readers' records.
	symmetric bool
	layouts   []Block
	short     short

	// The rest is the state of writing it.
	g       *Group
	next    move     // what the next move does before its action
	sources []source // of all moves
	pending int      // of sources, those from here on are the next move's
	claimed int32    // the step of the open record
	stepOf  []int32  // of each member's latest awaited record
	scratch int
	temps   []spot // by the depth of a fold
	spots   []spot
	offsets []int
	members []int32
	entries []entry
	table   []byte
}

type action uint8

const (
	idle      action = iota
	copyBytes        // dst = a
	pack             // the same, if a is a layout
	unpack           // or if dst is
	copyBlock        // or both, all at once
	copyTable        // the program's directory to dst
	lookUp           // dst = a block that a directory lists
	fold             // dst = a op b
	foldUser
	spoil // a has been read for the last time
)

// A move waits for records, claims one, acts, posts and releases, each if it says so.
type move struct {
	sources []source

	claims, bounce, posts, drains bool
	do                            action
	// release is the step before which this member has then read all, or 0 for no news.
	step, release int32
	size          int
	// The action takes n bytes, or what is left of limit after stride for each earlier piece.
	n, limit, stride int
	dst, a, b        spot
	// readers may read the claimed record, and notify surely do.
	readers, notify []int32

	ahead      uint64 // the slots between the one that it posts and the one that it prefetches
	reads      int32  // the earliest step that it reads
	occurrence uint8
	expected   digest.Type
}

// A source is another member's record, of size bytes if it is a pair's.
type source struct {
	member, step int32
	size         int
}

type store uint8

const (
	inView    store = iota // of the group
	inMemory               // of the call
	inScratch              // of the group
	inLayout               // of the program, as packed bytes
)

// A spot is where bytes lie. In the call's memory and in a layout, it moves on by stride for each piece.
type spot struct {
	in             store
	index          int32
	offset, stride int
}

func (s spot) plus(offset int) spot {
	s.offset += offset
	return s
}

// An extent is the bytes that an action takes of each piece.
type extent struct{ n, limit, stride int }

// cut returns the extent of a block of size bytes in pieces of at most each.
func cut(size, each int) extent { return extent{min(size, each), size, each} }

// within returns the bytes from lo to hi of each piece.
func (e extent) within(lo, hi int) extent { return extent{hi - lo, e.limit - lo, e.stride} }

func (p *Program) begin(g *Group, steps int, kernel reduce.Kernel) {
	p.g, p.pieces, p.steps, p.kernel, p.symmetric = g, 1, steps, kernel, false
	p.moves, p.layouts, p.sources, p.temps = p.moves[:0], p.layouts[:0], p.sources[:0], p.temps[:0]
	p.next, p.pending, p.scratch = move{}, 0, 0
	p.stepOf = sized(p.stepOf, len(g.members))
}

func sized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// divide cuts size bytes into equal pieces of at most most, and returns the size of one.
func (p *Program) divide(size, most, grain int) int {
	if size <= most {
		return size
	}
	if lineSize%grain == 0 && most >= lineSize {
		grain = lineSize
	}
	most -= most % grain
	each := roundUp(ceilDiv(size, ceilDiv(size, most)), grain)
	p.pieces = ceilDiv(size, each)
	return each
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
func roundUp(a, b int) int { return ceilDiv(a, b) * b }

// at returns the spot of a block that is moved in pieces of stride bytes.
func (p *Program) at(b Block, stride int) spot {
	if offset, ok := b.Flat(); ok {
		return spot{inMemory, int32(b.Mem), offset, stride}
	}
	return p.layout(b, stride)
}

func (p *Program) layout(b Block, stride int) spot {
	p.layouts = append(p.layouts, b)
	return spot{inLayout, int32(len(p.layouts) - 1), 0, stride}
}

// own is the record that this member has last claimed, and previous the one before it.
func (p *Program) own() spot      { return spot{index: p.g.me} }
func (p *Program) previous() spot { return spot{index: int32(len(p.g.members))} }

// temp returns private memory.
func (p *Program) temp(size int) spot {
	at := spot{in: inScratch, offset: p.scratch}
	p.scratch += roundUp(size, lineSize)
	return at
}

// await has the next move wait for a member's record of size bytes, and returns its payload.
func (p *Program) await(member int32, step, size int) spot {
	p.sources, p.stepOf[member] = append(p.sources, source{member, int32(step), size}), int32(step)
	return spot{index: member}
}

// claim has the next move take room for a record. readers must never change.
func (p *Program) claim(step, size int, readers []int32) spot {
	p.claimed = int32(step)
	p.next.claims, p.next.step, p.next.size, p.next.readers = true, int32(step), size, readers
	return p.own()
}

// post publishes the claimed record after the last move.
func (p *Program) post(notify []int32) {
	p.flush()
	m := &p.moves[len(p.moves)-1]
	m.posts, m.notify, m.step = true, notify, p.claimed
}

// flush adds a move for what no action has followed.
func (p *Program) flush() {
	if p.waitsOrClaims() {
		p.add(idle, extent{}, spot{}, p.own(), p.own())
	}
}

func (p *Program) waitsOrClaims() bool { return p.next.claims || p.pending < len(p.sources) }

func (p *Program) add(do action, e extent, dst, a, b spot) *move {
	m := p.next
	m.do, m.n, m.limit, m.stride, m.dst, m.a, m.b = do, e.n, e.limit, e.stride, dst, a, b
	m.sources, m.reads = p.sources[p.pending:], math.MaxInt32
	for _, from := range m.sources {
		m.reads = min(m.reads, from.step)
	}
	for _, from := range [...]spot{a, b} {
		if p.foreign(from) {
			m.reads = min(m.reads, p.stepOf[from.index])
		}
	}
	p.moves, p.next, p.pending = append(p.moves, m), move{}, len(p.sources)
	return &p.moves[len(p.moves)-1]
}

// foreign reports whether s lies in another member's record.
func (p *Program) foreign(s spot) bool {
	return s.in == inView && s.index != p.g.me && int(s.index) < len(p.g.members)
}

// copy takes at most one layout.
func (p *Program) copy(dst, src spot, e extent) {
	switch {
	case e.n == 0 || dst == src:
	case src.in == inLayout:
		p.add(pack, e, dst, src, src)
	case dst.in == inLayout:
		p.add(unpack, e, dst, src, src)
	case !p.extend(dst, src, e):
		p.add(copyBytes, e, dst, src, src)
	}
}

// extend joins a copy to the last move, if it carries on where that ends.
func (p *Program) extend(dst, src spot, e extent) bool {
	if len(p.moves) == 0 || p.pieces != 1 || p.waitsOrClaims() {
		return false
	}
	m := &p.moves[len(p.moves)-1]
	follows := func(a, b spot) bool { return a.in == b.in && a.index == b.index && a.offset+m.n == b.offset }
	if m.do != copyBytes || m.posts || m.drains || !follows(m.dst, dst) || !follows(m.a, src) {
		return false
	}
	m.n += e.n
	m.limit = m.n
	return true
}

// take is copy out of bytes that no other member reads.
func (p *Program) take(dst, src spot, e extent) {
	before := len(p.moves)
	if p.copy(dst, src, e); len(p.moves) > before && !p.symmetricPair() {
		p.moves[before].drains = true
	}
}

// symmetricPair reports whether the program's records go in bounce buffers.
func (p *Program) symmetricPair() bool { return p.symmetric && len(p.g.members) == 2 }

// From copiedWhole bytes on, a copy in one go may use stores that bypass the cache.
const copiedWhole = 2 << 20

// local copies a block that stays with this member.
func (p *Program) local(dst, src Block, each int) {
	size := src.Size()
	_, dstFlat := dst.Flat()
	_, srcFlat := src.Flat()
	switch {
	case size == 0 || dst.Same(src):
	case (dstFlat || srcFlat) && size < copiedWhole:
		p.copy(p.at(dst, each), p.at(src, each), cut(size, each))
	default:
		from := p.layout(src, 0)
		p.add(copyBlock, cut(size, size), p.layout(dst, 0), from, from)
	}
}

// packed returns where a block's piece can be read as bytes.
func (p *Program) packed(b Block, e extent) spot {
	at := p.at(b, e.stride)
	if at.in != inLayout {
		return at
	}
	room := p.temp(e.n)
	p.copy(room, at, e)
	return room
}

// room returns where to compute a block's piece. A copy to at must follow.
func (p *Program) room(b Block, e extent) (room, at spot) {
	if at = p.at(b, e.stride); at.in != inLayout {
		return at, at
	}
	return p.temp(e.n), at
}

// fold sets dst, which may be either operand, to a op b.
func (p *Program) fold(dst, a, b spot, e extent) {
	switch {
	case e.n == 0:
	case p.kernel.User():
		p.add(foldUser, e, dst, a, b)
	default:
		p.add(fold, e, dst, a, b)
	}
}

// end works out the releases, and finds the scratch memory.
func (p *Program) end() {
	p.flush()
	g := p.g
	if len(p.moves) != 0 && p.symmetricPair() {
		p.moves[0].bounce = true
	}
	// Going backwards, unread is the earliest step that a later move reads.
	unread := int32(p.steps)
	for i := len(p.moves) - 1; i >= 0; i-- {
		m := &p.moves[i]
		if m.ahead = writeAhead; p.symmetric {
			m.ahead = 1 // its readers wait too, and their own prefetchers take what lies further on
		}
		if m.reads < unread || i == len(p.moves)-1 {
			m.release = unread
		}
		unread = min(unread, m.reads)
	}
	if p.pieces == 1 && len(p.moves) != 0 {
		p.moves[len(p.moves)-1].release = 0 // Finish or the next program follows
	}
	if len(g.scratch) < p.scratch {
		g.scratch = append(g.scratch, make([]byte, p.scratch-len(g.scratch))...)
	}
	p.shorten()
	p.g = nil
}
