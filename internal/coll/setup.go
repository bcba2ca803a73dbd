package coll

import (
	"bytes"
	"os"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/coll/sm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/launch/place"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/shm"
)

const (
	// A segment takes as long to set up as some hundreds of small operations, so a
	// channel first shows that it is in use. If it gets none, it rarely asks again.
	firstTry   = 16
	retryEvery = 4096

	// A rank's first communicators get large parts, and later ones small parts.
	largePart = 260 << 10
	smallPart = 36 << 10
	mostLarge = 5
	fewSmall  = 6
	mostSmall = 16
	// Persistent operations have a budget of their own, and take what their buffers call for.
	persistentBudget = 16 << 20

	maxHandle = 300
)

// A segment is a channel's shared memory, with this rank's part of a budget.
type segment struct {
	*shm.Segment
	part int
}

// commBudget is what the transport leaves of 4 MiB for each of a node's ranks. It
// takes 2 MiB each and, on hugetlb pages, one more page for all. The segments'
// headers are shared too.
func commBudget(ranks int) int {
	const hugePage, headers = 2 << 20, 56 << 10
	return min(hugePage-(hugePage+headers)/ranks, mostLarge*largePart+mostSmall*smallPart)
}

// budgetOf returns the bytes that are taken of a channel's budget. The job's lock guards them.
func (j *Job) budgetOf(ch *Channel) *int {
	if ch.record != 0 {
		return &j.persistentBytes
	}
	return &j.commBytes
}

// reserve takes the largest part that the budget allows, and returns its size.
func (j *Job) reserve(ch *Channel) int {
	j.mu.Lock()
	defer j.mu.Unlock()
	used, size, budget := j.budgetOf(ch), largePart, persistentBudget
	if ch.record == 0 {
		if budget = commBudget(j.engine.Procs().OnNode()); *used+size > min(budget-fewSmall*smallPart, mostLarge*largePart) {
			size = smallPart
		}
	}
	if *used+size > budget {
		return 0
	}
	*used += size
	return size
}

func (j *Job) giveBack(ch *Channel, size int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	*j.budgetOf(ch) -= size
}

// terms is what the members on a node agree on, in three rounds.
type terms struct {
	// Each is the least of all members'.
	offered, negatedNeed int64
	undisturbed          int64 // 0 if oversubscribed
	maxStreamed          int64
	ready                int64
	handle               [maxHandle]byte
}

// A setup maps a new segment in all members on a node, or in none. Why one failed
// matters to nobody: messages serve as well.
type setup struct {
	ch    *Channel
	node  view
	terms []terms // of length 1
	bells []*transport.Bell
}

func (ch *Channel) queueSetup(number uint64) {
	if ch.named.inter || ch.unaudited || len(ch.named.nodes.own.ranks) < 2 {
		return
	}
	u := &setup{ch: ch, node: ch.named.nodes.own, terms: make([]terms, 1)}
	s := ch.prelude()
	s.kernel, _ = reduce.Min.Op().Bind(datatype.Basic(datatype.Int64)) // a legal pair
	all := block{Mem: sendMem, Count: len(datatype.AsBytes(u.terms)), Type: byteType}
	offers, ready, handle := part(all, 0, 32), part(all, 32, 40), part(all, 40, 40+maxHandle)
	s.call(u.offer)
	s.allreduce(u.node, auto, offers, offers)
	s.call(u.create)
	s.bcastTree(u.node, handle, 0)
	s.call(u.attach)
	s.allreduce(u.node, auto, ready, ready)
	s.call(func() (bool, error) { return u.open(number), nil })
	ch.queuePrelude(s, number, settingUp, datatype.AsBytes(u.terms), nil)
}

// prelude returns an empty schedule of a plan of its own.
func (ch *Channel) prelude() *schedule {
	p := &plan{job: ch.job, group: &ch.named}
	p.schedules[byMessages].reset(p)
	return &p.schedules[byMessages]
}

