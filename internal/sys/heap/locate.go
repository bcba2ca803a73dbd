package heap

import (
	"cmp"
	"slices"
)

// table lists a heap's pieces by address. It is never empty, and never changes
// once published, so Locate needs no lock.
type table []extent

type extent struct {
	start, end uintptr
	id         uint64
}

// Locate tells whether mem lies wholly inside one piece, and where. It is false
// for an empty slice. Piece ids start at 1.
func (h *Heap) Locate(mem []byte) (piece uint64, offset int, ok bool) {
	t := h.table.Load()
	if t == nil || len(mem) == 0 {
		return 0, 0, false
	}
	extents, start := *t, address(mem)
	if start < extents[0].start { // Go's own heap usually lies below all mappings
		return 0, 0, false
	}
	low, high := 0, len(extents) // extents[low].start <= start < extents[high].start
	for high-low > 1 {
		if middle := int(uint(low+high) / 2); extents[middle].start <= start {
			low = middle
		} else {
			high = middle
		}
	}
	e := &extents[low]
	if start+uintptr(len(mem)) > e.end {
		return 0, 0, false
	}
	return e.id, int(start - e.start), true
}

func (t *table) with(p *piece) *table {
	next := table{{p.base, p.base + uintptr(len(p.file.Mem)), p.id}}
	if t != nil {
		next = append(next, *t...)
	}
	slices.SortFunc(next, func(a, b extent) int { return cmp.Compare(a.start, b.start) })
	return &next
}

func (t *table) without(p *piece) *table {
	next := slices.DeleteFunc(slices.Clone(*t), func(e extent) bool { return e.id == p.id })
	if len(next) == 0 {
		return nil
	}
	return &next
}
