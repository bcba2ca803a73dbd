package mpi_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// sized returns full, or short under -short. CI runs the full suite once, and the
// short one for each transport, with the race detector and under emulation.
func sized[T any](full, short T) T {
	if testing.Short() {
		return short
	}
	return full
}

// protocolSizes has a size for each way in which bytes move: in a record, in one
// fragment, in several eager ones, and in a rendezvous.
var protocolSizes = []int{0, 8, 3000, 100_000, 3 << 20}

// cmaModes runs test with each value of the cma setting.
func cmaModes(t *testing.T, test func(t *testing.T, cma mpitest.Option)) {
	for _, mode := range []string{"auto", "always", "off"} {
		t.Run("cma="+mode, func(t *testing.T) { test(t, mpitest.Set("cma", mode)) })
	}
}

// residues returns n bytes, where byte i is (seed+i) mod 251.
func residues(seed, n int) []byte {
	var period [251]byte
	for i := range period {
		period[i] = byte((seed + i) % len(period))
	}
	return bytes.Repeat(period[:], n/len(period)+1)[:n]
}

// recvResidues receives what residues returns, and checks it.
func recvResidues(t *testing.T, c *mpi.Comm, source, tag, seed, n int) {
	t.Helper()
	got := make([]byte, n)
	status, err := mpi.Recv(c, got, source, tag)
	require.NoError(t, err)
	require.Equal(t, n, mpi.Count[byte](status))
	require.True(t, bytes.Equal(residues(seed, n), got), "%d bytes from rank %d", n, source)
}

func recvInt(t *testing.T, c *mpi.Comm, source, tag int) int {
	t.Helper()
	got := []int{-1}
	_, err := mpi.Recv(c, got, source, tag)
	require.NoError(t, err)
	return got[0]
}

// exchangeWithAll has each rank swap n bytes with every rank that it can name.
func exchangeWithAll(t *testing.T, c *mpi.Comm, n int) {
	peers := c.Size()
	if c.IsInter() {
		peers = c.RemoteSize()
	}
	var sends []mpi.Request
	out := residues(c.Rank(), n)
	for peer := range peers {
		sends = append(sends, mpi.Isend(c, out, peer, 0))
	}
	for peer := range peers {
		recvResidues(t, c, peer, 0, peer, n)
	}
	require.NoError(t, mpi.WaitAll(sends...))
}

// raiseFlag and computeUntil let ranks tell each other things without MPI.
func raiseFlag(t *testing.T, dir, name string) {
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
}

func computeUntil(t *testing.T, dir, name string) {
	for deadline := time.Now().Add(5 * time.Minute); ; {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return
		}
		require.True(t, time.Now().Before(deadline), "%s did not happen while this rank computed", name)
	}
}
