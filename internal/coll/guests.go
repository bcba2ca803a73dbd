package coll

import (
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// This file is what it takes to part from the processes of another world.

// channelsOf returns the channels of a communicator and of its persistent operations.
func (j *Job) channelsOf(context uint64) []*Channel {
	return slices.DeleteFunc(j.all(), func(ch *Channel) bool {
		base, _ := comm.UseOf(ch.id.Context)
		return base != context
	})
}

// Needs reports whether a freed communicator has an operation under way, or a
// persistent one that could be started.
func (j *Job) Needs(context uint64) bool {
	return slices.ContainsFunc(j.channelsOf(context), func(ch *Channel) bool {
		ch.mu.Lock()
		defer ch.mu.Unlock()
		return !ch.unfinished.Empty() || ch.closed == nil
	})
}

// FreeAll frees the persistent operations of a communicator.
func (j *Job) FreeAll(context uint64) error { return closeAll(j.channelsOf(context), errFreed) }

// Leave is the start of Finalize, for a rank that has to wait for guests first.
// From then on, members that wait for it in a collective get an error.
func (j *Job) Leave() error {
	j.mu.Lock()
	j.finalizing = true
	j.mu.Unlock()
	return closeAll(j.all(), p2p.ErrClosed)
}

func closeAll(channels []*Channel, why error) (err error) {
	for _, ch := range channels {
		err = cmp.Or(err, ch.close(why))
	}
	return err
}
