package rma

import (
	"encoding/binary"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// A word here is one aligned element of 1, 2, 4 or 8 bytes, and its value lies in
// the low bytes of a uint64. One of 1 or 2 bytes is changed by a compare-and-swap
// of the 4 around it, which fails if a neighbour has changed, and so undoes no store.

// isWord reports whether mem is one element that hardware atomics serve.
func isWord(elem *datatype.Type, mem []byte) bool {
	size := len(mem)
	return size == elem.Size() && uint(size-1) < 8 && size&(size-1) == 0 && aligned(mem, size)
}

func isInteger(k datatype.Kind) bool { return k <= datatype.Uint64 }

// swappable reports whether a type is one element whose bits alone say if it equals another.
func swappable(t *datatype.Type) bool {
	k := t.Kind()
	return t.Size() == t.Extent() && t.LB() == 0 && t.Element() != nil && t.Size() == t.Element().Size() &&
		(isInteger(k) || k == datatype.Int128 || k >= datatype.Logical8 && k <= datatype.Char)
}

func loadWord(b []byte) uint64 {
	if len(b) == 8 {
		return binary.LittleEndian.Uint64(b)
	}
	var word [8]byte
	copy(word[:], b)
	return binary.LittleEndian.Uint64(word[:])
}

func storeWord(b []byte, value uint64) {
	if len(b) == 8 {
		binary.LittleEndian.PutUint64(b, value)
		return
	}
	for i := range b {
		b[i] = byte(value >> (8 * i & 63))
	}
}

// Adds reports whether TryAdd serves an element.
func Adds(elem *datatype.Type) bool {
	k := elem.Kind()
	return k == datatype.Float64 || (k == datatype.Int64 || k == datatype.Uint64) && !elem.Misleads(datatype.Adding)
}

// addWord is combineWord for the commonest case, Sum on an element that Adds.
func (w *Window) addWord(t *target, mem []byte, operand uint64, kind datatype.Kind) (old uint64) {
	word, flagged := word64(mem), w.beginAtomic(t)
	if kind != datatype.Float64 {
		old = word.Add(operand) - operand
	} else {
		for old = word.Load(); !word.CompareAndSwap(old, reduce.AddFloat64(old, operand)); {
			old = word.Load()
		}
	}
	w.endAtomic(t, flagged)
	return old
}

// combineWord atomically applies the operator to a word of t, and returns what it held.
func (w *Window) combineWord(t *target, c *combiner, mem []byte, operand uint64) (old uint64) {
	flagged := w.beginAtomic(t)
	switch sum := c.id == reduce.Sum && isInteger(c.elem.Kind()); {
	case sum && len(mem) == 8:
		old = word64(mem).Add(operand) - operand
	case sum && len(mem) == 4:
		old = uint64(word32(mem).Add(uint32(operand)) - uint32(operand))
	case c.id == reduce.Replace && len(mem) == 8:
		old = word64(mem).Swap(operand)
	default:
		old = updateWord(mem, func(old uint64) uint64 { return c.kernel.Word(old, operand) })
	}
	w.endAtomic(t, flagged)
	return old
}

// swapWord atomically replaces a word of t if it equals compare, and returns what it held.
func (w *Window) swapWord(t *target, mem []byte, value, compare uint64) (old uint64) {
	flagged := w.beginAtomic(t)
	old = updateWord(mem, func(old uint64) uint64 {
		if old == compare {
			return value
		}
		return old
	})
	w.endAtomic(t, flagged)
	return old
}

// updateWord atomically replaces a word with f of it, and returns what it held.
// It writes nothing if the value stays, so that pollers share the cache line.
func updateWord(mem []byte, f func(uint64) uint64) (old uint64) {
	if len(mem) == 8 {
		for word := word64(mem); ; {
			old = word.Load()
			if next := f(old); next == old || word.CompareAndSwap(old, next) {
				return old
			}
		}
	}
	word, shift := enclosing(mem)
	mask := ^uint32(0) >> (32 - 8*len(mem)) << shift
	for {
		around := word.Load()
		old = uint64(around & mask >> shift)
		next := around&^mask | uint32(f(old))<<shift&mask
		if next == around || word.CompareAndSwap(around, next) {
			return old
		}
	}
}
