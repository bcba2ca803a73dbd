package core

import (
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A SendBuffer stands for a buffer that C attaches for buffered sends. The copies
// are in the library's memory, so it only limits a message's size, and can be
// flushed apart from other buffers.
type SendBuffer struct {
	Size int

	mu    sync.Mutex
	batch *sendBatch
}

// A sendBatch is the sends between two flushes.
type sendBatch struct {
	open    atomic.Int64 // its sends, one until it is flushed, and one until the batch before it ends
	next    *sendBatch
	flushed p2p.Promise
}

func (b *sendBatch) leave() {
	for ; b.open.Add(-1) == 0; b = b.next {
		b.flushed.Fulfil(p2p.Empty, nil)
	}
}

// current needs the lock.
func (s *SendBuffer) current() *sendBatch {
	if s.batch == nil {
		s.batch = &sendBatch{}
		s.batch.open.Store(1)
	}
	return s.batch
}

// Flush returns a request that completes when the sends so far have left s,
// which may be nil.
func (j *Job) Flush(s *SendBuffer) p2p.Request {
	if s == nil {
		return j.world.Finished(nil)
	}
	next := &sendBatch{}
	next.open.Store(2)
	s.mu.Lock()
	b := s.current()
	s.batch = next
	s.mu.Unlock()
	b.next, b.flushed = next, j.engine.Promise()
	b.leave()
	return b.flushed.Request
}

// Bsend is a buffered send through s.
func (c *Comm) Bsend(s *SendBuffer, b *datatype.Buffer, dest, tag int) error {
	switch {
	case !c.CanSend(dest, tag):
		return c.checkSend(dest, tag)
	case s == nil:
		return mpierr.Buffer.Errorf("no buffer is attached for buffered sends; attach one first")
	case b.Size() > s.Size:
		return mpierr.Buffer.Errorf("a message of %d bytes does not fit into the attached buffer of %d; attach a larger one", b.Size(), s.Size)
	}
	s.mu.Lock()
	batch := s.current()
	batch.open.Add(1)
	s.mu.Unlock()
	return c.bsend(b, dest, tag, batch)
}

// BsendInit prepares a Bsend through whichever buffer is attached at each start.
func (c *Comm) BsendInit(attached func() *SendBuffer, b datatype.Buffer, dest, tag int) (*Persistent, error) {
	if err := c.checkSend(dest, tag); err != nil {
		return nil, err
	}
	c = c.retained()
	start := func() p2p.Request { return c.Finished(c.Bsend(attached(), &b, dest, tag)) }
	return c.persistent(&Persistent{comm: c, start: start, buffered: c.prepareSend(b, dest, tag, Standard)}), nil
}
