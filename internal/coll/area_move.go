package coll

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/datatype"
	"github.com/tandem-mpi/tandem/internal/memcopy"
)

// The operations of an area take this member's own fault, if it has one, and
// return it. Each makes at least one round.

const lineSize = 64

// run does all of c, in a team that is one cell.
func (a *area) run(c *Call) error {
	switch c.Kind {
	case Bcast:
		return a.bcast(Bcast, &c.Recv, c.Root, c.Err)
	case Reduce:
		return a.reduce(Reduce, c.kernel, &c.Send, &c.Recv, c.Root, c.Err)
	case Allreduce:
		return a.reduce(Allreduce, c.kernel, &c.Send, &c.Recv, everyone, c.Err)
	}
	if c.Err != nil || c.size == 0 {
		return a.meet(labelOf(c.Kind, 0, c.Err), c.Err)
	}
	if c.Kind == Allgather {
		return a.allgather(c)
	}
	return a.alltoall(c)
}

// meet is a round without a payload, in which all wait for all.
func (a *area) meet(l label, own error) error {
	if _, err := a.open(0); err != nil {
		return err
	}
	a.post(l)
	if err := a.agree(l); own == nil {
		return err
	}
	return own
}

// put fills shared memory with b's packed bytes from offset on.
func put(dst []byte, b *datatype.Buffer, offset int) {
	if mem, ok := b.Contiguous(); ok {
		memcopy.ToPeer(dst, mem[offset:][:len(dst)])
	} else {
		b.Pack(dst, offset)
	}
}

// take is the inverse of put.
func take(b *datatype.Buffer, offset int, src []byte) {
	if mem, ok := b.Contiguous(); ok {
		memcopy.FromPeer(mem[offset:], src, len(mem))
	} else {
		b.Unpack(src, offset)
	}
}

// bcast goes by the root's size, so a member with another stays in step.
func (a *area) bcast(k Kind, b *datatype.Buffer, root int, own error) error {
	l := labelOf(k, b.Size(), own)
	size := max(l.size(), 0)
	// Smaller pieces let the others start to copy sooner.
	piece := min(a.capacity, 32<<10)
	if a.polls == 0 {
		piece = a.capacity
	}
	for at := 0; at == 0 || at < size; at += piece {
		if a.me == root {
			room, err := a.open(min(piece, size-at))
			if err != nil {
				return err
			}
			if len(room) != 0 {
				put(room, b, at)
			}
			a.post(l)
			continue
		}
		if _, err := a.open(0); err != nil {
			return err
		}
		a.post(l)
		if err := a.await(a.round, root, root+1); err != nil {
			return err
		}
		if theirs := a.label(root); at == 0 && theirs != l {
			own, size = cmp.Or(own, a.disagreement(l, root, theirs)), theirs.size()
			if theirs.kind() != k {
				break
			}
		}
		if own == nil {
			take(b, at, a.payload(root, min(piece, size-at)))
		}
	}
	return own
}

func (a *area) allgather(c *Call) error {
	l := labelOf(Allgather, c.size, nil)
	for at := 0; at < c.size; at += a.capacity {
		room, err := a.open(min(a.capacity, c.size-at))
		if err != nil {
			return err
		}
		put(room, &c.Send, at)
		a.post(l)
		if !c.InPlace {
			copyPart(&c.Recv, a.me*c.size+at, &c.Send, at, room)
		}
		if err := a.agree(l); err != nil {
			return err
		}
		for d := 1; d < len(a.members); d++ {
			i := a.team.own.around(d)
			take(&c.Recv, i*c.size+at, a.payload(i, len(room)))
		}
	}
	return nil
}

// copyPart copies bytes of src, which are also in packed, without reading those
// from a line that a peer is taking if it can.
func copyPart(dst *datatype.Buffer, to int, src *datatype.Buffer, from int, packed []byte) {
	if mem, ok := src.Contiguous(); ok {
		packed = mem[from:][:len(packed)]
	}
	dst.Unpack(packed, to)
}

// alltoall gives each other member a place in the payload, by how far on it is.
// A round's pieces have all left before any arrives, so it works in place.
func (a *area) alltoall(c *Call) error {
	l, v := labelOf(Alltoall, c.size, nil), a.team.own
	n := len(v.ranks)
	most := a.capacity / (n - 1) &^ (lineSize - 1)
	for at := 0; at < c.size; at += most {
		piece := min(most, c.size-at)
		room, err := a.open((n - 1) * piece)
		if err != nil {
			return err
		}
		for d := 1; d < n; d++ {
			put(room[(d-1)*piece:][:piece], &c.Send, v.around(d)*c.size+at)
		}
		a.post(l)
		if at == 0 && !c.InPlace {
			to, from := evenBlock(&c.Recv, a.me, n), evenBlock(&c.Send, a.me, n)
			datatype.Copy(&to, &from, c.size)
		}
		if err := a.agree(l); err != nil {
			return err
		}
		for d := 1; d < n; d++ {
			i := v.around(-d)
			take(&c.Recv, i*c.size+at, a.payload(i, len(room))[(d-1)*piece:][:piece])
		}
	}
	return nil
}
