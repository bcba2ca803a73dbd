package coll

import (
	"iter"
	"slices"
	"sync"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/coll/sm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// A block is a buffer in one of an operation's memories.
type block = sm.Block

// The memories of an operation.
const (
	sendMem = iota
	recvMem
	tempMem
	listedMem // the first of the w forms' blocks: those to send, then those to receive
)

// A plan is all that follows from a call's arguments, but for the addresses of its
// buffers. Once it is filled in, only its schedules change.
type plan struct {
	key key
	job *Job
	*group
	summary digest.Call
	err     error // a fault in the arguments; then the rest is unset

	kind            Kind
	root            int
	inPlace         bool
	sends, receives shape
	size            int // the bytes of one block or operand, if all members know them
	kernel          reduce.Kernel
	input, output   block
	out, in         []block // the blocks of the divided buffers
	stay            []block // those that this member gives to itself, each after its destination

	// pairwise says that only the two ends of a block know its size and type.
	// Otherwise all data goes as sentType, and must agree with receivedType.
	pairwise               bool
	sentType, receivedType digest.Type
	tally                  tally
	// onlyMeets replaces the operation by a barrier that carries its digest.
	onlyMeets bool

	schedules [wayCount]schedule
	// direct is set once the plan is known to be one program, which needs no operation
	// unless it has to wait.
	direct  *sm.Program
	traffic traffic
	users   int // operations, and the cache
}

var inspections = sync.Pool{New: func() any { return new(inspection) }}

// fill checks a call, and keeps what its schedules will need.
func (p *plan) fill(j *Job, g *group, call *Call, f form) {
	c := inspections.Get().(*inspection)
	*c = inspection{Call: *call, group: g, strict: j.check, out: c.out, in: c.in, stretches: c.stretches}
	c.inspect()

	p.job, p.group, p.err, p.onlyMeets, p.direct = j, g, c.Err, false, nil
	p.kind, p.root, p.inPlace, p.sends, p.receives, p.size, p.kernel = c.Kind, c.Root, c.InPlace, c.sends, c.receives, c.size, c.kernel
	p.out, p.in, p.stay, p.tally = p.out[:0], p.in[:0], p.stay[:0], tally{}
	p.traffic.known = false
	for w := range p.schedules {
		p.schedules[w].written = false
	}
	if p.err == nil {
		p.takeBlocks(c, call)
		p.findStaying()
	}
	p.summarize(call, f)

	clear(c.out)
	clear(c.in)
	*c = inspection{out: c.out[:0], in: c.in[:0], stretches: c.stretches}
	inspections.Put(c)
}

// takeBlocks names the memory of each buffer of an inspected call, which may have
// been filled in from the other.
func (p *plan) takeBlocks(c *inspection, given *Call) {
	named := func(b *datatype.Buffer, s shape, listedAs int) block {
		mem := sendMem
		switch {
		case s == unused || b.Size() == 0:
			return nothing
		case s == listed:
			mem = listedAs
		case datatype.Address(b.Mem) == datatype.Address(given.Recv.Mem) && len(b.Mem) == len(given.Recv.Mem):
			mem = recvMem
		}
		return block{Mem: mem, Origin: b.Origin, Count: b.Count, Type: b.Type}
	}
	p.input, p.output = named(&c.Send, c.sends, sendMem), named(&c.Recv, c.receives, recvMem)
	firstIn := listedMem + len(given.SendLayout.Blocks)
	firstOut := listedMem
	if c.InPlace {
		firstOut = firstIn
	}
	for i := range c.out {
		p.out = append(p.out, named(&c.out[i], c.sends, firstOut+i))
	}
	for i := range c.in {
		p.in = append(p.in, named(&c.in[i], c.receives, firstIn+i))
	}
}

// A transfer is a block that the definition of an operation moves to or from a peer.
type transfer struct {
	block
	sent       bool
	peer       int // a rank
	occurrence int // among the blocks that go the same way between the two
}

// transfers yields those of an operation that only moves data, the receives first.
func (p *plan) transfers() iter.Seq[transfer] {
	return func(yield func(transfer) bool) {
		if p.kind.neighbourly() {
			p.neighbourTransfers(yield)
			return
		}
		lo, hi, sends, receives := 0, len(p.peers), p.sends != unused, p.receives != unused
		if p.kind.rooted() {
			atRoot := p.root == Root || !p.inter && p.root == p.own.me
			if p.root == ProcNull {
				return
			} else if !atRoot {
				lo, hi = p.root, p.root+1
			}
			sends = atRoot == (kinds[p.kind].flow == fromRoot)
			receives = !sends
		}
		for peer := lo; peer < hi && receives; peer++ {
			if !yield(transfer{block: p.inBlock(peer), peer: peer}) {
				return
			}
		}
		for peer := lo; peer < hi && sends; peer++ {
			if !yield(transfer{block: p.outBlock(peer), sent: true, peer: peer}) {
				return
			}
		}
	}
}

func (p *plan) neighbourTransfers(yield func(transfer) bool) {
	near := p.near
	for i := range near.Sources {
		occurrence := near.SourceOccurrences[i]
		if near.Cartesian {
			i ^= 1
		}
		if peer := near.Sources[i]; peer != ProcNull && !yield(transfer{p.in[i], false, peer, occurrence}) {
			return
		}
	}
	for i, peer := range near.Destinations {
		if peer != ProcNull && !yield(transfer{p.outBlock(i), true, peer, near.DestinationOccurrences[i]}) {
			return
		}
	}
}

// outBlock returns what goes to the i'th rank or neighbour.
func (p *plan) outBlock(i int) block {
	switch {
	case p.kind == Bcast:
		return p.output
	case p.sends == whole:
		return p.input
	}
	return p.out[i]
}

func (p *plan) inBlock(i int) block {
	if p.receives == whole {
		return p.output
	}
	return p.in[i]
}

// findStaying lists the blocks of a v, w or neighbourhood call that this member
// gives to itself.
func (p *plan) findStaying() {
	if p.inter || kinds[p.kind].reduces || !p.kind.neighbourly() && !p.kind.varies() {
		return
	}
	if !p.kind.neighbourly() {
		if p.sends != unused && p.receives != unused {
			p.stay = append(p.stay, p.inBlock(p.own.me), p.outBlock(p.own.me))
		}
		return
	}
	for t := range p.transfers() {
		switch {
		case t.peer != p.own.me:
		case t.sent:
			p.stay[2*t.occurrence+1] = t.block
		default:
			p.stay = append(p.stay, t.block, nothing)
		}
	}
	for pair := range slices.Chunk(p.stay, 2) {
		switch to, from := pair[0], pair[1]; {
		case from.Size() != to.Size():
			p.err = misfit(p.kind, from.Size(), to.Size())
		case !p.typeOf(from).Agrees(p.typeOf(to)):
			p.err = mistyped(p.kind, from.Type.Code(), to.Type.Code())
		}
	}
}

func total(blocks []block) (size int) {
	for _, b := range blocks {
		size += b.Size()
	}
	return size
}
