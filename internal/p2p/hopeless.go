package p2p

import (
	"math"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/progress"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// This file ends the waits for ranks that have entered Finalize. A request that
// cannot complete is no error in itself, since the program may cancel it. Only
// waiting for nothing else is.
const (
	// grace is how long a wait lasts that the program could still end: by its
	// context, a Cancel after a test or a select, or a send from a timer.
	grace = int64(time.Second)
	// A loop that takes more CPU time than this for each test is computing.
	maxTestCost = int64(100 * time.Microsecond)
	// One that sleeps between its tests may take as much again for each thread that this
	// puts to sleep and wakes, up to so many. That is what it costs on a slow machine.
	maxSleepsPerTest = 4
	// reviewShare keeps reviews to a small part of the time, however many requests there are.
	reviewShare = 32
)

var errAllLeft = mpierr.Other.Errorf("every other rank that could send has entered Finalize, so this wait for AnySource could never end; nothing is sent after Finalize, so have one of them send first")

var errAllGone = mpierr.ProcFailed.Errorf("every other rank that could send is dead or has entered Finalize, so this wait for AnySource could never end")

// An outlook says whether a request can still complete. The worse is the greater.
type outlook uint8

const (
	hopeful  outlook = iota
	onlySelf         // only a send of this rank could match it
	hopeless
)

// senders are the processes that an open context's sources stand for.
type senders struct {
	members    []int32
	references int
	served     bool // see OpenServed
	// dead counts the members that are, and acknowledged those that the program knows of.
	dead, acknowledged int
	// A wait for AnySource watches one member at a time. Each rank goes through
	// them in an order of its own, so that it expects to ask only log n of them
	// before all but a few have left.
	stride, passed int
	hasSelf        bool
}

func (e *Engine) outlookOfAny(s *senders) outlook {
	n, self := len(s.members), e.cfg.Procs.Self()
	if s.stride == 0 {
		s.stride = coprime(int(uint32(self+1)*0x9e3779b9>>8), n)
	}
	for ; s.passed < n; s.passed++ {
		if member := int(s.members[(self+s.passed*s.stride)%n]); member == self {
			s.hasSelf = true
		} else if !e.Left(member) {
			return hopeful
		}
	}
	switch {
	case n == 0 || n == 1 && s.hasSelf: // nobody has left
		return hopeful
	case s.hasSelf:
		return onlySelf
	}
	return hopeless
}

// coprime returns the first positive number from x on that shares no factor with n.
func coprime(x, n int) int {
	for x = max(x, 1); ; x++ {
		a, b := x, max(n, 1)
		for b != 0 {
			a, b = b, a%b
		}
		if a == 1 {
			return x
		}
	}
}

// outlookOfPattern also returns the rank that it is from, or AnySource.
func (e *Engine) outlookOfPattern(k key) (o outlook, rank int) {
	s := e.contexts.open[k.context]
	switch rank = k.source(); {
	case s == nil || s.served:
		return hopeful, rank
	case k.shape()&anySource != 0:
		return e.outlookOfAny(s), AnySource
	case s.members != nil:
		rank = int(s.members[rank])
	}
	if e.Left(rank) {
		return hopeless, rank
	}
	return hopeful, rank
}

func (e *Engine) outlookOf(r *request) outlook {
	switch r.state {
	case posted, probing:
		o, _ := e.outlookOfPattern(r.key)
		return o
	case sentRTS:
		if s := e.contexts.open[r.key.context]; !r.cancelling && r.unclaimed == r.size && s != nil && !s.served && e.Left(r.peer.rank) {
			return hopeless
		}
	}
	return hopeful
}

// giveUp fails a request that is not hopeful. A send is withdrawn instead, and fails
// if that succeeds, since the peer may have left a freed receive behind for it.
func (e *Engine) giveUp(r *request) {
	if r.state == sentRTS {
		r.abandoned = true
		e.withdrawRTS(r)
		return
	}
	e.fail(r, e.errHopeless(r.key))
}

func (e *Engine) errHopeless(pattern key) error {
	switch _, rank := e.outlookOfPattern(pattern); {
	case rank != AnySource:
		return e.ErrLeft(rank)
	case e.contexts.open[pattern.context].dead != 0:
		return errAllGone
	}
	return errAllLeft
}

// review gives up the waits that cannot end, and reports whether one is in its grace.
func (e *Engine) review() (again bool) {
	if e.wary {
		e.interruptWaits()
	}
	d, start := &e.departures, progress.Now()
	if start < d.nextReview || e.closed {
		e.askWatched()
		return !e.closed
	}
	// Reviews keep coming during a grace, unless the whole process is held up. Then
	// the program has had no chance to end its wait, so little of that time counts.
	d.ran, d.lastReview = d.ran+min(start-d.lastReview, grace/4), start
	doomed, stuck := e.doomedWaits()
	var due []*request
	callers := math.MaxInt
	for _, r := range doomed {
		self := e.outlookOf(r) == onlySelf
		if !r.doomed {
			r.doomed, r.doomedAt = true, d.ran
		}
		if (self || r.done != nil || r.waiter != nil && r.waiter.Interruptible) && d.ran-r.doomedAt < grace {
			again = true
			continue
		}
		if self && callers == math.MaxInt && e.cfg.Callers != nil {
			callers = e.cfg.Callers()
		}
		if self && callers > stuck {
			r.doomedAt, again = d.ran, true
			continue
		}
		due = append(due, r)
	}
	for _, r := range due {
		e.giveUp(r)
	}
	e.askWatched()
	d.nextReview = start + min(reviewShare*(progress.Now()-start), grace/4)
	return again
}

// doomedWaits returns the requests that are waited for and not hopeful, unless their
// waiter would be content with one that is. It also counts the waiters that they hold.
func (e *Engine) doomedWaits() (doomed []*request, stuck int) {
	for r := range e.unfinished {
		if r.isWaitedFor() && e.outlookOf(r) != hopeful {
			doomed = append(doomed, r)
		}
	}
	if len(doomed) == 0 {
		return nil, 0
	}
	spare := map[*progress.Waiter]int{} // its hopeful requests
	for r := range e.unfinished {
		if r.waiter != nil && e.outlookOf(r) == hopeful {
			spare[r.waiter]++
		}
	}
	held := map[*progress.Waiter]bool{}
	doomed = slices.DeleteFunc(doomed, func(r *request) bool {
		if w := r.waiter; w != nil {
			if w.Ready() || spare[w] >= w.Need {
				return true
			}
			held[w] = true
		}
		return false
	})
	return doomed, len(held)
}

// A streak is a run of tests and probes, none of which could have succeeded.
type streak struct {
	tests       int64
	since, last int64
	used        usage // at since
	idlePolls   int
}

// suspicious reports whether a test that found nothing should ask for its outlook.
func (e *Engine) suspicious() bool { return (e.departures.seen || e.Stalled()) && !e.closed }

// inVain counts a test with that outlook, and reports whether the program has done
// nothing but such tests for the grace.
func (e *Engine) inVain(o outlook) bool {
	s, t := &e.departures.streak, progress.Now()
	if o == hopeful {
		s.tests = 0
		return false
	}
	if s.tests == 0 || e.IdlePolls() <= s.idlePolls || t-s.last > grace/2 {
		*s = streak{since: t, used: processUsage()}
	}
	s.tests++
	s.last, s.idlePolls = t, e.IdlePolls()
	if t-s.since < grace {
		return false
	}
	if s.computes(processUsage()) || o == onlySelf && (e.cfg.Callers == nil || e.cfg.Callers() > 1) {
		s.tests = 0
		return false
	}
	return true
}

// A usage is a process's CPU time, and how often its threads have gone to sleep.
type usage struct{ cpu, sleeps int64 }

func processUsage() usage {
	var u unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_SELF, &u) // only a bad argument fails
	return usage{u.Utime.Nano() + u.Stime.Nano(), u.Nvcsw}
}

