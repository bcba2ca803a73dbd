package core

import (
	"cmp"
	"runtime"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

type partitionedRecv struct {
	partitioned
	tag      int
	typed    bool        // the sender's type is held against buf's
	missing  []int       // the bytes that each partition lacks
	matching p2p.Request // the receive of the offer, until the first start
	offer    *partitionOffer

	// These follow from the offer.
	matched  bool
	room     int   // how many of the sender's bytes are stored
	misfit   error // of every start
	messages []partitionMessage
}

// A partitionMessage is the receive of one long partition, or of each run of short ones in turn.
type partitionMessage struct {
	*partitionedRecv
	index  int
	into   datatype.Buffer
	staged bool // into is no part of the program's buffer
}

// PrecvInit prepares a receive into b, in so many equal partitions. The sender's may differ.
func (c *Comm) PrecvInit(b datatype.Buffer, partitions, source, tag int) (*Persistent, error) {
	r := &partitionedRecv{tag: tag}
	switch err := c.checkRecv(source, tag); {
	case err != nil:
		return nil, err
	case source == AnySource:
		return nil, mpierr.Rank.Errorf("a partitioned receive cannot be from AnySource; name the sender")
	case tag == AnyTag:
		return nil, mpierr.Tag.Errorf("a partitioned receive cannot be of AnyTag; name the tag")
	}
	if err := r.init(c, b, partitions, source); err != nil {
		return nil, err
	}
	if source != ProcNull {
		var message datatype.Buffer
		r.offer, message = offerBuffer()
		r.matching = r.engine.Irecv(&message, c.base.Envelope(comm.PartitionOffers, source, tag))
		runtime.AddCleanup(r, func(q p2p.Request) { _ = q.Free() }, r.matching) // it is stale after a start
		r.missing, r.envelope = make([]int, partitions), c.base.Envelope(comm.Partitions, source, 0)
		r.typed = c.signature(b.Type) != datatype.Untyped
	}
	return c.persistent(&Persistent{comm: c, start: r.start, partitioned: r}), nil
}

func (r *partitionedRecv) start() p2p.Request {
	if r.peer == ProcNull {
		return r.engine.Finished(p2p.FromNobody, nil)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	q := r.begin()
	for i := range r.missing {
		r.missing[i] = r.Each
	}
	if r.matched {
		r.post()
	} else if _, done, err := r.matching.Then(r); done {
		r.match(err)
	}
	return q
}

// Completed takes the offer.
func (r *partitionedRecv) Completed(_ p2p.Status, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.match(err)
}

// match works out where the sender's messages go. Those that do not fit are still
// received, so that the send completes.
func (r *partitionedRecv) match(err error) {
	sent, code := r.offer.Partitions*r.offer.Each, datatype.Code(r.offer.Signature)
	r.matched, r.room, r.misfit, r.envelope.Tag = true, min(sent, r.buf.Size()), err, r.offer.FirstTag
	switch {
	case err != nil:
		*r.offer, r.room = partitionOffer{}, 0
	case r.typed && !r.buf.Type.Accepts(code, sent):
		r.room, r.misfit = 0, mpierr.Type.Errorf("rank %d sends partitions of %v with tag %d, but the buffer holds %v; use one element type on both sides, or bytes on one",
			r.peer, code, r.tag, r.buf.Type)
	case sent > r.room:
		r.misfit = mpierr.Truncate.Errorf("rank %d sends %d bytes in partitions with tag %d, but the buffer holds %d; give both sides one size", r.peer, sent, r.tag, r.room)
	}
	if each := r.offer.Each; r.offer.long() {
		r.messages = make([]partitionMessage, r.offer.Partitions)
		for i := range r.messages {
			offset, n := r.clip(i*each, each)
			into, inPlace := r.part(offset, n)
			if !inPlace {
				into = datatype.Bytes(make([]byte, n))
			}
			r.messages[i] = partitionMessage{r, i, into, !inPlace}
		}
	} else {
		r.messages = []partitionMessage{{r, 0, datatype.Bytes(make([]byte, r.offer.maxRun()*each)), true}}
	}
	r.post()
}

// clip leaves of a range of the sender's bytes those that are stored.
func (r *partitionedRecv) clip(offset, n int) (int, int) {
	offset = min(offset, r.room)
	return offset, min(n, r.room-offset)
}

func (r *partitionedRecv) post() {
	r.left = r.offer.Partitions
	for i := range r.messages {
		r.messages[i].post()
	}
	r.settle()
}

func (r *partitionedRecv) settle() {
	if r.finished() {
		r.note(r.misfit)
		r.promise.Fulfil(p2p.Status{Source: r.peer, Tag: r.tag, Bytes: r.room}, r.err)
	}
}

// post receives the messages that have come, and leaves a callback for the next.
func (m *partitionMessage) post() {
	envelope := m.envelope
	envelope.Tag += m.index
	if m.offer.long() {
		m.left--
	} else if m.left == 0 {
		return
	}
	for {
		status, done, err := m.engine.Irecv(&m.into, envelope).Then(m)
		if !done {
			m.inFlight++
		}
		if !done || !m.store(status, err) {
			return
		}
	}
}

func (m *partitionMessage) Completed(status p2p.Status, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.inFlight--; m.store(status, err) {
		m.post()
	}
	m.settle()
}

// store takes a message, and reports whether m has another to receive.
func (m *partitionMessage) store(status p2p.Status, err error) (more bool) {
	long, first := m.offer.long(), m.index
	if err != nil && mpierr.ClassOf(err) != mpierr.Truncate { // misfit says that better
		if m.note(err); !long {
			m.left = 0
		}
		return false
	}
	if !long {
		first = int(status.Signature)
		m.left -= max(status.Bytes/max(m.offer.Each, 1), 1)
	}
	offset, n := m.clip(first*m.offer.Each, status.Bytes)
	if m.staged {
		m.buf.Unpack(m.into.Mem[:n], offset)
	}
	for end := offset + n; offset < end; {
		partition := offset / m.Each
		next := min(end, (partition+1)*m.Each)
		m.missing[partition] -= next - offset
		offset = next
	}
	return !long && m.left > 0
}

// Parrived reports whether a partition of a receive may be read. All may once the
// receive is complete, and then the error is that of its request.
func (p *Persistent) Parrived(partition int) (bool, error) {
	var r *partitionedRecv
	if p != nil {
		r, _ = p.partitioned.(*partitionedRecv)
	}
	if r == nil {
		return false, errNoPartitionedRecv
	}
	if err := r.check(partition); err != nil {
		return false, err
	}
	if arrived, err := r.arrived(partition); arrived {
		return true, err
	}
	closed := r.engine.Poll()
	arrived, err := r.arrived(partition)
	return arrived, cmp.Or(err, closed)
}

func (r *partitionedRecv) arrived(partition int) (bool, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.active {
		return true, r.err
	}
	return r.missing[partition] == 0 && r.Each != 0, nil
}
