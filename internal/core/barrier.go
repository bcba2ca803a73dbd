package core

import (
	"github.com/tandem-mpi/tandem/internal/datatype"
	"github.com/tandem-mpi/tandem/internal/pml"
)

// collectives is a communicator's state for its collective operations.
type collectives struct{}

func (*collectives) release() {}

// Barrier returns once every rank has called it.
func (c *Comm) Barrier() error {
	if !c.usable() {
		return errNoComm
	}
	return c.disseminate(useCollective)
}

// lastBarrier has a context of its own, so that a collective which some rank
// skipped cannot be taken for it.
func (j *Job) lastBarrier() error { return j.world.disseminate(useFinalize) }

func (c *Comm) disseminate(use uint64) error {
	if c.job.finalized.Load() {
		return pml.ErrClosed
	}
	var none datatype.Buffer
	n := len(c.peers)
	for step := 1; step < n; step *= 2 {
		out := pml.Envelope{Context: c.context + use, Source: c.rank}
		in := pml.Envelope{Context: c.context + use, Source: (c.rank - step + n) % n}
		if _, err := c.engine.SendRecv(&none, int(c.peers[(c.rank+step)%n]), out, &none, in); err != nil {
			return err
		}
	}
	return nil
}
