package heap

import "math/bits"

// span is a run of bytes in a piece, allocated or free. A piece's spans tile
// it, and no two free ones are neighbours.
type span struct {
	piece        *piece
	offset, size int
	free         bool
	left, right  *span // neighbours in the piece
	prev, next   *span // in a bin, while free
}

func (s *span) bytes() []byte { return s.piece.file.Mem[s.offset:][:s.size] }

func (s *span) isWholePiece() bool { return s.left == nil && s.right == nil }

// Free spans lie in bins by size, eight to each power of two, with a bitmap of
// the bins in use: the two-level segregated fit of Masmano and others.
const (
	subBinBits = 3
	binCount   = 64 << subBinBits
	// ownBinTries bounds the search in the one bin whose spans may be too small.
	ownBinTries = 8
	// maxSpare bounds the records that a burst leaves behind.
	maxSpare = 4096
)

func binOf(size int) int {
	top := bits.Len(uint(size)) - 1
	return top<<subBinBits | size>>(top-subBinBits)&(1<<subBinBits-1)
}

// arena is the free space of the pieces that have one placement.
type arena struct {
	bytes  int // of all its pieces
	bins   [binCount]*span
	used   [binCount / 64]uint64
	spare  *span // unused records, linked by next, so that a split allocates nothing
	spares int
}

func (a *arena) addPiece(p *piece) {
	p.first = &span{piece: p, size: len(p.file.Mem)}
	a.bytes += p.first.size
	a.insert(p.first)
}

func (a *arena) removePiece(p *piece) {
	a.bytes -= p.first.size
	a.unlink(p.first)
}

// find returns a small free span of at least size bytes, or nil.
func (a *arena) find(size int) *span {
	bin := binOf(size)
	for s, tries := a.bins[bin], 0; s != nil && tries < ownBinTries; s, tries = s.next, tries+1 {
		if s.size >= size {
			return s
		}
	}
	for bin++; bin < binCount; bin = bin&^63 + 64 {
		if rest := a.used[bin/64] >> (bin % 64); rest != 0 {
			return a.bins[bin+bits.TrailingZeros64(rest)]
		}
	}
	return nil
}

// freeFrom lists the free spans of at least size bytes, a power of two, the smaller first.
func (a *arena) freeFrom(size int) (list []*span) {
	for _, s := range a.bins[binOf(size):] {
		for ; s != nil; s = s.next {
			list = append(list, s)
		}
	}
	return list
}

// take allocates size bytes at offset, a range inside the free span s.
func (a *arena) take(s *span, offset, size int) *span {
	a.unlink(s)
	if offset > s.offset {
		rest := a.split(s, offset-s.offset)
		a.insert(s)
		s = rest
	}
	if s.size > size {
		a.insert(a.split(s, size))
	}
	return s
}

// give frees s, and returns the free span that it becomes part of.
func (a *arena) give(s *span) *span {
	if right := s.right; right != nil && right.free {
		a.unlink(right)
		a.absorbRight(s)
	}
	if left := s.left; left != nil && left.free {
		a.unlink(left)
		a.absorbRight(left)
		s = left
	}
	a.insert(s)
	return s
}

// split cuts s down to size and returns the rest. Neither is in a bin.
func (a *arena) split(s *span, size int) *span {
	rest := a.spare
	if rest == nil {
		rest = new(span)
	} else {
		a.spare, a.spares = rest.next, a.spares-1
	}
	*rest = span{piece: s.piece, offset: s.offset + size, size: s.size - size, left: s, right: s.right}
	if s.right != nil {
		s.right.left = rest
	}
	s.size, s.right = size, rest
	return rest
}

func (a *arena) absorbRight(s *span) {
	right := s.right
	s.size, s.right = s.size+right.size, right.right
	if s.right != nil {
		s.right.left = s
	}
	if a.spares < maxSpare {
		*right = span{next: a.spare}
		a.spare, a.spares = right, a.spares+1
	}
}

func (a *arena) insert(s *span) {
	bin := binOf(s.size)
	s.free, s.prev, s.next = true, nil, a.bins[bin]
	if s.next != nil {
		s.next.prev = s
	}
	a.bins[bin] = s
	a.used[bin/64] |= 1 << (bin % 64)
}

func (a *arena) unlink(s *span) {
	s.free = false
	if s.next != nil {
		s.next.prev = s.prev
	}
	if s.prev != nil {
		s.prev.next = s.next
		return
	}
	bin := binOf(s.size)
	if a.bins[bin] = s.next; s.next == nil {
		a.used[bin/64] &^= 1 << (bin % 64)
	}
}
