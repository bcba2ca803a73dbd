package coll

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
)

// The operations of an area take this member's own fault, if it has one, and
// return it. Each makes at least one round.

const (
	lineSize = 64
	// bcastPiece lets the others start to copy early, if they have CPUs.
	bcastPiece = 32 << 10
)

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
	l, piece := labelOf(k, b.Size(), own), a.capacity
	if a.polls != 0 {
		piece = min(piece, bcastPiece)
	}
	if a.me == root {
		return cmp.Or(a.spread(l, b, piece), own)
	}
	for at, size := 0, 1; at < size; at += piece {
		if _, err := a.open(0); err != nil {
			return err
		}
		a.post(l)
		if err := a.await(a.round, root, root+1); err != nil {
			return err
		}
		if at == 0 {
			theirs := a.label(root)
			if theirs != l && own == nil {
				own = a.disagreement(l, root, theirs)
			}
			if size = theirs.size(); theirs.kind() != k {
				break
			}
			if a.prefersMessage(size) {
				return a.bcastByMessage(k, b, root, own)
			}
		}
		if own == nil {
			take(b, at, a.received(root, min(piece, size-at)))
		}
	}
	return own
}

// spread is the root's part in a broadcast. It waits only for room.
func (a *area) spread(l label, b *datatype.Buffer, piece int) error {
	size := max(l.size(), 0)
	byMessage := a.prefersMessage(size)
	if byMessage {
		size = 0
	}
	for at := 0; at == 0 || at < size; at += piece {
		room, err := a.open(min(piece, size-at))
		if err != nil {
			return err
		}
		if len(room) != 0 {
			put(room, b, at)
		}
		a.post(l)
	}
	if byMessage {
		return a.bcastByMessage(l.kind(), b, a.me, nil)
	}
	return nil
}

// prefersMessage leaves a large broadcast with one reader to the engine's paths.
func (a *area) prefersMessage(size int) bool { return len(a.members) == 2 && size > bcastPiece }

func (a *area) bcastByMessage(k Kind, b *datatype.Buffer, root int, own error) error {
	s := a.team.areaSchedule()
	s.kind, s.err = k, own
	s.bcastTree(a.team.cells.own, *b, root)
	return s.runOnce()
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
		if at == 0 && !c.InPlace {
			own := evenBlock(&c.Recv, a.me, len(a.members))
			datatype.Copy(&own, &c.Send, c.size)
		}
		if err := a.agree(l); err != nil {
			return err
		}
		for d := 1; d < len(a.members); d++ {
			i := a.team.own.around(d)
			take(&c.Recv, i*c.size+at, a.received(i, len(room)))
		}
	}
	return nil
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
			take(&c.Recv, i*c.size+at, a.received(i, len(room))[(d-1)*piece:][:piece])
		}
	}
	return nil
}
