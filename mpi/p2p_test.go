package mpi_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestEverySendModeAndForm(t *testing.T) {
	type comm = *mpi.Comm
	modes := []struct {
		blocking    func(comm, []byte, int, int) error
		nonblocking func(comm, []byte, int, int) mpi.Request
		persistent  func(comm, mpi.Buffer, int, int) (mpi.Persistent, error)
	}{
		{mpi.Send[byte], mpi.Isend[byte], comm.SendInit},
		{mpi.Ssend[byte], mpi.Issend[byte], comm.SsendInit},
		{mpi.Bsend[byte], mpi.Ibsend[byte], comm.BsendInit},
		{mpi.Rsend[byte], mpi.Irsend[byte], comm.RsendInit},
	}
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		for _, peer := range []int{1 - world.Rank(), world.Rank()} {
			for tag, mode := range modes {
				for _, n := range protocolSizes {
					out, in := make([]byte, n), make([]byte, n+5)
					send, err := mode.persistent(world, mpi.Slice(out), peer, tag)
					require.NoError(t, err)
					recv, err := mpi.RecvInit(world, in, peer, tag)
					require.NoError(t, err)
					for form := range 4 {
						copy(out, residues(form+world.Rank(), n))
						reqs := mpi.StartAll(nil, recv)
						require.NoError(t, world.Barrier()) // as a ready send needs
						switch form {
						case 0:
							require.NoError(t, mode.blocking(world, out, peer, tag))
						case 1:
							reqs = append(reqs, mode.nonblocking(world, out, peer, tag))
						default:
							reqs = append(reqs, send.Start())
						}
						statuses := make([]mpi.Status, 2)
						require.NoError(t, mpi.WaitAllStatus(reqs, statuses))
						require.Equal(t, []int{peer, tag, n}, []int{statuses[0].Source, statuses[0].Tag, mpi.Count[byte](statuses[0])})
						require.True(t, bytes.Equal(append(residues(form+peer, n), 0, 0, 0, 0, 0), in))
					}
				}
			}
		}
	})
}

func TestSynchronousSendWaitsAndBufferedDoesNot(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		if world.Rank() == 1 {
			recvInt(t, world, 0, 3)
			require.Equal(t, 1, recvInt(t, world, 0, 1))
			recvResidues(t, world, 0, 2, 5, 3<<20)
			recvResidues(t, world, 0, 4, 6, 3<<20)
			return
		}
		sync := mpi.Issend(world, []int{1}, 1, 1)
		big := residues(5, 3<<20)
		require.NoError(t, mpi.Bsend(world, big, 1, 2))
		clear(big)
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		_, err := sync.WaitContext(ctx)
		require.ErrorIs(t, err, context.DeadlineExceeded)

		require.NoError(t, mpi.Send(world, []int{0}, 1, 3))
		_, err = sync.Wait()
		require.NoError(t, err)
		require.NoError(t, mpi.FlushBuffered())
		require.NoError(t, mpi.Bsend(world, residues(6, 3<<20), 1, 4)) // Finalize delivers it
	})
}

func TestSendrecvAroundARing(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		me := world.Rank()
		right, left := (me+1)%3, (me+2)%3
		for _, n := range protocolSizes {
			for form, exchange := range []func(buf []byte) (mpi.Status, error){
				func(buf []byte) (mpi.Status, error) {
					return mpi.Sendrecv(world, residues(me, n), right, 1, buf, left, 1)
				},
				func(buf []byte) (mpi.Status, error) {
					return mpi.SendrecvReplace(world, buf, right, 1, left, mpi.AnyTag)
				},
				func(buf []byte) (mpi.Status, error) {
					return world.Isendrecv(mpi.Slice(residues(me, n)), right, 1, mpi.Slice(buf), left, 1).Wait()
				},
				func(buf []byte) (mpi.Status, error) {
					return world.IsendrecvReplace(mpi.Slice(buf), right, 1, mpi.AnySource, 1).Wait()
				},
				func(buf []byte) (mpi.Status, error) { return mpi.Sendrecv(world, buf, right, 1, buf, left, 1) },
				func(buf []byte) (mpi.Status, error) {
					both := append(slices.Clone(buf), buf[:n/2]...)
					defer copy(buf, both[n/2:])
					return world.Isendrecv(mpi.Slice(both[:n]), right, 1, mpi.Slice(both[n/2:]), left, 1).Wait()
				},
				func(buf []byte) (mpi.Status, error) {
					spaced := mpi.View(make([]byte, 2*n), 1, made(mpi.Vector(n, 1, 2, mpi.TypeOf[byte]())))
					made(mpi.Unpack(buf, spaced))
					defer func() { made(mpi.Pack(buf[:0], spaced)) }()
					return world.Sendrecv(spaced, right, 1, spaced, left, 1)
				},
			} {
				buf := residues(me, n)
				status, err := exchange(buf)
				require.NoError(t, err)
				require.Equal(t, left, status.Source)
				require.True(t, bytes.Equal(residues(left, n), buf), "form %d, %d bytes", form, n)
			}
		}
	})
}

