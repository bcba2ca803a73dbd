package coll

import (
	"math"
	"slices"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
)

// plansPerKind is how many different calls of one kind a loop can make without planning again.
const plansPerKind = 8

// A key is all of a call that its plan depends on.
type key struct {
	root       int
	op         *reduce.Op
	send, recv outline
	gap        int
	form       form
	plain      bool // a Plain gives this key
	inPlace    bool
	lenient    bool
	bothGroups bool
	terms      uint32
	name       string
	layouts    [2]layoutKey
}

// An outline is a buffer without its address.
type outline struct {
	origin, count, length int
	of                    *datatype.Type
}

func outlineOf(b *datatype.Buffer) outline { return outline{b.Origin, b.Count, len(b.Mem), b.Type} }

func (o *outline) is(b *datatype.Buffer) bool {
	return o.count == b.Count && o.of == b.Type && o.length == len(b.Mem) && o.origin == b.Origin
}

// apart is the gap between two memories that do not overlap.
const apart = math.MinInt

// gapOf returns all that the checks of a call learn from its addresses.
func gapOf(send, recv []byte) int {
	gap := datatype.Address(send) - datatype.Address(recv)
	if gap >= len(recv) || -gap >= len(send) {
		return apart
	}
	return gap
}

type layoutKey struct {
	counts, displs []int
	given          [2]bool
	blocks         []placedOutline
}

// The blocks of the w forms may overlap in any way, so there the addresses count.
type placedOutline struct {
	outline
	address int
}

func (k *layoutKey) set(l *Layout) {
	k.counts, k.displs, k.blocks = append(k.counts[:0], l.Counts...), append(k.displs[:0], l.Displs...), k.blocks[:0]
	k.given = [2]bool{l.Counts != nil, l.Displs != nil}
	for i := range l.Blocks {
		k.blocks = append(k.blocks, placedOutline{outlineOf(&l.Blocks[i]), datatype.Address(l.Blocks[i].Mem)})
	}
}

func (k *layoutKey) is(l *Layout) bool {
	if !slices.Equal(k.counts, l.Counts) || !slices.Equal(k.displs, l.Displs) || len(k.blocks) != len(l.Blocks) ||
		k.given != [2]bool{l.Counts != nil, l.Displs != nil} {
		return false
	}
	for i := range k.blocks {
		if b := &l.Blocks[i]; !k.blocks[i].is(b) || k.blocks[i].address != datatype.Address(b.Mem) {
			return false
		}
	}
	return true
}

func (k *key) set(c *Call, f form) {
	k.root, k.op, k.send, k.recv, k.gap = c.Root, c.Op, outlineOf(&c.Send), outlineOf(&c.Recv), gapOf(c.Send.Mem, c.Recv.Mem)
	k.form, k.inPlace, k.lenient, k.bothGroups, k.terms, k.name = f, c.InPlace, c.Lenient, c.BothGroups, c.Terms, c.Name
	k.plain = false
	k.layouts[0].set(&c.SendLayout)
	k.layouts[1].set(&c.RecvLayout)
}

// A cache holds a channel's latest plans, by kind and the newest first.
type cache struct {
	plans [kindCount][]*plan
	spare *plan
}

func (k *key) isPlain(c Plain, f form, mems *[2][]byte) bool {
	return k.recv.length == len(mems[recvMem]) && k.send.length == len(mems[sendMem]) && k.recv.of == c.Type && k.op == c.Op &&
		k.root == int(c.Root) && k.form == f && k.plain && k.gap == gapOf(mems[sendMem], mems[recvMem])
}

// planFor returns the plan of a call, which lasts until the next unless an operation uses it.
func (ch *Channel) planFor(c *Call, f form) *plan {
	if ch.cache == nil {
		ch.cache = new(cache)
	}
	if c.Err != nil || c.SendErr != nil || c.RecvErr != nil {
		return ch.newPlan(c, f)
	}
	plans, gap := ch.cache.plans[c.Kind], gapOf(c.Send.Mem, c.Recv.Mem)
	for _, p := range plans {
		if k := &p.key; k.recv.is(&c.Recv) && k.send.is(&c.Send) && k.root == c.Root && k.op == c.Op && k.gap == gap &&
			k.form == f && k.inPlace == c.InPlace && k.lenient == c.Lenient && k.bothGroups == c.BothGroups &&
			k.terms == c.Terms && (len(k.name)|len(c.Name) == 0 || k.name == c.Name) &&
			(!c.Kind.varies() || k.layouts[0].is(&c.SendLayout) && k.layouts[1].is(&c.RecvLayout)) {
			return p
		}
	}
	return ch.remember(c, f)
}

func (ch *Channel) remember(c *Call, f form) *plan {
	plans := &ch.cache.plans[c.Kind]
	if len(*plans) == plansPerKind {
		ch.drop((*plans)[plansPerKind-1])
		*plans = (*plans)[:plansPerKind-1]
	}
	p := ch.newPlan(c, f)
	p.users++
	*plans = slices.Insert(*plans, 0, p)
	return p
}

func (ch *Channel) newPlan(c *Call, f form) *plan {
	p := ch.cache.spare
	if ch.cache.spare = nil; p == nil {
		p = new(plan)
	}
	if ch.lastPlan == p {
		ch.lastPlan = nil
	}
	p.users = 0
	p.key.set(c, f)
	p.fill(ch.job, ch.groupFor(c), c, f)
	return p
}

func (ch *Channel) drop(p *plan) {
	if p.users--; p.users == 0 && ch.cache != nil {
		ch.cache.spare = p
	}
}
