package coll

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

// summarize works out what the members compare of a call.
func (p *plan) summarize(call *Call, f form) {
	s := &p.summary
	s.Summary = digest.Summary{Name: names[p.kind][f], Operation: uint8(p.kind), Root: digest.Unknown, Size: digest.Unknown, Layout: call.Terms}
	if call.Name != "" {
		s.Name, s.Flags = digest.NameOf(call.Name), digest.Internal
	}
	k := &kinds[p.kind]
	p.sentType, p.receivedType = 0, 0
	p.pairwise = !k.reduces && p.kind != Barrier &&
		(p.kind.neighbourly() || p.kind.varies() && p.kind != Allgatherv || p.inter && k.flow == toAll)
	switch {
	case p.err != nil:
		s.Flags |= digest.Faulty
	case p.kind == Barrier:
	case p.kind.rooted() && p.root == ProcNull:
		s.Flags |= digest.Partial
	default:
		p.summarizeRoot()
		if k.reduces {
			p.summarizeOperands(call)
		} else {
			p.summarizeBlocks()
		}
	}
	s.Seal()
}

func (p *plan) summarizeRoot() {
	switch {
	case !p.kind.rooted():
		return
	case p.root == Root:
		p.summary.Root = p.alias(p.own.ranks[p.own.me])
	default:
		p.summary.Root = p.alias(p.peers[p.root])
	}
	if p.inter {
		p.summary.Flags |= digest.Partial
	}
}

func (p *plan) summarizeOperands(call *Call) {
	s := &p.summary
	s.Op, s.Size = call.Op.ID(), int64(p.size)
	if p.kind.scattersResult() {
		if s.Size = int64(p.input.Size()); p.kind == ReduceScatter && !p.inter {
			s.Layout = layoutOf(p.out)
		}
	}
	switch t := cmp.Or(p.input.Type, p.output.Type); {
	case t == nil:
	case p.kernel.User():
		s.Sent, s.Received = t.Code(), t.Code()
		s.Layout += uint32(p.kernel.Grain()) // the members cut the operands at its multiples
	default:
		s.Element = t.Kind() + 1
	}
	if p.inter && p.kind.rooted() {
		for t := range p.transfers() {
			p.count(t)
		}
	}
}

func (p *plan) summarizeBlocks() {
	s := &p.summary
	for t := range p.transfers() {
		if t.sent {
			s.Sent = cmp.Or(s.Sent, p.codeOf(t.block))
		} else {
			s.Received = cmp.Or(s.Received, p.codeOf(t.block))
		}
		if !p.pairwise && !p.inter && p.kind != Allgatherv && t.sent == (p.kind == Bcast || p.sends != unused) {
			break // the blocks are all alike
		}
		if p.pairwise || p.inter {
			p.count(t)
		}
	}
	switch {
	case p.pairwise:
		return
	case p.kind == Allgatherv:
		s.Size, s.Layout = int64(total(p.in)), layoutOf(p.in)
	default:
		s.Size = int64(p.size)
	}
	p.sentType, p.receivedType = digest.TypeOf(s.Sent), digest.TypeOf(s.Received)
}

func layoutOf(blocks []block) uint32 {
	var hash uint64
	for _, b := range blocks {
		hash = digest.Mix(hash, uint64(b.Size()))
	}
	return uint32(hash)
}

// codeOf returns the type by which a block that only moves is compared.
func (p *plan) codeOf(b block) datatype.Code {
	if p.key.lenient {
		return datatype.Untyped
	}
	return b.Type.Code()
}

func (p *plan) typeOf(b block) digest.Type { return digest.TypeOf(p.codeOf(b)) }

// A tally adds up, over all ranks, to zero if every byte that was sent was also
// expected. It finds the blocks that no receiver ever looks for. The sums are of
// the bytes alone, and weighted by their sender, their receiver and a hash of both,
// so that one faulty pair can be read off.
type tally struct{ bytes, senders, receivers, pairs uint64 }

func (t *tally) add(other *tally) {
	t.bytes, t.senders, t.receivers, t.pairs = t.bytes+other.bytes, t.senders+other.senders, t.receivers+other.receivers, t.pairs+other.pairs
}

func (p *plan) count(t transfer) {
	from, to, bytes := uint64(p.own.ranks[p.own.me]), uint64(p.peers[t.peer]), uint64(t.Size())
	if from == to { // inspect has compared the two ends
		return
	}
	if !t.sent {
		from, to, bytes = to, from, -bytes
	}
	p.tally.add(&tally{bytes, bytes * from, bytes * to, bytes * digest.Mix(digest.Mix(0, from), to)})
}

// pair returns the two processes and the bytes of an imbalance, if it is one pair's.
func (t *tally) pair() (from, to uint64, bytes int64, ok bool) {
	if bytes = int64(t.bytes); bytes == 0 {
		return 0, 0, 0, false
	}
	from, to = uint64(int64(t.senders)/bytes), uint64(int64(t.receivers)/bytes)
	return from, to, bytes, t.pairs == t.bytes*digest.Mix(digest.Mix(0, from), to)
}
