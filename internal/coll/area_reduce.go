package coll

import (
	"math/bits"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

const (
	// everyone is the root of an Allreduce.
	everyone = -1
	// Up to maxUnsplit bytes of others' operands, reading them all costs less
	// than the second round that splitting the work takes.
	maxUnsplit = 16 << 10
	// foldPiece keeps the partial results of a fold in the L1 cache.
	foldPiece = 4 << 10
)

// reduce leaves the result in the root's out. in and out may be the same.
func (a *area) reduce(k Kind, kernel reduce.Kernel, in, out *datatype.Buffer, root int, own error) error {
	size, n := in.Size(), len(a.members)
	l := labelOf(k, size, own)
	gets := root == everyone || root == a.me
	switch {
	case own != nil || size == 0:
		if gets {
			return a.meet(l, own)
		}
		if _, err := a.open(0); err != nil {
			return err
		}
		a.post(l)
		return own
	case size <= slotPayload || size*(n-1) <= maxUnsplit:
		return a.reduceWhole(l, kernel, in, out, 0, size, gets)
	}
	grain := kernel.Grain()
	if grain > a.capacity {
		return a.reduceByMessages(l, kernel, in, out, root)
	}
	if root != everyone && n == 2 && size > a.capacity {
		// One of the two would not wait, so they first agree on the number of rounds.
		if err := a.meet(l, nil); err != nil {
			return err
		}
	}
	most := a.capacity - a.capacity%grain
	for at := 0; at < size; at += most {
		var err error
		if piece := min(most, size-at); n == 2 {
			err = a.reduceWhole(l, kernel, in, out, at, piece, gets)
		} else {
			err = a.reduceSplit(l, kernel, in, out, at, piece, gets)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// reduceWhole is a round in which each member that gets the result computes it all.
func (a *area) reduceWhole(l label, kernel reduce.Kernel, in, out *datatype.Buffer, at, size int, gets bool) error {
	room, err := a.open(size)
	if err != nil {
		return err
	}
	mine, isFlat := in.Contiguous()
	if isFlat {
		mine = mine[at:][:size]
	} else {
		mine = a.spare(size, kernel)
		in.Pack(mine, at)
	}
	memcopy.ToPeer(room, mine)
	if a.post(l); !gets {
		return nil
	}
	if err := a.agree(l); err != nil {
		return err
	}
	for i := range a.operands {
		if a.operands[i] = mine; i != a.me {
			a.operands[i] = a.received(i, size)
		}
	}
	if mem, ok := out.Contiguous(); ok {
		a.fold(kernel, mem[at:][:size])
		return nil
	}
	result := a.spare(size, kernel) // may be mine
	a.fold(kernel, result)
	out.Unpack(result, at)
	return nil
}

// reduceSplit is two rounds: each member computes a share, and passes that on.
func (a *area) reduceSplit(l label, kernel reduce.Kernel, in, out *datatype.Buffer, at, size int, gets bool) error {
	n, grain := len(a.members), kernel.Grain()
	if lineSize%grain == 0 {
		grain = lineSize
	}
	each := ((size+n-1)/n + grain - 1) / grain * grain
	share := func(i int) (lo, hi int) { return min(i*each, size), min((i+1)*each, size) }
	lo, hi := share(a.me)

	room, err := a.open(size)
	if err != nil {
		return err
	}
	mem, isFlat := in.Contiguous()
	if isFlat {
		put(room[:lo], in, at)
		put(room[hi:], in, at+hi)
	} else {
		put(room, in, at)
	}
	a.post(l)
	if err := a.agree(l); err != nil {
		return err
	}
	for i := range a.operands {
		a.operands[i] = a.payload(i, size)[lo:hi]
	}
	if isFlat {
		a.operands[a.me] = mem[at+lo : at+hi]
	}

	if room, err = a.open(hi - lo); err != nil {
		return err
	}
	a.fold(kernel, room)
	if a.post(l); !gets {
		return nil
	}
	out.Unpack(room, at+lo)
	if err := a.awaitAll(a.round); err != nil {
		return err
	}
	for i := range n {
		if lo, hi := share(i); i != a.me {
			take(out, at+lo, a.payload(i, hi-lo))
		}
	}
	return nil
}

// reduceByMessages serves an operator whose unit is larger than a buffer.
func (a *area) reduceByMessages(l label, kernel reduce.Kernel, in, out *datatype.Buffer, root int) error {
	if err := a.meet(l, nil); err != nil {
		return err
	}
	s, cell := a.team.areaSchedule(), a.team.cells.own
	s.kind, s.kernel = l.kind(), kernel
	operand, result := s.packed(*in), nothing
	if root == everyone || root == a.me {
		result = s.room(*out)
	}
	if root == everyone {
		s.allreduce(cell, auto, operand, result)
	} else {
		s.reduce(cell, auto, operand, result, root)
	}
	s.copy(*out, result)
	return s.runOnce()
}

// foldStep returns how many bytes a fold takes at a time, and the scratch memory
// that it needs: a piece for each level of the tree.
func (a *area) foldStep(kernel reduce.Kernel) (step, scratch int) {
	step = max(foldPiece-foldPiece%kernel.Grain(), kernel.Grain())
	return step, 2 * step * bits.Len(uint(len(a.members)))
}

// spare returns private memory that a fold leaves alone.
func (a *area) spare(size int, kernel reduce.Kernel) []byte {
	_, scratch := a.foldStep(kernel)
	if len(a.scratch) < scratch+size {
		a.scratch = make([]byte, scratch+size)
	}
	return a.scratch[scratch:][:size]
}

// fold sets dst, which may be one of the operands, to their reduction.
func (a *area) fold(kernel reduce.Kernel, dst []byte) {
	n := len(a.operands)
	if n == 2 {
		kernel.Packed(dst, a.operands[0], a.operands[1])
		return
	}
	a.spare(0, kernel)
	step, _ := a.foldStep(kernel)
	for at := 0; at < len(dst); at += step {
		a.foldRange(kernel, dst[at:min(at+step, len(dst))], a.scratch, at, 0, n)
	}
}

// foldRange returns the reduction of a piece of the operands from lo to hi, which
// is in dst unless there is only one.
func (a *area) foldRange(kernel reduce.Kernel, dst, scratch []byte, at, lo, hi int) []byte {
	size := len(dst)
	if hi-lo == 1 {
		return a.operands[lo][at:][:size]
	}
	mid, deeper := treeOf(len(a.operands)).split(lo, hi), scratch[2*size:]
	left := a.foldRange(kernel, scratch[:size], deeper, at, lo, mid)
	right := a.foldRange(kernel, scratch[size:2*size], deeper, at, mid, hi)
	kernel.Packed(dst, left, right)
	return dst
}
