package coll

import (
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// load lists the blocks of the divided buffers, and checks their layouts.
func (c *inspection) load() {
	outs, ins := c.degrees()
	c.out = c.divide(c.out, &c.Send, &c.SendLayout, c.sends, outs)
	c.in = c.divide(c.in, &c.Recv, &c.RecvLayout, c.receives, ins)
	if c.Err == nil && (c.sends > even || c.receives > even) {
		c.checkLayouts()
	}
}

func (c *inspection) divide(blocks []datatype.Buffer, b *datatype.Buffer, l *Layout, sh shape, n int) []datatype.Buffer {
	if sh <= whole {
		return blocks
	}
	blocks = append(blocks, make([]datatype.Buffer, n)...)
	switch {
	case sh == even:
		for i := range blocks {
			blocks[i] = evenBlock(b, i, n)
		}
	case sh == listed && len(l.Blocks) != n:
		c.fail(mpierr.Count.Errorf("%s needs %d buffers, one for each rank or neighbour, but got %d", c.Kind, n, len(l.Blocks)))
	case sh == listed:
		copy(blocks, l.Blocks)
	case len(l.Counts) != n:
		c.fail(mpierr.Count.Errorf("%s needs %d counts, one for each rank or neighbour, but got %d", c.Kind, n, len(l.Counts)))
	default:
		c.place(blocks, b, l)
	}
	return blocks
}

func (c *inspection) place(blocks []datatype.Buffer, b *datatype.Buffer, l *Layout) {
	displs := l.Displs
	if displs != nil && len(displs) != len(blocks) {
		c.fail(mpierr.Arg.Errorf("%s needs %d displacements, or nil, but got %d", c.Kind, len(blocks), len(displs)))
		displs = nil
	}
	elem := b.Type
	if elem == nil {
		elem = byteType
	}
	limit := datatype.MaxSize / max(elem.Extent(), -elem.Extent(), elem.Size(), 1)
	at := 0
	for i, count := range l.Counts {
		if displs != nil {
			at = displs[i]
		}
		switch {
		case count == 0:
			continue
		case count < 0 || count > limit:
			c.fail(mpierr.Count.Errorf("%s got a count of %d for block %d; use one from 0 to %d", c.Kind, count, i, limit))
			continue
		case at > limit || at < -limit:
			c.fail(mpierr.Buffer.Errorf("%s got a displacement of %d for block %d, which leaves the buffer", c.Kind, at, i))
			at = 0
		}
		blocks[i] = datatype.Buffer{Mem: b.Mem, Origin: b.Origin + at*elem.Extent(), Count: count, Type: elem}
		if _, err := datatype.NewBuffer(b.Mem, blocks[i].Origin, count, elem); err != nil {
			c.fail(mpierr.Buffer.Errorf("block %d of %s, %d of %s at displacement %d, leaves its buffer of %d bytes; pass a longer one",
				i, c.Kind, count, elem, at, len(b.Mem)))
		}
		at += count
	}
}

// checkLayouts completes inspect's work for the v and w forms.
func (c *inspection) checkLayouts() {
	if c.Kind == ReduceScatter {
		own := c.out[c.own.me]
		c.size = 0
		for i := range c.out {
			c.size += c.out[i].Size()
		}
		if c.InPlace {
			c.Recv.Count = own.Count
		} else if own.Size() != c.Recv.Size() {
			c.fail(misfit(c.Kind, own.Size(), c.Recv.Size()))
		}
		if c.Err == nil && c.size > c.Send.Size() {
			c.fail(mpierr.Count.Errorf("the counts of %s add up to %d bytes, but its input has %d", c.Kind, c.size, c.Send.Size()))
		}
		if c.Err == nil && c.size != 0 {
			c.Send.Count = c.size / c.Send.Type.Size()
		}
	} else if c.sends != unused && c.receives != unused && !c.inter && !c.Kind.neighbourly() {
		from, to := c.ownBlocks()
		switch {
		case c.InPlace && c.sends == whole:
			*from = *to
		case c.InPlace && c.receives == whole:
			*to = *from
		case from.Size() != to.Size():
			c.fail(misfit(c.Kind, from.Size(), to.Size()))
		case c.Err == nil && (c.sends == whole || c.receives == whole) && from.Size() != 0 && same(from, to):
			if c.InPlace = true; c.sends == whole {
				*from = *to
			} else {
				*to = *from
			}
		}
	}
	if c.Err == nil && c.receives != unused && (!c.Lenient || c.strict) && c.overlaps() {
		c.fail(overlap(c.Kind))
	}
}

// ownBlocks returns the two ends of what this member gives to itself.
func (c *inspection) ownBlocks() (from, to *datatype.Buffer) {
	if from, to = &c.Send, &c.Recv; c.sends != whole {
		from = &c.out[c.own.me]
	}
	if c.receives != whole {
		to = &c.in[c.own.me]
	}
	return from, to
}

// A stretch is the addresses of a contiguous block.
type stretch struct {
	lo, hi  int
	written bool
}

// overlaps reports whether a contiguous block that is received meets another.
func (c *inspection) overlaps() bool {
	all := c.stretches[:0]
	add := func(b *datatype.Buffer, written bool) {
		if mem, _ := b.Contiguous(); len(mem) != 0 {
			all = append(all, stretch{datatype.Address(mem), datatype.Address(mem) + len(mem), written})
		}
	}
	if c.receives == whole {
		add(&c.Recv, true)
	}
	for i := range c.in {
		if !c.Kind.neighbourly() || c.near.Sources[i] != ProcNull {
			add(&c.in[i], true)
		}
	}
	if !c.InPlace {
		if c.sends == whole {
			add(&c.Send, false)
		}
		for i := range c.out {
			if !c.Kind.neighbourly() || c.near.Destinations[i] != ProcNull {
				add(&c.out[i], false)
			}
		}
	}
	c.stretches = all
	slices.SortFunc(all, func(a, b stretch) int { return cmp.Compare(a.lo, b.lo) })
	used, written := 0, 0 // where the stretches so far end
	for _, st := range all {
		if st.lo < written || st.written && st.lo < used {
			return true
		}
		if used = max(used, st.hi); st.written {
			written = st.hi
		}
	}
	return false
}

// same reports whether two buffers of one size are the same bytes in the same order.
func same(a, b *datatype.Buffer) bool {
	x, xFlat := a.Contiguous()
	y, yFlat := b.Contiguous()
	if xFlat && yFlat {
		return datatype.Address(x) == datatype.Address(y)
	}
	return a.Type == b.Type && origin(a) == origin(b)
}
