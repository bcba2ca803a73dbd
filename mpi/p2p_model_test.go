package mpi_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// protocolLimits are the sizes at which a message changes its path: a line, a slot, a bounce buffer, a record
// with an id and without, a cell, the fragment sizes, the eager limit and a bulk message.
var protocolLimits = []int{1, 8, 40, 192, 232, 640, 1<<10 - 8, 1 << 10, 4 << 10, 8 << 10, 16 << 10, 32 << 10, 64 << 10, 128 << 10, 256 << 10, 1 << 20}

const largestDrawn = 1<<20 + 1

// A modelBuffer is size bytes, either in a row or with a gap after every three.
type modelBuffer struct {
	size    int
	strided bool
	shared  bool // from AllocMem
}

func drawBuffer(random *rand.Rand) modelBuffer {
	limit := protocolLimits[random.IntN(len(protocolLimits))]
	b := modelBuffer{size: limit + random.IntN(3) - 1, strided: random.IntN(5) == 0, shared: random.IntN(4) == 0}
	if b.strided {
		b.size -= b.size % 3
	}
	return b
}

// lay puts packed bytes where the buffer holds them, in memory with a spare end.
func (b modelBuffer) lay(packed []byte) []byte {
	if !b.strided {
		return append(slices.Clip(packed), make([]byte, b.size-len(packed)+8)...)
	}
	mem := make([]byte, b.size/3*4+8)
	for i, v := range packed {
		mem[i/3*4+i%3] = v
	}
	return mem
}

func (b modelBuffer) make(t *testing.T, packed []byte) ([]byte, mpi.Buffer) {
	mem := b.lay(packed)
	if b.shared {
		shared, err := mpi.AllocMem[byte](len(mem))
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, mpi.FreeMem(shared)) })
		mem = append(shared[:0], mem...)
	}
	if !b.strided {
		return mem, mpi.Slice(mem[:b.size])
	}
	layout, err := mpi.Vector(b.size/3, 3, 4, mpi.TypeOf[byte]())
	require.NoError(t, err)
	return mem, mpi.View(mem, 1, layout)
}

type modelSend struct {
	modelBuffer
	dest, tag, seed, mode int
}

type modelRecv struct {
	modelBuffer
	source, tag int
	mem         []byte
	request     mpi.Request
	status      mpi.Status
	err         error
}

func (r *modelRecv) accepts(source int, s modelSend) bool {
	return (r.source == mpi.AnySource || r.source == source) && (r.tag == mpi.AnyTag || r.tag == s.tag)
}

// runRandomProgram has every rank send to and receive from every rank, itself
// included. Only the starts are ordered; each operation is waited for by a
// goroutine of its own. Random receives are followed by enough that take
// anything, and those left over are cancelled.
func runRandomProgram(t *testing.T, world *mpi.Comm, seed uint64) {
	n, me := world.Size(), world.Rank()
	common, own := rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, uint64(me)+1))
	var outgoing []modelSend
	incoming, expected := make([][]modelSend, n), 0
	for source := range n {
		for range 16 {
			s := modelSend{drawBuffer(common), common.IntN(n), common.IntN(3), common.IntN(251), common.IntN(5)}
			if source == me {
				outgoing = append(outgoing, s)
			}
			if s.dest == me {
				incoming[source] = append(incoming[source], s)
				expected++
			}
		}
	}
	recvs := make([]*modelRecv, 2*expected)
	for i := range recvs {
		r := &modelRecv{modelBuffer: drawBuffer(own), source: mpi.AnySource, tag: mpi.AnyTag}
		if i < expected {
			r.source, r.tag = own.IntN(n+1)-1, []int{0, 1, 2, mpi.AnyTag}[own.IntN(4)]
			if own.IntN(3) != 0 {
				r.size = largestDrawn + 1
			}
		}
		recvs[i] = r
	}

	var waiters, received sync.WaitGroup
	received.Add(expected)
	for posted, sent := 0, 0; posted < len(recvs) || sent < len(outgoing); {
		if sent < len(outgoing) && (posted == len(recvs) || own.IntN(2) == 0) {
			s := outgoing[sent]
			_, b := s.make(t, residues(s.seed, s.size))
			start := []func(mpi.Buffer, int, int) mpi.Request{world.Issend, world.Ibsend, world.Isend}[min(s.mode, 2)]
			request := start(b, s.dest, s.tag)
			waiters.Go(func() { assert.NoError(t, errOf(request.Wait())) })
			sent++
			continue
		}
		r := recvs[posted]
		var b mpi.Buffer
		r.mem, b = r.make(t, nil)
		r.request = world.Irecv(b, r.source, r.tag)
		waiters.Go(func() {
			if r.status, r.err = r.request.Wait(); !r.status.Cancelled() {
				received.Done()
			}
		})
		posted++
	}
	received.Wait()
	for _, r := range recvs {
		require.NoError(t, r.request.Cancel())
	}
	waiters.Wait()
	require.NoError(t, mpi.FlushBuffered())
	require.NoError(t, world.Barrier())
	checkAgainstModel(t, recvs, incoming)
}

// checkAgainstModel replays MPI's rule. Receives are served in the order of their
// posting, each with the oldest remaining message that it accepts from its
// source. Only the choice of that source is free.
func checkAgainstModel(t *testing.T, recvs []*modelRecv, incoming [][]modelSend) {
	for _, r := range recvs {
		oldest := func(source int) int {
			return slices.IndexFunc(incoming[source], func(s modelSend) bool { return r.accepts(source, s) })
		}
		var stored []byte
		if r.status.Cancelled() {
			for source := range incoming {
				require.Negative(t, oldest(source), "a later receive overtook this one")
			}
		} else {
			source := r.status.Source
			i := oldest(source)
			require.GreaterOrEqual(t, i, 0, "no such message was sent")
			s := incoming[source][i]
			incoming[source] = slices.Delete(incoming[source], i, i+1)
			stored = residues(s.seed, min(s.size, r.size))
			require.Equal(t, s.tag, r.status.Tag)
			require.Equal(t, s.size > r.size, errors.Is(r.err, mpi.ErrTruncate))
			require.Equal(t, s.size > r.size, r.err != nil)
		}
		require.Equal(t, len(stored), mpi.Count[byte](r.status))
		require.True(t, bytes.Equal(r.lay(stored), r.mem), "%+v", r.modelBuffer)
	}
	require.Empty(t, slices.Concat(incoming...))
}

func TestRandomProgramsAgreeWithTheModel(t *testing.T) {
	cmaModes(t, func(t *testing.T, cma mpitest.Option) {
		// Two ranks have a core each on most machines, and four oversubscribe some.
		for i, c := range []struct {
			ranks  int
			budget string
		}{{2, "64M"}, {2, "0"}, {4, "256K"}} {
			mpitest.Run(t, c.ranks, func(t *testing.T, world *mpi.Comm) {
				for seed := range sized(8, 2) {
					t.Run("", func(t *testing.T) { runRandomProgram(t, world, uint64(100*i+seed)) })
				}
			}, cma, mpitest.Set("unexpected_budget", c.budget))
		}
	})
}
