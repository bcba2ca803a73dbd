package coll

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// inspect works out this member's part in c, and checks all but the layouts. A
// fault with which the member can still take part goes to c.Err. Any other is
// returned.
func (t *Team) inspect(c *Call) error {
	if err := t.takePart(c); err != nil || c.Kind == Barrier {
		return err
	}
	if c.SendErr != nil && c.sends != unused {
		c.fail(c.SendErr)
	}
	if c.RecvErr != nil && c.receives != unused {
		c.fail(c.RecvErr)
	}
	k := &kinds[c.Kind]
	both := c.sends != unused && c.receives != unused
	local := both && !t.inter && k.flow != toNeighbours // a block goes from this member to itself
	switch {
	case local && (c.InPlace || c.aliased()):
		t.putInPlace(c)
	case c.InPlace && (c.sends != unused || c.receives != unused):
		c.fail(mpierr.Buffer.Errorf("%s cannot work in place on this rank; pass a buffer of its own", c.Kind))
	}
	t.measure(c, local)
	if k.reduces && c.Err == nil {
		c.bind()
	}
	if both && !c.InPlace && c.Err == nil && c.sends <= even && c.receives <= even {
		t.checkApart(c, local)
	}
	return nil
}

// takePart works out which buffers this member uses.
func (t *Team) takePart(c *Call) error {
	k := &kinds[c.Kind]
	c.sends, c.receives, c.size = k.send, k.recv, 0
	switch {
	case c.Kind.rooted():
		return t.takeRole(c)
	case k.flow == toNeighbours && !c.Neighbours.Known:
		return mpierr.Topology.Errorf("%s needs a communicator with a Cartesian or graph topology", c.Kind)
	case t.inter && (c.Kind == Scan || c.Kind == Exscan):
		return mpierr.Comm.Errorf("%s is not defined on an intercommunicator; merge it first", c.Kind)
	}
	return nil
}

// Ignored stands for the blocks of a buffer that is insignificant on a member.
const Ignored = -1

// Blocks returns how many blocks this member sends and receives in a call whose
// buffers are yet to be filled in. C needs that, since its arrays have no lengths.
func (t *Team) Blocks(c *Call) (out, in int) {
	if t.takePart(c) != nil {
		return Ignored, Ignored
	}
	out, in = t.degrees(c)
	return c.sends.blocks(out), c.receives.blocks(in)
}

func (s shape) blocks(degree int) int {
	switch s {
	case unused:
		return Ignored
	case whole:
		return 1
	}
	return degree
}

func (t *Team) takeRole(c *Call) error {
	atRoot := c.Root == t.own.me
	switch {
	case t.inter && c.Root == ProcNull:
		c.sends, c.receives = unused, unused
		return nil
	case t.inter && c.Root == Root:
		atRoot = true
	case uint(c.Root) >= uint(len(t.peers)):
		if t.inter {
			return mpierr.Root.Errorf("%s cannot have root %d; name a rank of the remote group, from 0 to %d, or Root or ProcNull",
				c.Kind, c.Root, len(t.peers)-1)
		}
		return mpierr.Root.Errorf("%s cannot have root %d; name a rank from 0 to %d", c.Kind, c.Root, len(t.peers)-1)
	case t.inter:
		atRoot = false
	}
	switch {
	case c.Kind == Bcast, atRoot && !t.inter:
	case atRoot == (kinds[c.Kind].flow == toRoot):
		c.sends = unused
	default:
		c.receives = unused
		if c.Kind == Reduce && c.InPlace && !t.inter {
			c.Send, c.SendErr, c.InPlace = c.Recv, c.RecvErr, false
		}
	}
	return nil
}

func origin(b *datatype.Buffer) int { return address(b.Mem) + b.Origin }

// aliased reports whether the caller passed one buffer twice.
func (c *Call) aliased() bool {
	if origin(&c.Send) != origin(&c.Recv) || c.Send.Type != c.Recv.Type || c.Send.Size() == 0 {
		return false
	}
	switch c.Kind {
	case ReduceScatterBlock, ReduceScatter:
		if c.Recv.Count < c.Send.Count { // the result's own place will do
			c.Recv = c.Send
		}
	case Alltoallv:
		s, r := &c.SendLayout, &c.RecvLayout
		return s.Counts == nil || slices.Equal(s.Counts, r.Counts) && slices.Equal(s.Displs, r.Displs)
	}
	return c.Send.Count == c.Recv.Count
}

