package mpi_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestAllocMem(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, _ *mpi.Comm) {
		for _, n := range []int{0, 1, 1000} {
			for range 2 { // the second takes the first one's place
				mem := made(mpi.AllocMem[[3]int16](n))
				require.Equal(t, make([][3]int16, n), mem)
				require.Zero(t, addressOf(mem)%64)
				if presetBytes(mem, 0xff); n > 1 {
					require.ErrorIs(t, mpi.FreeMem(mem[1:]), mpi.ErrBase)
				}
				require.NoError(t, mpi.FreeMem(mem[:0]))
				require.ErrorIs(t, mpi.FreeMem(mem), mpi.ErrBase)
			}
		}
		require.ErrorIs(t, mpi.FreeMem([]int{1}), mpi.ErrBase)
		require.ErrorIs(t, mpi.FreeMem[int](nil), mpi.ErrBase)
		require.ErrorIs(t, errOf(mpi.AllocMem[int](-1)), mpi.ErrSize)
		require.ErrorIs(t, errOf(mpi.AllocMem[int](math.MaxInt)), mpi.ErrNoMem)
		require.ErrorIs(t, errOf(mpi.AllocMem[byte](1<<45)), mpi.ErrNoMem)
		require.ErrorIs(t, errOf(mpi.AllocMem[*int](1)), mpi.ErrType)
		require.ErrorIs(t, errOf(mpi.AllocMem[struct{}](1)), mpi.ErrType)

		kept := made(mpi.AllocMem[int](1))
		kept[0] = 7
		require.NoError(t, mpi.Finalize())
		require.Equal(t, 7, kept[0])
		require.NoError(t, mpi.FreeMem(kept))
		require.ErrorIs(t, errOf(mpi.AllocMem[int](1)), mpi.ErrOther)
	})
}

func TestAllocMemReusesItsMemory(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, _ *mpi.Comm) {
		r := rand.New(rand.NewPCG(4, 1))
		block := func() []byte { return made(mpi.AllocMem[byte](1 << r.IntN(14))) }
		for range 1000 {
			block()
		}
		require.NoError(t, mpi.FreeMem(made(mpi.AllocMem[byte](1<<20))))
		require.NoError(t, testenv.Deny(unix.EPERM, unix.SYS_MEMFD_CREATE))
		for range 100_000 {
			if err := mpi.FreeMem(block()); err != nil {
				t.Fatal(err)
			}
		}
		require.ErrorIs(t, errOf(mpi.AllocMem[byte](8<<20)), mpi.ErrNoMem, "growing does need one")
	})
}

// Without CMA, only memory that is recognised moves in a few messages. A segment
// needs none, and other memory a message for each fragment.
func TestMessagesAndCollectivesRecogniseAllocMem(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		const n = 1 << 16
		me, next, last := world.Rank(), (world.Rank()+1)%3, (world.Rank()+2)%3
		in, out := made(mpi.AllocMem[uint64](3*n + 1))[1:], made(mpi.AllocMem[uint64](3*n + 1))[1:]
		for to := range 3 {
			copy(in[to*n:], cellValues(me, to-1, n))
		}
		sent := func() int {
			return int(made(world.Traffic(next)).SentMessages + made(world.Traffic(last)).SentMessages)
		}
		expect := func(direct bool, want []uint64, call func() error) {
			t.Helper()
			clear(out)
			before := sent()
			require.NoError(t, call())
			require.True(t, slices.Equal(want, out[:len(want)]))
			require.Equal(t, direct, sent() != before)
			require.Less(t, sent()-before, 16)
		}
		column := func(to int) []uint64 {
			return slices.Concat(cellValues(0, to, n), cellValues(1, to, n), cellValues(2, to, n))
		}
		takeSegment(t, world)
		expect(true, slices.Concat(cellValues(last, -1, n), cellValues(last, 0, n), cellValues(last, 1, n)),
			func() error { return errOf(mpi.Sendrecv(world, in, next, 0, out, last, 0)) })
		require.NoError(t, world.Barrier())
		for _, direct := range []bool{true, false} {
			if !direct && me == 1 {
				in = slices.Clone(in)
			}
			expect(direct, column(-1), func() error { return mpi.Allgather(world, in[:n], out) })
			if direct || memcopy.MaxStreamed() >= 8*n { // on some CPUs, blocks this long are always messages
				expect(direct, column(me-1), func() error { return mpi.Alltoall(world, in, out) })
			}
			for _, op := range modelOps {
				expect(direct, op.over(0, 3, n), func() error { return mpi.Allreduce(world, in[:n], out[:n], op.op) })
			}
		}
	}, mpitest.Nodes(0), mpitest.Set("btl", "sm"), mpitest.Set("cma", "off"))
}
