package mpi

import (
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// The errors of a job that outlives its ranks, as it does with the setting
// on_failure=continue.
var (
	ErrProcFailed error = mpierr.ProcFailed // a call that needs a dead rank
	ErrRevoked    error = mpierr.Revoked    // a call on a revoked communicator
)

// Revoke makes the pending and later calls on c fail with [ErrRevoked], on all ranks.
// A rank that has met a death calls it, so that none goes on waiting for the work that
// it gives up. One rank's call is enough, and more do no harm.
//
// [Comm.Shrink], [Comm.Agree], [Comm.Failed] and [Comm.Free] still work. Communicators
// that were made from c are not affected. With on_failure=continue, its windows and
// files are revoked with it.
func (c *Comm) Revoke() error { return c.core().Revoke() }

// Shrink returns a communicator of c's living ranks, in their order, without a topology
// or attributes. All living ranks call it, and all get the same members, whoever dies
// meanwhile. A rank that dies during the call may be one of them.
func (c *Comm) Shrink() (*Comm, error) {
	defer recorder.Enter().Leave()
	return newComm(c.core().Shrink())
}

// Agree returns the bitwise AND of the flags of all living ranks; on an
// intercommunicator, of the other group's. All living ranks call it, and all get the same
// result, whoever dies meanwhile. A death is no error here: [Comm.Failed] then lists
// every rank whose flags were left out.
func (c *Comm) Agree(flags int) (int, error) {
	defer recorder.Enter().Leave()
	var agreed int
	_, err := c.core().Iagree(flags, false, func(flags int) { agreed = flags }).Wait()
	if err != nil {
		return 0, err
	}
	return agreed, nil
}

// Failed returns the ranks of c that this rank knows to be dead, in ascending order; of
// an intercommunicator, those of the other group. Other ranks may know of more or fewer.
//
// It also acknowledges those deaths. Until then, a wait for [AnySource] that finds no
// message fails with [ErrProcFailed], since it may be for a dead rank's.
func (c *Comm) Failed() []int { return c.core().FailedPeers() }
