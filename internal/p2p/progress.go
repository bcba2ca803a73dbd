package p2p

import (
	"runtime"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/internal/transport"
)

const (
	// briskPolls is how many empty polls, about 5 µs of them, come before the
	// first system call.
	briskPolls = 160
	// yieldFor is how long the driver yields before it sleeps. Waking from a
	// futex takes up to 100 µs, which is then at most a tenth of the wait.
	yieldFor = int64(time.Millisecond)
	// A yield as long as slowYield gave a whole time slice to a busy thread.
	// A sleeper would have been let back in at once, so for a while the driver
	// sleeps instead: twice as long each time that the thread is still there.
	slowYield     = int64(1500 * time.Microsecond)
	firstYieldBan = int64(time.Millisecond)
	lastYieldBan  = int64(64 * time.Millisecond)
	// nudgeAfter is how long a peer may take to answer before its program is
	// taken to be computing. On a crowded node it may just be off the CPU.
	nudgeAfter        = int64(100 * time.Microsecond)
	crowdedNudgeAfter = int64(time.Millisecond)
	// A rank that others keep busy never stalls, so after this many polls, which
	// take at least nudgeAfter, it looks for silent peers anyway.
	reviewEvery = 1 << 13
	// A driver with work that rings no bell sleeps for this long at most.
	maxNap = int64(5 * time.Millisecond)
)

const unarmed transport.Sleeper = 0

type progress struct {
	waiters  int // goroutines in await, parked ones too
	driver   *waiter
	parked   list[waiter]
	watchers list[waiter] // those with a condition
	spare    *waiter
	stacks   map[*waiter][]uintptr // non-nil during an Inspect

	armed   transport.Sleeper
	asleep  bool // the driver is in, or on its way to or from, the futex
	hinted  bool // the bell says that this rank is waiting
	enough  bool // a polling waiter is ready, so the poll should end
	readied bool // a goroutine was made runnable on this P
	oneP    bool

	polls       uint64 // tells the assistant that somebody else is polling
	unpolled    int    // the cost of the eager sends since the last poll
	idleGlances int
	idleSince   int64
	yieldFrom   int64
	yieldBan    int64
}

var processStart = time.Now()

func now() int64 { return int64(time.Since(processStart)) }

// exchange takes in what has arrived and sends what has waited for room. It
// keeps the lock throughout, and reports whether it did anything.
func (e *Engine) exchange() (worked bool) {
	e.progress.unpolled = 0
	e.progress.enough = false
	for _, t := range e.cfg.Transports {
		if t.Poll() {
			worked = true
		}
	}
	if !e.undecided.empty() && e.decide() {
		worked = true
	}
	if !e.outbox.busy.empty() && e.flush() {
		worked = true
	}
	for l := e.progress.watchers.head; l != nil; l = l.next {
		if l.owner.condition.Met() {
			e.satisfy(l.owner, nil)
			worked = true
		}
	}
	return worked
}

// advance is one round of progress. If it reports work, it may have released
// the lock meanwhile.
func (e *Engine) advance() (worked bool) {
	if e.closed {
		return false
	}
	if e.progress.polls++; e.progress.polls%reviewEvery == 0 {
		e.nudgeSilent()
	}
	worked = e.exchange()
	if !e.callbacks.due.empty() && !e.callbacks.running {
		e.runCallbacks()
		return true
	}
	return worked
}

// hasWork reports whether there is something to do that will ring no bell.
func (e *Engine) hasWork() bool {
	return !e.outbox.busy.empty() || !e.undecided.empty() || !e.callbacks.due.empty()
}

func (e *Engine) patience() int64 {
	if e.crowded {
		return crowdedNudgeAfter
	}
	return nudgeAfter
}

// await blocks until w is ready. It is entered and left with the lock held.
func (e *Engine) await(w *waiter) {
	p := &e.progress
	p.waiters++
	if p.armed == transport.Assistant {
		e.disarm()
	}
	if e.openSends != 0 && !p.hinted {
		p.hinted = true
		e.bell.SetWaiting(true)
	}
	if e.pollBriskly(w); !w.ready {
		e.takeTurns(w)
	}
	if p.waiters--; p.waiters == 0 && p.hinted {
		p.hinted = false
		e.bell.SetWaiting(false)
	}
}

