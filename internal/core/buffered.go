package core

import (
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// bufferedSends counts the buffered sends whose copies are still needed. Their
// memory is the library's, and grows as needed, as with MPI_BUFFER_AUTOMATIC.
type bufferedSends struct {
	open   atomic.Int64
	failed atomic.Pointer[error] // the first error since the last flush
	engine *p2p.Engine
}

func (c *Comm) bsend(b *datatype.Buffer, dest, tag int, batch *sendBatch) error {
	if c.trySend(b, dest, tag) {
		if batch != nil {
			batch.leave()
		}
		return nil
	}
	if err := c.base.Engine.SendRefusal(int(c.base.Peers[dest]), c.messageContext()); err != nil {
		if batch != nil {
			batch.leave()
		}
		return err
	}
	s := takeSnapshot(b)
	s.sends, s.batch = &c.job.buffered, batch
	s.sends.open.Add(1)
	c.isendCopy(&s.Buffer, b.Type, dest, tag).Follow(s)
	return nil
}

// Completed ends a buffered send.
func (s *snapshot) Completed(_ p2p.Status, err error) {
	sends, batch := s.sends, s.batch
	s.release()
	if err != nil {
		sends.failed.CompareAndSwap(nil, new(err))
	}
	if batch != nil {
		batch.leave()
	}
	if sends.open.Add(-1) == 0 {
		sends.engine.Ring()
	}
}

func (b *bufferedSends) Met() bool { return b.open.Load() == 0 }

// FlushBuffered waits until no buffered send holds memory, and reports if one has
// failed since the last call.
func (j *Job) FlushBuffered() error {
	if err := j.engine.WaitUntil(&j.buffered); err != nil {
		return err
	}
	if failed := j.buffered.failed.Swap(nil); failed != nil {
		return *failed
	}
	return nil
}
