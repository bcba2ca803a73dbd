package mpi_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func waited(r mpi.Request) error { return errOf(r.Wait()) }

func TestReceiveOfAnotherTypeFails(t *testing.T) {
	sends := map[string]func(c *mpi.Comm, out []float64, to int) mpi.Request{
		"Isend":  func(c *mpi.Comm, out []float64, to int) mpi.Request { return mpi.Isend(c, out, to, 0) },
		"Issend": func(c *mpi.Comm, out []float64, to int) mpi.Request { return mpi.Issend(c, out, to, 0) },
		"Ibsend": func(c *mpi.Comm, out []float64, to int) mpi.Request { return mpi.Ibsend(c, out, to, 0) },
		"SendInit": func(c *mpi.Comm, out []float64, to int) mpi.Request {
			return made(mpi.SendInit(c, out, to, 0)).Start()
		},
		"Block": func(c *mpi.Comm, out []float64, to int) mpi.Request {
			n := len(out)
			return c.Isend(mpi.Block(make([]float64, 2*n), []int{n, 2}, []int{0, 1}, []int{n, 1}), to, 0)
		},
	}
	receives := map[string]func(c *mpi.Comm, in []int64, from int) error{
		"Recv":  func(c *mpi.Comm, in []int64, from int) error { return errOf(mpi.Recv(c, in, from, 0)) },
		"Irecv": func(c *mpi.Comm, in []int64, from int) error { return waited(mpi.Irecv(c, in, from, 0)) },
		"RecvInit": func(c *mpi.Comm, in []int64, from int) error {
			return waited(made(mpi.RecvInit(c, in, from, 0)).Start())
		},
		"Mprobe": func(c *mpi.Comm, in []int64, from int) error {
			m, _, _ := c.Mprobe(from, 0)
			return errOf(m.Recv(mpi.Slice(in)))
		},
		"RecvAppend": func(c *mpi.Comm, in []int64, from int) error {
			_, _, err := mpi.RecvAppend(context.Background(), c, in[:0], from, 0)
			return err
		},
		"Sendrecv": func(c *mpi.Comm, in []int64, from int) error {
			return errOf(mpi.Sendrecv(c, []int{}, mpi.ProcNull, 0, in, from, 0))
		},
	}
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		refused := func(err error, what ...any) {
			require.ErrorIs(t, err, mpi.ErrType, what...)
			require.ErrorContains(t, err, "sent float64")
			require.ErrorContains(t, err, "holds int64")
		}
		me := world.Rank()
		for _, n := range []int{1, 400, 40_000} {
			out, in := slices.Repeat([]float64{1.5}, n), make([]int64, n)
			for shift := range 2 { // to itself, then round a ring through both transports
				to, from := (me+shift)%3, (me+3-shift)%3
				for sendName, send := range sends {
					for recvName, recv := range receives {
						sent := send(world, out, to)
						refused(recv(world, in, from), "%s of %d to %s", sendName, n, recvName)
						require.NoError(t, waited(sent))
					}
				}
				early := mpi.Irecv(world, in, from, 1)
				require.NoError(t, world.Barrier())
				require.NoError(t, mpi.Send(world, out, to, 1))
				refused(waited(early))
				refused(errOf(mpi.Sendrecv(world, out, to, 2, in, from, 2)))
				require.Equal(t, make([]int64, n), in, "nothing is stored")
			}
		}
		switch me {
		case 0:
			require.NoError(t, errOf(mpi.SendrecvReplace(world, []float64{1.5}, 1, 3, mpi.ProcNull, 3)))
			require.ErrorIs(t, errOf(mpi.SendrecvReplace(world, []float64{1.5}, 1, 3, 1, 3)), mpi.ErrType)
			require.ErrorIs(t, waited(world.IsendrecvReplace(mpi.Slice([]float64{1.5}), 1, 3, 1, 3)), mpi.ErrType)
		case 1:
			refused(errOf(mpi.Recv(world, []int64{0}, 0, 3)))
			refused(errOf(mpi.SendrecvReplace(world, []int64{0}, 0, 3, 0, 3)))
			refused(waited(world.IsendrecvReplace(mpi.Slice([]int64{0}), 0, 3, 0, 3)))
		}
	}, mpitest.Nodes(0, 0, 1))
}

// pass sends out from rank 0 into in at rank 1.
func pass[S, R any](c *mpi.Comm, out []S, in []R) error {
	if c.Rank() == 0 {
		return mpi.Send(c, out, 1, 0)
	}
	return errOf(mpi.Recv(c, in, 0, 0))
}

func TestLegalPairsOfTypesPass(t *testing.T) {
	type item struct {
		ID   int32
		Mass float64
	}
	type two struct {
		A item
		B [1]item
	}
	type longer struct {
		item
		Flag bool
	}
	mpitest.Run(t, 2, func(t *testing.T, c *mpi.Comm) {
		for i, err := range []error{
			pass(c, []int{1}, make([]int64, 5)),
			pass(c, []complex128{1i}, make([]float64, 2)),
			pass(c, []float32{1, 2, 3}, make([]complex64, 2)),
			pass(c, []float64{1}, make([]byte, 8)),
			pass(c, make([]byte, 12), make([]item, 1)),
			pass(c, []float64{}, make([]int32, 1)),
			pass(c, make([][3]float64, 2), make([]struct{ X, Y float64 }, 3)),
			pass(c, make([]item, 3), make([]two, 2)),
			pass(c, make([]two, 1), make([]item, 2)),
			pass(c, []int32{1}, make([]item, 1)),
			pass(c, make([]item, 1), make([]longer, 1)),
		} {
			require.NoError(t, err, "pair %d", i)
		}
		for i, err := range []error{
			pass(c, []int32{1, 2}, make([]item, 1)),
			pass(c, make([]item, 2), make([]longer, 2)),
			pass(c, make([]item, 1), make([]struct {
				Mass float64
				ID   int32
			}, 1)),
			pass(c, []uint32{1}, make([]int32, 1)),
			pass(c, []float64{1}, make([]float32, 1)),
		} {
			require.Equal(t, c.Rank() == 1, errors.Is(err, mpi.ErrType), "pair %d: %v", i, err)
		}
	})
}

func TestFreedReceiveThatFailsIsReportedByFinalize(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		require.NoError(t, mpi.Irecv(world, []int{0}, 0, 0).Free())
		require.NoError(t, mpi.Send(world, []int{1, 2}, 0, 0))
		require.ErrorIs(t, mpi.Finalize(), mpi.ErrTruncate)
	})
}
