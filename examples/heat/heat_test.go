package main

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestSameOnAnyNumberOfRanks(t *testing.T) {
	const size = 47
	counts := []int{1, 2, 3, 4, 5, 6, 7, 9}
	file := func(ranks int, ext string) string { return filepath.Join(mpitest.Dir(t), fmt.Sprint(ranks, ext)) }
	for _, ranks := range counts {
		out, logFile := file(ranks, ".png"), file(ranks, ".log")
		mpitest.Run(t, ranks, func(t *testing.T, world *mpi.Comm) {
			var log strings.Builder
			require.NoError(t, run(world, options{size: size, tolerance: 1e-8, out: out}, &log))
			if world.Rank() != 0 {
				require.Empty(t, log.String())
				return
			}
			convergence, found := strings.CutSuffix(log.String(), "wrote "+out+"\n")
			require.True(t, found, log.String())
			require.NoError(t, os.WriteFile(logFile, []byte(convergence), 0o600))
		})
	}

	read := func(ranks int, ext string) []byte {
		data, err := os.ReadFile(file(ranks, ext))
		require.NoError(t, err)
		return data
	}
	require.Contains(t, string(read(1, ".log")), "verified")
	for _, ranks := range counts[1:] {
		require.Equal(t, string(read(1, ".log")), string(read(ranks, ".log")), "%d ranks", ranks)
		require.Equal(t, read(1, ".png"), read(ranks, ".png"), "%d ranks", ranks)
	}
	picture, err := png.Decode(bytes.NewReader(read(1, ".png")))
	require.NoError(t, err)
	for _, h := range heaters {
		red, _, blue, _ := picture.At(int(h.x*size), int(h.y*size)).RGBA()
		require.Equal(t, h.power > 0, red > blue, "the colour at %v", h)
	}
}

func TestOptionsAndFailures(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		t.Setenv("TMPDIR", t.TempDir())
		var log strings.Builder
		require.NoError(t, run(world, options{size: 3, tolerance: 1e-8, timing: true}, &log))
		if world.Rank() == 0 {
			require.Contains(t, log.String(), "communicating")
			_, path, _ := strings.Cut(log.String(), "wrote ")
			require.Equal(t, os.TempDir(), filepath.Dir(path))
			require.FileExists(t, strings.TrimSpace(path))
		}

		require.ErrorContains(t, run(world, options{size: 2, tolerance: 1}, io.Discard), "raise --size")
		require.ErrorContains(t, run(world, options{size: -1, tolerance: 1}, io.Discard), "--size")
		require.ErrorContains(t, run(world, options{size: 9}, io.Discard), "--tolerance")
		require.ErrorContains(t, run(world, options{size: 20, tolerance: 1e-300}, io.Discard), "no convergence")

		tile, err := newTile(world, 47)
		require.NoError(t, err)
		require.ErrorContains(t, newSolver(tile).verify(1e-8, io.Discard), "off by", "an unsolved plate")
	})
}
