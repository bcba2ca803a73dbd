package reduce

import (
	"math"
	"sync"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Kernel is an operator bound to a type. It is a small immutable value that
// any number of goroutines may use at once.
type Kernel struct {
	rule *rule          // of a predefined operator
	op   *Op            // a user operator
	unit *datatype.Type // what the operator combines
}

// Grain returns the packed size of what the operator combines at a time. Work
// may be split at any multiple of it. It divides the bound type's size, and is
// never zero.
func (k Kernel) Grain() int { return max(k.unit.Size(), 1) }

// User reports whether the operator is the program's own.
func (k Kernel) User() bool { return k.op != nil }

// Exact reports whether results cannot depend on how operands are ordered and grouped.
func (k Kernel) Exact() bool {
	kind := k.unit.Kind()
	return k.rule != nil && (kind <= datatype.Uint64 || kind >= datatype.Logical8 && kind <= datatype.LocUint64 || kind == datatype.Int128)
}

// Packed sets dst = a op b on packed data. len(dst) must be a multiple of
// Grain, and the operands at least as long.
func (k Kernel) Packed(dst, a, b []byte) {
	if k.rule != nil {
		k.rule.apply(dst, a, b)
		return
	}
	k.packedUser(dst, a[:len(dst)], b[:len(dst)])
}

// Word returns a op b for one packed element in the low bytes of a word; the
// other bytes are a's. The operator must be predefined, and Grain at most 8.
func (k Kernel) Word(a, b uint64) uint64 {
	if k.unit.Size() > 8 {
		panic("reduce: " + k.unit.String() + " does not fit in a word")
	}
	return k.rule.word(a, b, k.unit.Size())
}

// AddFloat64 is Word for Sum on float64, and costs no call.
func AddFloat64(a, b uint64) uint64 {
	if sum := math.Float64frombits(a) + math.Float64frombits(b); !math.IsNaN(sum) {
		return math.Float64bits(sum)
	}
	return 0x7ff8 << 48
}

// Apply sets dst = a op b for all of dst, and writes no gap. Each buffer holds
// the bound type's elements in a layout of its own, or packed as
// datatype.Bytes. The operands must be at least as large as dst.
func (k Kernel) Apply(dst, a, b *datatype.Buffer) {
	if k.rule == nil {
		k.applyUser(dst, a, b)
		return
	}
	d, dstPacked := dst.Contiguous()
	x, aPacked := a.Contiguous()
	y, bPacked := b.Contiguous()
	switch {
	case dstPacked && aPacked && bPacked:
		k.rule.apply(d, x, y)
	case dst.Size() == 0:
	case k.rule.padded != nil && k.isUnit(dst.Type) && k.isUnit(a.Type) && k.isUnit(b.Type):
		n := (dst.Count-1)*k.unit.Extent() + k.unit.TrueExtent()
		k.rule.padded.apply(dst.Mem[dst.Origin:][:n], a.Mem[a.Origin:], b.Mem[b.Origin:])
	default:
		k.applyInPieces(dst, a, b)
	}
}

// isUnit reports whether t is laid out as the unit is.
func (k Kernel) isUnit(t *datatype.Type) bool {
	return t == k.unit || t.Predefined() && k.unit.Predefined() && t.Kind() == k.unit.Kind()
}

// pieceSize lets two staged operands stay in the L1 cache.
const pieceSize = 8 << 10

// scratch is room for two operands. Whatever is in it is stale.
type scratch [2][]byte

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func (s *scratch) room(i, n int) []byte {
	if len(s[i]) < n {
		s[i] = make([]byte, max(n, pieceSize))
	}
	return s[i][:n]
}

// packed returns n packed bytes of b from offset: where they lie, or else in room i.
func (s *scratch) packed(i int, b *datatype.Buffer, offset, n int) []byte {
	if mem, ok := b.Contiguous(); ok {
		return mem[offset:][:n]
	}
	room := s.room(i, n)
	return room[:b.Pack(room, offset)]
}

// applyInPieces lets the packed loop serve any layout.
func (k Kernel) applyInPieces(dst, a, b *datatype.Buffer) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	step := pieceSize - pieceSize%k.Grain()
	for offset, size := 0, dst.Size(); offset < size; offset += step {
		n := min(step, size-offset)
		x, y := s.packed(0, a, offset, n), s.packed(1, b, offset, n)
		if mem, ok := dst.Contiguous(); ok {
			k.rule.apply(mem[offset:][:n], x, y)
		} else {
			k.rule.apply(s.room(0, n), x, y)
			dst.Unpack(s.room(0, n), offset)
		}
	}
}

// Local sets inout = in op inout, as MPI_Reduce_local does. The layouts may
// differ, but not the number or the kind of the elements.
func Local(op *Op, in, inout *datatype.Buffer) error {
	if in.Size() != inout.Size() {
		return mpierr.Count.Errorf("the operands must be equally large, but in has %d bytes and inout has %d", in.Size(), inout.Size())
	}
	if op.ID() != 0 && (in.Type == nil || inout.Type == nil) {
		return nil // the zero Buffer is empty
	}
	k, err := op.Bind(inout.Type)
	if err != nil || inout.Size() == 0 {
		return err
	}
	if in.Type != inout.Type {
		if other, err := op.Bind(in.Type); err != nil || !k.isUnit(other.unit) {
			return mpierr.Type.Errorf("the operands must hold the same elements, but in holds %s and inout holds %s", in.Type, inout.Type)
		}
	}
	if k.overlap(in, inout) {
		return mpierr.Buffer.Errorf("in and inout overlap; they must be the same memory or apart")
	}
	k.Apply(inout, in, inout)
	return nil
}

// overlap reports whether two plain arrays share memory without being the
// same. Other layouts may interleave, so their ranges prove nothing.
func (k Kernel) overlap(a, b *datatype.Buffer) bool {
	_, aPacked := a.Contiguous()
	_, bPacked := b.Contiguous()
	length := a.Size()
	if !aPacked || !bPacked {
		if !k.isUnit(a.Type) || !k.isUnit(b.Type) || !k.unit.Predefined() && k.op.elem == nil {
			return false
		}
		length = a.Count * k.unit.Extent()
	}
	x, y := firstByte(a), firstByte(b)
	return x != y && max(x, y)-min(x, y) < uintptr(length)
}

func firstByte(b *datatype.Buffer) uintptr { return address(b.Mem, b.Origin+b.Type.TrueLB()) }
