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
	engine *p2p.Engine
}

func (c *Comm) bsend(b *datatype.Buffer, dest, tag int, batch *sendBatch) error {
	s := takeSnapshot(b)
	s.sends, s.batch = &c.job.buffered, batch
	s.sends.open.Add(1)
	c.Isend(&s.Buffer, dest, tag, Standard).Follow(s)
	return c.checkSend(dest, tag) // the send can have failed only after Finalize
}

// Completed ends a buffered send.
func (s *snapshot) Completed(p2p.Status, error) {
	sends, batch := s.sends, s.batch
	s.release()
	if batch != nil {
		batch.leave()
	}
	if sends.open.Add(-1) == 0 {
		sends.engine.Ring()
	}
}

func (b *bufferedSends) Met() bool { return b.open.Load() == 0 }

// FlushBuffered waits until no buffered send holds memory.
func (j *Job) FlushBuffered() error { return j.engine.WaitUntil(&j.buffered) }
