package mpi_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/testenv"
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
