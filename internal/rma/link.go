package rma

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// maxPending bounds the batches under way to one target. At the bound, the next
// operation waits for half of them.
const maxPending = 256

// A link carries this rank's requests to one target, in order. Short operations
// gather in a batch, which leaves when it is full or somebody waits for it. So
// a lock, some operations and the unlock make one round trip.
type link struct {
	w    *Window
	t    *target
	next *link // in Window.links
	// issued counts the batches that have been closed, and retired those that are
	// done, as are all before them. A flush waits for those that were issued before
	// it, so later ones cannot starve it. Both change under mu.
	issued, retired atomic.Uint64
	// busy is false only while nothing is open, under way, unconfirmed or unreported.
	busy atomic.Bool

	// mu also keeps a request together with its parts and its reply's receive.
	mu          sync.Mutex
	open        *batch // being filled, or nil
	first, last *batch // those issued and not retired
	backlog     *batch // the first of them that waits for the lock's grant, or nil
	hold        hold   // what has been asked of the target's lock
	asking      bool   // and is not granted yet
	blocked     bool   // the batch that asks has left
	loose       int    // batches under way that the order of requests does not cover
	unconfirmed bool   // a write has been recorded that no later reply vouches for
	refusal     error  // for the next flush to report
	layout      []byte // scratch for a type's wire form
}

func (w *Window) linkTo(t *target) *link {
	if l := t.link.Load(); l != nil {
		return l
	}
	w.linking.Lock()
	defer w.linking.Unlock()
	if t.link.Load() == nil {
		l := &link{w: w, t: t, next: w.links.Load()}
		w.links.Store(l)
		t.link.Store(l)
	}
	return t.link.Load()
}

// record adds a header to the open batch, with room for so many more bytes in the
// request and in its reply. l.mu is held, as for all the methods down to flush.
func (l *link) record(h *header, sends, fetches int) *batch {
	if b := l.open; b != nil && (len(b.message)+headerSize+sends > maxRequest || len(b.reply)+fetches > maxRequest) {
		l.issue()
	}
	if l.open == nil {
		l.open = newBatch(l)
		l.busy.Store(true)
	}
	l.open.message = h.append(l.open.message)
	return l.open
}

// claim starts a batch with a request for the lock, unless that needs none.
func (l *link) claim(h hold) {
	if h < heldShared || l.hold != unheld || l.t.near {
		return
	}
	l.issue()
	b := l.record(&header{Flags: wantsReply, Kind: kindLock, Count: int(h)}, 0, 0)
	b.locks, l.hold, l.asking = true, h, true
}

// confirm makes the next drain last until the writes so far have taken effect.
func (l *link) confirm() {
	if l.unconfirmed {
		l.wantReply()
	}
}

func (l *link) wantReply() {
	if l.open == nil {
		l.record(&header{Kind: kindPing}, 0, 0)
	}
	l.open.setFlags(wantsReply)
}

// issue gives the open batch its place in the order, and sends it if it may.
func (l *link) issue() {
	b := l.open
	if b == nil {
		return
	}
	if l.open = nil; l.last == nil {
		l.first = b
	} else {
		l.last.next = b
	}
	l.last = b
	l.issued.Add(1)
	if b.has(wantsReply) && b.region == nil {
		l.unconfirmed = false
	}
	if !l.blocked {
		b.launch()
	} else if l.backlog == nil {
		l.backlog = b
	}
}

// granted sends the batches that have waited for the lock, or else fails them.
func (l *link) granted(err error) {
	l.asking, l.blocked = false, false
	l.t.awaiting(0)
	if mpierr.ClassOf(err) == mpierr.Other || mpierr.IsFailure(err) { // the lock is lost, or the engine has closed
		l.blocked = true
		l.issue()
		l.hold, l.blocked, l.unconfirmed = unheld, false, false
	} else {
		err = nil
	}
	for l.backlog != nil && !l.blocked {
		b := l.backlog
		if l.backlog = b.next; err == nil {
			b.launch()
		} else {
			b.finish(err)
		}
	}
}

// retire recycles the batches that are done.
func (l *link) retire() {
	for l.first != nil && l.first.done {
		b := l.first
		if l.first = b.next; l.first == nil {
			l.last = nil
		}
		b.recycle()
		l.retired.Add(1)
	}
}

// flush completes the operations so far: here, and if remote also at the target,
// whose lock this rank then has.
func (l *link) flush(remote bool) error {
	l.mu.Lock()
	if remote {
		l.claim(l.wanted())
		l.confirm()
	}
	l.issue()
	l.mu.Unlock()
	return l.drain()
}

