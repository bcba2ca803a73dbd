package rma

import (
	"runtime"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// The Try methods are the fast paths, for plain bytes in mapped memory. Each does
// the whole operation, or does nothing and reports false: Do then takes it on, or
// tells what is wrong. They keep no slice, so their arguments may lie on the stack.

// direct returns size bytes of a target's part, if this rank may access them
// and has none of the rights in unwanted.
func (w *Window) direct(rank, disp, size int, unwanted uint32) []byte {
	if w == nil || uint(rank) >= uint(len(w.targets)) {
		return nil
	}
	t := &w.targets[rank]
	if (w.open.Load()|t.open.Load())&(mayAccess|unwanted) != mayAccess || uint(disp) > uint(t.lastDisp) || size > len(t.mem)-disp*t.unit {
		return nil
	}
	return t.mem[disp*t.unit:][:size]
}

// TryPut copies src to a target.
func (w *Window) TryPut(src []byte, rank, disp int) bool {
	mem := w.direct(rank, disp, len(src), 0)
	switch len(mem) {
	case 0:
		return false
	case 8:
		*(*[8]byte)(mem) = [8]byte(src)
	default:
		w.copyTo(mem, src, rank)
	}
	runtime.KeepAlive(w)
	return true
}

// copyTo lets the bytes overlap if they are this rank's own.
func (w *Window) copyTo(mem, src []byte, rank int) {
	if rank == w.team.Rank {
		copy(mem, src)
	} else {
		memcopy.ToPeer(mem, src)
	}
}

// TryGet fills dst from a target.
func (w *Window) TryGet(dst []byte, rank, disp int) bool {
	mem := w.direct(rank, disp, len(dst), 0)
	if len(mem) == 0 {
		return false
	}
	copy(dst, mem)
	w.glance()
	return true
}

// TryAdd is TryFetchAndOp for the commonest case, Sum on an integer of 8 bytes.
// Ranks that fight for a word gain twice from a short call: each does more while
// it has the cache line.
func (w *Window) TryAdd(value uint64, rank, disp int) (old uint64, ok bool) {
	mem := w.direct(rank, disp, 8, isExclusive)
	if mem == nil || !aligned(mem, 8) {
		return 0, false
	}
	old = addWord(mem, value)
	w.glance()
	return old, true
}

// TryFetchAndOp combines one element of a target with value, and stores what it
// held in result. Both have the size of elem.
func (w *Window) TryFetchAndOp(value, result []byte, elem *datatype.Type, rank, disp int, op *reduce.Op) bool {
	mem := w.direct(rank, disp, len(value), isExclusive)
	if len(mem) != elem.Size() || !isWord(elem) || !elem.Predefined() || !aligned(mem, len(mem)) {
		return false
	}
	kernel, err := op.BindAccumulate(elem)
	if err != nil {
		return false
	}
	storeWord(result, combineWord(mem, loadWord(value), combiner{kernel, op.ID(), elem}))
	w.glance()
	return true
}

// TryCompareAndSwap replaces one element of a target with value if it equals
// compare, and stores what it held in result. All have the size of elem.
func (w *Window) TryCompareAndSwap(value, compare, result []byte, elem *datatype.Type, rank, disp int) bool {
	mem := w.direct(rank, disp, len(value), isExclusive)
	if len(mem) != elem.Size() || !isWord(elem) || !swappable(elem) || !aligned(mem, len(mem)) {
		return false
	}
	storeWord(result, swapWord(mem, loadWord(value), loadWord(compare)))
	w.glance()
	return true
}
