package p2p

import (
	"sync"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/race"
)

// This file shows the race detector that a request owns its buffers. A goroutine that
// nobody seems to wait for reads or writes them, so an access of the program's races
// with it until the request's result is taken. The library's own writes must not: it
// lifts the claim before them, and renews it when the request is complete.

// A Claim is the memory that an operation owns.
type Claim struct {
	Read, Written []datatype.Buffer
	// Guard, if set, or the engine's lock is held whenever the operation, which is
	// more than one receive, touches what it writes.
	Guard sync.Locker
	// Stepped says that it holds one of the two. Otherwise what it writes is
	// claimed only once it is complete.
	Stepped bool
	// Flush, if set, is acquired by other calls that complete the operation.
	Flush *race.Order
}

type claim struct {
	Claim
	read, written race.Order
}

// Claim follows the start of q, in a build with the detector.
func (q Request) Claim(of Claim) {
	if q.r == nil || q.r.engine.cfg.Unclaimed {
		return
	}
	r, e, c := q.r, q.r.engine, &claim{Claim: of}
	e.Lock()
	if !q.live() || r.state == complete && (r.err != nil || r.status.Source == ProcNull) {
		e.Unlock()
		return
	}
	r.claimed = c
	c.assert(c.Read, race.Read, &c.read)
	stepped := c.Stepped && r.state == promised
	switch {
	case r.state == complete, r.state == posted && c.Flush == nil:
		c.assert(c.Written, race.Write, &c.written)
	case c.Flush != nil: // a flush may return before the request is complete
		c.Written = nil
	}
	e.Unlock()
	if stepped && len(c.Written) != 0 {
		race.Aside(func() { q.claimBetweenSteps(c) })
	}
}

// claimBetweenSteps makes a claim that lasts until the program next takes one of the locks.
func (q Request) claimBetweenSteps(c *claim) {
	e := q.r.engine
	if c.Guard != nil {
		c.Guard.Lock()
		defer c.Guard.Unlock()
	}
	e.Lock()
	defer e.Unlock()
	for r := range e.unfinished {
		if r.state != promised && r.state != posted { // a transport may be at work, without a lock
			return
		}
	}
	if q.r.claimed == c && q.r.state == promised {
		ownedByAPendingRequest(c.Written, race.Write)
	}
}

func (c *claim) assert(buffers []datatype.Buffer, access func([]byte), until *race.Order) {
	if len(buffers) == 0 {
		return
	}
	race.Aside(func() {
		ownedByAPendingRequest(buffers, access)
		if until.Release(); c.Flush != nil {
			c.Flush.Release()
		}
	})
}

// ownedByAPendingRequest is named for the detector's report.
func ownedByAPendingRequest(buffers []datatype.Buffer, access func([]byte)) {
	for _, b := range buffers {
		for at, length := range b.Runs(0, b.Size()) {
			access(b.Mem[at:][:length])
		}
	}
}

// liftClaim comes before the engine writes to a receive's buffer.
func (r *request) liftClaim() {
	if race.Enabled && r.claimed != nil {
		r.claimed.written.Acquire()
	}
}

// renewClaim follows r's completion. If that is announced, the buffers are the program's again.
func (r *request) renewClaim() {
	if r.liftClaim(); r.done != nil {
		r.endClaim()
	} else if c := r.claimed; c != nil && r.waiter == nil {
		c.assert(c.Written, race.Write, &c.written)
	}
}

func (r *request) endClaim() {
	if race.Enabled && r.claimed != nil {
		r.claimed.read.Acquire()
		r.claimed.written.Acquire()
		r.claimed = nil
	}
}

// EndClaim gives q's buffers back before its result is taken.
func (q Request) EndClaim() {
	if q.r != nil {
		q.r.engine.Lock()
		defer q.r.engine.Unlock()
		if q.live() {
			q.r.endClaim()
		}
	}
}