func (s *streak) computes(now usage) bool {
	sleeps := min(now.sleeps-s.used.sleeps, maxSleepsPerTest*s.tests)
	return now.cpu-s.used.cpu > maxTestCost*(s.tests+sleeps)
}

// testedInVain follows a test that did not reach its quorum, and may give up requests.
func (e *Engine) testedInVain(reqs []Request, quorum Quorum) {
	if e.Surveying() {
		defer e.noteTests(reqs)
	}
	if e.wary {
		e.interruptTests(reqs)
	}
	best, worst := hopeless, hopeful
	for _, q := range reqs {
		if e.blocks(q) {
			o := e.outlookOf(q.r)
			best, worst = min(best, o), max(worst, o)
		}
	}
	if quorum == All {
		best = worst
	}
	if e.inVain(min(best, worst)) {
		for _, q := range reqs {
			if e.blocks(q) && e.outlookOf(q.r) >= best {
				e.giveUp(q.r)
			}
		}
	}
}

// probedInVain is the same for an Iprobe, and returns its error.
func (e *Engine) probedInVain(k key) error {
	if e.Surveying() {
		defer e.NotePoll(k)
	}
	if _, err := e.recvRefusal(k); err != nil {
		return err
	}
	if e.interrupts(k) {
		return errWildcard
	}
	if o, _ := e.outlookOfPattern(k); e.inVain(o) {
		return e.errHopeless(k)
	}
	return nil
}
