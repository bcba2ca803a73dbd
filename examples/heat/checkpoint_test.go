package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func contents(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

// Three ranks save a checkpoint, and are killed with half of the next one written.
// Four go on from it, and end with the plate of a run that never stopped.
func TestRestartAfterACrash(t *testing.T) {
	const size = 47
	dir := mpitest.Dir(t)
	checkpoint := filepath.Join(dir, "plate")
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		tile, err := newTile(world, size)
		require.NoError(t, err)
		s := newSolver(tile)
		for s.steps < 7 {
			_, err = s.step()
			require.NoError(t, err)
		}
		require.NoError(t, s.save(checkpoint))
		s.steps++
		limit := uint64(size * size * 4)
		require.NoError(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: limit, Max: limit}))
		require.ErrorIs(t, s.save(checkpoint), mpi.ErrIO)
		require.NoError(t, world.Barrier())
		require.NoError(t, unix.Kill(os.Getpid(), unix.SIGKILL))
	}, mpitest.Outcome(func(status int, output string) {
		require.Equal(t, 128+int(unix.SIGKILL), status, output)
		require.FileExists(t, checkpoint+".partial")
	}))

	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		var plates [2][]float64
		for i, path := range []string{checkpoint + ".missing", checkpoint} {
			tile, err := newTile(world, size)
			require.NoError(t, err)
			s := newSolver(tile)
			require.NoError(t, s.restore(path, io.Discard))
			require.Equal(t, 7*i, s.steps)
			require.NoError(t, s.solve(1e-8, path, io.Discard))
			plates[i], err = s.collect()
			require.NoError(t, err)
		}
		require.Equal(t, plates[0], plates[1])
		require.Equal(t, contents(t, checkpoint+".missing"), contents(t, checkpoint))
		require.NoFileExists(t, checkpoint+".partial")
	})
}

// The fixture is from "--size 12 --tolerance 1e-300", and must never be remade.
func TestVersion1Checkpoint(t *testing.T) {
	fixture := contents(t, filepath.Join("testdata", "version1.checkpoint"))
	dir := mpitest.Dir(t)
	path := filepath.Join(dir, "plate")
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		restart := func(data []byte, size int) (string, error) {
			if world.Rank() == 0 {
				require.NoError(t, os.WriteFile(path, data, 0o600))
			}
			var log strings.Builder
			err := run(world, options{size: size, tolerance: 1e-8, checkpoint: path, out: filepath.Join(dir, "plate.png")}, &log)
			require.Equal(t, data, contents(t, path))
			require.NoError(t, world.Barrier())
			return log.String(), err
		}
		log, err := restart(fixture, 12)
		require.NoError(t, err)
		if world.Rank() == 0 {
			require.Contains(t, log, "after step 100\n")
			require.Contains(t, log, "converged after 200 steps\nverified")
		}
		tile, err := newTile(world, 12)
		require.NoError(t, err)
		s := newSolver(tile)
		require.NoError(t, s.restore(path, io.Discard))
		require.NoError(t, s.save(path+".again"))
		require.Equal(t, fixture, contents(t, path+".again"))

		_, err = restart(fixture, 13)
		require.ErrorContains(t, err, "--size 12")

		flipped := func(at int) []byte {
			data := bytes.Clone(fixture)
			data[at] ^= 2
			return data
		}
		for _, bad := range []struct {
			data      []byte
			complaint string
		}{
			{[]byte{}, "no checkpoint"}, {flipped(0), "no checkpoint"}, {flipped(11), "version 3"},
			{flipped(23), "damaged"}, {flipped(500), "damaged"}, {fixture[:len(fixture)-8], "cut short"},
		} {
			_, err = restart(bad.data, 12)
			require.ErrorContains(t, err, bad.complaint)
		}
	})
}
