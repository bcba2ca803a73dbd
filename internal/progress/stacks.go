package progress

import (
	"runtime"
	"time"
)

const (
	maxFrames = 48
	// stackPatience is how long Stacks waits for waiters to note theirs.
	stackPatience = int64(time.Second)
)

// Stacks returns each waiter's stack, as runtime.Callers gives it, and releases the
// lock meanwhile. Waiters note their own, so that blocking costs nothing for it
// beforehand. It returns nil while another call is at work.
func (l *Loop) Stacks() map[*Waiter][]uintptr {
	if l.stacks != nil {
		return nil
	}
	stacks := map[*Waiter][]uintptr{}
	l.stacks = stacks
	for end := Now() + stackPatience; len(stacks) < l.waiters && Now() < end; {
		for !l.parked.Empty() {
			l.unpark(l.parked.First())
		}
		l.Rouse()
		l.Unlock()
		time.Sleep(time.Millisecond)
		l.Lock()
	}
	l.stacks = nil
	return stacks
}

// noteStack is called by w's own goroutine, on the slow paths of a wait.
func (l *Loop) noteStack(w *Waiter) {
	if l.stacks != nil && l.stacks[w] == nil {
		stack := make([]uintptr, maxFrames)
		l.stacks[w] = stack[:runtime.Callers(2, stack)]
	}
}
