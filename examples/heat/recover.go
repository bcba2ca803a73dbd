package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/tandem-mpi/tandem/mpi"
)

// maxRecoveries ends a job whose ranks go on dying.
const maxRecoveries = 20

// isDeath reports whether err comes from a dead rank, or from a rank that has met one.
func isDeath(err error) bool {
	return errors.Is(err, mpi.ErrProcFailed) || errors.Is(err, mpi.ErrRevoked)
}

// endure is run, but after a death it replaces the dead ranks and runs again, from
// the checkpoint if there is one.
func endure(world *mpi.Comm, o options, log io.Writer) error {
	team := world
	if parent := mpi.Parent(); parent != nil {
		team = join(parent)
	}
	ranks := team.Size()
	for range maxRecoveries {
		err := run(team, o, log)
		if err != nil && !isDeath(err) {
			return err
		}
		if done, err := allSucceeded(team, err); done || err != nil {
			return err
		}
		living, err := team.Shrink()
		if err == nil && team != world {
			err = team.Free()
		}
		if err != nil {
			return err
		}
		if team, err = refill(living, ranks); err != nil {
			return err
		}
		if team.Rank() == 0 {
			fmt.Fprintf(log, "recovered from a death, with %d of %d ranks\n", team.Size(), ranks)
		}
	}
	return fmt.Errorf("ranks have died %d times", maxRecoveries)
}

// allSucceeded gives all living ranks the same answer, although a death may have
// failed a call on only some of them.
func allSucceeded(c *mpi.Comm, failure error) (bool, error) {
	flag := 1
	if failure != nil {
		if err := c.Revoke(); err != nil { // others may be waiting for this rank
			return false, err
		}
		flag = 0
	}
	flag, err := c.Agree(flag)
	return flag == 1, err
}

// refill spawns ranks until there are so many. If that fails, the living go on alone.
func refill(living *mpi.Comm, ranks int) (*mpi.Comm, error) {
	if living.Size() == ranks {
		return living, nil
	}
	var team *mpi.Comm
	children, failure := living.Spawn(0, mpi.Command{Args: os.Args[1:], Ranks: ranks - living.Size()})
	if failure == nil {
		team, failure = children.Merge(false)
	}
	merged, err := allSucceeded(living, failure)
	if err != nil {
		return nil, err
	}
	if merged {
		_ = team.Barrier() // which the new ranks wait for; if it fails, so does the next run
		return team, cmp.Or(children.Free(), living.Free())
	}
	for _, c := range []*mpi.Comm{children, team} {
		if c != nil {
			err = cmp.Or(err, c.Revoke(), c.Free())
		}
	}
	alone, failure := living.Shrink()
	return alone, cmp.Or(err, failure, living.Free())
}

// join is a new rank's side of refill. One that is not sure to be wanted ends, which
// to the others is one more death.
func join(parent *mpi.Comm) *mpi.Comm {
	team, err := parent.Merge(true)
	if err != nil || team.Barrier() != nil || parent.Free() != nil {
		mpi.Self().Abort(1)
	}
	return team
}