// push is the first half of a flush that asks for no lock.
func (l *link) push(remote bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if remote {
		l.confirm()
	}
	l.issue()
}

// drain waits for the batches so far, and reports if the target refused one.
func (l *link) drain() error {
	err := l.waitFor(l.issued.Load())
	l.mu.Lock()
	defer l.mu.Unlock()
	if lost := l.w.lost(l.t); lost != nil {
		return lost
	}
	err, l.refusal = cmp.Or(err, l.refusal), nil
	if l.open == nil && l.first == nil && !l.unconfirmed {
		l.busy.Store(false)
	}
	return err
}

func (l *link) waitFor(goal uint64) error {
	if l.retired.Load() >= goal {
		return nil
	}
	c := newWait(wait{met: retiredEnough, w: l.w, t: l.t, goal: goal})
	err := l.w.engine.WaitUntil(c)
	return cmp.Or(err, c.recycle())
}

func retiredEnough(c *wait) bool { return c.t.link.Load().retired.Load() >= c.goal }

// lockSettled takes l.mu at a moment when a record that ends the epoch cannot
// overtake an operation.
func (l *link) lockSettled() (err error) {
	for l.mu.Lock(); l.loose != 0 && err == nil; l.mu.Lock() {
		l.mu.Unlock()
		err = l.waitFor(l.issued.Load())
	}
	return err
}

// wanted returns what the open epoch needs of the target's lock.
func (l *link) wanted() hold { return hold(l.w.rights(l.t) >> holdShift) }

// lock asks for the target's lock at once, and reports whether the answer has yet to come.
func (l *link) lock(h hold) (asking bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.claim(h); l.asking {
		l.issue()
	}
	return l.asking
}

// unlock is push for the end of an epoch. If the lock has not been asked for, it
// asks for h now. A drain then lasts until the operations are complete.
func (l *link) unlock(h hold) error {
	err := l.lockSettled()
	defer l.mu.Unlock()
	if l.claim(h); l.hold != unheld {
		l.record(&header{Kind: kindUnlock, Count: int(l.hold)}, 0, 0)
		l.hold = unheld
	}
	l.confirm()
	l.issue()
	return err
}

// unsettled reports whether a flush would have anything to do. A nil link has not.
func (l *link) unsettled() bool { return l != nil && l.busy.Load() }

// complete ends the epoch of Start. The target's Wait vouches for the writes, so
// only a dynamic window, which can refuse them, needs a reply.
func (l *link) complete() error {
	err := l.lockSettled()
	defer l.mu.Unlock()
	if l.record(&header{Kind: kindComplete}, 0, 0); l.w.flavor == Dynamic {
		l.confirm()
	}
	l.unconfirmed = false
	l.issue()
	return err
}

// close has a drain last until the target has seen everything, signals too. It
// tells the target of a lock that this rank still holds.
func (l *link) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.hold != unheld {
		l.record(&header{Kind: kindLose, Count: int(l.hold)}, 0, 0)
	}
	l.wantReply()
	l.issue()
}

// signal sends a request that needs no reply, and no place among the operations.
func (l *link) signal(message []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.w.sendBytes(message, l.t.rank, forRequests, 0).Free() // it is fresh
}

// call is signal with a reply, whose status goes to verdict.
func (l *link) call(h header, reply []byte) p2p.Request {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.w.closing.Load() {
		return l.w.engine.Finished(p2p.Empty, errNoWindow)
	}
	b := datatype.Bytes(reply)
	q := l.w.receive(&b, l.t.rank, forReplies)
	_ = l.w.sendBytes(h.append(nil), l.t.rank, forRequests, 0).Free()
	return q
}

// verdict returns the error of a send, or of a reply's receive.
func (l *link) verdict(status p2p.Status, err error) error {
	switch tag := status.Tag; {
	case err != nil || tag <= 0:
		return err
	case tag >= lostTag && (tag-lostTag)&^byDeath < len(l.w.targets):
		return l.w.errLost(l.t, tag-lostTag)
	}
	return mpierr.Class(status.Tag).Errorf("rank %d refused an access to its window; it may have detached the memory meanwhile", l.t.rank)
}

// uses reports whether a pending operation has a buffer in mem.
func (l *link) uses(mem []byte) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for b := l.first; b != nil; b = b.next {
		if !b.done && b.uses(mem) {
			return true
		}
	}
	return l.open != nil && l.open.uses(mem)
}
