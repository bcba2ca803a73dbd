package rma

import (
	"bytes"
	"sync"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

const (
	// pieceSize keeps what an accumulate passes over twice in the L1 cache.
	pieceSize = 8 << 10
	// stintSize bounds how long an accumulate holds a target's gate.
	stintSize = 64 << 10
)

// A combiner is an operator bound to a predefined type.
type combiner struct {
	kernel reduce.Kernel
	id     reduce.ID
	elem   *datatype.Type
}

// whole returns the most bytes up to limit that are whole elements.
func (c *combiner) whole(size, limit int) int {
	if size <= limit {
		return size
	}
	return limit - limit%c.elem.Size()
}

// accumulateRun is combine for an operator that has yet to be bound.
func (w *Window) accumulateRun(t *target, elem *datatype.Type, op *reduce.Op, mem, operands, old []byte) error {
	if len(mem) == 8 && op.ID() == reduce.Sum && Adds(elem) && aligned(mem, 8) {
		storeWord(old, w.addWord(t, mem, loadWord(operands), elem.Kind()))
		return nil
	}
	kernel, err := op.BindAccumulate(elem)
	if err == nil {
		w.combine(t, &combiner{kernel, op.ID(), elem}, mem, operands, old)
	}
	return err
}

// combine does an accumulate on adjacent elements of t, and fills old unless that
// is empty. None of the three may overlap.
func (w *Window) combine(t *target, c *combiner, mem, operands, old []byte) {
	if isWord(c.elem, mem) {
		held := w.combineWord(t, c, mem, loadWord(operands))
		storeWord(old, held)
		return
	}
	limit := stintSize
	if len(old) != 0 {
		limit = pieceSize
	}
	for at := 0; at < len(mem); {
		piece := mem[at:][:c.whole(len(mem)-at, limit)]
		w.beginKernel(t)
		if len(old) != 0 {
			memcopy.Copy(old[at:], piece)
		}
		if c.id != reduce.NoOp {
			c.kernel.Packed(piece, piece, operands[at:])
		}
		w.endKernel(t)
		at += len(piece)
	}
}

// scratch has room for a piece's packed operands, and for what the target held.
type scratch struct{ operands, old [pieceSize]byte }

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// accumulate does an Accumulate or GetAccumulate of size bytes on mapped memory of t.
func (w *Window) accumulate(t *target, c *combiner, o *Operation, target *datatype.Buffer, size int) {
	mem, flat := target.Contiguous()
	src, srcFlat := o.Origin.Contiguous()
	dst, dstFlat := o.Result.Contiguous()
	if flat && srcFlat && dstFlat && disjoint(mem, src, dst) {
		w.combine(t, c, mem[:size], src, dst[:min(len(dst), size)])
		return
	}
	s := scratches.Get().(*scratch)
	for at := 0; at < size; {
		n := c.whole(size-at, pieceSize)
		operands, old := s.operands[:n], s.old[:n]
		if len(src) != 0 && !flat {
			operands = src[at:][:n]
		} else {
			o.Origin.Pack(operands, at)
		}
		if flat {
			w.combine(t, c, mem[at:][:n], operands, old)
		} else {
			w.beginKernel(t)
			if target.Pack(old, at); c.id != reduce.NoOp {
				c.kernel.Packed(s.operands[:n], old, operands)
				target.Unpack(s.operands[:n], at)
			}
			w.endKernel(t)
		}
		o.Result.Unpack(old, at)
		at += n
	}
	scratches.Put(s)
}

func disjoint(a, b, c []byte) bool {
	return !datatype.Intersect(a, b) && (len(c) == 0 || !datatype.Intersect(a, c) && !datatype.Intersect(b, c))
}

// maxElement is the size of the largest swappable type.
const maxElement = 16

// swap does a CompareAndSwap on an element of t. None of the four may overlap.
func (w *Window) swap(t *target, elem *datatype.Type, mem, value, compare, old []byte) {
	if isWord(elem, mem) {
		storeWord(old, w.swapWord(t, mem, loadWord(value), loadWord(compare)))
		return
	}
	w.beginKernel(t)
	if copy(old, mem); bytes.Equal(old, compare) {
		copy(mem, value)
	}
	w.endKernel(t)
}

// swapBuffers is swap for any layouts.
func (w *Window) swapBuffers(t *target, o *Operation, target *datatype.Buffer) {
	mem, _ := target.Contiguous()
	var room [3][maxElement]byte
	value, compare, old := room[0][:len(mem)], room[1][:len(mem)], room[2][:len(mem)]
	o.Origin.Pack(value, 0)
	o.Compare.Pack(compare, 0)
	w.swap(t, target.Type, mem, value, compare, old)
	o.Result.Unpack(old, 0)
}
