package sm

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// Where only two members know the size of a block, a record starts with a
// directory: the number of its entries, and the entries in the order of their keys.
const (
	entrySize  = 8
	offsetUnit = 8
	// TooLarge stands for the size of a block that goes another way.
	TooLarge = math.MaxUint16
	// MaxOccurrences bounds the blocks between two members.
	MaxOccurrences = 1 << 8
)

// An entry is a key, a type, an offset and a size, from the high bits down.
type entry uint64

func keyOf(member int32, occurrence uint8) uint64 { return uint64(member)<<8 | uint64(occurrence) }

func entryOf(t *Transfer, offset, size int) entry {
	return entry(keyOf(t.Member, t.Occurrence)<<40 | uint64(t.Type)<<32 | uint64(offset/offsetUnit)<<16 | uint64(size))
}

func (e entry) key() uint64       { return uint64(e >> 40) }
func (e entry) kind() digest.Type { return digest.Type(e >> 32) }
func (e entry) offset() int       { return int(uint16(e>>16)) * offsetUnit }
func (e entry) size() int         { return int(uint16(e)) }

// A Transfer is a block that goes to another member, or comes from one.
type Transfer struct {
	Block
	Member int32
	// Occurrence counts the blocks between the same two members.
	Occurrence uint8
	Type       digest.Type
}

// MaxListed returns the size up to which Exchange moves a block, if no member
// sends more than degree of them. It is negative if even the directory does not fit.
func (g *Group) MaxListed(degree int) int {
	degree = max(degree, 1)
	each := (min(g.maxRecord, offsetUnit*math.MaxUint16) - (1+degree)*entrySize) / degree
	if each >= maxInline+2*lineSize { // a long block starts a line
		return min(each-lineSize, TooLarge-1) &^ (lineSize - 1)
	}
	return min(each, maxInline) &^ (offsetUnit - 1)
}

// An Exchange is one member's blocks in an operation whose sizes vary by pair.
type Exchange struct {
	Out, In []Transfer
	// Stay is blocks to copy within this member: a destination, then its source.
	Stay []Block
	// Readers are all the members that may look at this member's blocks, or nil
	// for every one. The slice must never change. If it is empty, nothing is posted.
	Readers []int32
	// Limit is the size past which the caller moves a block. Such a block is
	// only listed, so that its receiver can tell whether the sizes differ.
	Limit int
}

// Exchange posts one record with the member's short blocks, and looks up those that it expects.
func (p *Program) Exchange(g *Group, x *Exchange) {
	p.begin(g, 1, reduce.Kernel{})
	readers := x.Readers
	if readers == nil {
		readers = g.all
	}
	if len(readers) != 0 {
		p.symmetric = len(x.In) != 0
		p.postListed(x, readers)
	}
	for pair := range slices.Chunk(x.Stay, 2) {
		p.local(pair[0], pair[1], pair[1].Size())
	}
	for i := range x.In {
		t := &x.In[i]
		if t.Occurrence == 0 {
			p.await(t.Member, 0, min(t.Size(), g.maxRecord))
		}
		size, record := t.Size(), spot{index: t.Member}
		if size > x.Limit {
			size = TooLarge
		}
		m := p.add(lookUp, extent{size, t.Size(), 0}, p.at(t.Block, 0), record, record)
		m.occurrence, m.expected, m.drains = t.Occurrence, t.Type, len(g.members) == 2 && len(x.In) == 1 && !p.symmetric
	}
	p.end()
}

func (p *Program) postListed(x *Exchange, readers []int32) {
	p.entries, p.members, p.offsets = p.entries[:0], p.members[:0], p.offsets[:0]
	end := (1 + len(x.Out)) * entrySize
	for i := range x.Out {
		t := &x.Out[i]
		offset, size := 0, t.Size()
		switch {
		case size > x.Limit:
			size = TooLarge
		case i > 0 && t.Block == x.Out[i-1].Block: // one copy serves all who get it
			offset = p.entries[i-1].offset()
		case size > maxInline:
			offset = roundUp(end, lineSize)
		default:
			offset = roundUp(end, offsetUnit)
		}
		if p.offsets = append(p.offsets, -1); size != TooLarge && offset >= end {
			p.offsets[i], end = offset, offset+size
		}
		p.entries, p.members = append(p.entries, entryOf(t, offset, size)), append(p.members, t.Member)
	}
	slices.SortFunc(p.entries, cmp.Compare)
	p.table = binary.NativeEndian.AppendUint64(p.table[:0], uint64(len(p.entries)))
	for _, e := range p.entries {
		p.table = binary.NativeEndian.AppendUint64(p.table, uint64(e))
	}
	record := p.claim(0, end, readers)
	p.add(copyTable, cut(len(p.table), len(p.table)), record, record, record)
	for i, offset := range p.offsets {
		if size := x.Out[i].Size(); offset >= 0 {
			p.copy(record.plus(offset), p.at(x.Out[i].Block, 0), cut(size, size))
		}
	}
	p.post(p.members)
}

// find returns a directory's entry for a key, or an empty one.
func find(record []byte, key uint64) entry {
	lo, hi := 1, 1+int(binary.NativeEndian.Uint64(record))
	for lo < hi {
		mid := int(uint(lo+hi) / 2)
		switch e := entry(binary.NativeEndian.Uint64(record[mid*entrySize:])); {
		case e.key() == key:
			return e
		case e.key() < key:
			lo = mid + 1
		default:
			hi = mid
		}
	}
	return 0
}

func (m *move) fits(e entry) bool {
	return e.size() == m.n && (m.n == 0 || e.kind().Agrees(m.expected))
}

// lookUp copies a listed block, unless its size or its type is not the expected one.
func (g *Group) lookUp(p *Program, m *move, mems [][]byte) bool {
	record := g.segment[g.views[m.a.index]:]
	e := find(record, keyOf(g.me, m.occurrence))
	if !m.fits(e) {
		g.mismatch = Mismatch{int(m.a.index), e.size(), m.limit, e.kind(), m.expected}
		return false
	}
	switch {
	case m.n == 0 || m.n == TooLarge:
	case m.dst.in == inLayout:
		to := p.layouts[m.dst.index].On(mems)
		to.Unpack(record[e.offset():][:m.n], 0)
	default:
		m.copyLong(g.bytes(&m.dst, m.n, mems), record[e.offset():][:m.n])
	}
	return true
}
