package mpi_test

import (
	"bytes"
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// onBothLayouts runs two ranks on one node, and on two.
func onBothLayouts(t *testing.T, body func(*testing.T, *mpi.Comm)) {
	for name, second := range map[string]int{"one node": 0, "two nodes": 1} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			mpitest.Run(t, 2, body, mpitest.Nodes(0, second))
		})
	}
}

func testUntilDone(r mpi.Request) error {
	for {
		if _, done, err := r.Test(); done {
			return err
		}
	}
}

func TestWaitForARankInFinalizeFails(t *testing.T) {
	onBothLayouts(t, func(t *testing.T, c *mpi.Comm) {
		if c.Rank() == 1 {
			return // it has never talked to rank 0
		}
		buf, large := []int{0}, make([]byte, 3<<20)
		irecv := func() mpi.Request { return mpi.Irecv(c, buf, 1, 0) }
		self := mpi.Irecv(c, []int{0}, 0, 9)
		for i, wait := range []func() error{
			func() error { return errOf(mpi.Recv(c, buf, 1, 0)) },
			func() error { return errOf(c.Probe(1, mpi.AnyTag)) },
			func() error { return mpi.Ssend(c, buf, 1, 0) },
			func() error { return mpi.Send(c, large, 1, 0) },
			func() error { return errOf(mpi.Sendrecv(c, large, 1, 0, buf, 1, 0)) },
			func() error { return waited(c.Isendrecv(mpi.Slice(large), 1, 0, mpi.Slice(buf), 1, 0)) },
			func() error { return waited(made(mpi.RecvInit(c, buf, 1, 0)).Start()) },
			func() error { return mpi.WaitAll(irecv(), irecv()) },
			func() error { return mpi.WaitAllStatus([]mpi.Request{irecv(), mpi.Issend(c, buf, 1, 0)}, nil) },
			func() error { _, _, err := mpi.WaitAny([]mpi.Request{irecv(), irecv()}); return err },
			func() error { require.NoError(t, mpi.Bsend(c, large, 1, 0)); return mpi.FlushBuffered() },
		} {
			err := wait()
			require.ErrorIs(t, err, mpi.ErrOther, "wait %d", i)
			require.ErrorContains(t, err, "rank 1 has entered Finalize", "wait %d", i)
		}
		require.NoError(t, mpi.Send(c, buf, 0, 9))
		require.NoError(t, waited(self))
	})
}

// The program could end each of these waits by itself, so they last a second.
func TestOpenEndedWaitForARankInFinalizeFails(t *testing.T) {
	irecv := func(c *mpi.Comm, source int) mpi.Request { return mpi.Irecv(c, []int{0}, source, 0) }
	for name, wait := range map[string]func(t *testing.T, c *mpi.Comm) error{
		"Test":         func(_ *testing.T, c *mpi.Comm) error { return testUntilDone(irecv(c, 1)) },
		"Test of send": func(_ *testing.T, c *mpi.Comm) error { return testUntilDone(mpi.Issend(c, []int{0}, 1, 0)) },
		"TestAny": func(_ *testing.T, c *mpi.Comm) error {
			for reqs := []mpi.Request{irecv(c, 1), irecv(c, mpi.AnySource)}; ; {
				if _, _, done, err := mpi.TestAny(reqs); done {
					return err
				}
			}
		},
		"Iprobe": func(_ *testing.T, c *mpi.Comm) (err error) {
			for ; err == nil; time.Sleep(100 * time.Microsecond) {
				_, _, err = c.Iprobe(1, 0)
			}
			return err
		},
		"Done": func(_ *testing.T, c *mpi.Comm) error {
			r := irecv(c, 1)
			<-r.Done()
			return waited(r)
		},
		"context": func(t *testing.T, c *mpi.Comm) error {
			_, _, err := mpi.RecvAppend(t.Context(), c, []int{}, 1, 0)
			return err
		},
		"AnySource": func(_ *testing.T, c *mpi.Comm) (err error) {
			var receivers sync.WaitGroup
			receivers.Go(func() { err = waited(irecv(c, mpi.AnySource)) })
			receivers.Go(func() { _, _ = c.Probe(mpi.AnySource, 0) })
			receivers.Wait()
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			mpitest.Run(t, 3, func(t *testing.T, c *mpi.Comm) {
				if c.Rank() == 0 {
					require.ErrorContains(t, wait(t, c), "has entered Finalize")
				}
			}, mpitest.Nodes(0, 0, 1))
		})
	}
}

func TestRankInFinalizeStillDelivers(t *testing.T) {
	onBothLayouts(t, func(t *testing.T, c *mpi.Comm) {
		const large = 3 << 20
		if c.Rank() == 1 {
			require.NoError(t, mpi.Send(c, residues(1, 8), 0, 1))
			require.NoError(t, mpi.Bsend(c, residues(2, large), 0, 2))
			require.NoError(t, mpi.Isend(c, residues(3, large), 0, 3).Free())
			got := make([]byte, large)
			require.NoError(t, mpi.Irecv(c, got, 0, 4).Free())
			require.NoError(t, mpi.Finalize())
			require.True(t, bytes.Equal(residues(4, large), got))
			return
		}
		require.ErrorContains(t, errOf(c.Probe(1, 0)), "rank 1 has entered Finalize")
		recvResidues(t, c, 1, 3, 3, large)
		recvResidues(t, c, mpi.AnySource, 2, 2, large)
		recvResidues(t, c, 1, 1, 1, 8)
		require.NoError(t, mpi.Ssend(c, residues(4, large), 1, 4))
	})
}

func TestRequestsForARankInFinalizeMayBeCancelled(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, c *mpi.Comm) {
		buf := []int{0}
		switch c.Rank() {
		case 1:
			return
		case 2:
			recvInt(t, c, 0, 0)
			time.Sleep(20 * time.Millisecond) // so that rank 0 goes to sleep
			require.NoError(t, mpi.Send(c, buf, 0, 0))
			return
		}
		require.Error(t, errOf(c.Probe(1, 0)))
		reqs := []mpi.Request{mpi.Irecv(c, []int{0}, 1, 0), mpi.Issend(c, []int{0}, 1, 0), mpi.Irecv(c, []int{0}, 2, 0)}
		require.NoError(t, mpi.Send(c, buf, 2, 0))
		index, _, err := mpi.WaitAny(reqs)
		require.NoError(t, err)
		require.Equal(t, 2, index)
		for _, r := range reqs[:2] {
			_, done, _ := r.Test()
			require.False(t, done)
			ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
			require.ErrorIs(t, errOf(r.WaitContext(ctx)), context.DeadlineExceeded)
			cancel()
			require.NoError(t, r.Cancel())
			require.True(t, made(r.Wait()).Cancelled())
		}
	})
}

func TestAnySourceWaitsForThisRanksGoroutines(t *testing.T) {
	t.Parallel()
	mpitest.Run(t, 2, func(t *testing.T, c *mpi.Comm) {
		if c.Rank() == 0 {
			go func() {
				time.Sleep(1500 * time.Millisecond) // past the second of grace
				assert.NoError(t, mpi.Send(c, []int{7}, 0, 0))
			}()
			require.Equal(t, 7, recvInt(t, c, mpi.AnySource, 0))
		}
	})
}
