package p2p

import (
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/list"
)

// A Submission is a send or receive that the C library has started without entering
// Go. C fills it in under the engine's lock, and may also complete it.
type Submission struct {
	started bool // and neither finished by C nor adopted

	link   list.Link[Submission] //nolint:unused // only C does
	key    key                   // the envelope or the pattern
	wild   uint64                //nolint:unused // its wildcard bits, for C
	flat   []byte
	pinned bool

	// A synchronous send has gone already. C has taken its id's slot off the table's free list.
	id   uint64
	peer int

	// Until it has a request or is done, it is in the list of receives or in that of sends.
	request Request
	done    bool
	status  Status // if done

	kept *request // see Keep
}

// Keep returns q, which C may end in s's place. C then moves its pointer to the spent
// list with no write barrier, so a collection that is under way needs this other one.
func (s *Submission) Keep(q Request) Request {
	s.kept = q.r
	return q
}

// Submissions is what C leaves to the engine, which takes it over as soon as anybody
// locks it from Go. So the engine never sees a receive that is half posted.
// proof/submissions.pml checks this.
type Submissions struct {
	engine *Engine
	// receives are younger than all posted ones, and no waiting message matches any.
	receives list.List[Submission]
	sends    list.List[Submission] // synchronous ones that wait for their FIN
	spent    list.List[request]    // C has given their results to the program
}

// Submissions makes the engine's one.
func (e *Engine) Submissions() *Submissions {
	q := &Submissions{engine: e}
	e.Lock()
	defer e.Unlock()
	e.SetErrand(q.takeOver)
	return q
}

func (q *Submissions) takeOver() {
	e := q.engine
	for r := q.spent.First(); r != nil; r = q.spent.First() {
		q.spent.Remove(&r.link)
		e.recycle(r)
	}
	for l := q.receives.Head(); l != nil; l = l.Next() {
		s := l.Owner
		r := e.postFlat(s.flat, nil, s.key, 0)
		r.pinned, s.request = s.pinned, s.Keep(r.handle())
	}
	for l := q.sends.Head(); l != nil; l = l.Next() {
		s, r := l.Owner, e.newRequest(sentRTS)
		b := datatype.Bytes(s.flat)
		r.bind(&b)
		r.peer, r.key, r.signature, r.mode = e.peer(s.peer), s.key, 0, Synchronous
		r.id, r.tracked, e.active.slots[s.id>>32].request = s.id, true, r
		e.awaitMatch(r)
		s.request = s.Keep(r.handle())
	}
	q.receives, q.sends = list.List[Submission]{}, list.List[Submission]{}
}

// A Held is a short eager message that a matched probe in C has taken out of its box.
type Held struct {
	Taken bool
	key   key
	size  int
	data  [256]byte
}

// Receive is Imrecv for such a message, where C cannot store it.
func (q *Submissions) Receive(b *datatype.Buffer, m *Held) Request {
	e := q.engine
	e.Lock()
	defer e.Release()
	r := e.newRequest(posted)
	r.bind(b)
	r.key, r.signature = m.key, 0
	r.matched(m.key, 0, m.size)
	r.store(0, m.data[:m.size])
	e.complete(r)
	return r.handle()
}

// Adopt puts the request that stands for s from now on in its place, if s has been started.
// Two threads may try at once: one that waits, and one that cancels.
func (q *Submissions) Adopt(s *Submission, place *Request) {
	if !s.started {
		return
	}
	e := q.engine
	e.Lock()
	if s.started {
		if *place = s.request; s.done {
			*place = s.Keep(e.finished(s.status, nil).handle())
		}
		s.started = false // last, and C starts one only where stores keep their order
	}
	e.Unlock()
}

// Failure returns the error of a live request that has failed, and leaves it live.
func (q Request) Failure() (err error) {
	if q.r != nil {
		q.r.engine.Lock()
		if q.r.state == complete {
			err = q.r.err
		}
		q.r.engine.Unlock()
	}
	return err
}
