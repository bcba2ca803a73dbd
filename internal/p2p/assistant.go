package p2p

import (
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/internal/transport"
)

const (
	// The timer backs off while the program polls by itself, since each tick
	// takes its core for some microseconds.
	minTick = 500 * time.Microsecond
	maxTick = 4 * time.Millisecond
	// linger keeps the assistant polling between the steps of an exchange,
	// which would otherwise cost the peer a stall and a nudge each.
	linger = int64(50 * time.Microsecond)
)

// assistant is the state of the engine's background progress.
type assistant struct {
	// debts counts the reasons to go on although no goroutine waits: peers
	// with a backlog, undecided receives, due callbacks, open promises, Done
	// channels, and transports that carry no nudges.
	debts    int
	inDebt   bool // at some time since the last tick
	ticking  bool
	interval time.Duration
	polls    uint64 // progress.polls at the last tick
	timer    *time.Timer
	stopped  chan struct{}
}

func (e *Engine) startAssistant() {
	a := &e.assistant
	a.stopped = make(chan struct{})
	a.timer = time.AfterFunc(time.Hour, e.tick)
	a.timer.Stop()
	go func() {
		defer close(a.stopped)
		for closed := false; !closed; {
			e.bell.AwaitNudge()
			e.lock()
			e.assist(true)
			closed = e.closed
			e.leave()
		}
	}()
}

func (e *Engine) stopAssistant() {
	e.assistant.timer.Stop()
	e.bell.Nudge()
	<-e.assistant.stopped
}

func (e *Engine) handOverDebts() {
	a := &e.assistant
	a.inDebt = true
	if e.progress.asleep && e.hasWork() {
		e.bell.Ring()
	}
	if !a.ticking && !e.closed {
		a.ticking, a.interval, a.polls = true, minTick, e.progress.polls
		a.timer.Reset(minTick)
	}
}

func (e *Engine) tick() {
	a := &e.assistant
	if !e.mu.TryLock() { // the program is in the engine: do not disturb it
		a.timer.Reset(maxTick)
		return
	}
	defer e.mu.Unlock()
	if a.polls == e.progress.polls && a.debts != 0 {
		e.assist(false)
	}
	// An armed bell reports all that the timer would look for.
	covered := e.progress.armed != unarmed && !e.hasWork()
	a.ticking = !e.closed && !covered && (a.debts != 0 || a.inDebt)
	if a.ticking {
		a.inDebt, a.polls = false, e.progress.polls
		a.interval = min(2*a.interval, maxTick)
		a.timer.Reset(a.interval)
	}
}

// assist polls until things are quiet, and leaves the bell armed if there are
// debts and nobody else to see to them.
func (e *Engine) assist(nudged bool) {
	p := &e.progress
	var until int64
	if nudged {
		until = now() + linger
	}
	for !e.closed {
		if p.armed == transport.Assistant {
			e.disarm()
		}
		switch {
		case e.advance():
			until = now() + linger
		case p.waiters != 0 && !p.asleep:
			return
		case now() < until:
			spin.Pause()
		default:
			e.askWatched()
			e.nudge()
			if e.assistant.debts == 0 || p.waiters != 0 {
				return
			}
			e.arm(transport.Assistant)
			if !e.advance() {
				return
			}
		}
		if e.wanted() {
			e.breathe()
		}
	}
}
