package p2p

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/transport"
)

const (
	burialRetry = time.Millisecond
	// A transport that is not done with a dead peer by then never will be.
	burialLimit = 30 * time.Second
)

var errUnburied = errors.New("it has died, and blocks a queue that other ranks need")

// deaths holds what the engine has been told of processes that have ended.
type deaths struct {
	doomed sync.Map    // those that Bury was called for, as keys
	all    atomic.Bool // Break was called, so any may be dead without a word
	buried []int32     // the earliest first
}

// ErrDied returns the error of a call that needs a dead process.
func (e *Engine) ErrDied(process int) error {
	return mpierr.ProcFailed.Errorf("the call needs %s, which is gone; revoke the communicator and shrink it to go on", e.cfg.Procs.Describe(process))
}

// Bury takes the news that a process has ended, and returns at once. What it had
// sent is delivered first. Then it is Dead, what needs it fails, and the Config's
// Buried is called.
func (e *Engine) Bury(process int) {
	if _, known := e.deaths.doomed.LoadOrStore(process, nil); known {
		return
	}
	go func() {
		for start := time.Now(); !e.tryBurial(process, time.Since(start)); time.Sleep(burialRetry) {
			if time.Since(start) > burialLimit {
				e.cfg.Fail(process, errUnburied)
				return
			}
		}
		if e.cfg.Buried != nil && e.Dead(process) {
			e.cfg.Buried(process)
		}
	}()
}

// Doomed reports whether Bury has been called for a process, or Break. Unlike Dead, it comes
// true even while the caller holds the engine's lock.
func (e *Engine) Doomed(process int) bool {
	_, doomed := e.deaths.doomed.Load(process)
	return doomed || e.deaths.all.Load()
}

// Survives returns what the Config says.
func (e *Engine) Survives() bool { return e.cfg.Survives }

// Dead reports whether a process has been buried. It takes no lock.
func (e *Engine) Dead(process int) bool { return e.cfg.Procs.State(process) == proc.Dead }

// DeadAmong returns the dead ones of some processes, in the order of their burials.
func (e *Engine) DeadAmong(processes []int32) []int32 {
	e.Lock()
	defer e.Unlock()
	return e.deadAmong(processes)
}

func (e *Engine) deadAmong(processes []int32) (dead []int32) {
	for _, process := range e.deaths.buried {
		if slices.Contains(processes, process) {
			dead = append(dead, process)
		}
	}
	return dead
}

func (e *Engine) tryBurial(process int, waited time.Duration) (over bool) {
	e.Lock()
	defer e.Release()
	if e.closed || e.cfg.Procs.State(process) == proc.Parted {
		return true
	}
	e.suspendC()
	e.Unstick()
	for _, t := range e.cfg.Transports {
		if b, ok := t.(transport.Burier); ok && t.Reaches(process) && !b.Bury(process, waited) {
			return false
		}
	}
	e.cfg.Procs.Mark(process, proc.Dead)
	e.deaths.buried = append(e.deaths.buried, int32(process))
	e.wary, e.departures.seen = true, true
	e.failTransfers(e.gonePeer(process))
	for _, s := range e.contexts.open {
		if slices.Contains(s.members, int32(process)) {
			s.dead++
		}
	}
	e.failReceives()
	e.Rouse() // for the Conditions that ask Dead, and for a review
	return true
}

// failTransfers ends all that is under way with a dead peer.
func (e *Engine) failTransfers(p *peer) {
	// Being throttled keeps sends off the paths that look at no other field.
	p.dead, p.throttled, p.endpoint, p.current = true, true, nowhere{}, nil
	for _, q := range [...]*packets{&p.ordered, &p.bulk} {
		for !q.Empty() {
			e.dequeue(q, q.First())
		}
	}
	for l := e.undecided.Head(); l != nil; l = l.Next() {
		if l.Owner.peer == p {
			e.undecided.Remove(l)
			e.AddPending(-1)
		}
	}
	for _, r := range e.transfersWith(p) {
		e.fail(r, e.ErrDied(p.rank))
	}
	// A message that is cut short keeps its place, like an RTS, and fails its receive.
	if m := p.inflow.message; m != nil && p.inflow.left != 0 {
		m.rendezvous, m.arrived, m.rts = true, 0, rts{}
	}
	p.inflow = inflow{}
}

func (e *Engine) transfersWith(p *peer) (with []*request) {
	eager := map[*request]*peer{} // their own field is stale
	for other := range e.allPeers {
		if other.inflow.left != 0 && other.inflow.kind == kindEager {
			eager[other.inflow.recv] = other
		}
	}
	for r := range e.unfinished {
		switch r.state {
		case queued, sending, sentRTS, receiving, moving:
			if from, is := eager[r]; from == p || !is && r.peer == p {
				with = append(with, r)
			}
		}
	}
	return with
}

// failReceives ends the receives and probes that name a dead process.
func (e *Engine) failReceives() {
	for _, r := range slices.Collect(e.unfinished) {
		if r.state != posted && r.state != probing {
			continue
		}
		if err := e.deadSource(r.key); err != nil {
			r.status.Source = r.key.source()
			e.fail(r, err)
		}
	}
}

// deadSource returns the error of a pattern that names a dead process, or else nil.
func (e *Engine) deadSource(k key) error {
	s := e.contexts.open[k.context]
	if s == nil {
		s = e.contexts.lingering[k.context]
	}
	if s != nil && k.source() < len(s.members) {
		if process := int(s.members[k.source()]); e.Dead(process) {
			return e.ErrDied(process)
		}
	}
	return nil
}

// linger keeps the senders of a context that is being retired, for as long as a
// receive in it is posted.
func (e *Engine) linger(context uint64, s *senders) {
	c, kept := &e.contexts, map[uint64]*senders{}
	for l := e.posted.order.Head(); l != nil; l = l.Next() {
		if in := l.Owner.key.context; in == context {
			kept[in] = s
		} else if earlier := c.lingering[in]; earlier != nil {
			kept[in] = earlier
		}
	}
	c.lingering = kept
}
