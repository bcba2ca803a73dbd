package abi

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// keep is deferred around conversions whose failure the other ranks must learn of,
// or they would wait for ever. It stores the failure, and the call goes on.
func keep(err *error) {
	if cause := recover(); cause != nil {
		failed, ok := cause.(failure)
		if !ok {
			panic(cause)
		}
		*err = failed.error
	}
}

// A side is one buffer of a collective, as C gives it.
type side struct {
	Region
	form           form
	counts, displs Ints // of the v and w forms
	types          Addr // of the w forms
}

type form uint8

const (
	equalBlocks form = iota
	countedBlocks
	typedBlocks
)

func equal(r Region) *side { return &side{Region: r} }

func counted(p Addr, counts, displs Ints, t Handle) *side {
	return &side{Region: Region{Addr: p, datatype: t}, form: countedBlocks, counts: counts, displs: displs}
}

func typed(p Addr, counts, displs Ints, types Addr) *side {
	return &side{Region: Region{Addr: p}, form: typedBlocks, counts: counts, displs: displs, types: types}
}

// moving describes a collective that does not reduce. It reads only the arguments
// that are significant on this rank.
func (c *Comm) moving(kind coll.Kind, send, recv *side, root int) (call *call) {
	call = newCall(kind, root)
	defer keep(&call.Err)
	call.Lenient = true
	out, in := c.Blocks(kind, root)
	if kind == coll.Scatter || kind == coll.Scatterv {
		if in != coll.Ignored && recv.inPlace() {
			call.InPlace, in = true, coll.Ignored
		}
	} else if out != coll.Ignored && send.inPlace() {
		call.InPlace, out = true, coll.Ignored
	}
	send.lay(out, &call.Send, &call.SendLayout, &call.rooms[0])
	recv.lay(in, &call.Recv, &call.RecvLayout, &call.rooms[1])
	return call
}

// lay fills in a buffer of n blocks. Its layout reuses the memory of room.
func (s *side) lay(n int, b *datatype.Buffer, l, room *coll.Layout) {
	switch {
	case n == coll.Ignored:
	case s.form == equalBlocks:
		*b = s.Addr.buffer(times(s.count, n), committed(s.datatype))
	case s.form == countedBlocks:
		room.Counts, room.Displs = s.counts.readInto(room.Counts, n), s.displs.readInto(room.Displs, n)
		l.Counts, l.Displs = room.Counts, room.Displs
		*b = s.cover(l, committed(s.datatype))
	default:
		if t := s.asCounted(n, room); t != nil {
			l.Counts, l.Displs = room.Counts, room.Displs
			*b = s.cover(l, t)
			return
		}
		room.Blocks = slices.Grow(room.Blocks[:0], n+1)[:n] // never nil
		l.Blocks = room.Blocks
		clear(l.Blocks)
		for i := range l.Blocks {
			if count := s.counts.index(i).get(); count != 0 { // an empty block's type may be null
				t := committed(array[Handle](s.types, n)[i])
				l.Blocks[i] = (s.Addr + Addr(s.displs.index(i).get())).buffer(count, t)
			}
		}
	}
}

// asCounted reads a w form into room as a v form, whose plan takes less time to run. It
// returns nil unless all blocks have one type, and lie at whole extents of it near the address.
func (s *side) asCounted(n int, room *coll.Layout) (t *datatype.Type) {
	const near = 1 << 30
	if s.Addr < firstPage || s.displs.Addr == 0 { // displs may be null if all blocks are empty
		return nil
	}
	room.Counts, room.Displs = s.counts.readInto(room.Counts, n), s.displs.readInto(room.Displs, n)
	for i, count := range room.Counts {
		if count == 0 {
			continue
		}
		its, displ := committed(array[Handle](s.types, n)[i]), room.Displs[i]
		extent := its.Extent()
		if t != nil && its != t || extent <= 0 || uint(count|displ|extent) >= near || uint32(displ)%uint32(extent) != 0 {
			return nil
		}
		t, room.Displs[i] = its, int(uint32(displ)/uint32(extent))
	}
	return t
}

// cover returns a buffer whose memory reaches over all blocks of a v form.
func (s *side) cover(l *coll.Layout, t *datatype.Type) datatype.Buffer {
	first, end := math.MaxInt, math.MinInt // in extents
	for i, count := range l.Counts {
		if count > 0 {
			first, end = min(first, l.Displs[i]), max(end, l.Displs[i]+count)
		}
	}
	if first >= end {
		return datatype.Buffer{Type: t}
	}
	shift := first * t.Extent()
	b := (s.Addr + Addr(shift)).buffer(end-first, t)
	b.Origin, b.Count = b.Origin-shift, 0
	return b
}

// times returns the count of n blocks.
func times(count, n int) int {
	high, total := bits.Mul64(uint64(count), uint64(n))
	if count < 0 || high != 0 || total > datatype.MaxSize {
		fail(mpierr.Count, "a block cannot have a count of %d", count)
	}
	return int(total)
}

// operands are the arguments that all reductions have.
type operands struct {
	send, recv Addr
	datatype   Handle
	op         Handle
}

// reducing describes a reduction of count instances, or of as many for each rank.
func (c *Comm) reducing(kind coll.Kind, o operands, count, root int) (call *call) {
	call = newCall(kind, root)
	defer keep(&call.Err)
	out, in := c.Blocks(kind, root)
	if kind == coll.Exscan && c.Rank() == 0 {
		in = coll.Ignored
	}
	if out != coll.Ignored {
		out = times(count, out)
	}
	if in != coll.Ignored {
		in = times(count, in)
	}
	o.lay(&call.Call, out, in)
	return call
}

// lay fills in the operator, and buffers of out and in instances.
func (o operands) lay(call *coll.Call, out, in int) {
	if out == coll.Ignored && in == coll.Ignored {
		return
	}
	t := committedObject(o.datatype)
	if out != coll.Ignored && o.send == MPI_IN_PLACE {
		call.InPlace, out, in = true, coll.Ignored, out
	}
	if out != coll.Ignored {
		call.Send = o.send.buffer(out, t.Type)
	}
	if in != coll.Ignored {
		call.Recv = o.recv.buffer(in, t.Type)
	}
	call.Op = ops.get(o.op).on(t)
}
