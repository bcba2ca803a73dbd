package fileio

import "sync"

// A lane runs tasks one at a time, in the order in which they came.
type lane struct {
	mu      sync.Mutex
	busy    bool // a task is running; whoever runs it sees to the waiting ones
	waiting []func()
}

// start has task run in the background.
func (l *lane) start(task func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = append(l.waiting, task)
	if !l.busy {
		l.busy = true
		go l.drain()
	}
}

// do returns once task has run: on this goroutine, if the lane is idle.
func (l *lane) do(task func()) {
	l.mu.Lock()
	if l.busy {
		done := make(chan struct{})
		l.waiting = append(l.waiting, func() { task(); close(done) })
		l.mu.Unlock()
		<-done
		return
	}
	l.busy = true
	l.mu.Unlock()

	task()

	l.mu.Lock()
	defer l.mu.Unlock()
	if l.busy = len(l.waiting) > 0; l.busy {
		go l.drain()
	}
}

// flush returns once the tasks that came before it have run.
func (l *lane) flush() { l.do(func() {}) }

func (l *lane) drain() {
	for {
		l.mu.Lock()
		tasks := l.waiting
		l.waiting, l.busy = nil, len(tasks) > 0
		l.mu.Unlock()
		if len(tasks) == 0 {
			return
		}
		for _, task := range tasks {
			task()
		}
	}
}
