package core

import (
	"cmp"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/comm"
)

// Barrier returns once every rank has called it.
func (c *Comm) Barrier() error {
	if t := c.usedTeam(); t != nil {
		if done, err := t.TryBarrier(); done {
			return err
		}
	}
	return c.Collective(&coll.Call{Kind: coll.Barrier})
}

// lastBarrier has a context of its own, so that a collective which some rank
// skipped cannot be taken for it. A team's first call uses only messages.
func (j *Job) lastBarrier() error {
	defer j.collectives.Close()
	skipped := j.world.team().Leave()
	last := j.collectives.NewTeam(j.world.base.Context+uint64(comm.Finalize), j.rank, j.world.base.Local, nil)
	return cmp.Or(last.Run(&coll.Call{Kind: coll.Barrier}), skipped)
}
