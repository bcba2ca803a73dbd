package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/tandem-mpi/tandem/mpi"
)

// A death says which guest kills itself, and what the others do then.
type death struct {
	guest  int
	delay  time.Duration // after the visit's steps, while the traffic goes on
	shrink bool          // or only free
}

func newDeath(random *rand.Rand, guests int) *death {
	return &death{guest: random.IntN(guests), delay: time.Duration(random.IntN(1<<random.IntN(14))) * time.Microsecond, shrink: random.IntN(3) != 0}
}

// outlive works on team until the death, recovers, and disconnects.
func (v visit) outlive(inter, team *mpi.Comm) error {
	victim := v.death.guest
	if !v.guestsFirst {
		victim += team.Size() - v.guests
	}
	w := newWorker(team, v.seed, 0)
	failure := v.workUntilFailure(w, team.Rank() == victim)
	if !errors.Is(failure, mpi.ErrProcFailed) && !errors.Is(failure, mpi.ErrRevoked) {
		return fmt.Errorf("step %d of visit %d: %w", w.step, v.seed, failure)
	}
	if err := confirmDeath(team, victim, failure); err != nil {
		return fmt.Errorf("visit %d, after %q: %w", v.seed, failure.Error(), err)
	}
	if v.death.shrink {
		living, err := team.Shrink()
		if err != nil {
			return err
		}
		if living.Size() != team.Size()-1 {
			return fmt.Errorf("%d of %d ranks are left after one death", living.Size(), team.Size())
		}
		if err := v.work(living, 1); err != nil {
			return fmt.Errorf("among the living: %w", err)
		}
	}
	if err := w.free(); err != nil {
		return fmt.Errorf("freeing after a death: %w", err)
	}
	if err := inter.Disconnect(); !errors.Is(err, mpi.ErrProcFailed) {
		return errors.Join(errors.New("the disconnect did not report the death"), err)
	}
	return nil
}

func (v visit) workUntilFailure(w *worker, isVictim bool) error {
	err := w.comm.Barrier() // so that all have the communicator before the death
	for next := w.openWindows; err == nil; next = w.mix {
		if isVictim && w.step == v.steps {
			time.AfterFunc(v.death.delay, func() { _ = syscall.Kill(os.Getpid(), syscall.SIGKILL) })
		}
		err = next()
	}
	return err
}

// confirmDeath revokes team, and checks that a call of some rank has met the death,
// and that nobody but the victim has died.
func confirmDeath(team *mpi.Comm, victim int, failure error) error {
	if err := team.Revoke(); err != nil {
		return err
	}
	unaware := 1
	if errors.Is(failure, mpi.ErrProcFailed) {
		unaware = 0
	}
	unaware, err := team.Agree(unaware)
	if err != nil {
		return err
	}
	if unaware == 1 {
		return errors.New("no rank got ErrProcFailed")
	}
	if dead := team.Failed(); !slices.Equal(dead, []int{victim}) {
		return fmt.Errorf("the dead are %v, not rank %d alone", dead, victim)
	}
	return nil
}