// pollBriskly returns when w is ready, nothing has happened for a while, or
// another goroutine wants a turn.
func (e *Engine) pollBriskly(w *waiter) {
	for idle := 0; !w.ready && idle < briskPolls; idle++ {
		switch {
		case e.advance():
			idle = 0
		case e.crowded:
			return
		default:
			spin.Pause()
		}
		if e.wanted() {
			return
		}
	}
}

// takeTurns parks until w is ready, or is the driver.
func (e *Engine) takeTurns(w *waiter) {
	p := &e.progress
	for !w.ready && p.driver != nil && p.driver != w {
		e.noteStack(w)
		e.park(w)
	}
	if !w.ready {
		p.driver = w
		e.drive(w)
	}
	delete(p.stacks, w)
	if p.driver == w {
		if p.driver = p.parked.first(); p.driver != nil {
			e.unpark(p.driver)
		}
	}
}

// drive makes progress for all waiters until w is ready.
func (e *Engine) drive(w *waiter) {
	t := now()
	active, nudged := t, t // when something last happened, and peers were last nudged
	for !w.ready {
		e.noteStack(w)
		if t-max(active, nudged) >= e.patience() {
			nudged = t
			e.nudge()
		}
		before, yielded, woken := t, false, false
		switch {
		case e.wanted():
			e.breathe()
		case t-active < yieldFor && t >= e.progress.yieldFrom:
			e.yield()
			yielded = true
		default:
			woken = e.sleep(w, t-active)
		}
		if t = now(); yielded && t-before >= slowYield {
			e.progress.banYields(before, t)
		}
		if !w.ready && (e.advance() || woken) {
			if e.pollBriskly(w); !w.ready {
				t = now()
				active = t
			}
		}
	}
}

// banYields follows a slow yield between those two times.
func (p *progress) banYields(from, to int64) {
	if from-p.yieldFrom >= slowYield {
		p.yieldBan = 0
	}
	p.yieldBan = min(max(2*p.yieldBan, firstYieldBan), lastYieldBan)
	p.yieldFrom = to + p.yieldBan
}

func (e *Engine) yield() {
	e.mu.Unlock()
	if e.progress.oneP {
		runtime.Gosched()
	}
	spin.Yield()
	e.lock()
}

// sleep blocks on the bell, and reports whether there may be work.
func (e *Engine) sleep(w *waiter, idle int64) bool {
	e.arm(transport.Waiter)
	defer e.disarm()
	if e.advance() || w.ready {
		return true
	}
	e.askWatched()
	timeout := spin.Forever
	if e.hasWork() || len(e.outbox.awaited) != 0 {
		timeout = time.Duration(min(max(idle/2, nudgeAfter), maxNap))
	}
	e.progress.asleep = true
	e.mu.Unlock()
	rung := e.bell.Sleep(timeout)
	e.lock()
	e.progress.asleep = false
	return rung
}

func (e *Engine) rouseDriver() {
	if e.progress.asleep {
		e.bell.Ring()
	}
}

// arm must be followed by an advance, to find what came before it.
func (e *Engine) arm(s transport.Sleeper) {
	e.disarm()
	e.progress.armed = s
	e.bell.Arm(s)
	for _, t := range e.cfg.Transports {
		t.Arm()
	}
}

func (e *Engine) disarm() {
	if e.progress.armed == unarmed {
		return
	}
	e.progress.armed = unarmed
	e.bell.Disarm()
	for _, t := range e.cfg.Transports {
		t.Disarm()
	}
}

// glance is one round of progress for a caller that does not block. One that
// calls it in a loop gets the manners of a waiter: it nudges and yields.
func (e *Engine) glance() (worked bool) {
	p := &e.progress
	if p.armed == transport.Assistant {
		e.disarm()
	}
	if e.advance() {
		p.idleGlances = 0
		return true
	}
	p.idleGlances++
	if len(e.outbox.awaited) != 0 || !e.outbox.busy.empty() {
		if t := now(); p.idleGlances == 1 {
			p.idleSince = t
		} else if t-p.idleSince >= e.patience() && !e.closed {
			p.idleSince = t
			e.nudge()
		}
	}
	if p.idleGlances%briskPolls == 0 {
		e.askWatched()
	}
	if e.crowded || p.idleGlances%briskPolls == 0 {
		e.yield()
	}
	return false
}
