package datatype

import (
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Buffer is Count instances of Type laid over memory. The zero Buffer is empty.
type Buffer struct {
	// Mem covers every byte of the layout. Its other bytes are never touched,
	// and need not be mapped.
	Mem []byte
	// Origin is the index in Mem of displacement 0. It may lie outside Mem.
	Origin int
	Count  int
	Type   *Type
}

// NewBuffer returns a Buffer after checking that its layout stays within mem. If
// it does not, the Buffer that comes with the error has its size but no memory.
func NewBuffer(mem []byte, origin, count int, t *Type) (Buffer, error) {
	if t == nil {
		return Buffer{}, missingType()
	}
	lo, hi, err := t.Span(count)
	if err != nil {
		return Buffer{}, err
	}
	if lo < hi && (origin < -lo || origin > len(mem)-hi) {
		return Buffer{Count: count, Type: t}, mpierr.Buffer.Errorf("%d of %s reach bytes %d to %d from an origin at byte %d, which leaves the buffer of %d bytes",
			count, t, lo, hi-1, origin, len(mem))
	}
	return Buffer{Mem: mem, Origin: origin, Count: count, Type: t}, nil
}

// Bytes returns the Buffer of all of mem, as plain bytes.
func Bytes(mem []byte) Buffer { return Buffer{Mem: mem, Count: len(mem), Type: basics[Byte]} }

// Set is an assignment word by word. The compiler's would load two at a time, and
// stall on a Buffer whose words have just been stored.
func (b *Buffer) Set(to *Buffer) {
	b.Mem, b.Origin, b.Count, b.Type = to.Mem, to.Origin, to.Count, to.Type
}

// Size returns the number of packed bytes.
func (b *Buffer) Size() int {
	if b.Type == nil {
		return 0
	}
	return b.Count * b.Type.size
}

// Contiguous returns the buffer's bytes if they lie in memory exactly as packed.
func (b *Buffer) Contiguous() ([]byte, bool) {
	t := b.Type
	if t == nil || b.Count*t.size == 0 {
		return nil, true
	}
	if b.Count > t.runLimit {
		return nil, false
	}
	return b.Mem[b.Origin+t.trueLB:][:b.Count*t.size], true
}

// Overlaps reports whether two buffers surely share bytes. Unlike layouts with gaps
// may interleave, so they never count.
func (b *Buffer) Overlaps(other *Buffer) bool {
	x, xFlat := b.Contiguous()
	y, yFlat := other.Contiguous()
	if xFlat && yFlat {
		return Intersect(x, y)
	}
	return !xFlat && !yFlat && b.Type == other.Type && Address(b.Mem)+b.Origin == Address(other.Mem)+other.Origin
}

// Touches reports whether any of the buffer's bytes, gaps aside, lies in mem.
func (b *Buffer) Touches(mem []byte) bool {
	if !Intersect(b.Mem, mem) {
		return false
	}
	for at, length := range b.Runs(0, b.Size()) {
		if Intersect(b.Mem[at:][:length], mem) {
			return true
		}
	}
	return false
}

// Intersect reports whether two slices share a byte.
func Intersect(x, y []byte) bool {
	return max(Address(x), Address(y)) < min(Address(x)+len(x), Address(y)+len(y))
}

// Pack copies packed bytes, from offset on, into dst until either ends.
// It returns their number.
func (b *Buffer) Pack(dst []byte, offset int) int {
	if mem, ok := b.Contiguous(); ok {
		return memcopy.Copy(dst, mem[min(offset, len(mem)):])
	}
	return b.move(&mover{mem: b.Mem, other: dst, shift: -offset, direction: packing}, offset, len(dst))
}

// Unpack stores src as the packed bytes from offset on, until either ends.
// It returns their number.
func (b *Buffer) Unpack(src []byte, offset int) int {
	if mem, ok := b.Contiguous(); ok {
		return memcopy.Copy(mem[min(offset, len(mem)):], src)
	}
	return b.move(&mover{mem: b.Mem, other: src, shift: -offset, direction: unpacking}, offset, len(src))
}

// plan returns the plan of all instances. The buffer must not be empty.
func (b *Buffer) plan() piece { return b.Type.repeat(b.Count, b.Type.extent) }

func (b *Buffer) move(m *mover, offset, n int) int {
	if n = min(n, b.Size()-offset); n <= 0 {
		return 0
	}
	p := b.plan()
	m.piece(&p, b.Origin, 0, offset, offset+n)
	return n
}
