package fileio

import "sync"

// A queue runs tasks one at a time, in the order in which they came.
type queue struct {
	mu      sync.Mutex
	busy    bool // a task is running; whoever runs it sees to the waiting ones
	waiting []func()
}

// start has task run in the background.
func (q *queue) start(task func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, task)
	if !q.busy {
		q.busy = true
		go q.drain()
	}
}

// do returns once task has run: on this goroutine, if the queue is idle.
func (q *queue) do(task func()) {
	q.mu.Lock()
	if q.busy {
		done := make(chan struct{})
		q.waiting = append(q.waiting, func() { task(); close(done) })
		q.mu.Unlock()
		<-done
		return
	}
	q.busy = true
	q.mu.Unlock()

	task()

	q.mu.Lock()
	defer q.mu.Unlock()
	if q.busy = len(q.waiting) > 0; q.busy {
		go q.drain()
	}
}

// flush returns once the tasks that came before it have run.
func (q *queue) flush() { q.do(func() {}) }

func (q *queue) drain() {
	for {
		q.mu.Lock()
		tasks := q.waiting
		q.waiting, q.busy = nil, len(tasks) > 0
		q.mu.Unlock()
		if len(tasks) == 0 {
			return
		}
		for _, task := range tasks {
			task()
		}
	}
}
