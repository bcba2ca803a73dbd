package mpi_test

import (
	"errors"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestMainEndsTheJobAsItsRankDoes(t *testing.T) {
	for _, c := range []struct {
		rank1  func(world *mpi.Comm) error
		status int
		output string
	}{
		{func(*mpi.Comm) error { return nil }, 0, ""},
		{func(*mpi.Comm) error { return mpi.Finalize() }, 0, ""},
		{func(*mpi.Comm) error { return errors.New("no input") }, 1, "rank 1: no input"},
		{func(*mpi.Comm) error { panic("lost") }, 2, "rank 1: panic: lost"},
		{func(world *mpi.Comm) error { world.Abort(17); return nil }, 17, "rank 1"},
	} {
		program := func(*testing.T, int) {
			mpi.Main(func(world *mpi.Comm) error {
				if world.Rank() == 1 {
					return c.rank1(world)
				}
				return nil
			})
			os.Exit(0)
		}
		mpitest.Run(t, 2, nil, mpitest.BeforeInit(program), mpitest.Outcome(func(status int, output string) {
			assert.Equal(t, c.status, status, output)
			assert.Contains(t, output, c.output)
		}))
	}
}
