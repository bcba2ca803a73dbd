package p2p

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// A noticeBoard is one context whose messages are too rare to keep a receive posted
// for, which every other message would have to be matched past.
type noticeBoard struct {
	context uint64
	readers map[int]*reader // by tag
	spare   []byte          // for the next Post
}

// carries reports whether h opens a notice.
func (b *noticeBoard) carries(h transport.Header) bool {
	return h.A == b.context && (kindOf(h) == kindEager || kindOf(h) == kindRTS) && b.readers != nil
}

type reader struct {
	read   func(from int, notice []byte)
	unread atomic.Int32
	run    func() // readNotices, bound once: a go statement with arguments allocates
	buffer []byte // run's
}

// Serve has read called for each notice with that tag, in order and on a goroutine
// of its own, whatever the program is doing. read must not keep the notice. All calls
// name the same context.
func (e *Engine) Serve(context uint64, tag int, read func(from int, notice []byte)) {
	e.Lock()
	defer e.Unlock()
	if e.notices.readers == nil {
		e.notices = noticeBoard{context: context, readers: map[int]*reader{}}
	}
	r := &reader{read: read}
	r.run = func() { e.readNotices(r, Envelope{Context: context, Source: AnySource, Tag: tag}) }
	e.notices.readers[tag] = r
	for l := e.unexpected.order.Head(); l != nil; l = l.Next() {
		if l.Owner.key.tag() == tag {
			e.notice(l.Owner.key)
		}
	}
}

// Post sends a copy of a notice, and wakes the peer if its program is computing.
// It follows Serve. A notice to a dead process is dropped.
func (e *Engine) Post(to, tag int, notice []byte) {
	e.Lock()
	defer e.Release()
	e.notices.spare = append(e.notices.spare[:0], notice...)
	b := datatype.Bytes(e.notices.spare)
	if r := e.startSend(&b, to, Envelope{Context: e.notices.context, Tag: tag}, Urgent); r != nil && r.state == complete {
		e.recycle(r)
	} else if r != nil {
		r.detached, e.notices.spare = true, nil
	}
	if p := e.known(to); p != nil && p.neighbour != nil && !e.closed {
		p.neighbour.WakeUp()
	}
}

// notice follows the arrival of a message that no receive has matched.
func (e *Engine) notice(k key) {
	if k.context == e.notices.context {
		e.wakeReader(k)
	}
}

func (e *Engine) wakeReader(k key) {
	if r := e.notices.readers[k.tag()]; r != nil {
		if r.unread.Add(1) == 1 {
			go r.run()
		}
		e.Readied()
	}
}

func (e *Engine) readNotices(r *reader, pattern Envelope) {
	for more := true; more; more = r.unread.Add(-1) != 0 {
		m, status, err := e.Probe(context.Background(), pattern, true)
		if err != nil {
			return
		}
		r.buffer = slices.Grow(r.buffer[:0], status.Bytes)
		from, b := m.m.from.rank, datatype.Bytes(r.buffer[:status.Bytes])
		if _, err := e.Mrecv(&b, m, 0); err == nil {
			r.read(from, b.Mem)
		}
	}
}
