package coll

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A claim is what one member tells another about its call. It has no padding.
type claim struct {
	digest.Summary
	sends, expects         int64 // bytes, to and from the other member
	author                 int32 // its alias, while the claim travels
	sentType, expectedType digest.Type
	class                  uint16 // of a bad argument
}

// A verdict is two claims that disagree, if found is not 0.
type verdict struct {
	found int64
	a, b  claim
}

// queueCheck holds a call against those of all other members before any data moves,
// as the setting check asks. Each pair exchanges claims, and then all learn the
// verdict of the lowest rank that has one.
func (ch *Channel) queueCheck(number uint64, p *plan) {
	s, v := ch.prelude(), ch.named.everybody()
	n := len(v.ranks)
	claims, verdicts := append(p.claims(v), make([]claim, n)...), make([]verdict, n)
	mine, theirs := claims[:n], claims[n:]
	blocks := blocksOf(s, sendMem, claims)
	s.alltoall(v, byBruck, blocks[:n], blocks[n:], false)
	s.call(func() (bool, error) {
		for i := range theirs {
			if mine[i].compare(&theirs[i]) != digest.None {
				verdicts[v.me] = verdict{1, mine[i], theirs[i]}
				break
			}
		}
		return false, nil
	})
	s.allgather(v, byBruck, blocksOf(s, recvMem, verdicts))
	s.call(func() (bool, error) {
		i := slices.IndexFunc(verdicts, func(v verdict) bool { return v.found != 0 })
		if i < 0 {
			return true, nil
		}
		a, b := &verdicts[i].a, &verdicts[i].b
		a.author, b.author = ch.named.process(a.author), ch.named.process(b.author)
		if a.class < b.class {
			a, b = b, a
		}
		if a.class != 0 {
			return true, failed(mpierr.Class(a.class), "%s called %s with a bad argument; see its error", ch.named.name(a.author), a.Name)
		}
		return true, ch.disagreement(number, a.side(b), b.side(a), a.compare(b))
	})
	ch.queuePrelude(s, number, checking, datatype.AsBytes(claims), datatype.AsBytes(verdicts))
}

func blocksOf[T any](s *schedule, mem int, values []T) []block {
	blocks, size := s.list(len(values)), len(datatype.AsBytes(values[:1]))
	for i := range blocks {
		blocks[i] = block{Mem: mem, Origin: i * size, Count: size, Type: byteType}
	}
	return blocks
}

// claims returns one for each member of v.
func (p *plan) claims(v view) []claim {
	claims := slices.Repeat([]claim{{Summary: p.summary.Summary, author: p.alias(v.ranks[v.me]), class: uint16(mpierr.ClassOf(p.err))}}, len(v.ranks))
	if p.err != nil || p.kind == Barrier || kinds[p.kind].reduces {
		return claims
	}
	ofPeers := claims[slices.Index(v.ranks, p.peers[0]):]
	for t := range p.transfers() {
		switch c := &ofPeers[t.peer]; {
		case p.peers[t.peer] == v.ranks[v.me]: // inspect has seen to that
		case t.sent:
			c.sends, c.sentType = c.sends+int64(t.Size()), max(c.sentType, p.typeOf(t.block))
		default:
			c.expects, c.expectedType = c.expects+int64(t.Size()), max(c.expectedType, p.typeOf(t.block))
		}
		if t.occurrence != 0 { // only the blocks themselves tell which type goes with which
			ofPeers[t.peer].sentType, ofPeers[t.peer].expectedType = 0, 0
		}
	}
	return claims
}

func (c *claim) compare(other *claim) digest.Difference {
	switch d := c.Compare(&other.Summary); {
	case (c.Flags|other.Flags)&digest.Faulty != 0:
		return digest.InLayout
	case d != digest.None && !d.Recoverable():
		return d
	case !c.sentType.Agrees(other.expectedType) || !other.sentType.Agrees(c.expectedType):
		return digest.InType
	case d != digest.None:
		return d
	case c.sends != other.expects || c.expects != other.sends:
		if c.Flags&digest.Partial != 0 && c.Size != digest.Unknown {
			return digest.InRoot // nobody is the root that the others name
		}
		return digest.InSize
	}
	return digest.None
}

func (c *claim) side(other *claim) side {
	s := side{process: c.author, call: &c.Summary, sends: noBytes, expects: noBytes}
	if c.Size == digest.Unknown && c.Name == other.Name {
		if c.sends != other.expects {
			s.sends = int(c.sends)
		}
		if c.expects != other.sends {
			s.expects = int(c.expects)
		}
	}
	return s
}
