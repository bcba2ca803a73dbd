package coll

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// An inspection checks a copy of a call, and works out this member's part in it.
type inspection struct {
	Call
	*group
	strict bool // the setting check is on

	sends, receives shape
	size            int // the bytes of one block or operand, if all members know them
	kernel          reduce.Kernel
	out, in         []datatype.Buffer // the blocks of the divided buffers
	stretches       []stretch
}

// fail keeps the first fault.
func (c *inspection) fail(err error) {
	if c.Err == nil {
		c.Err = err
	}
}

// inspect leaves any fault in c.Err.
func (c *inspection) inspect() {
	if err := c.takePart(); err != nil {
		c.Err = err
	}
	if c.Err != nil || c.Kind == Barrier {
		return
	}
	if c.SendErr != nil && c.sends != unused {
		c.fail(c.SendErr)
	}
	if c.RecvErr != nil && c.receives != unused {
		c.fail(c.RecvErr)
	}
	k := &kinds[c.Kind]
	both := c.sends != unused && c.receives != unused
	local := both && !c.inter && k.flow != toNeighbours // a block goes from this member to itself
	switch {
	case local && (c.InPlace || c.aliased()):
		c.putInPlace()
	case c.InPlace && (c.sends != unused || c.receives != unused):
		c.fail(mpierr.Buffer.Errorf("%s cannot work in place on this rank; pass a buffer of its own", c.Kind))
	}
	c.measure(local)
	if k.reduces && c.Err == nil {
		c.bind()
	}
	if both && !c.InPlace && c.Err == nil && c.sends <= even && c.receives <= even {
		c.checkApart(local)
	}
	if c.Err == nil {
		c.load()
	}
	if local && !k.reduces && c.Err == nil {
		c.checkOwnTypes()
	}
}

// takePart works out which buffers this member uses.
func (c *inspection) takePart() error {
	k := &kinds[c.Kind]
	c.sends, c.receives, c.size = k.send, k.recv, 0
	if k.recv == listed {
		if c.sends, c.receives = c.SendLayout.shape(), c.RecvLayout.shape(); c.InPlace {
			c.sends = c.receives
		}
	}
	switch {
	case c.Kind.rooted():
		return c.takeRole()
	case k.flow == toNeighbours && c.near == nil:
		return mpierr.Topology.Errorf("%s needs a communicator with a Cartesian or graph topology", c.Kind)
	case k.flow == toNeighbours && c.near.Lopsided:
		return mpierr.Topology.Errorf("%s needs a graph whose every edge is listed at both of its ends, and in this one some is not", c.Kind)
	case c.inter && (c.Kind == Scan || c.Kind == Exscan):
		return mpierr.Comm.Errorf("%s is not defined on an intercommunicator; merge it first", c.Kind)
	}
	return nil
}

// Ignored stands for the blocks of a buffer that is insignificant on a member.
const Ignored = -1

// Blocks returns how many blocks this member sends and receives in a call whose
// buffers are yet to be filled in. C needs that, since its arrays have no lengths.
func (ch *Channel) Blocks(kind Kind, root int) (out, in int) {
	c := inspection{Call: Call{Kind: kind, Root: root}, group: &ch.named}
	if c.takePart() != nil {
		return Ignored, Ignored
	}
	out, in = c.degrees()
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

func (c *inspection) takeRole() error {
	atRoot := c.Root == c.own.me
	switch {
	case c.inter && c.Root == ProcNull:
		c.sends, c.receives = unused, unused
		return nil
	case c.inter && c.Root == Root:
		atRoot = true
	case uint(c.Root) >= uint(len(c.peers)):
		if c.inter {
			return mpierr.Root.Errorf("%s cannot have root %d; name a rank of the remote group, from 0 to %d, or Root or ProcNull",
				c.Kind, c.Root, len(c.peers)-1)
		}
		return mpierr.Root.Errorf("%s cannot have root %d; name a rank from 0 to %d", c.Kind, c.Root, len(c.peers)-1)
	case c.inter:
		atRoot = false
	}
	switch {
	case c.Kind == Bcast, atRoot && !c.inter:
	case atRoot == (kinds[c.Kind].flow == toRoot):
		c.sends = unused
	default:
		c.receives = unused
		if c.Kind == Reduce && c.InPlace && !c.inter {
			c.Send, c.SendErr, c.InPlace = c.Recv, c.RecvErr, false
		}
	}
	return nil
}

func origin(b *datatype.Buffer) int { return datatype.Address(b.Mem) + b.Origin }

// aliased reports whether the caller passed one buffer twice.
func (c *inspection) aliased() bool {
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
// layout, load does.
func (c *inspection) putInPlace() {
	c.InPlace = true
	n := len(c.peers)
	switch c.Kind {
	case Gather, Allgather:
		c.Send = evenBlock(&c.Recv, c.own.me, n)
	case Scatter:
		c.Recv = evenBlock(&c.Send, c.own.me, n)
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
func (c *inspection) degrees() (out, in int) {
	switch {
	case c.Kind.neighbourly():
		return len(c.near.Destinations), len(c.near.Sources)
	case c.Kind.scattersResult():
		return len(c.own.ranks), 1
	}
	return len(c.peers), len(c.peers)
}

// measure sets c.size, and holds the two buffers against each other.
func (c *inspection) measure(local bool) {
	out, in := c.degrees()
	sent, room := c.blockSize(&c.Send, c.sends, out), c.blockSize(&c.Recv, c.receives, in)
	if c.size = sent; sent <= 0 {
		c.size = max(room, 0)
	}
	if sent >= 0 && room >= 0 && sent != room && (local || kinds[c.Kind].reduces) && (c.Kind != Exscan || c.own.me != 0 || room != 0) {
		c.fail(misfit(c.Kind, sent, room))
	}
}

// blockSize is negative unless the buffer is used, and has blocks of one size.
func (c *inspection) blockSize(b *datatype.Buffer, s shape, n int) int {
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

func (c *inspection) bind() {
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
func (c *inspection) checkApart(local bool) {
	out, outFlat := c.Send.Contiguous()
	in, inFlat := c.Recv.Contiguous()
	if !outFlat || !inFlat || len(in) == 0 || len(out) == 0 {
		return
	}
	gap := datatype.Address(out) - datatype.Address(in)
	switch {
	case gap >= len(in) || -gap >= len(out):
	case local && (c.Kind == Gather || c.Kind == Allgather) && gap == c.own.me*c.size,
		local && c.Kind == Scatter && -gap == c.own.me*c.size:
		c.putInPlace()
	default:
		c.fail(overlap(c.Kind))
	}
}

func overlap(k Kind) error {
	return mpierr.Buffer.Errorf("%s would receive into memory that it also uses for another block; keep them apart, or work in place", k)
}

// checkOwnTypes judges the block that this member gives to itself.
func (c *inspection) checkOwnTypes() {
	from, to := c.ownBlocks()
	if sent, room := from.Type.Code(), to.Type.Code(); !c.Lenient && from.Size() != 0 && !sent.Agrees(room) {
		c.fail(mistyped(c.Kind, sent, room))
	}
}

func mistyped(k Kind, sent, room datatype.Code) error {
	return mpierr.Type.Errorf("%s sends %s but receives %s; give both buffers the same elements", k, sent, room)
}
