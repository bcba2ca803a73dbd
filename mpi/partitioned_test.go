package mpi_test

import (
	"cmp"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func awaitPartition(r mpi.PartitionedRecv, partition int) error {
	for {
		if arrived, err := r.Parrived(partition); arrived || err != nil {
			return err
		}
		runtime.Gosched()
	}
}

// spread lays n elements over every stride-th of a new slice, in instances of per elements.
func spread(n, per, stride int) ([]int32, mpi.Buffer) {
	mem := make([]int32, n*stride)
	if stride == 1 || n == 0 {
		return mem, mpi.Slice(mem)
	}
	comb := made(mpi.Vector(per, 1, stride, mpi.TypeOf[int32]()))
	return mem, mpi.View(mem, n/per, made(mpi.Resized(comb, 0, 4*per*stride)))
}

// Each rank sends to the next, which in a world of one is itself.
func TestPartitionsMatchAModel(t *testing.T) {
	for _, ranks := range []int{1, 2} {
		mpitest.Run(t, ranks, func(t *testing.T, world *mpi.Comm) {
			peer, random := (world.Rank()+1)%ranks, rand.New(rand.NewPCG(1, 2))
			for trial := range sized(80, 25) {
				sends, recvs := 1+random.IntN(9), 1+random.IntN(9)
				scale := []int{0, 1, 30, 700, 5000}[trial%5]
				if scale == 30 {
					sends *= 40 // several runs
				}
				n, outStride, inStride := sends*recvs*scale, 1+random.IntN(2), 1+random.IntN(2)
				out, outBuffer := spread(n, n/sends, outStride)
				in, inBuffer := spread(n, n/recvs, inStride)
				send, recv := made(world.PsendInit(outBuffer, sends, peer, 3)), made(world.PrecvInit(inBuffer, recvs, peer, 3))
				for round := range 3 {
					value := func(i int) int32 { return int32(i*7 + round + trial) }
					requests := mpi.StartAll(nil, send.Persistent, recv.Persistent)
					var workers sync.WaitGroup
					order := random.Perm(sends)
					if round != 0 {
						slices.Sort(order)
					}
					for mine := range slices.Chunk(order, sends/3+1) {
						workers.Go(func() {
							for _, partition := range mine {
								for i := partition * n / sends; i < (partition+1)*n/sends; i++ {
									out[i*outStride] = value(i)
								}
								if round == 0 {
									assert.NoError(t, send.Pready(partition))
								}
							}
							switch round {
							case 1:
								assert.NoError(t, send.PreadyRange(mine[0], mine[len(mine)-1]))
							case 2:
								assert.NoError(t, send.PreadyList(mine...))
							}
						})
					}
					for _, partition := range random.Perm(recvs) {
						require.NoError(t, awaitPartition(recv, partition))
						for i := partition * n / recvs; i < (partition+1)*n/recvs; i++ {
							if in[i*inStride] != value(i) || inStride == 2 && in[2*i+1] != 0 {
								t.Fatalf("trial %d, round %d: element %d is wrong", trial, round, i)
							}
						}
					}
					status, done, err := requests[1].Test()
					require.True(t, done, "all partitions have arrived")
					require.NoError(t, err)
					require.Equal(t, []int{peer, 3, n}, []int{status.Source, status.Tag, mpi.Count[int32](status)})
					made(requests[0].Wait())
					workers.Wait()
				}
			}
		})
	}
}

func TestAPartitionArrivesBeforeTheNextIsReady(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		for _, size := range protocolSizes[1:] {
			if world.Rank() == 0 {
				send := made(mpi.PsendInit(world, residues(1, 2*size), 2, 1, 0))
				request := send.Start()
				require.NoError(t, send.Pready(1))
				require.NoError(t, world.Barrier())
				require.NoError(t, send.Pready(0))
				made(request.Wait())
				continue
			}
			in := make([]byte, 2*size)
			recv := made(mpi.PrecvInit(world, in, 4, 0, 0))
			require.True(t, made(recv.Parrived(0)), "it is not active")
			request := recv.Start()
			require.NoError(t, awaitPartition(recv, 3))
			require.False(t, made(recv.Parrived(1)))
			require.NoError(t, world.Barrier())
			made(request.Wait())
			require.True(t, slices.Equal(residues(1, 2*size), in))
		}
	})
}

