package coll

import (
	"runtime"
	"slices"
	"weak"

	"github.com/tandem-mpi/tandem/internal/coll/digest"
	"github.com/tandem-mpi/tandem/internal/coll/sm"
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// A Persistent is a prepared operation. It has a channel of its own, since members
// may start such operations in any order.
type Persistent struct {
	ch   *Channel
	plan *plan
	mems [2][]byte
	call Call
}

// Prepare is a barrier at which the members compare c.
func (ch *Channel) Prepare(c *Call) (*Persistent, error) {
	ch.job.reclaim()
	if err := ch.admit(persistent); err != nil {
		return nil, err
	}
	if ch.cache == nil {
		ch.cache = new(cache)
	}
	barrier, p := ch.newPlan(c, persistent), &Persistent{plan: ch.newPlan(c, persistent), mems: *c.mems(), call: *c}
	barrier.onlyMeet()
	p.call.SendLayout = Layout{Blocks: slices.Clone(c.SendLayout.Blocks)}
	p.call.RecvLayout = Layout{Blocks: slices.Clone(c.RecvLayout.Blocks)}

	p.plan.users++
	op := ch.enter(barrier, c.mems(), c)
	context, _ := comm.UseOf(ch.id.Context)
	p.ch = &Channel{job: ch.job, id: channelID{context + uint64(comm.Persistent), int64(op.number)}, named: ch.named, record: p.plan.record()}
	p.ch.owner = weak.Make(p)
	ch.job.register(p.ch) // before any member can start it, and ask
	err := ch.complete(op)
	ch.mu.Unlock()
	if err == nil {
		err = p.ch.setUp()
	}
	if err != nil { // other members may have passed the barrier
		p.ch.mu.Lock()
		p.ch.breakDown(0, err)
		p.ch.mu.Unlock()
		p.Free()
		return nil, err
	}
	runtime.AddCleanup(p, func(own *Channel) { _ = own.Free() }, p.ch)
	return p, nil
}

// onlyMeet turns a plan into a barrier at which all members compare it.
func (p *plan) onlyMeet() {
	p.onlyMeets, p.pairwise, p.tally = true, false, tally{}
	if s := &p.summary; s.Flags&digest.Partial != 0 { // some members know no more
		s.Summary = digest.Summary{Name: s.Name, Operation: s.Operation, Flags: s.Flags, Root: digest.Unknown, Size: digest.Unknown}
		s.Seal()
		p.sentType, p.receivedType = 0, 0
	}
}

// setUp takes shared memory before the first start, since there will be many.
func (ch *Channel) setUp() error {
	ch.mu.Lock()
	defer ch.mu.Unlock()
	if ch.queueSetup(0); ch.unfinished.Empty() {
		return nil
	}
	return ch.complete(ch.unfinished.First())
}

// reclaim frees the persistent operations that the program has dropped, if their
// shared memory is needed. A program that allocates nothing never runs the collector.
func (j *Job) reclaim() {
	j.mu.Lock()
	due := j.persistentBytes > persistentBudget-largePart && j.persistentBytes > j.persistentKept
	j.mu.Unlock()
	if !due {
		return
	}
	runtime.GC()
	for _, ch := range j.all() {
		if ch.record != 0 && ch.owner.Value() == nil {
			_ = ch.Free() // a rank that waited has had the error
		}
	}
	j.mu.Lock()
	j.persistentKept = j.persistentBytes
	j.mu.Unlock()
}

// record returns the size of record that would take all that this member posts.
func (p *plan) record() int {
	const perBlock = 128 // for its entry in a directory, and its alignment
	if !p.pairwise || p.err != nil {
		return min(max(p.size, p.input.Size(), total(p.in), total(p.out)), largePart) + perBlock*len(p.peers)
	}
	largest, blocks := 0, len(p.peers)
	for t := range p.transfers() {
		if t.Size() < sm.TooLarge {
			largest = max(largest, t.Size())
		}
	}
	if p.kind.neighbourly() {
		blocks = max(p.near.MaxDegree, 1)
	}
	return (largest + perBlock) * blocks
}

// Start starts the operation. Its last start must be complete.
func (p *Persistent) Start() p2p.Request {
	ch := p.ch
	if err := ch.admit(nonblocking); err != nil {
		return ch.job.engine.Finished(p2p.Empty, err)
	}
	q := ch.start(p.plan, &p.mems, &p.call)
	runtime.KeepAlive(p)
	return q
}

// Free gives back the shared memory, which otherwise waits for the collector.
func (p *Persistent) Free() { _ = p.ch.Free() } // a rank that waited has had the error
