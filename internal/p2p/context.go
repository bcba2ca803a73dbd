package p2p

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// retiredKept is how many retired contexts are remembered at least, and half of
// the most. A message that comes later than so many Retires waits like any other.
const retiredKept = 1 << 11

var errRefused = mpierr.Other.Errorf("the receiver has freed the communicator, so no receive can match this synchronous send; receive every message before Free")

// contexts holds what the engine has been told of contexts. It needs none of it
// to match, and a message may come before its context is opened.
type contexts struct {
	open           map[uint64]*senders
	lingering      map[uint64]*senders // see linger
	retired, older []uint64            // sorted
	lastLive       uint64              // the last one that isRetired was false for, plus one
}

// Open makes the waits in a context fail when their peers have left. The process
// behind source i is members[i], which must not change. If members is nil, sources
// are world ranks, and a wait for AnySource never fails.
//
// Opening an open context only adds a reference, which takes a Retire of its own.
func (e *Engine) Open(context uint64, members []int32) { e.open(context, members, false) }

// OpenServed is Open for a context in which ranks answer from within Finalize. Only
// the receives that name a dead member fail there.
func (e *Engine) OpenServed(context uint64, members []int32) { e.open(context, members, true) }

func (e *Engine) open(context uint64, members []int32, served bool) {
	e.Lock()
	defer e.Unlock()
	c := &e.contexts
	if c.open == nil {
		c.open = map[uint64]*senders{}
	}
	if c.open[context] == nil {
		c.open[context] = &senders{members: members, served: served, dead: len(e.deadAmong(members))}
	}
	if c.open[context].references++; c.open[context].dead != 0 {
		e.failReceives()
	}
}

// Retire ends an Open. After the last, no receive or probe may start in the
// context: the messages that none has matched are dropped, now and as they come.
func (e *Engine) Retire(context uint64) {
	e.Lock()
	defer e.Release()
	c := &e.contexts
	s := c.open[context]
	if s == nil || e.closed {
		return
	}
	if s.references--; s.references > 0 {
		return
	}
	if delete(c.open, context); e.cfg.Survives {
		e.linger(context, s)
	}
	if len(c.retired) == retiredKept {
		c.older, c.retired = c.retired, c.older[:0]
	}
	i, _ := slices.BinarySearch(c.retired, context)
	c.retired, c.lastLive = slices.Insert(c.retired, i, context), 0
	e.dropAll(context)
}

func (e *Engine) dropAll(context uint64) {
	all := Envelope{Context: context, Source: AnySource, Tag: AnyTag}.key()
	for m := e.unexpected.find(all); m != nil; m = e.unexpected.find(all) {
		e.drop(m)
	}
}

// isRetired is true of a barred context too.
func (e *Engine) isRetired(context uint64) bool {
	return e.contexts.lastLive != context+1 && e.lookUp(context)
}

func (e *Engine) lookUp(context uint64) (retired bool) {
	c := &e.contexts
	if _, retired = slices.BinarySearch(c.retired, context); !retired {
		_, retired = slices.BinarySearch(c.older, context)
	}
	if retired = retired || e.barring && e.barred[context] != nil; !retired {
		c.lastLive = context + 1
	}
	return retired
}

// drop receives a waiting message into nothing. Its send completes as if it had
// been eager, unless it is synchronous or its context is barred.
func (e *Engine) drop(m *message) {
	if e.unexpected.remove(m); e.cfg.Dropped != nil && e.barred[m.key.context] == nil {
		e.cfg.Dropped(m.from.rank, m.key.envelope())
	}
	switch class := mpierr.ClassOf(e.barred[m.key.context]); {
	case m.self && m.local.mode&Synchronous != 0:
		e.refused(m.local, class)
	case m.rendezvous && (m.rts.hints&hintSynchronous != 0 || class != mpierr.Success):
		e.sendControl(m.from, idHeader(kindRefused, m.rts.send, int(class)), words{})
	default:
		r := e.newRequest(posted)
		r.size, r.contiguous, r.signature, r.key = 0, true, 0, m.key
		r.detached, r.discards = true, true
		e.consume(r, m)
		return
	}
	e.discard(m)
}

// refused ends a send that nothing will match, because the receiver has retired the
// context or barred it with an error of that class. The program may still cancel the former.
func (e *Engine) refused(r *request, class mpierr.Class) {
	switch {
	case r.cancelling:
		e.cancelled(r)
	case class != mpierr.Success:
		e.fail(r, errBarredBy(class))
	default:
		e.fail(r, errRefused)
	}
}
