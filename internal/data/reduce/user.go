package reduce

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// UserFunc sets inout = in op inout. The buffers have the same Type and a Count
// from 1 to 8192, are aligned as the Type asks, and do not overlap. It may run
// on any goroutine, and must neither write to in nor keep either.
type UserFunc func(in, inout datatype.Buffer)

// New returns a user operator that is given instances of whichever type it is bound to.
func New(f UserFunc, commutative bool) *Op {
	op := &Op{id: User, user: f}
	if commutative {
		op.id = UserCommutative
	}
	if f == nil {
		op.err = mpierr.Op.Errorf("the operator was made from a nil function")
	}
	return op
}

// NewOf returns a user operator on values of T, for T and for the types built
// from it alone. If T has no datatype, Bind says why.
func NewOf[T any](f func(in, inout []T), commutative bool) *Op {
	if f == nil {
		return New(nil, commutative)
	}
	values := func(b datatype.Buffer) []T { return datatype.FromBytes[T](b.Mem[b.Origin:])[:b.Count:b.Count] }
	op := New(func(in, inout datatype.Buffer) { f(values(in), values(inout)) }, commutative)
	op.elem, op.err = datatype.Of[T]()
	return op
}

// maxGaps bounds the bytes between and around the data of one instance, since
// a temporary for a user function must include them.
const maxGaps = 1 << 30

func (op *Op) bindUser(t *datatype.Type) (Kernel, error) {
	switch {
	case op.err != nil:
		return Kernel{}, op.err
	case op.elem == nil:
		if lo, hi := reach(t, 1); hi-lo-t.Size() > maxGaps {
			return Kernel{}, mpierr.Type.Errorf("one %s spans %d bytes, and a user operator allows at most 1 GiB of gaps; "+
				"reduce a more compact type", t, hi-lo)
		}
		return Kernel{op: op, unit: t}, nil
	case !builtFrom(t, op.elem):
		return Kernel{}, mpierr.Op.Errorf("the operator combines values of %s, but the buffer holds %s", op.elem, t)
	}
	return Kernel{op: op, unit: op.elem}, nil
}

func builtFrom(t, elem *datatype.Type) bool {
	if elem.Predefined() {
		return t.Kind() == elem.Kind()
	}
	for t != elem {
		parts := t.Contents().Types
		if len(parts) == 0 || slices.ContainsFunc(parts, func(p *datatype.Type) bool { return p != parts[0] }) {
			return false
		}
		t = parts[0]
	}
	return true
}

// reach returns the displacements that count instances cover, bounds included,
// because a function may assign a whole struct with its padding.
func reach(t *datatype.Type, count int) (lo, hi int) {
	last := (count - 1) * t.Extent()
	return min(t.LB(), t.TrueLB()) + min(last, 0), max(t.LB()+t.Extent(), t.TrueLB()+t.TrueExtent()) + max(last, 0)
}

// packedUser is applyUser on packed data, with a short cut for one piece that
// the function can be shown as it is.
func (k Kernel) packedUser(dst, a, b []byte) {
	t, n := k.unit, len(dst)
	to, from := address(dst, 0), address(a, 0)
	if n > 0 && n <= pieceSize && to != from && (to|from)&uintptr(t.Alignment()-1) == 0 && t.TrueLB() == 0 && isRun(t) {
		copy(dst, b)
		count := n / t.Size()
		k.op.user(datatype.Buffer{Mem: a, Count: count, Type: t}, datatype.Buffer{Mem: dst, Count: count, Type: t})
		return
	}
	d, x, y := datatype.Bytes(dst), datatype.Bytes(a), datatype.Bytes(b)
	k.applyUser(&d, &x, &y)
}

// applyUser makes three operands of the function's two, a piece at a time. It
// works where the data lies if the function can be shown that memory.
func (k Kernel) applyUser(dst, a, b *datatype.Buffer) {
	if dst.Size() == 0 {
		return
	}
	size, extent := k.unit.Size(), k.unit.Extent()
	total, step := dst.Size()/size, max(1, pieceSize/max(size, extent, -extent))
	d, dstDirect := k.units(dst, total)
	x, aDirect := k.units(a, total)
	dstDirect = dstDirect && (!aDirect || firstByte(&d) != firstByte(&x))
	inPlace := dstDirect && dst.Type == b.Type && firstByte(dst) == firstByte(b)
	var s *scratch
	if !dstDirect || !aDirect {
		s = scratches.Get().(*scratch)
		defer scratches.Put(s)
	}
	for i := 0; i < total; i += step {
		count := min(step, total-i)
		offset, n := i*size, count*size
		in, inout := k.piece(x, aDirect, s, 0, i, count), k.piece(d, dstDirect, s, 1, i, count)
		if !aDirect {
			transfer(&in, 0, a, offset, n)
		}
		if !inPlace {
			transfer(&inout, 0, b, offset, n)
		}
		k.op.user(in, inout)
		if !dstDirect {
			transfer(dst, offset, &inout, 0, n)
		}
	}
}

// units returns b as an aligned array of count units, if its memory is one.
func (k Kernel) units(b *datatype.Buffer, count int) (datatype.Buffer, bool) {
	t := k.unit
	array := datatype.Buffer{Mem: b.Mem, Origin: b.Origin, Count: count, Type: t}
	if !k.isUnit(b.Type) {
		_, packed := b.Contiguous()
		array.Origin += b.Type.TrueLB() - t.TrueLB()
		if !packed || !isRun(t) {
			return array, false
		}
	}
	// Go values are shown as a slice, which includes their padding.
	whole := k.op.elem == nil || array.Origin >= 0 && array.Origin+count*t.Extent() <= len(b.Mem)
	return array, whole && address(b.Mem, array.Origin)%uintptr(t.Alignment()) == 0
}

// isRun reports whether instances of t lie exactly as packed, with no padding around them.
func isRun(t *datatype.Type) bool {
	if t.Size() != t.Extent() {
		return false
	}
	if t.Predefined() {
		return true
	}
	for _, length := range t.Runs(0, t.Size()) {
		return length == t.Size()
	}
	return false
}

// piece returns count units from unit i on: those of array if direct, or else
// as many in one of the scratch rooms.
func (k Kernel) piece(array datatype.Buffer, direct bool, s *scratch, room, i, count int) datatype.Buffer {
	t := k.unit
	if direct {
		return datatype.Buffer{Mem: array.Mem, Origin: array.Origin + i*t.Extent(), Count: count, Type: t}
	}
	lo, hi := reach(t, count)
	mem := s.room(room, hi-lo+t.Alignment())
	origin := -lo + int(-address(mem, -lo)%uintptr(t.Alignment()))
	return datatype.Buffer{Mem: mem, Origin: origin, Count: count, Type: t}
}

// transfer copies n packed bytes between two layouts.
func transfer(dst *datatype.Buffer, dstOffset int, src *datatype.Buffer, srcOffset, n int) {
	if mem, ok := src.Contiguous(); ok {
		dst.Unpack(mem[srcOffset:][:n], dstOffset)
		return
	}
	if mem, ok := dst.Contiguous(); ok {
		src.Pack(mem[dstOffset:][:n], srcOffset)
		return
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	for done := 0; done < n; done += pieceSize {
		dst.Unpack(s.packed(0, src, srcOffset+done, min(pieceSize, n-done)), dstOffset+done)
	}
}
