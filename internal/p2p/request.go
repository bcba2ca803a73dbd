package p2p

import (
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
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
	sending         // an eager send that the endpoint has begun
	announced       // a send that the receiver knows of
	selfSent        // a send to this rank that waits for its receive
	posted          // a receive that nothing has matched
	receiving       // a matched receive
	moving          // a Read or Write for the engine's user
	promised        // completed by its maker
	complete
)

// A request is recycled, so a handle is good only for its generation.
type request struct {
	engine     *Engine
	index      uint32
	generation uint64
	state      state
	mode       Mode
	shape      shape
	contiguous bool
	exposed    bool // region must be concealed at completion
	cancelling bool // the peer has been asked to drop the announcement
	detached   bool // nobody will wait: recycle at completion

	signature uint32 // of the envelope or the pattern

	status Status
	err    error

	waiter   *waiter
	done     chan struct{} // made on demand
	callback Callback
	user     MemoryUser // of an open promise, or nil

	key   key             // the envelope or the pattern
	wild  uint64          // a pattern's wildcard bits
	buf   datatype.Buffer // a contiguous receive may have only flat
	flat  []byte          // buf's bytes, if contiguous
	size  int             // buf's packed bytes
	peer  *peer
	spare *request

	link  link[request] // posted, undecided or awaiting its callback
	entry entry[request]
	stamp uint64

	packet    *packet  // while queued
	message   *message // while selfSent
	remaining int      // bytes that this side still answers for
	unclaimed int      // those of them that the peer may yet ask for, take or bring
	region    transport.Region
	offer     offer  // what a matched receive was told
	transfer  span   // the one Read or Write in flight
	partner   uint64 // the receive that a Write is for
	deadline  int64  // when an undecided receive stops waiting for its sender
}

// id names the request on the wire. A late message for an earlier generation
// finds nothing.
func (r *request) id() uint64 { return uint64(r.index)<<32 | uint64(uint32(r.generation)) }

func (r *request) handle() Request { return Request{r, r.generation} }

func (e *Engine) byID(id uint64, want state) *request {
	if i := id >> 32; i < uint64(len(e.requests)) {
		if r := e.requests[i]; r.id() == id && r.state == want {
			return r
		}
	}
	return nil
}

func (e *Engine) newRequest(s state) *request {
	r := e.spare
	if r == nil {
		r = e.grow()
	}
	e.spare = r.spare
	r.state, r.status = s, Empty
	return r
}

func (e *Engine) grow() *request {
	r := &request{engine: e, index: uint32(len(e.requests))}
	r.link.owner = r
	e.requests = append(e.requests, r)
	return r
}

func (r *request) bind(b *datatype.Buffer) {
	r.buf = *b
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
	r.generation++
	r.state, r.cancelling, r.detached = free, false, false
	r.err, r.done = nil, nil
	r.buf.Mem, r.flat = nil, nil // the program's memory may be collected
	r.spare, e.spare = e.spare, r
}

// complete tells whoever cares that r's status and error are final.
func (e *Engine) complete(r *request) {
	switch r.state {
	case announced:
		e.openSends--
	case promised:
		r.user = nil
		e.assistant.debts--
	}
	r.state = complete
	if r.exposed {
		r.exposed = false
		r.peer.remote.Conceal(r.region)
	}
	if r.done != nil {
		close(r.done)
		e.assistant.debts--
		e.progress.readied = true
	}
	switch {
	case r.waiter != nil:
		e.countDown(r.waiter)
	case r.callback != nil && !e.closed:
		e.enqueueCallback(r)
	case r.detached:
		e.recycle(r)
	}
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
	e.lock()
	defer e.mu.Unlock()
	return e.finished(status, err).handle()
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

// Free gives up the result. The operation goes on.
func (q Request) Free() error {
	if q.r == nil {
		return nil
	}
	e := q.r.engine
	e.lock()
	defer e.mu.Unlock()
	if err := q.check(); err != nil {
		return err
	}
	if q.r.state == complete {
		e.recycle(q.r)
	} else {
		q.r.detached = true
	}
	return nil
}

// Pending reports whether q is live and not complete, without making progress.
func (q Request) Pending() bool {
	if q.r == nil {
		return false
	}
	e := q.r.engine
	e.lock()
	defer e.mu.Unlock()
	return q.r.generation == q.generation && q.r.state != complete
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
	e.lock()
	defer e.leave()
	if !q.live() || r.state == complete {
		return closedChannel
	}
	if r.done == nil {
		r.done = make(chan struct{})
		e.assistant.debts++
		if e.progress.armed == unarmed || e.hasWork() || len(e.outbox.awaited) != 0 {
			e.bell.Nudge() // the caller is about to block where the engine cannot see it
		}
	}
	return r.done
}
