package p2p

import (
	"fmt"
	"runtime"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/progress"
	"github.com/tandem-mpi/tandem/internal/sys/list"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/race"
	"github.com/tandem-mpi/tandem/internal/transport"
)

var (
	errStale  = mpierr.Request.Errorf("it has already been waited for or freed; use each request once")
	errShared = mpierr.Request.Errorf("another goroutine is waiting for it; let one goroutine own each request")
)

// Status describes a finished operation.
type Status struct {
	Source, Tag int
	Bytes       int // received and stored
	marks
}

// marks keep Status to the four fields that the compiler holds in registers.
type marks struct {
	Signature uint32 // from the message's Envelope
	Cancelled bool
}

func statusOf(k key, signature uint32, size int) Status {
	return Status{k.source(), k.tag(), size, marks{Signature: signature}}
}

// Empty is the status of all but receives.
var Empty = Status{Source: AnySource, Tag: AnyTag}

// A Request names one operation. The zero Request is the null request, which
// is always complete. Once a call has returned the result, or the request is
// freed, it and all its copies are stale.
type Request struct {
	r          *request
	generation uint64
}

type state uint8

const (
	free      state = iota
	queued          // a send whose packet the endpoint has not begun
	sending         // a send whose first message the endpoint has begun
	sentRTS         // a send that the receiver knows of
	selfSent        // a send to this rank that waits for its receive
	posted          // a receive that nothing has matched
	probing         // a Probe that nothing has matched
	receiving       // a matched receive
	moving          // a Read or Write for the engine's user
	promised        // completed by its maker, or with its task
	complete
)

// A request is recycled, so a handle is good only for its generation. A short
// message touches only the fields up to buf.
type request struct {
	engine     *Engine
	generation uint64
	link       list.Link[request] // posted, probing, undecided, awaiting its callback, or spare
	flags
	state      state
	mode       Mode
	shape      shape
	contiguous bool
	signature  uint32 // of the envelope or the pattern

	waiter   *progress.Waiter
	status   Status
	err      error
	done     chan struct{} // made on demand
	callback Callback

	key  key             // the envelope or the pattern
	wild uint64          // a pattern's wildcard bits
	size int             // buf's packed bytes
	flat []byte          // buf's bytes, if contiguous
	buf  datatype.Buffer // a contiguous receive may have only flat and the Type

	id    uint64 // on the wire, while tracked
	peer  *peer
	entry entry[request]
	stamp uint64

	task     progress.Task // of an open promise, or nil
	user     MemoryUser    // likewise
	doomedAt int64         // if doomed

	packet    *packet  // while queued
	message   *message // while selfSent, and what a probe took
	remaining int      // bytes that this side still answers for
	unclaimed int      // those of them that the peer may yet ask for, take or bring
	region    transport.Region
	rts       rts    // what a matched receive was told
	transfer  span   // the one Read or Write in flight
	partner   uint64 // the receive that a Write is for
	deadline  int64  // when an undecided receive stops waiting for its sender

	doneAt   [4]uintptr // the stack that asked for done
	claimed  *claim     // only with the race detector
	awaiting awaiting
}

// flags are all false in a new request.
type flags struct {
	registered bool // region must be deregistered at completion
	cancelling bool // the peer has been asked to drop the RTS
	abandoned  bool // that was because it has left or the context is barred, and is an error
	detached   bool // nobody will wait: recycle at completion
	discards   bool // a detached receive that is meant to lose its message
	tracked    bool // it is in the table, under id
	awaited    bool // Pending has been asked of it by a task
	doomed     bool // a review has found that it cannot complete
	pinned     bool // it stands for more than itself, so it cannot be cancelled
	named      bool // the kindSync has gone, and the kindSyncData is to follow
	takes      bool // a probe takes its message
	receipt    bool // see Receipt
	blocking   bool // the receive of a blocking call
}

func (r *request) isWaitedFor() bool {
	return r.waiter != nil || r.done != nil || r.callback != nil || r.awaited
}

func (r *request) handle() Request { return Request{r, r.generation} }

func (e *Engine) newRequest(s state) *request {
	r := e.requests.Take()
	if r == nil {
		r = e.moreRequests()
	}
	r.state, r.status = s, Empty
	return r
}

func (e *Engine) moreRequests() *request {
	r := e.requests.Get()
	if r == nil {
		r = &request{engine: e}
		r.link.Owner = r
	}
	return r
}

func (r *request) bind(b *datatype.Buffer) {
	r.buf.Set(b)
	r.size = b.Size()
	r.flat, r.contiguous = b.Contiguous()
}

// retire returns a complete request's result and recycles it.
func (e *Engine) retire(r *request) (Status, error) {
	status, err := r.status, r.err
	e.recycle(r)
	return status, err
}

func (e *Engine) recycle(r *request) {
	if r.reset(); !e.requests.TryPut(&r.link) {
		e.requests.Put(&r.link)
	}
}