func TestProcNullAndSelf(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		buf := []int{7}
		fromNobody := func(status mpi.Status, err error) {
			t.Helper()
			require.NoError(t, err)
			require.Equal(t, []int{mpi.ProcNull, mpi.AnyTag, 0, 7}, []int{status.Source, status.Tag, mpi.Count[int](status), buf[0]})
		}
		require.NoError(t, mpi.Ssend(world, buf, mpi.ProcNull, 0))
		require.NoError(t, mpi.WaitAll(mpi.Isend(world, buf, mpi.ProcNull, 0)))
		fromNobody(mpi.Recv(world, buf, mpi.ProcNull, 3))
		fromNobody(mpi.Irecv(world, buf, mpi.ProcNull, 3).Wait())
		fromNobody(world.Probe(mpi.ProcNull, 3))
		fromNobody(mpi.SendrecvReplace(world, buf, mpi.ProcNull, 0, mpi.ProcNull, 0))
		m, _, err := world.Mprobe(mpi.ProcNull, 3)
		require.NoError(t, err)
		fromNobody(m.Recv(mpi.Slice(buf)))

		for _, n := range protocolSizes { // the receive comes only after the send
			require.NoError(t, mpi.Send(mpi.Self(), residues(2, n), 0, 0))
			require.NoError(t, mpi.Send(world, residues(1, n), 0, 0))
			recvResidues(t, world, 0, 0, 1, n)
			recvResidues(t, mpi.Self(), 0, 0, 2, n)
		}
	})
}

func TestFirstIprobeFindsAWaitingMessage(t *testing.T) {
	dir := mpitest.Dir(t)
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		found := func(source int) {
			status, found, err := world.Iprobe(mpi.AnySource, 4)
			require.NoError(t, err)
			require.True(t, found)
			require.Equal(t, []int{source, 4, 3}, []int{status.Source, status.Tag, mpi.Count[int32](status)})
			got := make([]int32, 3)
			_, err = mpi.Recv(world, got, source, 4)
			require.NoError(t, err)
			require.Equal(t, []int32{1, 2, 3}, got)
		}
		if world.Rank() == 0 {
			for range 500 { // it is not the first in the queue
				require.NoError(t, mpi.Send(world, []int{0}, 1, 9))
			}
			require.NoError(t, mpi.Send(world, []int32{1, 2, 3}, 1, 4))
			raiseFlag(t, dir, "sent")
			return
		}
		computeUntil(t, dir, "sent")
		found(0)
		toSelf := mpi.Issend(world, []int32{1, 2, 3}, 1, 4)
		found(1)
		require.NoError(t, mpi.WaitAll(toSelf))
	}, mpitest.Nodes(0), mpitest.Set("btl", "sm"))
}

func TestMatchedProbeHidesItsMessage(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		for _, n := range protocolSizes {
			if world.Rank() == 0 {
				require.NoError(t, mpi.WaitAll(mpi.Isend(world, residues(1, n), 1, 0), mpi.Isend(world, residues(2, n), 1, 0)))
				continue
			}
			m, status, err := world.Mprobe(0, mpi.AnyTag)
			require.NoError(t, err)
			recvResidues(t, world, 0, 0, 2, n)
			got := make([]byte, mpi.Count[byte](status))
			_, err = m.Recv(mpi.Slice(got))
			require.NoError(t, err)
			require.True(t, bytes.Equal(residues(1, n), got))
			_, err = m.Recv(mpi.Slice(got))
			require.ErrorIs(t, err, mpi.ErrRequest)
		}
		require.NoError(t, world.Barrier())
		_, _, found, err := world.Improbe(mpi.AnySource, mpi.AnyTag)
		require.NoError(t, err)
		require.False(t, found)
	})
}

