package mpitest_test

import (
	"testing"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func ExampleRun() {
	// In a _test.go file, this is: func TestGreeting(t *testing.T)
	_ = func(t *testing.T) {
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			word := []int{42 * (1 - world.Rank())}
			var err error
			if world.Rank() == 0 {
				err = mpi.Send(world, word, 1, 0)
			} else {
				_, err = mpi.Recv(world, word, 0, 0)
			}
			if err != nil || word[0] != 42 {
				t.Errorf("got %d, %v", word[0], err)
			}
		}, mpitest.Nodes(0, 1))
	}
}
