package mpi_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func errOf[T any](_ T, err error) error { return err }

func TestBadArgumentsAreTypedErrors(t *testing.T) {
	type tree struct {
		Weight float64
		Left   *tree
	}
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		buf, peer := []int{1}, 1-world.Rank()
		for i, c := range []struct{ got, want error }{
			{mpi.Send(world, buf, 2, 0), mpi.ErrRank},
			{mpi.Bsend(world, buf, mpi.AnySource, 0), mpi.ErrRank},
			{mpi.Send(world, buf, peer, mpi.AnyTag), mpi.ErrTag},
			{mpi.Ssend(world, buf, peer, mpi.MaxTag+1), mpi.ErrTag},
			{errOf(mpi.Recv(world, buf, -7, 0)), mpi.ErrRank},
			{errOf(mpi.Recv(world, buf, peer, -1)), mpi.ErrTag},
			{errOf(mpi.Isend(world, buf, 1<<40, 0).Wait()), mpi.ErrRank},
			{errOf(mpi.Irecv(world, buf, peer, -9).Wait()), mpi.ErrTag},
			{errOf(mpi.Sendrecv(world, buf, peer, 0, []int{0}, 2, 0)), mpi.ErrRank},
			{errOf(mpi.SendInit(world, buf, 2, 0)), mpi.ErrRank},
			{errOf(world.Probe(2, 0)), mpi.ErrRank},
			{mpi.Send(world, []string{"a"}, peer, 0), mpi.ErrType},
			{errOf(mpi.Irecv(world, []tree{{}}, peer, 0).Wait()), mpi.ErrType},
			{mpi.Send(nil, buf, 0, 0), mpi.ErrComm},
			{errOf(mpi.Irecv(new(mpi.Comm), buf, 0, 0).Wait()), mpi.ErrComm},
			{errOf(mpi.Message{}.Recv(mpi.Slice(buf))), mpi.ErrRequest},
			{errOf(mpi.Persistent{}.Start().Wait()), mpi.ErrRequest},
			{errOf(mpi.Init()), mpi.ErrOther},
		} {
			require.ErrorIs(t, c.got, c.want, "call %d", i)
		}
		require.ErrorContains(t, mpi.Send(world, []tree{{}}, peer, 0), "Left")

		require.NoError(t, mpi.Send(world, []int{42}, peer, mpi.MaxTag))
		require.Equal(t, 42, recvInt(t, world, mpi.AnySource, mpi.AnyTag), "no failed call sent anything")
	})
}

func TestShortBufferIsTruncated(t *testing.T) {
	cmaModes(t, func(t *testing.T, cma mpitest.Option) {
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			for _, peer := range []int{1 - world.Rank(), world.Rank()} {
				for _, n := range protocolSizes[1:] {
					for i, room := range []int{0, 0, n / 2, n / 2, n - 1, n - 1} {
						var recv, send mpi.Request
						buf := make([]byte, n)
						if i%2 == 0 { // posted first
							recv = mpi.Irecv(world, buf[:room], peer, 0)
							require.NoError(t, world.Barrier())
							send = mpi.Isend(world, residues(1, n), peer, 0)
						} else {
							send = mpi.Isend(world, residues(1, n), peer, 0)
							require.NoError(t, errOf(world.Probe(peer, 0)))
							recv = mpi.Irecv(world, buf[:room], peer, 0)
						}
						status, err := recv.Wait()
						require.ErrorIs(t, err, mpi.ErrTruncate)
						require.Equal(t, []int{peer, room}, []int{status.Source, mpi.Count[byte](status)})
						require.True(t, bytes.Equal(append(residues(1, room), make([]byte, n-room)...), buf))
						require.NoError(t, errOf(send.Wait()))
					}
				}
			}
			exchangeWithAll(t, world, 8)
		}, cma)
	})
}

func TestRequestUsedTwice(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		buf := []int{0}
		stale := mpi.Isend(world, []int{1}, 0, 0)
		require.NoError(t, errOf(stale.Wait()))
		live := mpi.Irecv(world, buf, 0, 1) // it takes the stale one's place

		require.ErrorIs(t, errOf(stale.Wait()), mpi.ErrRequest)
		require.ErrorIs(t, errOf(stale.WaitContext(t.Context())), mpi.ErrRequest)
		require.ErrorIs(t, stale.Free(), mpi.ErrRequest)
		_, _, err := stale.Test()
		require.ErrorIs(t, err, mpi.ErrRequest)
		i, _, err := mpi.WaitAny([]mpi.Request{live, stale})
		require.ErrorIs(t, err, mpi.ErrRequest)
		require.Equal(t, 1, i)
		<-stale.Done()
		require.NoError(t, stale.Cancel())

		results := make(chan error)
		for range 2 {
			go func() { results <- errOf(live.Wait()) }()
		}
		require.ErrorIs(t, <-results, mpi.ErrRequest, "one of two waiters is refused")
		require.NoError(t, mpi.Isend(world, []int{2}, 0, 1).Free())
		require.NoError(t, <-results)
		require.Equal(t, 2, buf[0])

		recv, err := mpi.RecvInit(world, buf, 0, 2)
		require.NoError(t, err)
		first := recv.Start()
		require.ErrorIs(t, errOf(recv.Start().Wait()), mpi.ErrRequest)
		send := mpi.Isend(world, []int{3}, 0, 2)
		require.ErrorIs(t, mpi.WaitAll(first, first, send), mpi.ErrRequest)
		require.Equal(t, 3, buf[0])

		require.NoError(t, errOf(mpi.Request{}.Wait()))
		require.Equal(t, 1, recvInt(t, world, 0, 0))
	})
}

func TestCallsOutsideTheJob(t *testing.T) {
	beforeInit := mpitest.BeforeInit(func(t *testing.T, _ int) {
		require.ErrorIs(t, mpi.Finalize(), mpi.ErrOther)
		require.ErrorIs(t, errOf(mpi.Isend(mpi.World(), []int{1}, 0, 0).Wait()), mpi.ErrComm)
		err := errOf(mpi.Init(mpi.Option{}, mpi.WithSetting("cmaa", "off")))
		require.ErrorIs(t, err, mpi.ErrArg)
		require.ErrorContains(t, err, `"cma"`)
	})
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		buf, peer := []int{0}, 1-world.Rank()
		blocked := make(chan error)
		go func() { blocked <- errOf(mpi.Recv(world, []int{0}, peer, 1)) }()
		go func() { blocked <- errOf(world.Probe(peer, 1)) }()
		pending := mpi.Irecv(world, buf, peer, 2)
		done := pending.Done()
		time.Sleep(10 * time.Millisecond)

		require.NoError(t, mpi.Finalize())
		require.True(t, mpi.Initialized() && mpi.Finalized())
		<-done
		for i, err := range []error{
			<-blocked, <-blocked, errOf(pending.Wait()),
			mpi.Send(world, buf, peer, 0), mpi.Bsend(world, buf, peer, 0), mpi.Send(world, buf, mpi.ProcNull, 0),
			errOf(mpi.Recv(world, buf, peer, 0)), errOf(mpi.Isend(world, buf, peer, 0).Wait()),
			errOf(world.Probe(peer, 0)), errOf(mpi.SendrecvReplace(world, buf, peer, 0, peer, 0)),
			world.Barrier(), mpi.Finalize(),
		} {
			require.ErrorIs(t, err, mpi.ErrOther, "call %d", i)
			require.ErrorContains(t, err, "after Finalize")
		}
	}, beforeInit)
}
