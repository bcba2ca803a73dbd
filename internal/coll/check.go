package coll

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A claim is what one member tells another about its call. It has no padding.
type claim struct {
	sends, expects int64 // bytes, to and from the other member
	author, root   int32 // world ranks; the root is negative if unknown or bad
	named          int32 // the root, as the call has it
	kind           Kind
	form           form
	op             reduce.ID
	failed         bool
}

// A verdict is two claims that disagree, if found is not 0.
type verdict struct {
	found int64
	a, b  claim
}

// A check holds a call against those of all other members. Each pair exchanges
// claims, and then all learn the verdict of the lowest rank that has one.
type check struct {
	mine, theirs []claim
	verdicts     []verdict
	me           int
	judged       bool
	own          error // this member's fault
}

// compare is a check that blocks.
func (t *Team) compare(c *Call, f form, fatal error) error {
	s := t.newSchedule(blocking)
	if fatal == nil {
		s.load(c)
	}
	s.planCheck(c, f, fatal)
	return s.runOnce()
}

// Leave is the last call on the team of all ranks. Under the setting check, it
// fails each call that other members make instead, until they all leave too.
func (t *Team) Leave() (first error) {
	for t.job.check {
		err := t.compare(&Call{Kind: leave}, blocking, nil)
		if first = cmp.Or(first, err); mpierr.ClassOf(err) != mpierr.NotSame {
			break
		}
	}
	return first
}

// everybody returns the members of both groups, in an order that all share.
func (t *Team) everybody() view {
	switch {
	case !t.inter:
		return t.own
	case t.own.ranks[0] < t.peers[0]:
		return view{slices.Concat(t.own.ranks, t.peers), t.own.me}
	}
	return view{slices.Concat(t.peers, t.own.ranks), len(t.peers) + t.own.me}
}

// planCheck writes steps that end the schedule unless all calls agree. The call
// is loaded, unless it has a fatal fault.
func (s *schedule) planCheck(c *Call, f form, fatal error) {
	v := s.team.everybody()
	n := len(v.ranks)
	k := &check{theirs: make([]claim, n), verdicts: make([]verdict, n), me: v.me, own: cmp.Or(fatal, c.Err)}
	k.mine = s.claims(c, f, v, k.own != nil)
	s.check, s.kind, s.err = k, c.Kind, nil
	s.alltoall(v, byBruck, blocksOf(s, k.mine), blocksOf(s, k.theirs), false)
	s.add(doCheck, 0)
	s.allgather(v, byBruck, blocksOf(s, k.verdicts))
	s.add(doCheck, 0)
	s.err = k.own // for the rest of the plan; a run starts without
}

func blocksOf[T any](s *schedule, values []T) []datatype.Buffer {
	blocks := s.list(len(values))
	for i := range blocks {
		blocks[i] = datatype.Bytes(datatype.AsBytes(values[i : i+1]))
	}
	return blocks
}

func (s *schedule) claims(c *Call, f form, v view, failed bool) []claim {
	t := s.team
	base := claim{author: t.job.rank, root: -1, kind: c.Kind, form: f, failed: failed}
	if kinds[c.Kind].reduces && (c.sends != unused || c.receives != unused) {
		base.op = c.Op.ID()
	}
	if c.Kind.rooted() {
		base.named = int32(c.Root)
		if t.inter && c.Root == Root {
			base.root = t.job.rank
		} else if uint(c.Root) < uint(len(t.peers)) {
			base.root = t.peers[c.Root]
		}
	}
	claims := slices.Repeat([]claim{base}, len(v.ranks))
	switch {
	case failed:
	case c.Kind.Neighbourly():
		for i, dest := range c.Neighbours.Destinations {
			if b := s.outBlock(c, i); dest != ProcNull {
				claims[dest].sends += int64(b.Size())
			}
		}
		for i, source := range c.Neighbours.Sources {
			if source != ProcNull {
				claims[source].expects += int64(s.in[i].Size())
			}
		}
	default:
		ofPeers := claims[slices.Index(v.ranks, t.peers[0]):]
		for i := range t.peers {
			sends, expects := s.traffic(c, i)
			ofPeers[i].sends, ofPeers[i].expects = int64(sends), int64(expects)
		}
	}
	return claims
}

