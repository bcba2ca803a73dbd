package rma

import (
	"cmp"
	"sync"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

const stepsPerTurn = 16

// A server does what other ranks request of this rank's window, one request at a
// time. It has one receive open, whose callback takes the next step.
type server struct {
	w *Window

	mu       sync.Mutex
	stopped  bool
	open     p2p.Request
	next     func(*server, p2p.Status, error) // takes open's result
	waiting  []proxy                          // for the lock, in order
	refusals map[int]error                    // of requests that wanted no reply, by origin

	message []byte
	request request // the one in message
	part    *stage  // for what comes apart from it
	granted request // one that has waited for the lock

	// A loop tends to send one type again and again.
	lastLayout []byte
	lastType   *datatype.Type
}

func newServer(w *Window) *server {
	return &server{w: w, refusals: map[int]error{}, message: make([]byte, maxRequest)}
}

func (s *server) start() {
	if own := s.w.self; len(own.mem) != 0 {
		own.regions.add(ownRegion(0, own.mem))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listen()
	s.run()
}

func (s *server) stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopped = true
	_ = s.open.Cancel() // a receive can always be
}

// withdraw closes this rank's memory to the devices of others.
func (s *server) withdraw() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.w.self.regions.removeAll() {
		s.w.deregister(r.askers)
		r.askers = nil
	}
}

// Completed takes the result of the open receive.
func (s *server) Completed(status p2p.Status, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.step(status, err) {
		s.run()
	}
}

// run takes steps until one has to wait, or its turn is over. It then queues
// behind the other callbacks, so that a flood of requests starves none of them.
func (s *server) run() {
	for range stepsPerTurn {
		if status, done, err := s.open.Then(s); !done || !s.step(status, err) {
			return
		}
	}
	turn := s.w.engine.Promise()
	_, _, _ = turn.Then((*nextTurn)(s)) // done only if the engine has closed
	turn.Fulfil(p2p.Empty, nil)
}

// A nextTurn is a server that has paused with its receive open.
type nextTurn server

func (t *nextTurn) Completed(p2p.Status, error) {
	s := (*server)(t)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.run()
}

func (s *server) step(status p2p.Status, err error) bool {
	if s.stopped || err != nil && status.Source == p2p.AnySource { // the engine has closed, or the context is barred
		return false
	}
	s.w.order()
	s.next(s, status, err)
	s.w.order()
	return true
}

func (s *server) expect(b datatype.Buffer, origin int, use comm.Use, next func(*server, p2p.Status, error)) {
	s.open, s.next = s.w.receive(&b, origin, use), next
}

func (s *server) listen() {
	s.expect(datatype.Bytes(s.message), p2p.AnySource, forRequests, (*server).takeRequest)
}

func (s *server) takeRequest(status p2p.Status, err error) {
	q := &s.request
	if uint(status.Source) >= uint(len(s.w.targets)) {
		s.listen() // there is nobody to tell
		return
	}
	switch q.begin(s, status.Source, s.message[:status.Bytes]); {
	case err != nil:
		q.finish(errMalformed)
	case q.flags&apart != 0:
		s.takeApart()
		return
	case q.Kind == kindAsk || q.Kind == kindForget:
		q.answerCall()
	case q.Kind != kindLock || s.lock(q):
		q.finish(q.doRecords())
	}
	s.grantLocked()
	s.listen()
}

// takeApart starts on an operation whose layout and data are messages of their own.
func (s *server) takeApart() {
	switch q := &s.request; {
	case !q.wellFormed() || q.Kind > CompareAndSwap:
		s.endApart(errMalformed)
	case q.Layout != 0:
		s.part = newStage(int(q.Layout))
		s.expect(datatype.Bytes(s.part.mem), q.origin, forParts, (*server).takeLayout)
	default:
		s.prepare(q.check(nil))
	}
}

func (s *server) takeLayout(status p2p.Status, err error) {
	layout := s.part
	s.part = nil
	s.prepare(cmp.Or(err, s.request.check(layout.mem[:status.Bytes])))
	layout.release()
}

// prepare does a checked operation, unless its data has yet to come.
func (s *server) prepare(err error) {
	q := &s.request
	var into datatype.Buffer // after an error, the data must still leave the queue
	switch q.err = err; {
	case q.Size == 0:
		s.takeData(p2p.Status{}, nil)
		return
	case err != nil:
	case q.Kind == Put:
		into = q.window()
	default:
		s.part = newStage(q.Size)
		into = datatype.Bytes(s.part.mem)
	}
	s.expect(into, q.origin, forParts, (*server).takeData)
}

func (s *server) takeData(status p2p.Status, err error) {
	q := &s.request
	switch err = cmp.Or(q.err, err); {
	case err != nil || q.Kind == Put:
	case q.Kind == Get && s.refusals[q.origin] != nil: // which the reply must report
	case q.Kind == Get:
		source := q.window()
		_ = s.w.send(&source, q.origin, forReplies, 0).Free() // it is fresh
		q.flags &^= wantsReply
	case s.part != nil:
		err = q.operate(s.part.mem[:status.Bytes])
	default:
		err = q.operate(nil)
	}
	s.endApart(err)
}

func (s *server) endApart(err error) {
	s.part.release()
	s.part = nil
	s.request.finish(err)
	s.listen()
}
