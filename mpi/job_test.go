package mpi_test

import (
	"errors"
	"fmt"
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

// The operator runs inside a wait, which cannot be unwound half-way.
func TestPanicOfANonblockingOperatorEndsTheJob(t *testing.T) {
	mpitest.Run(t, 2, func(_ *testing.T, world *mpi.Comm) {
		in, out, bad := []int{1}, []int{0}, mpi.NewOp(func(int, int) int { panic("bad operand") }, true)
		if world.Rank() == 0 {
			made(mpi.Recv(world, out, 1, 0))
			made(mpi.Ireduce(world, in, nil, bad, 1).Wait())
			return
		}
		defer func() { fmt.Println("recovered:", recover()) }()
		reduce := mpi.Ireduce(world, in, out, bad, 1)
		_ = mpi.WaitAll(mpi.Isend(world, in, 0, 0), reduce)
	}, mpitest.Outcome(func(status int, output string) {
		assert.Equal(t, 2, status, output)
		assert.Contains(t, output, "panic: bad operand")
		assert.Contains(t, output, "job_test.go", "the operator's stack")
		assert.NotContains(t, output, "recovered")
	}))
}
