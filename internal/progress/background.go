package progress

import (
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// background is the state of the progress goroutine and its timer.
type background struct {
	hadPending atomic.Uint64 // 1 if so at some time since the last tick
	ticking    bool
	// While it is ticking, these are tick's.
	interval time.Duration
	polls    uint64 // the loop's at the last tick

	timer   *time.Timer
	stopped chan struct{}
}

func (l *Loop) startBackground() {
	b := &l.background
	b.stopped = make(chan struct{})
	b.timer = time.AfterFunc(time.Hour, l.tick)
	b.timer.Stop()
	bell := l.bell
	go func() {
		defer close(b.stopped)
		for closed := false; !closed; {
			bell.AwaitWakeUp()
			l.Lock()
			l.serve(true)
			closed, bell = l.closed != nil, l.bell
			l.Release()
		}
	}()
}

func (l *Loop) stopBackground() {
	l.background.timer.Stop()
	l.bell.WakeUp()
	l.AwaitStop()
}

// AwaitStop returns once another goroutine's Stop has. It needs no lock.
func (l *Loop) AwaitStop() { <-l.background.stopped }

// Delegate is for a caller that has added pending work, and is about to wait for
// it where the loop cannot see.
func (l *Loop) Delegate() {
	if l.armed == unarmed || l.protocol.HasWork() || l.protocol.Expecting() {
		l.bell.WakeUp()
	}
	l.lookAgain = true
}

// startTimer leaves the pending work to the timer.
func (l *Loop) startTimer() {
	b := &l.background
	spin.StoreRelease(&b.hadPending, 1)
	if l.asleep && l.hasWork() {
		l.bell.Ring()
	}
	if !b.ticking && l.closed == nil {
		b.ticking, b.interval, b.polls = true, minTick, l.polls.Load()
		b.timer.Reset(minTick)
	}
}

// tick leaves the lock alone while the program polls and goes on leaving work, since
// taking it revokes the program's bias.
func (l *Loop) tick() {
	b := &l.background
	if b.hadPending.Load() == 0 || b.polls == l.polls.Load() {
		if !l.mu.TryLock() { // the program is in the loop: do not disturb it
			b.timer.Reset(maxTick)
			return
		}
		defer l.Unlock()
		if b.polls == l.polls.Load() && l.pending != 0 {
			l.serve(false)
		}
		// An armed bell reports all that the timer would look for.
		covered := l.armed != unarmed && !l.hasWork()
		if b.ticking = l.closed == nil && !covered && (l.pending != 0 || b.hadPending.Load() != 0); !b.ticking {
			return
		}
	}
	b.hadPending.Store(0)
	b.interval, b.polls = min(2*b.interval, maxTick), l.polls.Load()
	b.timer.Reset(b.interval)
}

// serve polls until things are quiet, and leaves the bell armed if there is
// pending work and nobody else to see to it.
func (l *Loop) serve(woken bool) {
	var until int64
	if woken {
		until = Now() + linger
	}
	for l.closed == nil {
		l.takeOver()
		switch {
		case l.advance():
			until = Now() + linger
		case l.closed != nil, l.waiters != 0 && !l.asleep:
			return
		case Now() < until:
			spin.Pause()
		default:
			l.protocol.WakePeers(false)
			if l.pending == 0 || l.waiters != 0 {
				return
			}
			l.arm(transport.Background)
			if !l.advance() {
				l.review()
				return
			}
		}
		if l.wanted() {
			l.yieldLock()
		}
	}
}
