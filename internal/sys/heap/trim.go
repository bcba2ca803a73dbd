package heap

import (
	"maps"
	"slices"
	"time"
)

const (
	// trimEvery is the time between two trims. Memory goes back at the second that
	// finds it unused, so a loop of Alloc and Free keeps its pages.
	trimEvery = 500 * time.Millisecond
	// trimSpares is how many free bytes a trim leaves with their pages.
	trimSpares = 4 << 20
)

// A unitState tells of one unit of a piece: the least that goes back by itself.
type unitState uint8

const (
	warm   unitState = iota // a block has lain in it since the last trim
	cold                    // it is free, and has its pages
	absent                  // it is free, and must be reserved again before use
)

func (p *piece) unitSize() int { return len(p.file.Mem) / len(p.units) }

// warmUp makes a range of p fit for a block. h.mu is held.
func (h *Heap) warmUp(p *piece, offset, length int) error {
	size := p.unitSize()
	for i := offset / size; i*size < offset+length; i++ {
		if p.units[i] == absent {
			if err := h.reserve(p.file, i*size, size); err != nil {
				return err
			}
		}
		p.units[i] = warm
	}
	return nil
}

// planTrim makes sure that a trim will come. h.mu is held.
func (h *Heap) planTrim() {
	if !h.trimDue && !h.closed {
		h.trimDue = true
		time.AfterFunc(trimEvery, h.trim)
	}
}

// trim gives back the memory that has been free since the last trim: empty pieces
// whole, and of the others the units that hold no block.
func (h *Heap) trim() {
	h.mu.Lock()
	h.trimDue = false
	spares := trimSpares
	var surplus []*piece
	for _, a := range append(slices.Collect(maps.Values(h.nodes)), &h.anywhere) {
		for _, s := range a.freeFrom(pieceUnit) {
			if h.trimSpan(s, &spares) && s.isWholePiece() {
				h.removeIdle(slices.Index(h.idle, s.piece))
				h.remove(s.piece)
				surplus = append(surplus, s.piece)
			}
		}
	}
	if len(h.blocks) < h.mostBlocks/4 { // a map never shrinks by itself
		h.blocks, h.mostBlocks = maps.Collect(maps.All(h.blocks)), len(h.blocks)
	}
	h.mu.Unlock()
	_ = h.release(surplus) // there is nobody to tell
}

// trimSpan ages the units within a free span, and reports whether all are absent.
func (h *Heap) trimSpan(s *span, spares *int) (gone bool) {
	p, size := s.piece, s.piece.unitSize()
	gone = true
	for i := (s.offset + size - 1) / size; (i+1)*size <= s.offset+s.size; i++ {
		switch state := &p.units[i]; {
		case *state == absent:
		case *spares >= size:
			*spares -= size
		case *state == warm:
			*state = cold
			h.planTrim()
		case p.file.Release(i*size, size) == nil:
			*state = absent
		}
		gone = gone && p.units[i] == absent
	}
	return gone
}
