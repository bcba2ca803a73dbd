package mpi_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func exchangeSmallAndLarge(t *testing.T, world *mpi.Comm) {
	for _, n := range []int{16, 256 << 10, 512 << 10, 1 << 20} {
		exchangeWithAll(t, world, n)
	}
}

var alwaysCMA = mpitest.Set("cma", "always")

// Yama and Docker refuse with EPERM, and a kernel without the calls with ENOSYS.
func TestRefusedCMAFallsBackToCopying(t *testing.T) {
	for _, errno := range []unix.Errno{unix.EPERM, unix.ENOSYS} {
		for _, refused := range []int{1, 2} { // how many of the ranks
			mpitest.Run(t, 2, exchangeSmallAndLarge, alwaysCMA, mpitest.BeforeInit(func(t *testing.T, rank int) {
				if rank < refused {
					require.NoError(t, testenv.DenyCMA(errno))
				}
			}))
		}
	}
}

func TestCMALostAfterItsProbe(t *testing.T) {
	for loser := range 2 {
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			exchangeSmallAndLarge(t, world)
			if world.Rank() == loser {
				require.NoError(t, testenv.DenyCMA(unix.EPERM))
			}
			if world.Rank() == 0 { // both wait, so each is to copy a half
				require.NoError(t, mpi.Send(world, residues(1, 1<<20), 1, 1))
			} else {
				recvResidues(t, world, 0, 1, 1, 1<<20)
			}
		}, alwaysCMA)
	}
}

func TestRanksInOtherNamespaces(t *testing.T) {
	user := []string{testenv.Program(t, "unshare"), "--user", "--map-root-user"}
	pid := append(user[:3:3], "--pid", "--fork", "--kill-child")
	if out, err := exec.Command(pid[0], append(pid[1:], "true")...).CombinedOutput(); err != nil {
		testenv.Missing(t, "needs user namespaces: %s", out)
	}
	mpitest.Run(t, 3, exchangeSmallAndLarge, alwaysCMA, mpitest.Wrapper(user, 2))
	// Each rank is process 1, so a peer's id names the reader itself.
	mpitest.Run(t, 3, exchangeSmallAndLarge, alwaysCMA, mpitest.Wrapper(pid))
}

func TestUnusableSegmentDirectory(t *testing.T) {
	readOnly := filepath.Join(mpitest.Dir(t), "read-only")
	require.NoError(t, os.MkdirAll(readOnly, 0o555))
	for _, dir := range []string{readOnly, filepath.Join(readOnly, "missing"), "/proc/self"} {
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			require.NoError(t, mpi.Send(world, []int{7}, 1-world.Rank(), 0))
			require.Equal(t, 7, recvInt(t, world, 1-world.Rank(), 0))
		}, mpitest.Set("shm_dir", dir))
	}
	left, err := os.ReadDir(readOnly)
	require.NoError(t, err)
	require.Empty(t, left)
}

// More ranks than fast boxes, so that the queue carries most of it.
func TestManyRanksExchange(t *testing.T) {
	mpitest.Run(t, 20, func(t *testing.T, world *mpi.Comm) {
		for round := range sized(20, 8) {
			exchangeWithAll(t, world, []int{8, 500, 20_000, 1}[round%4])
		}
	})
}

func TestMessageAboveTwoGiB(t *testing.T) {
	const size = 1<<31 + 4096
	testenv.Gigabytes(t, 4)
	markers := []int{0, 2147479551, 2147479552, size - 1}
	for _, mode := range []string{"auto", "always"} {
		dir := mpitest.Dir(t)
		mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
			buf := make([]byte, size)
			_ = unix.Madvise(buf, unix.MADV_HUGEPAGE) // only to fault it in sooner
			if world.Rank() == 0 {
				for i, at := range markers {
					buf[at] = byte(i + 1)
				}
				send := mpi.Isend(world, buf, 1, 0)
				if mode == "always" { // so that the receiver reads all of it
					computeUntil(t, dir, "received")
				}
				require.NoError(t, errOf(send.Wait()))
				return
			}
			status, err := mpi.Recv(world, buf, 0, 0)
			require.NoError(t, err)
			require.Equal(t, size, mpi.Count[byte](status))
			for i, at := range markers {
				require.Equal(t, byte(i+1), buf[at])
			}
			if mode == "always" {
				raiseFlag(t, dir, "received")
			}
		}, mpitest.Set("cma", mode))
	}
}
