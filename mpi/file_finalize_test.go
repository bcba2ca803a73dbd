package mpi_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestFileCallsNameARankThatHasFinished(t *testing.T) {
	for name, call := range map[string]func(*mpi.File) error{
		"WriteAll": func(f *mpi.File) error { return mpi.WriteAll(f, []byte{1}, 0) },
		"Close":    (*mpi.File).Close,
		"Finalize": func(f *mpi.File) error { mpi.IwriteAll(f, []byte{1}, 0); return mpi.Finalize() },
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(mpitest.Dir(t), "file")
			for node := range 2 {
				mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
					f, err := mpi.OpenFile(world, path, createFile, nil)
					require.NoError(t, err)
					if world.Rank() == 0 {
						assert.ErrorContains(t, call(f), "rank 1 has entered Finalize")
					}
				}, mpitest.Nodes(0, node))
			}
		})
	}
}
