package p2p

import (
	"fmt"
	"runtime/debug"
)

// A Callback takes a request's result in place of a waiter.
//
// Callbacks run one at a time, without the engine's lock, on whichever
// goroutine is waiting, testing, probing or assisting; never inside a call that
// only starts an operation. They may start operations, and must not wait.
type Callback interface {
	Completed(Status, error)
}

// callbackBatch bounds the callbacks of one round of progress. Some queue others
// without end, which must stop neither the polling nor the caller's return.
const callbackBatch = 64

type callbacks struct {
	due     list[request]
	running bool
}

// Then hands q's result to c when q completes. If it already has, c is not
// called: Then reports done, and returns the result itself. Either way q is
// stale from now on, except to Cancel. After Close no callback runs.
//
// A pending callback alone does not make the assistant look in. For that, keep
// a Promise open, or have the peer send in the Urgent mode.
func (q Request) Then(c Callback) (status Status, done bool, err error) {
	if q.r == nil {
		return Empty, true, nil
	}
	e := q.r.engine
	e.lock()
	defer e.mu.Unlock()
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
	e.callbacks.due.push(&r.link)
	e.assistant.debts++
}

// runCallbacks releases the lock while each one runs.
func (e *Engine) runCallbacks() {
	e.callbacks.running = true
	defer dieOfPanic()
	for n := 0; n < callbackBatch && !e.callbacks.due.empty() && !e.closed; n++ {
		r := e.callbacks.due.first()
		e.callbacks.due.remove(&r.link)
		e.assistant.debts--
		c := r.callback
		r.callback = nil
		status, err := e.retire(r)
		e.mu.Unlock()
		c.Completed(status, err)
		e.lock()
	}
	e.callbacks.running = false
}

// dieOfPanic moves a callback's panic, such as a user's operator may raise, to
// where nothing can recover it. Unwinding would unlock a mutex that this goroutine
// does not hold, and leave the engine without its driver.
func dieOfPanic() {
	if cause := recover(); cause != nil {
		go panic(fmt.Sprintf("%v\n\n%s", cause, debug.Stack()))
		select {}
	}
}

// A Promise is a request that its maker completes, such as a nonblocking
// collective. While it is open, the assistant keeps the engine going.
type Promise struct{ Request }

// Promise returns an open promise, or after Close a failed one.
func (e *Engine) Promise() Promise {
	e.lock()
	defer e.leave()
	if e.closed {
		return Promise{e.finished(Empty, ErrClosed).handle()}
	}
	e.assistant.debts++
	return Promise{e.newRequest(promised).handle()}
}

// Fulfil completes the promise's request, unless that has happened already.
func (p Promise) Fulfil(status Status, err error) {
	e := p.r.engine
	e.lock()
	defer e.leave()
	if p.r.generation == p.generation && p.r.state == promised {
		p.r.status, p.r.err = status, err
		e.complete(p.r)
	}
}
