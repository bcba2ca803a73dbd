package core

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/core/consensus"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// remindAfter is how long an agreement waits before it asks whether a rank has entered Finalize.
const remindAfter = 250 * time.Millisecond

// The calls that take a vote.
const (
	callAgree = 1 << iota
	callShrink
	callPart
)

// recovery is a communicator's part in outliving deaths.
type recovery struct {
	revoked    atomic.Bool
	agreements atomic.Uint64
	arrivals   recorder.Gate // at those

	acknowledging sync.Mutex
	acknowledged  int // of the dead members, in the order of their burials
}

// everybody returns the members of both groups in an order that all share, and this one's place.
func (c *Comm) everybody() (members []int32, me int) {
	if c.base.Inter {
		return comm.Merge(c.job.procs, c.base.Local, c.base.Peers, c.base.Rank)
	}
	return c.base.Local, c.base.Rank
}

// Failed returns the members of both groups that this rank knows to be dead, in the
// order in which it has learnt of them.
func (c *Comm) Failed() (Group, error) {
	if err := c.Err(); err != nil {
		return Group{}, err
	}
	members, _ := c.everybody()
	return Group{c.job.engine.DeadAmong(members)}, nil
}

// Acknowledge lets waits for AnySource go on despite the first n of Failed. It
// returns all that have been acknowledged.
func (c *Comm) Acknowledge(n int) (Group, error) {
	failed, err := c.Failed()
	if err != nil {
		return failed, err
	}
	c.acknowledging.Lock()
	defer c.acknowledging.Unlock()
	c.acknowledged = max(c.acknowledged, min(n, failed.Size()))
	failed.members = failed.members[:min(c.acknowledged, failed.Size())]
	c.job.engine.Acknowledge(c.messageContext(), failed.Intersection(Group{c.base.Peers}).Size())
	return failed, nil
}

// FailedPeers acknowledges all deaths, and returns the ranks that they have among
// those that a call can name, in ascending order.
func (c *Comm) FailedPeers() (ranks []int) {
	failed, _ := c.Acknowledge(p2p.MaxRanks) // without a communicator there are none
	for _, process := range failed.members {
		if rank := slices.Index(c.base.Peers, process); rank >= 0 {
			ranks = append(ranks, rank)
		}
	}
	slices.Sort(ranks)
	return ranks
}

// An outcome is the same on all living members.
type outcome struct {
	err            error
	flags          int // of the group that a call can name
	context        uint64
	failed         Group
	unacknowledged int // a process, or -1
}

// vote starts an agreement among c's living members. The request is for decided to complete.
func (c *Comm) vote(call uint32, flags int, decided func(p2p.Promise, outcome)) p2p.Request {
	members, me := c.everybody()
	places := func(g Group) (set consensus.Set) {
		for _, process := range g.members {
			set = append(set, uint32(slices.Index(members, process)))
		}
		return consensus.NewSet(set)
	}
	failed, _ := c.Failed()
	acknowledged, _ := c.Acknowledge(0)
	v := consensus.Vote{Terms: consensus.Terms{Flags: [2]int64{-1, -1}, Calls: call}, Failed: places(failed), Acknowledged: places(acknowledged)}
	ours, theirs := 0, 0
	if c.base.Inter && me == c.base.Rank {
		theirs = 1
	} else if c.base.Inter {
		ours = 1
	}
	if v.Flags[ours] = int64(flags); call == callShrink {
		v.Context = c.job.newContext()
	}

	id := consensus.ID{Context: c.base.Context, Number: c.agreements.Add(1)}
	if t := recorder.Current(); t != nil { // before the promise, which keeps what it is for
		const noCollectivesTag = math.MinInt64
		c.arrivals.Identify(id.Context, noCollectivesTag, members[0], len(members))
		t.Arrive(&c.arrivals, id.Number)
	}
	service, promise := c.job.survival.consensus, c.job.engine.Promise()
	var remind func()
	remind = func() {
		if promise.Pending() {
			service.Remind(id)
			time.AfterFunc(remindAfter, remind) // the leader may change
		}
	}
	reminder := time.AfterFunc(remindAfter, remind)
	service.Agree(id, members, me, v, func(v consensus.Vote) {
		reminder.Stop()
		o := c.outcomeOf(v, members)
		o.flags = int(v.Flags[theirs])
		decided(promise, o)
	})
	return promise.Request
}

func (c *Comm) outcomeOf(v consensus.Vote, members []int32) outcome {
	o := outcome{context: v.Context, unacknowledged: -1}
	for place, process := range members {
		if int(v.Absent) == place+1 {
			o.err = c.job.engine.ErrLeft(int(process))
		}
		if !v.Failed.Has(place) {
			continue
		}
		if o.failed.members = append(o.failed.members, process); !v.Acknowledged.Has(place) {
			o.unacknowledged = int(process)
		}
	}
	if v.Calls&(v.Calls-1) != 0 {
		o.err = mpierr.NotSame.Errorf("some ranks called Agree where others called Shrink; all must make these calls in the same order")
	}
	return o
}

// Iagree starts to work out and store the AND of the flags of all living ranks; on an
// intercommunicator, of the other group's. If strict, it also fails on all of them
// unless each had acknowledged every death.
func (c *Comm) Iagree(flags int, strict bool, store func(flags int)) p2p.Request {
	if err := c.Err(); err != nil {
		return c.Finished(err)
	}
	return c.vote(callAgree, flags, func(p p2p.Promise, o outcome) {
		if o.err == nil {
			if store(o.flags); strict && o.unacknowledged >= 0 {
				o.err = c.job.engine.ErrDied(o.unacknowledged)
			}
		}
		p.Fulfil(p2p.Empty, o.err)
	})
}

// Ishrink starts to make a communicator of c's living ranks, in their order. That is
// usable when the request has completed. It is nil if the call has failed already.
func (c *Comm) Ishrink() (*Comm, p2p.Request) {
	if err := c.Err(); err != nil {
		return nil, c.Finished(err)
	}
	d, opened := c.job.unopened(nil, 0), c.job.collectives.Opening()
	d.freed.Store(true)
	return d, c.vote(callShrink, 0, func(p p2p.Promise, o outcome) {
		local, remote := c.Group().Difference(o.failed), Group{c.base.Peers}.Difference(o.failed)
		if o.err == nil && remote.Size() == 0 {
			o.err = mpierr.ProcFailed.Errorf("the whole other group is dead, so no intercommunicator is left; shrink one of this group's own")
		}
		if o.err == nil {
			d.base.Local, d.base.Peers, d.base.Rank, d.base.Inter = local.members, remote.members, local.Rank(), c.base.Inter
			d.open(o.context)
		}
		opened()
		p.Fulfil(p2p.Empty, o.err)
	})
}

// Shrink is Ishrink and its wait.
func (c *Comm) Shrink() (*Comm, error) {
	d, q := c.Ishrink()
	if _, err := q.Wait(); err != nil {
		return nil, err
	}
	return d, nil
}