func TestShortPartitionsLeaveWhileTheSenderComputes(t *testing.T) {
	const partitions = 2000
	dir := mpitest.Dir(t)
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		buf := make([]int, partitions)
		if world.Rank() == 1 {
			recv := made(mpi.PrecvInit(world, buf, partitions, 0, 0))
			request := recv.Start()
			require.NoError(t, awaitPartition(recv, partitions-2))
			raiseFlag(t, dir, "arrived")
			made(request.Wait())
			return
		}
		send := made(mpi.PsendInit(world, buf, partitions, 1, 0))
		request := send.Start()
		require.NoError(t, send.PreadyRange(0, partitions/2-1))
		require.Less(t, made(world.Traffic(1)).SentMessages, uint64(100))
		for i := partitions / 2; i < partitions-1; i++ {
			if err := send.Pready(i); err != nil {
				t.Fatal(err)
			}
		}
		computeUntil(t, dir, "arrived")
		require.NoError(t, send.Pready(partitions-1))
		made(request.Wait())
	})
}

func TestPartitionsOnARevokedCommunicator(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		c, peer := made(world.Dup()), 1-world.Rank()
		var requests []mpi.Request
		for _, size := range []int{2, 1 << 20} {
			made(mpi.PsendInit(c, make([]byte, size), 2, peer, 0))
			requests = append(requests, made(mpi.PrecvInit(c, make([]byte, size), 2, peer, 0)).Start())
		}
		requests = append(requests, made(mpi.PrecvInit(c, []byte{0}, 1, peer, 1)).Start())
		require.NoError(t, world.Barrier())
		if world.Rank() == 0 {
			require.NoError(t, c.Revoke())
		}
		for _, request := range requests {
			_, err := request.Wait()
			require.ErrorIs(t, err, mpi.ErrRevoked)
		}
		require.NoError(t, world.Barrier())
	})
}

func TestPartitionsFromARankThatDies(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		var requests []mpi.Request
		for _, size := range []int{2, 1 << 20} {
			if world.Rank() == 1 {
				send := made(mpi.PsendInit(world, make([]byte, size), 2, 0, 0))
				send.Start()
				require.NoError(t, send.Pready(0))
			} else {
				requests = append(requests, made(mpi.PrecvInit(world, make([]byte, size), 2, 1, 0)).Start())
			}
		}
		if world.Rank() == 1 {
			recvInt(t, world, 0, 0)
			os.Exit(3)
		}
		send := made(mpi.PsendInit(world, make([]byte, 1<<20), 1, 1, 0))
		requests = append(requests, send.Start())
		require.NoError(t, send.Pready(0))
		require.NoError(t, mpi.Send(world, []int{0}, 1, 0))
		for _, request := range requests {
			_, err := request.Wait()
			require.ErrorIs(t, err, mpi.ErrProcFailed)
		}
	}, mpitest.Set("on_failure", "continue"), mpitest.Outcome(func(status int, output string) { assert.Zero(t, status, output) }))
}

func TestPartitionedCallsPairUpInTheOrderOfTheirMaking(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		c, data := made(world.Dup()), make([]int, 2)
		if world.Rank() == 0 {
			first, second := made(mpi.PsendInit(c, data[:1], 1, 1, 0)), made(mpi.PsendInit(c, data[1:], 1, 1, 0))
			require.NoError(t, mpi.Send(c, []int{-1}, 1, 0))
			require.NoError(t, c.Free())
			for round := range 3 {
				runtime.GC()
				data[0], data[1] = 10+round, 20+round
				requests := mpi.StartAll(nil, second.Persistent, first.Persistent)
				require.NoError(t, second.Pready(0))
				require.NoError(t, first.Pready(0))
				require.NoError(t, mpi.WaitAll(requests...))
			}
			return
		}
		require.Equal(t, -1, recvInt(t, c, mpi.AnySource, mpi.AnyTag))
		first, second := made(mpi.PrecvInit(c, data[:1], 1, 0, 0)), made(mpi.PrecvInit(c, data[1:], 1, 0, 0))
		require.NoError(t, c.Free())
		for round := range 3 {
			runtime.GC()
			require.NoError(t, mpi.WaitAll(first.Start(), second.Start()))
			require.Equal(t, []int{10 + round, 20 + round}, data)
		}
	})
}

