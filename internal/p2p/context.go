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
	retired, older []uint64 // sorted
	lastLive       uint64   // the last one that isRetired was false for, plus one
}

// Open makes the waits in a context fail when their peers have left. The process
// behind source i is members[i], which must not change. If members is nil, sources
// are world ranks, and a wait for AnySource never fails.
//
// Opening an open context only adds a reference, which takes a Retire of its own.
func (e *Engine) Open(context uint64, members []int32) {
	e.Lock()
	defer e.Unlock()
	c := &e.contexts
	if c.open == nil {
		c.open = map[uint64]*senders{}
	}
	if c.open[context] == nil {
		c.open[context] = &senders{members: members}
	}
	c.open[context].references++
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
	delete(c.open, context)
	if len(c.retired) == retiredKept {
		c.older, c.retired = c.retired, c.older[:0]
	}
	i, _ := slices.BinarySearch(c.retired, context)
	c.retired, c.lastLive = slices.Insert(c.retired, i, context), 0
	all := Envelope{Context: context, Source: AnySource, Tag: AnyTag}.key()
	for m := e.unexpected.find(all); m != nil; m = e.unexpected.find(all) {
		e.drop(m)
	}
}

func (c *contexts) isRetired(context uint64) bool {
	return c.lastLive != context+1 && c.lookUp(context)
}

func (c *contexts) lookUp(context uint64) (retired bool) {
	if _, retired = slices.BinarySearch(c.retired, context); !retired {
		_, retired = slices.BinarySearch(c.older, context)
	}
	if !retired {
		c.lastLive = context + 1
	}
	return retired
}

// drop receives a waiting message into nothing. Its send completes as if it had
// been eager, unless it is synchronous.
func (e *Engine) drop(m *message) {
	e.unexpected.remove(m)
	switch {
	case m.self && m.local.mode&Synchronous != 0:
		e.refused(m.local)
	case m.rendezvous && m.rts.hints&hintSynchronous != 0:
		e.sendControl(m.from, idHeader(kindRefused, m.rts.send, 0), words{})
	default:
		r := e.newRequest(posted)
		r.size, r.contiguous, r.signature, r.key = 0, true, 0, m.key
		r.detached, r.discards = true, true
		e.consume(r, m)
		return
	}
	e.discard(m)
}

// refused ends a synchronous send that nothing will match. The program may still cancel it.
func (e *Engine) refused(r *request) {
	if r.cancelling {
		e.cancelled(r)
	} else {
		e.fail(r, errRefused)
	}
}
