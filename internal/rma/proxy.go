package rma

import (
	"slices"
	"time"

	"github.com/tandem-mpi/tandem/internal/progress"
)

// guestPatience is how long a guest lets earlier exclusive tickets go first. Without
// it a crowd of guests could starve those, and with no limit they could deadlock.
const guestPatience = 10 * time.Millisecond

// A proxy waits for this rank's lock in place of a far origin.
type proxy struct {
	origin  int
	hold    hold
	ticket  ticket
	counted bool   // among the guests
	until   int64  // when a guest's patience ends
	request *stage // a copy, to be done once the lock is granted
}

func newProxy(l *windowLock, origin int, h hold) proxy {
	if h == heldAsGuest {
		return proxy{origin: origin, hold: h, ticket: l.tail()}
	}
	return proxy{origin: origin, hold: h, ticket: l.take(h == heldExclusive)}
}

// enter reports whether the origin has the lock now.
func (p *proxy) enter(l *windowLock) bool {
	if p.hold != heldAsGuest {
		return l.enter(p.ticket, true)
	}
	if !p.counted && (l.passed(p.ticket) || p.until != 0 && progress.Now() >= p.until) {
		l.guests.Add(1)
		p.counted = true
	}
	return p.counted && l.guests.Load()&barred == 0
}

// lock reports whether a request's origin has the lock at once. If not, the
// request is put aside, or dropped if that rank is dead, and the server goes on with others.
func (s *server) lock(q *request) bool {
	l := &s.w.self.control.lock
	if s.w.engine.Dead(s.w.peer(q.origin)) {
		return false
	}
	storeRelease(s.w.targets[q.origin].claimed, uint32(q.Count))
	p := newProxy(l, q.origin, hold(q.Count))
	if p.enter(l) {
		return true
	}
	if p.hold == heldAsGuest {
		p.until = progress.Now() + int64(guestPatience)
		time.AfterFunc(guestPatience, s.grant)
	}
	p.request = newStage(headerSize + len(q.rest))
	copy(p.request.mem, s.message)
	s.waiting = append(s.waiting, p)
	l.proxies.Add(1) // grantLocked looks again
	return false
}

// grant does the requests whose turn has come, and refuses those whose never will.
func (s *server) grant() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.stopped {
		s.grantLocked()
	}
}

func (s *server) grantLocked() {
	w, q := s.w, &s.granted
	for i := 0; i < len(s.waiting); i++ {
		l := &w.self.control.lock
		entered, exclusive := s.waiting[i].enter(l), s.waiting[i].hold == heldExclusive
		holder := l.lostTo(exclusive)
		if !entered && holder < 0 {
			continue
		}
		p := s.waiting[i]
		s.waiting = slices.Delete(s.waiting, i, i+1)
		l.proxies.Add(^uint32(0))
		w.order()
		if q.begin(s, p.origin, p.request.mem); entered {
			q.finish(q.doRecords())
		} else if q.reply(lostTag + holder); exclusive { // its ticket stays in the queue
			l.lose(holder, true)
			w.wakeSleepers(w.self)
		}
		p.request.release()
		i = -1 // the lock has changed for those before it, too
	}
}