func TestPartitionedMistakes(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		failure := func(_ any, err error) error { return err }
		buf := make([]int32, 6)
		require.ErrorIs(t, failure(mpi.PsendInit(world, buf, 4, 0, 0)), mpi.ErrCount)
		require.ErrorIs(t, failure(mpi.PsendInit(world, buf, -1, 0, 0)), mpi.ErrArg)
		require.ErrorIs(t, failure(mpi.PsendInit(world, buf, 3, 1, 0)), mpi.ErrRank)
		require.ErrorIs(t, failure(mpi.PrecvInit(world, buf, 3, mpi.AnySource, 0)), mpi.ErrRank)
		require.ErrorIs(t, failure(mpi.PrecvInit(world, buf, 3, 0, mpi.AnyTag)), mpi.ErrTag)
		require.ErrorIs(t, mpi.PartitionedSend{}.Pready(0), mpi.ErrRequest)
		require.ErrorIs(t, failure(mpi.PartitionedRecv{}.Parrived(0)), mpi.ErrRequest)

		send, recv := made(mpi.PsendInit(world, buf, 3, 0, 0)), made(mpi.PrecvInit(world, make([]int32, 6), 1, 0, 0))
		require.ErrorIs(t, send.Pready(0), mpi.ErrRequest)
		requests := mpi.StartAll(nil, send.Persistent, recv.Persistent)
		require.ErrorIs(t, failure(send.Start().Wait()), mpi.ErrRequest)
		require.ErrorIs(t, failure(recv.Parrived(1)), mpi.ErrArg)
		require.ErrorIs(t, send.PreadyRange(1, 3), mpi.ErrArg)
		require.ErrorIs(t, send.PreadyRange(1, 0), mpi.ErrArg)
		require.ErrorIs(t, send.PreadyList(2, 0, 2), mpi.ErrRequest)
		require.NoError(t, send.PreadyRange(0, 2), "the calls that failed have marked nothing")
		require.NoError(t, mpi.WaitAll(requests...))

		send, recv = made(mpi.PsendInit(world, buf, 3, mpi.ProcNull, 0)), made(mpi.PrecvInit(world, buf, 2, mpi.ProcNull, 0))
		requests = mpi.StartAll(nil, send.Persistent, recv.Persistent)
		require.NoError(t, send.Pready(1))
		require.True(t, made(recv.Parrived(1)))
		require.NoError(t, mpi.WaitAll(requests...))

		send, recv = made(world.PsendInit(mpi.Buffer{}, 0, 0, 0)), made(world.PrecvInit(mpi.Buffer{}, 0, 0, 0))
		require.NoError(t, mpi.WaitAll(send.Start(), recv.Start()))

		for _, each := range []int{1, 50_000} {
			out := slices.Repeat([]int32{7}, 4*each)
			transfer := func(into mpi.Buffer) (mpi.Status, error) {
				send, recv := made(mpi.PsendInit(world, out, 4, 0, 0)), made(world.PrecvInit(into, 1, 0, 0))
				sent, received := send.Start(), recv.Start()
				require.NoError(t, send.PreadyRange(0, 3))
				made(sent.Wait())
				return received.Wait()
			}
			short, long, floats := make([]int32, 3*each/2), make([]int32, 5*each), make([]float32, 4*each)
			require.ErrorIs(t, failure(transfer(mpi.Slice(short))), mpi.ErrTruncate)
			require.NotContains(t, short, int32(0))
			require.Equal(t, 4*each, mpi.Count[int32](made(transfer(mpi.Slice(long)))))
			require.ErrorIs(t, failure(transfer(mpi.Slice(floats))), mpi.ErrType)
			require.Zero(t, slices.Max(floats))
		}
	})
}

func TestPartitionsFromARankThatHasFinished(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		short, long := make([]byte, 2), make([]byte, 1<<20)
		if world.Rank() == 0 {
			made(mpi.PsendInit(world, short, 2, 1, 0))
			made(mpi.PsendInit(world, long, 2, 1, 0))
			return
		}
		for _, buf := range [][]byte{short, long, nil} {
			recv := made(mpi.PrecvInit(world, buf, 2, 0, 0))
			request := recv.Start()
			require.ErrorContains(t, awaitPartition(recv, 0), "Finalize")
			_, err := request.Wait()
			require.ErrorContains(t, err, "Finalize")
		}
		send := made(mpi.PsendInit(world, long, 2, 0, 0))
		request := send.Start()
		require.NoError(t, send.PreadyRange(0, 1))
		_, err := request.Wait()
		require.ErrorContains(t, err, "Finalize")
	})
}

func TestAPartitionedStartAllocatesNothing(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		for _, size := range []int{64, 64 << 10} {
			send, recv := made(mpi.PsendInit(world, make([]byte, size), 4, 0, 0)), made(mpi.PrecvInit(world, make([]byte, size), 2, 0, 0))
			require.Zero(t, testing.AllocsPerRun(100, func() {
				received, sent := recv.Start(), send.Start()
				if err := cmp.Or(send.Pready(3), send.PreadyList(0, 1, 2), mpi.WaitAll(sent, received)); err != nil {
					t.Error(err)
				}
			}))
		}
	})
}
