package rma

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// maxPending bounds the operations under way to one target. At the bound, the
// next one waits for half of them.
const maxPending = 1024

// A link carries this rank's requests to one target. A nil link has carried none.
type link struct {
	w    *Window
	rank int
	// retired counts the transfers that are done, and all before them too. A
	// flush waits for those that were issued before it, so later ones cannot starve it.
	retired atomic.Uint64

	// mu also keeps a request together with its parts and its reply's receive.
	mu          sync.Mutex
	issued      uint64
	first, last *transfer // those not retired
	unconfirmed bool      // a write has gone that no later reply vouches for
	refusal     error     // for the next flush to report
	closed      bool
}

func (w *Window) linkTo(t *target) *link {
	if t.link.Load() == nil {
		t.link.CompareAndSwap(nil, &link{w: w, rank: t.rank})
	}
	return t.link.Load()
}

// closeLink completes what is under way to t, and refuses all that comes later.
func (w *Window) closeLink(t *target) error {
	if w.server == nil || t == w.self {
		return nil
	}
	l := w.linkTo(t)
	l.mu.Lock()
	l.closed = true
	l.mu.Unlock()
	l.confirm()
	return l.drain()
}

// issue gives x its place in the order, and sends it.
func (l *link) issue(x *transfer, wanted bool) (q p2p.Request, err error) {
	l.mu.Lock()
	if l.closed && x.header.Kind != kindPing {
		l.mu.Unlock()
		return q, errNoWindow
	}
	if x.link = l; l.last == nil {
		l.first = x
	} else {
		l.last.next = x
	}
	l.last = x
	l.issued++
	if wanted {
		x.promise = l.w.engine.Promise()
		q = x.promise.Request
	}
	x.launch()
	return q, nil
}

// retire notes that x is done. It may recycle x.
func (l *link) retire(x *transfer) {
	l.mu.Lock()
	promise, err := x.promise, x.err
	if promise.IsNull() {
		l.refusal = cmp.Or(l.refusal, err)
	}
	x.done = true
	for l.first != nil && l.first.done {
		x, l.first = l.first, l.first.next
		x.recycle()
		l.retired.Add(1)
	}
	if l.first == nil {
		l.last = nil
	}
	l.mu.Unlock()
	if !promise.IsNull() {
		promise.Fulfil(p2p.Empty, err)
	}
	l.w.engine.Ring()
}

// waitFor returns once all but the latest few transfers so far are retired.
func (l *link) waitFor(few uint64) error {
	l.mu.Lock()
	goal := l.issued - min(few, l.issued)
	l.mu.Unlock()
	if l.retired.Load() >= goal {
		return nil
	}
	return l.w.engine.WaitUntil(condition(func() bool { return l.retired.Load() >= goal }))
}

func (l *link) wait() error { return l.waitFor(0) }

func (l *link) throttle() error {
	l.mu.Lock()
	full := l.issued-l.retired.Load() >= maxPending
	l.mu.Unlock()
	if full {
		return l.waitFor(maxPending / 2)
	}
	return nil
}

// drain waits for the transfers so far, and reports if the target refused one.
func (l *link) drain() error {
	if l == nil {
		return nil
	}
	err := l.wait()
	l.mu.Lock()
	defer l.mu.Unlock()
	err, l.refusal = cmp.Or(err, l.refusal), nil
	return err
}

// confirm makes the next drain last until the writes so far have taken effect.
func (l *link) confirm() {
	if l == nil {
		return
	}
	l.mu.Lock()
	needed := l.unconfirmed
	l.mu.Unlock()
	if needed {
		_ = l.ping() // never refused
	}
}

// post starts a request that is not an operation.
func (l *link) post(h header) error {
	_, err := l.issue(newTransfer(h), false)
	return err
}

func (l *link) signal(k Kind) error { return l.post(header{Kind: k}) }

func (l *link) ping() error { return l.post(header{Kind: kindPing, Flags: wantsReply}) }

func lockFlag(exclusive bool) uint8 {
	if exclusive {
		return exclusiveLock
	}
	return 0
}

func (l *link) lock(exclusive bool) error {
	if err := l.post(header{Kind: kindLock, Flags: lockFlag(exclusive)}); err != nil {
		return err
	}
	_, err := l.w.receive(&datatype.Buffer{}, l.rank, forGrants).Wait()
	return err
}

func (l *link) unlock(exclusive bool) error {
	return l.post(header{Kind: kindUnlock, Flags: wantsReply | lockFlag(exclusive)})
}

// call sends a request and waits for its reply.
func (l *link) call(h header, reply []byte) error {
	h.Flags |= wantsReply
	x := newTransfer(h)
	x.result = datatype.Bytes(reply)
	q, err := l.issue(x, true)
	if err == nil {
		_, err = q.Wait()
	}
	return err
}

// refused is the error for a reply whose tag is not zero.
func (l *link) refused(tag int) error {
	return mpierr.Class(tag).Errorf("rank %d refused an access to its window; it may have detached the memory meanwhile", l.rank)
}

func (l *link) uses(mem []byte) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for x := l.first; x != nil; x = x.next {
		if !x.done && (x.data.Touches(mem) || x.result.Touches(mem) || datatype.Intersect(x.local, mem)) {
			return true
		}
	}
	return false
}
