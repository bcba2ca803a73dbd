package rma

import (
	"bytes"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// pieceSize keeps an accumulate's operands in the L1 cache, and bounds how long
// it holds a target's mutex.
const pieceSize = 4 << 10

// maxRecord is the longest run of words that accumulates change as a whole, by
// taking the mutex as well. MPI promises less, but programs publish a rank and an
// address in one call.
const maxRecord = 64

// An accumulator applies one operator to a target, piece by piece.
type accumulator struct {
	combiner
	mutex *mutex

	// Room for a piece's packed operands, what the target held, and what it will.
	operands, old [pieceSize]byte
	seen, next    [pieceSize / 8]uint64
}

var accumulators = sync.Pool{New: func() any { return new(accumulator) }}

// accumulate does an Accumulate or GetAccumulate on mapped memory. With alone, no
// other process accesses the target.
func (o *Operation) accumulate(target *datatype.Buffer, c combiner, m *mutex, alone bool) {
	a := accumulators.Get().(*accumulator)
	defer accumulators.Put(a)
	a.combiner, a.mutex = c, m

	size, fetches := o.Origin.Size(), o.Kind == GetAccumulate
	if fetches {
		size = target.Size()
	}
	atomics := !alone && isWord(c.elem)
	flat, contiguous := target.Contiguous()
	step := pieceSize - pieceSize%c.elem.Size()
	for at := 0; at < size; at += step {
		n := min(step, size-at)
		operands, old := a.operands[:n], a.old[:n]
		if mem, ok := o.Origin.Contiguous(); ok && len(mem) != 0 {
			operands = mem[at:][:n]
		} else {
			o.Origin.Pack(operands, at)
		}
		switch {
		case atomics && contiguous && size > c.elem.Size() && size <= maxRecord && aligned(flat, c.elem.Size()):
			m.lock()
			a.run(flat[:n], operands, old)
			m.unlock()
		case atomics && contiguous:
			a.run(flat[at:][:n], operands, old)
		case atomics:
			a.runs(*target, at, operands, old)
		case contiguous:
			a.locked(flat[at:][:n], operands, old, fetches)
		default:
			a.lockedLayout(target, at, operands, old)
		}
		if fetches {
			o.Result.Unpack(old, at)
		}
	}
}

func (a *accumulator) runs(target datatype.Buffer, at int, operands, old []byte) {
	for start, n := range target.Runs(at, len(old)) {
		a.run(target.Mem[start:][:n], operands[:n], old[:n])
		operands, old = operands[n:], old[n:]
	}
}

// run combines adjacent elements of a type that isWord.
func (a *accumulator) run(mem, operands, old []byte) {
	size := a.elem.Size()
	if !aligned(mem, size) {
		a.locked(mem, operands, old, true)
		return
	}
	for len(mem) != 0 {
		n := size
		if len(mem) > 8 && aligned(mem, 8) {
			n = len(mem) &^ 7
			a.words(datatype.FromBytes[atomic.Uint64](mem), operands[:n])
			copy(old, datatype.AsBytes(a.seen[:n/8]))
		} else {
			storeWord(old[:n], combineWord(mem[:n], loadWord(operands[:n]), a.combiner))
		}
		mem, operands, old = mem[n:], operands[n:], old[n:]
	}
}

// words combines 8 bytes at a time, whatever the size of the elements. It computes
// all results in one call of the kernel, and again only for a word that changed
// meanwhile. It leaves what the words held in a.seen.
func (a *accumulator) words(words []atomic.Uint64, operands []byte) {
	seen, next := a.seen[:len(words)], a.next[:len(words)]
	if a.adds() && a.elem.Size() == 8 {
		for i := range words {
			operand := loadWord(operands[8*i:][:8])
			seen[i] = words[i].Add(operand) - operand
		}
		return
	}
	for i := range words {
		seen[i] = words[i].Load()
	}
	a.kernel.Packed(datatype.AsBytes(next), datatype.AsBytes(seen), operands)
	for i := range words {
		for next[i] != seen[i] && !words[i].CompareAndSwap(seen[i], next[i]) {
			seen[i] = words[i].Load()
			a.kernel.Packed(datatype.AsBytes(next[i:i+1]), datatype.AsBytes(seen[i:]), operands[8*i:])
		}
	}
}

func (a *accumulator) locked(mem, operands, old []byte, fetches bool) {
	a.mutex.lock()
	if fetches {
		copy(old, mem)
	}
	if a.id != reduce.NoOp {
		a.kernel.Packed(mem, mem, operands)
	}
	a.mutex.unlock()
}

func (a *accumulator) lockedLayout(target *datatype.Buffer, at int, operands, old []byte) {
	a.mutex.lock()
	target.Pack(old, at)
	if a.id != reduce.NoOp {
		next := datatype.AsBytes(a.next[:])[:len(old)]
		a.kernel.Packed(next, old, operands)
		target.Unpack(next, at)
	}
	a.mutex.unlock()
}

// maxElement is the size of the largest swappable type.
const maxElement = 16

// swap does a CompareAndSwap on mapped memory.
func (o *Operation) swap(target *datatype.Buffer, m *mutex, alone bool) {
	mem, _ := target.Contiguous()
	var room [3][maxElement]byte
	value, compare, old := room[0][:len(mem)], room[1][:len(mem)], room[2][:len(mem)]
	o.Origin.Pack(value, 0)
	o.Compare.Pack(compare, 0)
	if !alone && isWord(target.Type) && aligned(mem, len(mem)) {
		storeWord(old, swapWord(mem, loadWord(value), loadWord(compare)))
	} else {
		m.lock()
		if copy(old, mem); bytes.Equal(old, compare) {
			copy(mem, value)
		}
		m.unlock()
	}
	o.Result.Unpack(old, 0)
}
