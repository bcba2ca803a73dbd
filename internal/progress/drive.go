package progress

import (
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// Block returns when w is ready. It is entered and left with the lock held.
func (l *Loop) Block(w *Waiter) {
	l.waiters++
	l.idlePolls = 0
	l.takeOver()
	l.hint(l.openSends != 0 || l.hinted)
	if l.pollBriskly(w); !w.ready {
		l.takeTurns(w)
	}
	if l.waiters--; l.waiters == 0 {
		l.hint(false)
	}
}

// hint tells the neighbours whether this rank would help to copy its open sends.
func (l *Loop) hint(waiting bool) {
	if l.hinted != waiting {
		l.hinted = waiting
		l.bell.SetWaiting(waiting)
	}
}

// pollBriskly returns when w is ready, nothing has happened for a while, or
// another goroutine wants a turn.
func (l *Loop) pollBriskly(w *Waiter) {
	for idle := 0; !w.ready && idle < briskPolls; idle++ {
		switch {
		case l.advance():
			idle = 0
		case l.Oversubscribed():
			return
		default:
			spin.Pause()
		}
		if l.wanted() {
			return
		}
	}
}

// takeTurns parks until w is ready, or is the driver.
func (l *Loop) takeTurns(w *Waiter) {
	for !w.ready && l.driver != nil && l.driver != w {
		l.noteStack(w)
		l.park(w)
	}
	if !w.ready {
		l.driver = w
		l.drive(w)
	}
	if l.survey != nil {
		delete(l.survey.Waiters, w)
	}
	if l.driver == w {
		if l.driver = l.parked.First(); l.driver != nil {
			l.unpark(l.driver)
		}
	}
}

// drive makes progress for all waiters until w is ready.
func (l *Loop) drive(w *Waiter) {
	t := Now()
	active, woke := t, t // when something last happened, and peers were last woken
	for !w.ready {
		l.noteStack(w)
		if t-max(active, woke) >= l.patience() {
			woke = t
			l.protocol.WakePeers(false)
		}
		before, yielded, rung := t, false, false
		switch {
		case l.wanted():
			l.yieldLock()
		case t-active < yieldFor && l.yields.Allows(t):
			l.yieldCPU()
			yielded = true
		default:
			rung = l.sleep(w, t-active)
		}
		if t = Now(); yielded {
			l.yields.Note(before, t)
		}
		if !w.ready && (l.advance() || rung) {
			if l.pollBriskly(w); !w.ready {
				t = Now()
				active = t
			}
		}
	}
}

// sleep blocks on the bell, and reports whether there may be work.
func (l *Loop) sleep(w *Waiter, idle int64) bool {
	l.arm(transport.Waiter)
	defer l.disarm()
	if l.advance() || w.ready {
		return true
	}
	if l.review(); w.ready || l.readied {
		return true
	}
	timeout := spin.Forever
	if l.hasWork() || l.protocol.Expecting() {
		timeout = time.Duration(min(max(idle/2, wakeAfter), maxNap))
	}
	// A peer that rings after a plain store can miss the arming, if the store is
	// still in its buffer. By the end of a short sleep the store has landed.
	if timeout == spin.Forever && l.plainStores && (len(l.tasks) != 0 || !l.watchers.Empty()) {
		if l.nap(time.Duration(wakeAfter)) || l.advance() || w.ready || l.wanted() {
			return true
		}
	}
	return l.nap(timeout)
}

// nap reports whether the bell, which is armed, has rung.
func (l *Loop) nap(timeout time.Duration) bool {
	l.asleep = true
	bell := l.bell
	l.Unlock()
	rung := bell.Sleep(timeout)
	l.Lock()
	l.asleep = false
	return rung
}
