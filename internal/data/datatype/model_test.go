package datatype

import (
	"math/rand/v2"
	"slices"
)

// A model is a type as the standard defines it: a list of every element and of
// every explicit bound. It shares no logic with plans.
type model struct {
	entries  []entry
	lbs, ubs []int
}

type entry struct {
	disp   int
	scalar *Type
}

func (m *model) place(disp, count int, elem model) {
	_, extent := elem.bounds()
	for i := range count {
		at := disp + i*extent
		for _, e := range elem.entries {
			m.entries = append(m.entries, entry{at + e.disp, e.scalar})
		}
		if elem.lbs != nil {
			m.lbs, m.ubs = append(m.lbs, at+slices.Min(elem.lbs)), append(m.ubs, at+slices.Max(elem.ubs))
		}
	}
}

func (m model) resized(lb, extent int) model { return model{m.entries, []int{lb}, []int{lb + extent}} }

func (m model) trueBounds() (lb, extent int) {
	if len(m.entries) == 0 {
		return 0, 0
	}
	lb, ub := m.entries[0].disp, m.entries[0].disp
	for _, e := range m.entries {
		lb, ub = min(lb, e.disp), max(ub, e.disp+e.scalar.Size())
	}
	return lb, ub - lb
}

func (m model) bounds() (lb, extent int) {
	if m.lbs != nil {
		return slices.Min(m.lbs), slices.Max(m.ubs) - slices.Min(m.lbs)
	}
	align := 1
	for _, e := range m.entries {
		align = max(align, e.scalar.Alignment())
	}
	for lb, extent = m.trueBounds(); extent%align != 0; {
		extent++
	}
	return lb, extent
}

// indices returns the index in memory of each packed byte.
func (m model) indices(origin int) []int {
	indices := []int{}
	for _, e := range m.entries {
		for i := range e.scalar.Size() {
			indices = append(indices, origin+e.disp+i)
		}
	}
	return indices
}

// A generator makes random types together with their models. Its numbers are
// small, so blocks often touch, overlap or are empty.
type generator struct{ *rand.Rand }

var cLong = NamedNarrow(Int64, "long", 4)

func (g generator) between(lo, hi int) int { return lo + g.IntN(hi-lo+1) }

// count is mostly 1 to 3, and sometimes zero or enough for the unrolled loops.
func (g generator) count() int {
	return []int{0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 5, 19}[g.IntN(16)]
}

func (g generator) leaf() (*Type, model) {
	if g.IntN(8) == 0 {
		return Basic(LocInt16), model{entries: []entry{{0, Basic(Int16)}, {4, Basic(Int32)}}}
	}
	t := []*Type{Basic(Int8), Basic(Int16), Basic(Int32), Basic(Int32), Basic(Float64), Basic(Complex128), cLong}[g.IntN(7)]
	return t, model{entries: []entry{{0, t}}}
}

// nested returns a type of at most the given depth and 200 elements.
func (g generator) nested(depth int) (*Type, model) {
	if depth == 0 {
		return g.leaf()
	}
	for {
		if t, m := g.derived(depth); len(m.entries) <= 200 && t.TrueExtent() < 1<<14 && magnitude(t.Extent()) < 1<<14 {
			return t, m
		}
	}
}

func (g generator) derived(depth int) (*Type, model) {
	elem, e := g.nested(depth - 1)
	_, extent := e.bounds()
	var m model
	count, blockLen := g.count(), g.count()
	switch c := Combiner(g.between(int(CombinerDup), int(CombinerResized)+2)); c {
	case CombinerDup:
		return must(Dup(elem)), e
	case CombinerContiguous:
		m.place(0, count, e)
		return must(Contiguous(count, elem)), m
	case CombinerVector, CombinerHVector:
		stride, scale, constructor := g.between(-4, 6), extent, Vector
		if c == CombinerHVector {
			stride, scale, constructor = g.between(-40, 80), 1, HVector
		}
		for i := range count {
			m.place(i*stride*scale, blockLen, e)
		}
		return must(constructor(count, blockLen, stride, elem)), m
	case CombinerIndexed, CombinerHIndexed, CombinerIndexedBlock, CombinerHIndexedBlock:
		return g.indexed(c, elem, e)
	case CombinerSubarray, CombinerDarray:
		return g.array(c, elem, e)
	case CombinerResized:
		lb, extent := g.between(-8, 8), []int{elem.Size(), elem.TrueExtent(), g.between(-16, 64)}[g.IntN(3)]
		return must(Resized(elem, lb, extent)), e.resized(lb, extent)
	}
	return g.structure(depth, elem, e)
}