func TestRecvAppendFromManyGoroutines(t *testing.T) {
	const goroutines, each = 8, 40
	length := func(tag int) int { return tag * tag * 3 }
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		if world.Rank() == 0 {
			for tag := range goroutines * each {
				require.NoError(t, mpi.Send(world, residues(tag, length(tag)), 1, tag))
			}
			require.NoError(t, world.Barrier())
			require.NoError(t, mpi.Send(world, []byte{1, 0, 2}, 1, 0))
			return
		}
		var wg sync.WaitGroup
		for range goroutines {
			wg.Go(func() {
				for range each {
					got, status, err := mpi.RecvAppend(t.Context(), world, []byte("x"), mpi.AnySource, mpi.AnyTag)
					assert.NoError(t, err)
					assert.True(t, bytes.Equal(append([]byte("x"), residues(status.Tag, length(status.Tag))...), got))
				}
			})
		}
		wg.Wait()

		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
		defer cancel()
		got, _, err := mpi.RecvAppend(ctx, world, []int16{9}, 0, 0)
		require.ErrorIs(t, err, context.DeadlineExceeded)
		require.NoError(t, world.Barrier())
		got, _, err = mpi.RecvAppend(t.Context(), world, got, 0, 0)
		require.ErrorIs(t, err, mpi.ErrTruncate)
		require.Equal(t, []int16{9, 1}, got)
	})
}

func TestRequestSets(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		buf := make([]int, 5)
		reqs := make([]mpi.Request, 5) // the first stays null
		for tag := 1; tag < 5; tag++ {
			reqs[tag] = mpi.Irecv(world, buf[tag:][:1], 0, tag)
		}
		send := func(tag int) { assert.NoError(t, mpi.Send(world, []int{10 * tag}, 0, tag)) }
		later := func(tag int) { time.AfterFunc(3*time.Millisecond, func() { send(tag) }) }

		_, _, done, err := mpi.TestAny(reqs)
		require.NoError(t, err)
		require.False(t, done)
		some, err := mpi.TestSome(nil, reqs)
		require.NoError(t, err)
		require.Empty(t, some)

		later(3)
		i, status, err := mpi.WaitAny(reqs)
		require.NoError(t, err)
		require.Equal(t, []int{3, 3, 30}, []int{i, status.Tag, buf[3]})
		require.Zero(t, reqs[3])

		send(4)
		send(1)
		done, err = mpi.TestAll(reqs, nil)
		require.NoError(t, err)
		require.False(t, done)
		some, err = mpi.WaitSome(nil, reqs)
		require.NoError(t, err)
		require.Len(t, some, 2)
		require.Equal(t, []int{1, 1, 4, 4}, []int{some[0].Index, some[0].Status.Tag, some[1].Index, some[1].Status.Tag})

		later(2)
		statuses := make([]mpi.Status, 5)
		for done = false; !done; require.NoError(t, err) {
			done, err = mpi.TestAll(reqs, statuses)
		}
		require.Equal(t, []int{mpi.AnyTag, 2}, []int{statuses[1].Tag, statuses[2].Tag})
		require.Equal(t, []int{0, 10, 20, 30, 40}, buf)

		i, _, err = mpi.WaitAny(reqs)
		require.NoError(t, err)
		require.Equal(t, mpi.Undefined, i)
	})
}

func TestCancel(t *testing.T) {
	dir := mpitest.Dir(t)
	cancelled := func(t *testing.T, r mpi.Request) {
		t.Helper()
		require.NoError(t, r.Cancel())
		status, err := r.Wait()
		require.NoError(t, err)
		require.True(t, status.Cancelled())
	}
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		if world.Rank() == 0 {
			cancelled(t, mpi.Issend(world, []int32{1}, 1, 5))
			cancelled(t, mpi.Isend(world, make([]byte, 3<<20), 1, 5))
			cancelled(t, mpi.Issend(world, []int32{1}, 0, 5))
			raiseFlag(t, dir, "cancelled")
			require.NoError(t, world.Barrier())
			require.NoError(t, mpi.Send(world, []int{8}, 1, 6))
		} else {
			computeUntil(t, dir, "cancelled")
			buf := []int{-1}
			r := mpi.Irecv(world, buf, 0, 6)
			time.AfterFunc(10*time.Millisecond, func() { assert.NoError(t, r.Cancel()) })
			status, err := r.Wait()
			require.NoError(t, err)
			require.True(t, status.Cancelled())
			require.NoError(t, world.Barrier())
			require.Equal(t, 8, recvInt(t, world, 0, 6))
			require.Equal(t, -1, buf[0])
		}
		_, found, err := world.Iprobe(mpi.AnySource, 5)
		require.NoError(t, err)
		require.False(t, found)
	})
}

