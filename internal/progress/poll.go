package progress

import (
	"runtime"

	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

// PollTransports takes in what has arrived. It keeps the lock throughout.
func (l *Loop) PollTransports() (worked bool) {
	l.enough = false
	for _, t := range l.transports {
		if t.Poll() {
			worked = true
		}
	}
	return worked
}

// advance is one round of progress. It may release the lock, but not after it has
// looked at the conditions.
func (l *Loop) advance() (worked bool) {
	if l.closed != nil {
		return false
	}
	l.countPoll()
	if l.rounds++; l.rounds%reviewEvery == 0 {
		l.protocol.WakePeers(true)
		l.review()
	}
	if l.enough = false; l.standing != 0 {
		l.bell.Settle()
	}
	for _, t := range l.transports { // PollTransports, without its call
		if t.Poll() {
			worked = true
		}
	}
	if l.pending > l.standing+len(l.tasks) && l.protocol.Advance() {
		worked = true
	}
	if len(l.pollers) != 0 && l.pollNext() {
		worked = true
	}
	if len(l.tasks) != 0 && !l.stepping && l.stepTasks() {
		worked = true
	}
	for w := l.watchers.Head(); w != nil; w = w.Next() {
		if w.Owner.condition.Met() {
			l.satisfy(w.Owner, nil)
			worked = true
		}
	}
	return worked
}

// Poll makes progress once, for a caller that polls something by itself.
func (l *Loop) Poll() error {
	l.Lock()
	defer l.Release()
	if l.closed != nil {
		return l.closed
	}
	l.PollLocked()
	return nil
}

// PollLocked is one round of progress for a caller that does not block. One that
// calls it in a loop gets the manners of a waiter: it wakes its peers, and yields.
func (l *Loop) PollLocked() (worked bool) {
	l.takeOver()
	if l.advance() {
		l.idlePolls = 0
		return true
	}
	l.idlePolls++
	if l.protocol.Expecting() && l.closed == nil {
		switch t := Now(); {
		case l.idlePolls == 1:
			l.idleSince = t
		case t-l.idleSince >= l.patience():
			l.idleSince = t
			l.protocol.WakePeers(false)
		case l.idlePolls == tightPolls && t-l.idleSince < tightTime && l.openSends != 0:
			l.hint(true) // until those sends end
		}
	}
	if l.Stalled() {
		if l.review(); l.survey != nil {
			l.notePoll(nil)
		}
		l.yieldStalled()
	} else if l.Oversubscribed() {
		l.yieldCPU()
	}
	return false
}

// IdlePolls counts the calls of PollLocked since one found work or a goroutine waited.
func (l *Loop) IdlePolls() int { return l.idlePolls }

// Stalled is true after every so many idle polls, when a slower check costs little.
func (l *Loop) Stalled() bool { return l.idlePolls%briskPolls == briskPolls-1 }

// Quiet reports whether the transports are all that a waiter would have to poll.
func (l *Loop) Quiet() bool { return l.spins && (l.pending-l.standing)|l.waiters|l.openSends == 0 }

// PollQuietly polls a Quiet loop until something arrives, and reports whether it has.
// It lasts at most as long as a waiter would poll before its first system call, and
// keeps the lock throughout.
func (l *Loop) PollQuietly() bool {
	l.enough, l.idlePolls = true, 0
	l.takeOver()
	l.countPoll()
	shared, networks := l.transports[0], l.transports[1:]
	for range briskPolls {
		if shared.Poll() {
			return true
		}
		for i := 0; i < len(networks) && l.bell.Stirred(); i++ {
			if networks[i].Poll() {
				return true
			}
		}
		if l.wanted() {
			break
		}
		spin.Pause()
	}
	return false
}

// countPoll tells the timer that somebody is polling.
func (l *Loop) countPoll() { spin.StoreRelease(&l.polls, l.polls.Load()+1) }

// yieldStalled keeps the lock during a survey, which would move the count that the caller is about to read.
func (l *Loop) yieldStalled() {
	if l.survey == nil {
		l.yieldCPU()
	}
}

func (l *Loop) yieldCPU() {
	l.Unlock()
	if l.oneP {
		runtime.Gosched()
	}
	spin.Yield()
	l.Lock()
}
