package mpitest_test

import (
	"testing"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestGreeting(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		if world.Rank() == 0 {
			if err := mpi.Send(world, []int{42}, 1, 0); err != nil {
				t.Fatal(err)
			}
			return
		}
		got := []int{0}
		if _, err := mpi.Recv(world, got, 0, 0); err != nil || got[0] != 42 {
			t.Errorf("got %d, %v", got[0], err)
		}
	})
}

// A test of several ranks is an ordinary test, which "go test" runs.
func Example() {
	_ = TestGreeting
}
