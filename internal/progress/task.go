package progress

import (
	"fmt"
	"runtime/debug"
	"slices"
)

// A Task is a resumable state machine.
//
// Step goes as far as it can without waiting. It reports whether it got anywhere,
// and whether the task is done, with what error. Tasks are stepped in the order of
// their starts, one at a time and without the lock, by whichever goroutine polls.
// So a Step may start operations and ask whether they are Pending, and must not wait.
//
// A sleeping rank steps its tasks when a message or a ring of its bell comes. So
// whoever else lets a task go on does so by an atomic store, and then rings.
type Task interface {
	Step() (worked, done bool, err error)
}

// A Finisher is told, with the lock held, that its task is done.
type Finisher interface{ Finish(err error) }

type task struct {
	Task
	Finisher
}

// AddTask has every poll step t until it is done.
func (l *Loop) AddTask(t Task, f Finisher) {
	l.tasks = append(l.tasks, task{t, f})
	l.pending++
	l.lookAgain = true // what t waits for may have rung the bell already
}

// stepTasks leaves those that are added meanwhile to the next round, and reports
// them as work so that there is one.
func (l *Loop) stepTasks() (worked bool) {
	l.stepping = true
	defer DieOfPanic()
	kept, n := 0, len(l.tasks)
	for i := 0; i < n && l.closed == nil; i++ {
		t := l.tasks[i]
		l.Unlock()
		moved, done, err := t.Step()
		l.Lock()
		worked = worked || moved || done
		switch {
		case !done:
			l.tasks[kept] = t
			kept++
		case l.closed == nil:
			t.Finish(err)
		}
	}
	worked = worked || len(l.tasks) > n
	if kept < n {
		l.tasks = slices.Delete(l.tasks, kept, n)
		l.pending -= n - kept
	}
	l.stepping = false
	return worked
}

// DieOfPanic, deferred, moves a panic such as a user's operator may raise to where
// nothing can recover it. Unwinding would unlock a mutex that this goroutine does
// not hold, and leave the loop without its driver.
func DieOfPanic() {
	if cause := recover(); cause != nil {
		go panic(fmt.Sprintf("%v\n\n%s", cause, debug.Stack()))
		select {}
	}
}
