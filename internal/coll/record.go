package coll

import (
	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// traffic is what a plan moves, as a profile counts it.
type traffic struct {
	known bool
	size  int
	flows []toPeer
}

type toPeer struct{ process, size int }

// RunRecorded is RunPlain as a call of the program's, whose operator may panic.
func (ch *Channel) RunRecorded(c Plain, mems *[2][]byte) error {
	defer recorder.Enter().Leave()
	return ch.RunPlain(c, mems)
}

// recordArrival notes the arrival at a call, whose plan may not be known. The caller holds the lock.
func (ch *Channel) recordArrival(t *recorder.Track, p *plan, number uint64) {
	if t == nil {
		return
	}
	if ch.gate.Key == 0 {
		all := ch.named.everybody().ranks
		ch.gate.Identify(ch.id.Context, ch.id.Tag, all[0], len(all))
	}
	if t.Arrive(&ch.gate, number); p == nil {
		return
	}
	if !p.traffic.known {
		p.measure()
	}
	if p.traffic.size != 0 {
		t.Handled(p.traffic.size)
	}
	for _, f := range p.traffic.flows {
		t.Carried(f.process, f.size)
	}
}

// RecordFromC notes a call that has ended in the C library, by the plan at that address.
// Another thread may have dropped the plan since.
func (ch *Channel) RecordFromC(t *recorder.Track, address uintptr, number uint64) {
	ch.mu.Lock()
	defer ch.mu.Unlock()
	ch.recordArrival(t, ch.planAt(address), number)
}

func (ch *Channel) planAt(address uintptr) *plan {
	if ch.cache == nil {
		return nil
	}
	for _, plans := range &ch.cache.plans {
		for _, p := range plans {
			if p.address() == address {
				return p
			}
		}
	}
	return nil
}

// measure counts blocks as the operation defines them, whatever way they take. The
// operands of a reduction are combined on their way, and so go to nobody in particular.
func (p *plan) measure() {
	p.traffic = traffic{known: true, flows: p.traffic.flows[:0]}
	if p.err != nil || p.onlyMeets || p.summary.Flags&digest.Internal != 0 || p.kind == Barrier || p.root == p2p.ProcNull {
		return
	}
	if p.traffic.size = max(p.input.Size(), total(p.out)); kinds[p.kind].reduces {
		return
	}
	for t := range p.transfers() {
		if t.sent && t.Size() != 0 {
			p.traffic.flows = append(p.traffic.flows, toPeer{int(p.peers[t.peer]), t.Size()})
			p.traffic.size = max(p.traffic.size, t.Size())
		}
	}
}
