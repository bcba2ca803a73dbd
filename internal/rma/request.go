package rma

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

var errMalformed = mpierr.Intern.Errorf("the request is malformed")

// A request is what a server has in hand. Its mutex guards it.
type request struct {
	s       *server
	origin  int
	flags   uint8
	replyOn comm.Use
	rest    []byte // what follows the header and has not been used yet
	answer  *stage // what has been fetched, or nil
	err     error  // of the checks, while the data is on its way

	// The record in hand.
	header
	op      Operation
	attempt attempt
	region  *region
}

// begin takes a message's first header in hand.
func (q *request) begin(s *server, origin int, message []byte) {
	q.s, q.origin, q.rest, q.replyOn = s, origin, q.parse(message), forReplies
	if q.flags = q.Flags; q.Kind == kindLock {
		q.replyOn = forGrants
	}
}

func (q *request) wellFormed() bool { return q.Kind >= Put && q.Layout <= maxLayout && q.Size >= 0 }

// doRecords goes on after a refusal, since a later record may unlock.
func (q *request) doRecords() (err error) {
	for ; ; q.rest = q.parse(q.rest) {
		if !q.wellFormed() || q.Size > len(q.rest)-int(q.Layout) {
			return errMalformed
		}
		layout, data := q.rest[:q.Layout], q.rest[q.Layout:][:q.Size]
		q.rest = q.rest[len(layout)+len(data):]
		var failed error
		if q.Kind > CompareAndSwap {
			failed = q.control()
		} else if failed = q.check(layout); failed == nil {
			failed = q.operate(data)
		}
		if err = cmp.Or(err, failed); len(q.rest) == 0 {
			return err
		}
	}
}

// control does a record that is not an operation.
func (q *request) control() error {
	w, h := q.s.w, hold(q.Count)
	from, lock := &w.targets[q.origin], &w.self.control.lock
	w.order()
	switch q.Kind {
	case kindPing, kindLock: // the server has seen to a lock, and looks at the queue after each request
	case kindUnlock:
		lock.exit(h, true)
		storeRelease(from.claimed, uint32(unheld))
		w.wakeSleepers(w.self)
	case kindLose:
		lock.lose(q.origin, h == heldExclusive)
		w.wakeSleepers(w.self)
	case kindPost:
		from.in.posts.Add(1)
		w.ring(w.self)
	case kindComplete:
		from.in.completes.Add(1)
		w.ring(w.self)
	default:
		return errMalformed
	}
	return nil
}

// check puts an operation through the origin's checks again, and finds its region.
func (q *request) check(layout []byte) error {
	o, a := &q.op, &q.attempt
	t, err := q.parseType(layout)
	if err != nil {
		return err
	}
	// The checks need only the size and the elements of the origin's buffers.
	*o = Operation{Kind: q.Kind, Op: q.Op.Op(), Count: q.Count, Type: t, Origin: datatype.Buffer{Count: q.Size, Type: datatype.Basic(datatype.Byte)}}
	if elem := t.Element(); q.Kind >= Accumulate && elem != nil {
		o.Origin = datatype.Buffer{Count: q.Size / elem.Size(), Type: elem}
	}
	if q.Kind.fetches() {
		o.Result = datatype.Buffer{Count: q.Count, Type: t}
	}
	if q.Kind == CompareAndSwap {
		o.Origin.Count /= 2
		o.Compare = o.Origin
	}
	*a = attempt{}
	if err := a.check(o); err != nil {
		return err
	}
	if a.size == 0 || o.Origin.Size()+o.Compare.Size() != q.Size || q.Kind == Get && q.Size != 0 ||
		q.Kind.fetches() && (q.flags&wantsReply == 0 || q.flags&apart == 0 && a.size > maxRequest) ||
		q.Offset > datatype.MaxSize || q.Offset < -datatype.MaxSize {
		return errMalformed
	}
	a.shift(q.Offset)
	if q.region, _ = q.s.w.self.regions.find(a.lo, a.hi); q.region == nil {
		return mpierr.RMARange
	}
	return nil
}

func (q *request) parseType(layout []byte) (*datatype.Type, error) {
	s := q.s
	switch {
	case q.Layout == 0 && q.Elem < datatype.KindCount:
		return datatype.Basic(q.Elem), nil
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

// window returns the target buffer of a checked operation.
func (q *request) window() datatype.Buffer { return q.attempt.over(q.region.reach.Mem, q.region.base) }

// operate does a checked operation with its packed data.
func (q *request) operate(data []byte) error {
	if len(data) != q.Size {
		return errMalformed
	}
	o, a, w := &q.op, &q.attempt, q.s.w
	sent := o.Origin.Size()
	o.Origin, o.Compare = datatype.Bytes(data[:sent]), datatype.Bytes(data[sent:])
	if o.Kind.fetches() {
		if q.answer == nil {
			q.answer = newStage(0)
		}
		end := len(q.answer.mem)
		q.answer.mem = slices.Grow(q.answer.mem, a.size)[:end+a.size]
		o.Result = datatype.Bytes(q.answer.mem[end:])
	}
	w.execute(a, o, w.self, q.region.reach.Mem, q.region.base)
	return nil
}

// finish ends a request of operations.
func (q *request) finish(err error) {
	refusals := q.s.refusals
	switch {
	case q.flags&wantsReply == 0:
		if err != nil {
			refusals[q.origin] = err
		}
		q.region = nil
		return
	case len(refusals) != 0:
		err = cmp.Or(refusals[q.origin], err)
		delete(refusals, q.origin)
	}
	q.reply(int(mpierr.ClassOf(err)))
}

// reply sends the answer, or with a tag a refusal.
func (q *request) reply(tag int) {
	w, answer := q.s.w, q.answer
	q.answer, q.region = nil, nil
	w.order()
	if answer != nil && tag == 0 {
		w.sendBytes(answer.mem, q.origin, q.replyOn, 0).Follow(answer)
		return
	}
	_ = w.sendBytes(nil, q.origin, q.replyOn, tag).Free() // it is fresh
	answer.release()
}

// Completed ends the send of a reply.
func (s *stage) Completed(p2p.Status, error) { s.release() }

// answerCall does what an origin asks about regions.
func (q *request) answerCall() {
	w := q.s.w
	if q.Kind == kindForget {
		w.forget(w.targets[q.origin].regions.remove(q.Offset))
		q.reply(0)
		return
	}
	var r *region
	if uint(q.Offset) <= 2*datatype.MaxSize && uint(q.Count) <= 2*datatype.MaxSize {
		r, _ = w.self.regions.find(q.Offset, q.Offset+q.Count)
	}
	if r == nil {
		q.reply(int(mpierr.RMARange))
		return
	}
	q.answer = &stage{datatype.AsBytes([]exposure{w.register(r, q.origin)})}
	q.reply(0)
}
