package rma

import (
	"bytes"
	"cmp"
	"sync"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

const stepsPerTurn = 16

var errMalformed = mpierr.Intern.Errorf("the request is malformed")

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

	// The request in hand.
	request [maxRequest]byte
	origin  int
	header  header
	body    []byte // what follows the header and has not been used yet
	stage   *stage // for a part that comes apart
	err     error
	op      Operation
	attempt attempt
	region  *region

	// A loop tends to send one type again and again.
	lastLayout []byte
	lastType   *datatype.Type
}

// A proxy is a ticket that the server holds for a far origin.
type proxy struct {
	ticket ticket
	origin int
}

func newServer(w *Window) *server { return &server{w: w, refusals: map[int]error{}} }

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
	for _, r := range s.w.self.regions.removeAll() {
		s.w.conceal(r.askers)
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
	if s.stopped || mpierr.ClassOf(err) == mpierr.Other { // the engine has closed
		return false
	}
	s.w.order()
	s.next(s, status, err)
	s.w.order()
	return true
}

func (s *server) expect(b datatype.Buffer, origin int, use uint64, next func(*server, p2p.Status, error)) {
	s.open, s.next = s.w.receive(&b, origin, use), next
}

func (s *server) listen() {
	s.stage.release()
	s.stage, s.err, s.op, s.region = nil, nil, Operation{}, nil
	s.expect(datatype.Bytes(s.request[:]), p2p.AnySource, forRequests, (*server).takeRequest)
}

func (s *server) takeRequest(status p2p.Status, err error) {
	if s.origin = status.Source; uint(s.origin) >= uint(len(s.w.targets)) {
		s.listen() // there is nobody to tell
		return
	}
	s.header, s.body = parseHeader(s.request[:status.Bytes])
	switch h := &s.header; {
	case err != nil || h.Kind < Put || h.Kind > kindForget || h.Layout > maxLayout || h.Size < 0:
		s.finish(errMalformed)
	case h.Kind > CompareAndSwap:
		s.control()
	case h.Flags&layoutApart != 0:
		s.stage = newStage(int(h.Layout))
		s.expect(datatype.Bytes(s.stage.mem), s.origin, forParts, (*server).takeLayout)
	case int(h.Layout) > len(s.body):
		s.prepare(nil, errMalformed)
	default:
		layout := s.body[:h.Layout]
		s.body = s.body[h.Layout:]
		s.prepare(layout, nil)
	}
}

func (s *server) takeLayout(status p2p.Status, err error) {
	layout := s.stage
	s.stage = nil
	s.prepare(layout.mem[:status.Bytes], err)
	layout.release()
}

// prepare checks an operation, and does it unless its data has yet to come.
func (s *server) prepare(layout []byte, err error) {
	h := &s.header
	if s.err = err; err == nil {
		s.err = s.check(layout)
	}
	switch {
	case h.Flags&dataApart == 0:
		s.operate(s.body)
	case s.err != nil: // the data must still leave the queue
		s.expect(datatype.Buffer{}, s.origin, forParts, (*server).takeData)
	case h.Kind == Put:
		s.expect(s.attempt.over(s.region.reach.Mem, s.region.base), s.origin, forParts, (*server).takeData)
	default:
		s.stage = newStage(h.Size)
		s.expect(datatype.Bytes(s.stage.mem), s.origin, forParts, (*server).takeData)
	}
}

func (s *server) takeData(status p2p.Status, err error) {
	if s.err = cmp.Or(s.err, err); s.stage != nil {
		s.operate(s.stage.mem[:status.Bytes])
	} else {
		s.finish(s.err)
	}
}

// check puts an operation through the origin's checks again, and finds its region.
func (s *server) check(layout []byte) error {
	h, o, a := &s.header, &s.op, &s.attempt
	t, err := s.parseType(layout)
	if err != nil {
		return err
	}
	// The checks need only the size and the elements of the origin's buffers.
	elem := datatype.Basic(datatype.Byte)
	if h.Kind >= Accumulate && t.Element() != nil {
		elem = t.Element()
	}
	*o = Operation{Kind: h.Kind, Op: h.Op.Op(), Count: h.Count, Type: t, Origin: datatype.Buffer{Count: h.Size / elem.Size(), Type: elem}}
	if h.Kind.fetches() {
		o.Result = datatype.Buffer{Count: h.Count, Type: t}
	}
	if h.Kind == CompareAndSwap {
		o.Origin.Count /= 2
		o.Compare = o.Origin
	}
	*a = attempt{}
	if err := a.check(o); err != nil {
		return err
	}
	if a.size == 0 || o.Origin.Size()+o.Compare.Size() != h.Size || h.Kind == Get && h.Size != 0 ||
		h.Kind.fetches() && h.Flags&wantsReply == 0 || h.Offset > datatype.MaxSize || h.Offset < -datatype.MaxSize {
		return errMalformed
	}
	a.shift(h.Offset)
	if s.region, _ = s.w.self.regions.find(a.lo, a.hi); s.region == nil {
		return mpierr.RMARange
	}
	return nil
}

func (s *server) parseType(layout []byte) (*datatype.Type, error) {
	switch {
	case s.header.Layout == 0 && s.header.Elem < datatype.KindCount:
		return datatype.Basic(s.header.Elem), nil
	case s.lastType != nil && bytes.Equal(layout, s.lastLayout):
		return s.lastType, nil
	}
	t, rest, err := datatype.ParseWire(layout)
	if err != nil || len(rest) != 0 {
		return nil, errMalformed
	}
	s.lastLayout, s.lastType = append(s.lastLayout[:0], layout...), t
	return t, nil
}

// operate does a checked operation with its packed data.
func (s *server) operate(data []byte) {
	if s.err == nil && len(data) != s.header.Size {
		s.err = errMalformed
	}
	if s.err != nil {
		s.finish(s.err)
		return
	}
	o, a, r := &s.op, &s.attempt, s.region
	if o.Kind == Get {
		source := a.over(r.reach.Mem, r.base)
		_ = s.w.send(&source, s.origin, forReplies, 0).Free() // fails only if stale
		s.listen()
		return
	}
	sent := o.Origin.Size()
	o.Origin, o.Compare = datatype.Bytes(data[:sent]), datatype.Bytes(data[sent:])
	if !o.Kind.fetches() {
		a.execute(o, r.reach.Mem, r.base, s.w.self, 0)
		s.finish(nil)
		return
	}
	result := newStage(a.size)
	o.Result = datatype.Bytes(result.mem)
	a.execute(o, r.reach.Mem, r.base, s.w.self, 0)
	s.reply(result)
}

// reply ends the request with an answer, and takes over its memory.
func (s *server) reply(answer *stage) {
	b := datatype.Bytes(answer.mem)
	s.w.order()
	s.w.send(&b, s.origin, forReplies, 0).Follow(answer)
	s.listen()
}

// Completed ends the send of a reply.
func (s *stage) Completed(p2p.Status, error) { s.release() }

// finish ends the request with nothing but its outcome.
func (s *server) finish(err error) {
	if s.header.Flags&wantsReply != 0 {
		s.w.order()
		_ = s.w.send(&datatype.Buffer{}, s.origin, forReplies, int(mpierr.ClassOf(err))).Free()
	} else if err != nil {
		s.refusals[s.origin] = err
	}
	s.listen()
}