func (ch *Channel) queuePrelude(s *schedule, number uint64, ph phase, send, recv []byte) {
	op := ch.queue(s.plan, number, ph)
	op.sends, op.expects, op.mems[sendMem], op.mems[recvMem] = 0, 0, send, recv
}

func (u *setup) offer() (stop bool, err error) {
	ch, t := u.ch, &u.terms[0]
	if ch.shared != nil { // an earlier try was still queued when this call came
		return true, nil
	}
	u.bells = make([]*transport.Bell, len(u.node.ranks))
	for i, process := range u.node.ranks {
		if i == u.node.me {
			continue
		}
		n := ch.job.engine.Neighbour(int(process))
		if n == nil {
			return false, nil
		}
		u.bells[i] = n.Bell()
	}
	ch.segment.part = ch.job.reserve(ch)
	t.offered, t.negatedNeed = int64(ch.segment.part), -largePart
	if !ch.job.engine.Oversubscribed() {
		t.undisturbed = 1
	}
	t.maxStreamed = int64(memcopy.MaxStreamed()) // which differs between the cores of a hybrid CPU
	if ch.record != 0 {
		t.negatedNeed = -int64(sm.PartFor(ch.record, len(u.node.ranks)))
	}
	return false, nil
}

func (u *setup) create() (stop bool, err error) {
	ch, t, page := u.ch, &u.terms[0], int64(os.Getpagesize())
	size := int(min(t.offered, (page-1-t.negatedNeed)/page*page))
	ch.job.giveBack(ch, ch.segment.part-size)
	if ch.segment.part = size; size == 0 {
		return true, nil
	}
	if u.node.me == 0 {
		options := shm.Options{Dir: ch.job.segments.Dir, HugePages: hugepage.Off, Deferred: true}
		if ch.segment.Segment, _ = shm.Create(size*len(u.node.ranks), options); ch.segment.Segment != nil {
			copy(t.handle[:], ch.segment.Handle())
		}
	}
	return false, nil
}

// attach has each member reserve its own part, which so lies on its NUMA node.
func (u *setup) attach() (stop bool, err error) {
	s, t := &u.ch.segment, &u.terms[0]
	if u.node.me != 0 && t.handle[0] != 0 {
		s.Segment, _ = shm.Attach(string(bytes.TrimRight(t.handle[:], "\x00")))
	}
	if s.Segment != nil && len(s.Bytes()) >= s.part*len(u.node.ranks) && s.Reserve(u.node.me*s.part, s.part) == nil {
		if t.ready = 1; len(u.node.ranks) > sm.FewMembers {
			sm.Place(s.Bytes()[u.node.me*s.part:], place.OwnLocality())
		}
	}
	return false, nil
}

func (u *setup) open(next uint64) (stop bool) {
	ch := u.ch
	if u.terms[0].ready == 0 {
		ch.releaseShared()
		return true
	}
	_ = ch.segment.Seal() // Close tries again, and Sweep after a crash
	ch.shared = sm.New(sm.Config{
		Segment: ch.segment.Bytes(), Part: ch.segment.part, Me: u.node.me, Bells: u.bells,
		Oversubscribed: u.terms[0].undisturbed == 0,
		MaxStreamed:    int(u.terms[0].maxStreamed),
		Loop:           &ch.job.engine.Loop,
		Apply:          func(k reduce.Kernel, dst, a, b []byte) { ch.turn.applyUser(k, dst, a, b) },
	}, next)
	return true
}

// releaseShared unmaps this member's view. The memory lasts until all have.
func (ch *Channel) releaseShared() {
	if ch.shared != nil {
		ch.shared.Close()
	}
	if ch.segment.Segment != nil {
		_ = ch.segment.Close() // nothing is lost if it fails
	}
	if ch.segment.part != 0 {
		ch.job.giveBack(ch, ch.segment.part)
	}
	ch.shared, ch.segment = nil, segment{}
}