// Whichever way each race goes, a message is either cancelled or received.
func TestCancelRacesWithTheReceive(t *testing.T) {
	const sends, last = 3000, mpi.MaxTag
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		if world.Rank() == 0 {
			reqs, statuses := make([]mpi.Request, sends), make([]mpi.Status, sends)
			for i := range reqs {
				reqs[i] = mpi.Issend(world, []int{i}, 1, i%3)
				require.NoError(t, reqs[i*7/8].Cancel())
			}
			require.NoError(t, mpi.WaitAllStatus(reqs, statuses))
			delivered := []int{}
			for i, s := range statuses {
				if !s.Cancelled() {
					delivered = append(delivered, i)
				}
			}
			require.NoError(t, mpi.Send(world, delivered, 1, last))
			return
		}
		var got []int
		for {
			more, status, err := mpi.RecvAppend(t.Context(), world, []int(nil), 0, mpi.AnyTag)
			require.NoError(t, err)
			if status.Tag == last {
				require.Equal(t, fmt.Sprint(more), fmt.Sprint(got))
				return
			}
			got = append(got, more...)
		}
	})
}

func TestMessagesAllocateNothing(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		peer := 1 - world.Rank()
		for _, n := range []int{1, 500, 10_000, 100_000} {
			out, in := make([]float64, n), make([]float64, n)
			var failures int
			round := func() {
				_, err := mpi.Sendrecv(world, out, peer, 0, in, peer, 0)
				send := mpi.Isend(world, out, peer, 1)
				_, probeErr := world.Probe(peer, 1)
				if err != nil || probeErr != nil || mpi.WaitAll(mpi.Irecv(world, in, peer, 1), send) != nil {
					failures++
				}
			}
			if allocs := testing.AllocsPerRun(100, round); !testenv.Race() { // there a request claims its buffers
				require.Zero(t, allocs, "%d elements", n)
			}
			require.Zero(t, failures)
		}
	}, mpitest.Nodes(0), mpitest.Set("btl", "sm"))
}

// Rank 0 yields, wakes the other's progress goroutine, and sleeps. Its short message is unexpected.
func TestWaitingForASlowPeerAllocatesNothing(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		short, long := []int{0}, make([]byte, 200_000)
		takeSegment(t, world)
		allocs := testing.AllocsPerRun(100, func() {
			if world.Rank() == 0 {
				check(errors.Join(mpi.Send(world, short, 1, 0), mpi.Ssend(world, long, 1, 1), world.Barrier()))
				return
			}
			recv := mpi.Irecv(world, long, 0, 1)
			time.Sleep(3 * time.Millisecond)
			check(errors.Join(errOf(mpi.Recv(world, short, 0, 0)), waited(recv), world.Barrier()))
		})
		if !testenv.Race() { // there a request claims its buffers
			require.Zero(t, allocs)
		}
	}, mpitest.Nodes(0), mpitest.Set("btl", "sm"))
}

func TestClockAndName(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		name, err := mpi.ProcessorName()
		require.NoError(t, err)
		require.NotEmpty(t, name)
		require.Positive(t, mpi.Wtick())
		if world.Rank() == 0 {
			sent := []float64{mpi.Wtime()}
			time.Sleep(20 * time.Millisecond)
			require.NoError(t, mpi.Send(world, sent, 1, 0))
			return
		}
		sent := []float64{0}
		_, err = mpi.Recv(world, sent, 0, 0)
		require.NoError(t, err)
		require.Greater(t, mpi.Wtime(), sent[0]+0.019, "ranks of a node share one clock")
	})
}