func (g generator) indexed(c Combiner, elem *Type, e model) (*Type, model) {
	var m model
	var blockLens, displs []int
	_, extent := e.bounds()
	scale, step := extent, 1
	if c == CombinerHIndexed || c == CombinerHIndexedBlock {
		scale, step = 1, extent
	}
	blockLen, gap, regular := g.count(), g.between(0, 2), g.IntN(2) == 0
	for at, n := g.between(-5, 5), g.count(); len(displs) < n; at += (blockLen + gap) * step {
		if !regular || g.IntN(20) == 0 {
			if gap = g.between(-3, 3); c == CombinerIndexed || c == CombinerHIndexed {
				blockLen = g.count()
			}
		}
		blockLens, displs = append(blockLens, blockLen), append(displs, at)
		m.place(at*scale, blockLen, e)
	}
	switch c {
	case CombinerIndexed:
		return must(Indexed(blockLens, displs, elem)), m
	case CombinerHIndexed:
		return must(HIndexed(blockLens, displs, elem)), m
	case CombinerIndexedBlock:
		return must(IndexedBlock(blockLen, displs, elem)), m
	}
	return must(HIndexedBlock(blockLen, displs, elem)), m
}

// structure mostly starts a member's data exactly where the last one's ended,
// which is what tempts a plan to merge them.
func (g generator) structure(depth int, elem *Type, e model) (*Type, model) {
	var m model
	var blockLens, displs []int
	var types []*Type
	for range g.between(1, 4) {
		at, n := g.between(-16, 48), min(g.count(), 3)
		if len(m.entries) > 0 && len(e.entries) > 0 && g.IntN(4) > 0 {
			last := m.entries[len(m.entries)-1]
			at = last.disp + last.scalar.Size() - e.entries[0].disp
		}
		blockLens, displs, types = append(blockLens, n), append(displs, at), append(types, elem)
		m.place(at, n, e)
		if g.IntN(4) > 0 {
			elem, e = g.nested(g.IntN(depth))
		}
	}
	return must(Struct(blockLens, displs, types)), m
}

// array visits every cell of an array in storage order, and asks whether it belongs.
func (g generator) array(c Combiner, elem *Type, e model) (*Type, model) {
	dims, order := g.between(1, 3), Order(g.IntN(2))
	var shape, size, start, blockLens, grid, coords []int
	var distributions []Distribution
	cells, procs, rank := 1, 1, 0
	for dim := range dims {
		n := g.between(1, 9-2*dims)
		shape, size, grid = append(shape, n), append(size, g.between(min(g.IntN(8), 1), n)), append(grid, g.between(1, 3))
		start, coords = append(start, g.between(0, n-size[dim])), append(coords, g.IntN(grid[dim]))
		distributions, blockLens = append(distributions, Distribution(g.IntN(3))), append(blockLens, g.IntN(4))
		if distributions[dim] == DistributeBlock && blockLens[dim]*grid[dim] < n {
			blockLens[dim] = DefaultBlock
		}
		cells, procs, rank = cells*n, procs*grid[dim], rank*grid[dim]+coords[dim]
	}
	belongs := func(dim, i int) bool {
		blockLen := blockLens[dim]
		switch {
		case c == CombinerSubarray:
			return i >= start[dim] && i < start[dim]+size[dim]
		case distributions[dim] == DistributeNone:
			blockLen = shape[dim]
		case blockLen == DefaultBlock && distributions[dim] == DistributeBlock:
			blockLen = (shape[dim] + grid[dim] - 1) / grid[dim]
		case blockLen == DefaultBlock:
			blockLen = 1
		}
		return i/blockLen%grid[dim] == coords[dim]
	}
	var m model
	_, extent := e.bounds()
	for cell := range cells {
		inside, rest := true, cell
		for i := range dims {
			dim := map[Order]int{ColumnMajor: i, RowMajor: dims - 1 - i}[order]
			inside, rest = inside && belongs(dim, rest%shape[dim]), rest/shape[dim]
		}
		if inside {
			m.place(cell*extent, 1, e)
		}
	}
	m = m.resized(0, cells*extent)
	if c == CombinerSubarray {
		return must(Subarray(shape, size, start, order, elem)), m
	}
	return must(Darray(procs, rank, shape, distributions, blockLens, grid, order, elem)), m
}