// putInPlace fills in the buffer that was left out. Where that is a block of a
// layout, schedule.load does.
func (t *Team) putInPlace(c *Call) {
	c.InPlace = true
	n := len(t.peers)
	switch c.Kind {
	case Gather, Allgather:
		c.Send = evenBlock(&c.Recv, t.own.me, n)
	case Scatter:
		c.Recv = evenBlock(&c.Send, t.own.me, n)
	case Gatherv, Allgatherv, Scatterv:
	case ReduceScatterBlock, ReduceScatter:
		c.Send = c.Recv
		c.Recv.Count /= n
	default:
		c.Send, c.SendLayout = c.Recv, c.RecvLayout
	}
}

// evenBlock returns block i of n.
func evenBlock(b *datatype.Buffer, i, n int) datatype.Buffer {
	if b.Type == nil {
		return datatype.Buffer{}
	}
	count := b.Count / n
	return datatype.Buffer{Mem: b.Mem, Origin: b.Origin + i*count*b.Type.Extent(), Count: count, Type: b.Type}
}

// degrees returns how many blocks divided buffers have.
func (t *Team) degrees(c *Call) (out, in int) {
	switch {
	case c.Kind.Neighbourly():
		return len(c.Neighbours.Destinations), len(c.Neighbours.Sources)
	case c.Kind.scattersResult():
		return len(t.own.ranks), 1
	}
	return len(t.peers), len(t.peers)
}

// measure sets c.size, and holds the two buffers against each other.
func (t *Team) measure(c *Call, local bool) {
	out, in := t.degrees(c)
	sent, room := c.blockSize(&c.Send, c.sends, out), c.blockSize(&c.Recv, c.receives, in)
	if c.size = sent; sent <= 0 {
		c.size = max(room, 0)
	}
	if sent >= 0 && room >= 0 && sent != room && (local || kinds[c.Kind].reduces) && (c.Kind != Exscan || t.own.me != 0 || room != 0) {
		c.fail(misfit(c.Kind, sent, room))
	}
}

// blockSize is negative unless the buffer is used, and has blocks of one size.
func (c *Call) blockSize(b *datatype.Buffer, s shape, n int) int {
	switch {
	case s == whole:
		return b.Size()
	case s != even || n == 0:
		return -1
	case b.Count%n != 0:
		c.fail(mpierr.Count.Errorf("%s cannot divide a buffer of %d elements into %d equal blocks; pass a multiple of %d", c.Kind, b.Count, n, n))
	}
	return b.Size() / n
}

func misfit(k Kind, sent, room int) error {
	return sizeClass(sent, room).Errorf("%s sends blocks of %d bytes but receives blocks of %d; give the buffers lengths that fit each other", k, sent, room)
}

func sizeClass(sent, room int) mpierr.Class {
	if sent > room {
		return mpierr.Truncate
	}
	return mpierr.Count
}

func (c *Call) bind() {
	in, out := c.Send.Type, c.Recv.Type
	if c.sends == unused || in == nil {
		in = out
	}
	if c.receives == unused || out == nil {
		out = in
	}
	if in == nil || c.sends == unused && c.receives == unused {
		return
	}
	if c.kernel, c.Err = c.Op.Bind(in); c.Err != nil || in == out {
		return
	}
	if other, err := c.Op.Bind(out); err != nil || in.Kind() != out.Kind() || other.Grain() != c.kernel.Grain() {
		c.fail(mpierr.Type.Errorf("%s needs the same elements in both buffers, but they hold %s and %s", c.Kind, in, out))
	}
}

// checkApart can judge only contiguous buffers, since others may interleave.
func (t *Team) checkApart(c *Call, local bool) {
	out, outFlat := c.Send.Contiguous()
	in, inFlat := c.Recv.Contiguous()
	if !outFlat || !inFlat || len(in) == 0 || len(out) == 0 {
		return
	}
	gap := address(out) - address(in)
	switch {
	case gap >= len(in) || -gap >= len(out):
	case local && (c.Kind == Gather || c.Kind == Allgather) && gap == t.own.me*c.size,
		local && c.Kind == Scatter && -gap == t.own.me*c.size:
		c.InPlace = true
	default:
		c.fail(overlap(c.Kind))
	}
}

func overlap(k Kind) error {
	return mpierr.Buffer.Errorf("%s would receive into memory that it also uses for another block; keep them apart, or work in place", k)
}
