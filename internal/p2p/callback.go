package p2p

import (
	"github.com/tandem-mpi/tandem/internal/progress"
	"github.com/tandem-mpi/tandem/internal/sys/list"
)

// A Callback takes a request's result in place of a waiter.
//
// Callbacks run one at a time, without the engine's lock, on whichever
// goroutine is waiting, testing or probing, or the progress goroutine; never inside a call that
// only starts an operation. They may start operations, and must not wait.
type Callback interface {
	Completed(Status, error)
}

// callbackBatch bounds the callbacks of one round of progress. Some queue others
// without end, which must stop neither the polling nor the caller's return.
const callbackBatch = 64

type callbacks struct {
	due     list.List[request]
	running bool
}

// Then hands q's result to c when q completes. If it already has, c is not
// called: Then reports done, and returns the result itself. Either way q is
// stale from now on, except to Cancel. After Close no callback runs.
//
// A pending callback alone does not make the progress goroutine look in. For that, keep
// a Promise open, or have the peer send in the Urgent mode.
func (q Request) Then(c Callback) (status Status, done bool, err error) {
	if q.r == nil {
		return Empty, true, nil
	}
	e := q.r.engine
	e.Lock()
	defer e.Unlock()
	if err := q.check(); err != nil {
		return Empty, true, err
	}
	if q.r.state != complete {
		q.r.callback = c
		return Empty, false, nil
	}
	status, err = e.retire(q.r)
	return status, true, err
}

// Follow is Then, but calls c itself if q has already completed.
func (q Request) Follow(c Callback) {
	if status, done, err := q.Then(c); done {
		c.Completed(status, err)
	}
}

func (e *Engine) enqueueCallback(r *request) {
	e.callbacks.due.Push(&r.link)
	e.AddPending(1)
}

// runCallbacks releases the lock while each one runs.
func (e *Engine) runCallbacks() {
	e.callbacks.running = true
	defer progress.DieOfPanic()
	for n := 0; n < callbackBatch && !e.callbacks.due.Empty() && !e.closed; n++ {
		r := e.callbacks.due.First()
		e.callbacks.due.Remove(&r.link)
		e.AddPending(-1)
		c := r.callback
		r.callback = nil
		status, err := e.retire(r)
		e.Unlock()
		c.Completed(status, err)
		e.Lock()
	}
	e.callbacks.running = false
}

// A Promise is a request that its maker completes, such as a nonblocking
// collective. While it is open, the progress goroutine keeps the engine going.
type Promise struct{ Request }

// Promise returns an open promise, or after Close a failed one.
func (e *Engine) Promise() Promise {
	e.Lock()
	defer e.Release()
	if e.closed {
		return Promise{e.finished(Empty, e.ended).handle()}
	}
	e.AddPending(1)
	return Promise{e.newPromised().handle()}
}

// Fulfil completes the promise's request, unless that has happened already.
func (p Promise) Fulfil(status Status, err error) {
	e := p.r.engine
	e.Lock()
	defer e.Release()
	if p.r.generation == p.generation && p.r.state == promised {
		p.r.status, p.r.err = status, err
		e.complete(p.r)
		e.Rouse() // a task may be waiting
	}
}

// Start returns a request that completes when t is done. Until then every poll
// steps t, those of the progress goroutine too. It allocates nothing.
func (e *Engine) Start(t progress.Task) Request {
	e.Lock()
	var r *request
	if e.closed {
		r = e.finished(Empty, e.ended)
	} else {
		r = e.newPromised()
		r.task = t
		e.AddTask(t, r)
	}
	q := r.handle()
	e.Release()
	return q
}

// Finish ends the request of a task.
func (r *request) Finish(err error) { r.engine.fail(r, err) }