// traffic returns the bytes that the operation's definition moves to and from a peer.
func (s *schedule) traffic(c *Call, peer int) (sends, expects int) {
	t := s.team
	switch {
	case c.Kind.scattersResult() && t.inter:
		return c.Send.Size(), c.Send.Size()
	case c.Kind == Exscan:
		return c.size, c.size
	}
	if c.sends != unused {
		b := s.outBlock(c, peer)
		sends = b.Size()
	}
	if c.receives == whole {
		expects = c.Recv.Size()
	} else if c.receives != unused {
		expects = s.in[peer].Size()
	}
	if !c.Kind.rooted() {
		return sends, expects
	}
	if c.Kind == Bcast {
		sends = expects
	}
	atRoot, peerIsRoot := c.Root == Root || !t.inter && c.Root == t.own.me, peer == c.Root
	out, in := peerIsRoot, atRoot
	if kinds[c.Kind].flow == fromRoot {
		out, in = in, out
	}
	if !out {
		sends = 0
	}
	if !in {
		expects = 0
	}
	return sends, expects
}

// advanceCheck judges the claims, and the next time acts on the verdicts.
func (s *schedule) advanceCheck() {
	k := s.check
	if !k.judged {
		k.judged = true
		for i, theirs := range k.theirs {
			if disagree(k.mine[i], theirs) {
				k.verdicts[k.me] = verdict{1, k.mine[i], theirs}
				break
			}
		}
		return
	}
	if i := slices.IndexFunc(k.verdicts, func(v verdict) bool { return v.found != 0 }); i >= 0 && s.err == nil {
		v := k.verdicts[i]
		s.err = k.own
		if s.err == nil {
			s.err = mpierr.NotSame.Errorf("%s, but %s; all ranks must make the same collective calls in the same order",
				s.team.describe(v.a, v.b), s.team.describe(v.b, v.a))
		}
	}
	if s.err != nil {
		s.next = len(s.steps)
	}
}

func disagree(a, b claim) bool {
	return a.failed || b.failed || a.kind != b.kind || a.form != b.form ||
		a.op != b.op && a.op != 0 && b.op != 0 ||
		a.root != b.root && (a.root >= 0 && b.root >= 0 || b.root == a.author) ||
		a.sends != b.expects || a.expects != b.sends
}

func (t *Team) describe(c, other claim) string {
	call := c.kind.String()
	if c.kind == construct {
		if c.form == nonblocking {
			call = "Idup"
		}
		return t.name(c.author) + " called " + call
	}
	switch c.form {
	case nonblocking:
		call = "I" + strings.ToLower(call[:1]) + call[1:]
	case persistent:
		call += "Init"
	}
	var args []string
	if c.kind < kindCount && c.kind.rooted() {
		args = append(args, "root "+cmp.Or(map[int32]string{Root: "Root", ProcNull: "ProcNull"}[c.named], fmt.Sprint(c.named)))
	}
	if c.op != 0 {
		args = append(args, c.op.String())
	}
	if c.sends != 0 || other.expects != 0 {
		args = append(args, fmt.Sprintf("%d bytes to %s", c.sends, t.name(other.author)))
	}
	if c.expects != 0 || other.sends != 0 {
		args = append(args, fmt.Sprintf("%d bytes from %s", c.expects, t.name(other.author)))
	}
	if c.failed {
		args = []string{"a bad argument, which it reports itself"}
	}
	return fmt.Sprintf("%s called %s(%s)", t.name(c.author), call, strings.Join(args, ", "))
}