func (r *request) reset() {
	if race.Enabled {
		r.endClaim()
	}
	r.generation++
	r.state = free
	r.flags = flags{} // alone: in a tuple it is copied through the stack, and that load stalls
	r.err, r.done = nil, nil
	r.buf.Mem, r.flat = nil, nil // the program's memory may be collected
}

// fail completes r with an error, and first takes it out of matching.
func (e *Engine) fail(r *request, err error) {
	switch r.state {
	case posted:
		e.posted.remove(r)
	case probing:
		e.probes.remove(r)
	}
	r.err = err
	e.complete(r)
}

// complete tells whoever cares that r's status and error are final.
func (e *Engine) complete(r *request) {
	if e.recorder != nil {
		e.noteCompletion(r)
	}
	if r.tracked {
		e.active.remove(r)
		switch r.state {
		case sentRTS:
			if r.size > transport.MaxShort {
				e.AddOpenSends(-1)
			}
		case promised:
			if r.task == nil {
				e.AddPending(-1)
			}
			r.task, r.user = nil, nil
		}
	}
	r.state = complete
	if r.registered {
		r.registered = false
		r.peer.remote.Deregister(r.region)
	}
	if race.Enabled {
		r.renewClaim()
	}
	if r.done != nil {
		close(r.done)
		e.AddPending(-1)
		e.Readied()
	}
	switch {
	case r.waiter != nil:
		e.CountDown(r.waiter)
	case r.callback != nil && !e.closed:
		e.enqueueCallback(r)
	case r.detached:
		e.recycleFreed(r)
	}
}

// A DropWatcher is an error that learns when its request is freed, so that nobody
// will see it. Dropped is called under the engine's lock.
type DropWatcher interface{ Dropped() }

// recycleFreed keeps for Close the error of a receive that lost its message, since
// nobody else will hear of it.
func (e *Engine) recycleFreed(r *request) {
	if w, ok := r.err.(DropWatcher); ok {
		w.Dropped()
	} else if r.err != nil && e.unreported == nil && r.status.Source != AnySource && !e.closed && !mpierr.IsFailure(r.err) {
		e.unreported = fmt.Errorf("a receive whose request was freed has failed: %w", r.err)
	}
	e.recycle(r)
}

// finished returns a request that is complete from the start.
func (e *Engine) finished(status Status, err error) *request {
	r := e.newRequest(complete)
	r.status, r.err = status, err
	return r
}

// Finished returns a complete request with the given result. It works after
// Close too.
func (e *Engine) Finished(status Status, err error) Request {
	e.Lock()
	defer e.Unlock()
	return e.finished(status, err).handle()
}

// Receipt is Finished for an operation that has succeeded at once. Wait keeps such a
// request complete and ready for the next, which saves both a trip through the pool.
func (e *Engine) Receipt() Request {
	e.Lock()
	r := e.receipt
	if e.receipt = nil; r == nil {
		r = e.newRequest(complete)
		r.receipt = true
	}
	q := r.handle()
	e.Unlock()
	return q
}

// IsNull reports whether q is the null request.
func (q Request) IsNull() bool { return q.r == nil }

func (q Request) live() bool {
	return q.r.generation == q.generation && !q.r.detached && q.r.callback == nil
}

// check reports why the caller, who holds the lock, may not take q's result.
func (q Request) check() error {
	if !q.live() {
		return errStale
	}
	if q.r.waiter != nil {
		return errShared
	}
	return nil
}

// Free gives up the result. The operation goes on. If it is a receive that fails,
// Close reports that.
func (q Request) Free() error {
	if q.r == nil {
		return nil
	}
	e := q.r.engine
	e.Lock()
	defer e.Unlock()
	if err := q.check(); err != nil {
		return err
	}
	if q.r.endClaim(); q.r.state == complete {
		e.recycleFreed(q.r)
	} else {
		q.r.detached = true
	}
	return nil
}

// Stale reports whether q, which is not null, has been waited for or freed.
func (q Request) Stale() bool {
	e := q.r.engine
	e.Lock()
	defer e.Unlock()
	return !q.live()
}

// Pending reports whether q is live and not complete, without making progress. Asked
// while a Task is stepped, it counts as waiting for q.
func (q Request) Pending() bool {
	if q.r == nil {
		return false
	}
	e := q.r.engine
	e.Lock()
	defer e.Unlock()
	if q.r.generation != q.generation || q.r.state == complete {
		return false
	}
	q.r.awaited = q.r.awaited || e.Stepping()
	return true
}

var closedChannel = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

// Done returns a channel that is closed once Wait would not block.
func (q Request) Done() <-chan struct{} {
	if q.r == nil {
		return closedChannel
	}
	r, e := q.r, q.r.engine
	e.Lock()
	defer e.Release()
	if !q.live() {
		return closedChannel
	}
	if r.state == complete {
		r.endClaim()
		return closedChannel
	}
	if r.done == nil {
		r.done, r.doneAt = make(chan struct{}), [4]uintptr{}
		runtime.Callers(2, r.doneAt[:])
		e.AddPending(1)
		e.Delegate()
	}
	return r.done
}
