package p2p

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// Nobody can tell whether a wait for AnySource needs a dead member. So it is
// interrupted, until the program has acknowledged the death.

const wildcardAdvice = "a wait for AnySource may be for its message; acknowledge the death by asking which ranks have failed, and wait again"

var (
	errWildcard = mpierr.ProcFailed.Errorf(wildcardAdvice)
	errPending  = mpierr.ProcFailedPending.Errorf(wildcardAdvice)
)

// A StillPending is the error of an interrupted receive that goes on as another request.
type StillPending struct{ Request Request }

func (*StillPending) Error() string { return errPending.Error() }
func (*StillPending) Unwrap() error { return errPending }

// KeepInterrupted makes a nonblocking receive that is interrupted end in a
// [StillPending], as ULFM's C interface has it.
func (e *Engine) KeepInterrupted() {
	e.Lock()
	defer e.Unlock()
	e.keepsInterrupted = true
}

// Acknowledge stops the first n deaths among a context's members from interrupting waits.
func (e *Engine) Acknowledge(context uint64, n int) {
	e.Lock()
	defer e.Unlock()
	if s := e.contexts.open[context]; s != nil {
		s.acknowledged = max(s.acknowledged, n)
	}
}

func (e *Engine) interrupts(pattern key) bool {
	if !e.wary || pattern.shape()&anySource == 0 {
		return false
	}
	s := e.contexts.open[pattern.context]
	return s != nil && !s.served && s.dead > s.acknowledged
}

// interruptWaits is the part of a review that concerns deaths.
func (e *Engine) interruptWaits() {
	var due []*request
	for r := range e.unfinished {
		if r.isWaitedFor() && (r.state == posted || r.state == probing) && e.interrupts(r.key) {
			due = append(due, r)
		}
	}
	for _, r := range due {
		e.interrupt(r)
	}
}

// interruptTests is the same for a test that has found nothing.
func (e *Engine) interruptTests(reqs []Request) {
	for _, q := range reqs {
		if e.blocks(q) && q.r.state == posted && e.interrupts(q.r.key) {
			e.interrupt(q.r)
		}
	}
}

func (e *Engine) interrupt(r *request) {
	if !e.keepsInterrupted || r.state != posted || r.blocking || r.pinned || r.callback != nil {
		e.fail(r, errWildcard)
		return
	}
	heir := e.newRequest(posted)
	heir.key, heir.shape, heir.wild, heir.signature = r.key, r.shape, r.wild, r.signature
	heir.buf, heir.flat, heir.size, heir.contiguous = r.buf, r.flat, r.size, r.contiguous
	var later []*request // they must stay behind it
	for l := r.link.Next(); l != nil; l = l.Next() {
		later = append(later, l.Owner)
	}
	for _, behind := range later {
		e.posted.remove(behind)
	}
	for _, behind := range slices.Insert(later, 0, heir) {
		e.posted.push(behind)
	}
	e.fail(r, &StillPending{heir.handle()})
}
