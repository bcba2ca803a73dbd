package rma

import (
	"runtime"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// The Try methods are the fast paths, for plain bytes in a part that this process
// maps. Each does the whole operation, or does nothing and reports false: Do then
// takes it on, or tells what is wrong. All but TryAccumulate keep no slice, so
// their arguments may lie on the stack.

// direct returns size bytes of a target's part, if this rank may access them. The
// shortest operations spell it out, since the compiler inlines only its pieces.
func (w *Window) direct(rank, disp, size int) (*target, []byte) {
	t := w.admitted(rank)
	if t == nil {
		t = w.admittedByFence(rank)
	}
	return t, t.span(disp, size)
}

// admitted returns a target on which an epoch is open, or nil.
func (w *Window) admitted(rank int) *target {
	if w != nil && uint(rank) < uint(len(w.targets)) {
		if t := &w.targets[rank]; w.rights(t)&mayAccess != 0 {
			return t
		}
	}
	return nil
}

// admittedByFence is admitted for the first operation after a fence.
func (w *Window) admittedByFence(rank int) *target {
	if w == nil || uint(rank) >= uint(len(w.targets)) || !w.useFence() {
		return nil
	}
	return &w.targets[rank]
}

// span returns size bytes of t's part, or nil if this process maps no such bytes.
func (t *target) span(disp, size int) []byte {
	if t == nil || uint(disp) > uint(t.lastDisp) || size > len(t.mem)-disp*t.unit {
		return nil
	}
	return t.mem[disp*t.unit:][:size]
}

// Done returns the request of an operation that a Try method has done.
func (w *Window) Done() p2p.Request { return w.engine.Receipt() }

// TryPut copies src to a target.
func (w *Window) TryPut(src []byte, rank, disp int) bool {
	t := w.admitted(rank)
	if t == nil {
		t = w.admittedByFence(rank)
	}
	switch mem := t.span(disp, len(src)); {
	case len(mem) == 0:
		return false
	case len(mem) == 8:
		*(*[8]byte)(mem) = [8]byte(src)
	case t == w.self: // the bytes may overlap
		memcopy.Copy(mem, src)
	default:
		memcopy.ToPeer(mem, src)
	}
	runtime.KeepAlive(w)
	return true
}

// TryGet fills dst from a target.
func (w *Window) TryGet(dst []byte, rank, disp int) bool {
	t := w.admitted(rank)
	if t == nil {
		t = w.admittedByFence(rank)
	}
	switch mem := t.span(disp, len(dst)); len(mem) {
	case 0:
		return false
	case 8:
		*(*[8]byte)(dst) = [8]byte(mem)
	default:
		memcopy.Copy(dst, mem)
	}
	w.pollSometimes()
	return true
}

// TryAccumulate combines a target's elements with src. Unless result is nil, it is
// as long as src and gets what they held.
func (w *Window) TryAccumulate(src, result []byte, elem *datatype.Type, rank, disp int, op *reduce.Op) bool {
	t, mem := w.direct(rank, disp, len(src))
	if len(mem) == 0 || result != nil && len(result) != len(mem) || !elem.Predefined() || !elem.IsRun(2) || !disjoint(mem, src, result) {
		return false
	}
	if w.accumulateRun(t, elem, op, mem, src, result) != nil {
		return false
	}
	if result != nil {
		w.pollSometimes()
	}
	runtime.KeepAlive(w)
	return true
}

// TryAdd is TryFetchAndOp for the commonest case, Sum on an element that Adds.
// Ranks that fight for a word gain twice from a short call: each does more while
// it has the cache line.
func (w *Window) TryAdd(value uint64, kind datatype.Kind, rank, disp int) (old uint64, ok bool) {
	t := w.admitted(rank)
	if t == nil {
		t = w.admittedByFence(rank)
	}
	switch mem := t.span(disp, 8); {
	case mem == nil || !aligned(mem, 8):
		return 0, false
	case kind != datatype.Float64 && w.flag(t):
		old = word64(mem).Add(value) - value
		w.unflag()
	default:
		old = w.addWord(t, mem, value, kind)
	}
	w.pollSometimes()
	return old, true
}

// TryFetchAndOp combines one element of a target with value, and stores what it
// held in result. Both have the size of elem.
func (w *Window) TryFetchAndOp(value, result []byte, elem *datatype.Type, rank, disp int, op *reduce.Op) bool {
	t, mem := w.direct(rank, disp, len(value))
	if !isWord(elem, mem) || !elem.Predefined() {
		return false
	}
	kernel, err := op.BindAccumulate(elem)
	if err != nil {
		return false
	}
	storeWord(result, w.combineWord(t, &combiner{kernel, op.ID(), elem}, mem, loadWord(value)))
	w.pollSometimes()
	return true
}

// TryCompareAndSwap replaces one element of a target with value if it equals
// compare, and stores what it held in result. All have the size of elem.
func (w *Window) TryCompareAndSwap(value, compare, result []byte, elem *datatype.Type, rank, disp int) bool {
	t, mem := w.direct(rank, disp, len(value))
	if !isWord(elem, mem) || !swappable(elem) {
		return false
	}
	storeWord(result, w.swapWord(t, mem, loadWord(value), loadWord(compare)))
	w.pollSometimes()
	return true
}
