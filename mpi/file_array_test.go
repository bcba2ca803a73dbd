package mpi_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

// Each element of the array is its own index. testdata/array.c has the same one.
var arrayShape = []int{13, 10, 17}

// An arrayPart is what one rank holds of the array.
type arrayPart struct {
	filetype *mpi.Datatype
	values   []float64
}

func arrayValues(owns func(dimension, index int) bool) (values []float64) {
	for i := range arrayShape[0] * arrayShape[1] * arrayShape[2] {
		if owns(0, i/arrayShape[2]/arrayShape[1]) && owns(1, i/arrayShape[2]%arrayShape[1]) && owns(2, i%arrayShape[2]) {
			values = append(values, float64(i))
		}
	}
	return values
}

// arrayParts returns this rank's part as a subarray and as a darray.
func arrayParts(t *testing.T, c *mpi.Comm) []arrayPart {
	grid := [][]int{1: {1, 1, 1}, {1, 1, 2}, {1, 3, 1}, {2, 1, 2}, {1, 1, 5}, {1, 2, 3}, {7, 1, 1}, {2, 2, 2}}[c.Size()]
	coords := []int{c.Rank() / grid[2] / grid[1], c.Rank() / grid[2] % grid[1], c.Rank() % grid[2]}
	start, size := make([]int, 3), make([]int, 3)
	for d, n := range arrayShape {
		start[d] = n * coords[d] / grid[d]
		size[d] = n*(coords[d]+1)/grid[d] - start[d]
	}
	blocks := []int{(arrayShape[0] + grid[0] - 1) / grid[0], 1, 3}
	dealt := []mpi.Distribution{mpi.DistributeBlock, mpi.DistributeCyclic, mpi.DistributeCyclic}
	return []arrayPart{{
		valueOf(mpi.Subarray(arrayShape, size, start, mpi.RowMajor, mpi.TypeOf[float64]())).in(t),
		arrayValues(func(d, i int) bool { return start[d] <= i && i < start[d]+size[d] }),
	}, {
		valueOf(mpi.Darray(c.Size(), c.Rank(), arrayShape, dealt, blocks, grid, mpi.RowMajor, mpi.TypeOf[float64]())).in(t),
		arrayValues(func(d, i int) bool { return i/blocks[d]%grid[d] == coords[d] }),
	}}
}

func (p arrayPart) open(t *testing.T, c *mpi.Comm, name string, mode mpi.FileMode, rep mpi.Representation) *mpi.File {
	f := valueOf(mpi.OpenFile(c, name, mode, map[string]string{"cb_buffer_size": "4096"})).in(t)
	require.NoError(t, f.SetView(0, mpi.TypeOf[float64](), p.filetype, rep))
	return f
}

func (p arrayPart) verify(t *testing.T, f *mpi.File) {
	got := make([]float64, len(p.values)+1)
	require.Equal(t, p.values, got[:valueOf(mpi.ReadAll(f, got, 0)).in(t)])
}

var byteOrders = []struct {
	rep   mpi.Representation
	order binary.ByteOrder
}{{mpi.Native, binary.NativeEndian}, {mpi.External32, binary.BigEndian}}

func TestArrayFileIsWhatOneProcessWrites(t *testing.T) {
	for _, ranks := range sized(upTo(9)[1:], []int{1, 4}) {
		for _, nodes := range [][]int{{0}, {0, 1, 1}}[:min(ranks, 2)] {
			t.Run(fmt.Sprint(ranks, nodes), func(t *testing.T) {
				mpitest.Run(t, ranks, func(t *testing.T, world *mpi.Comm) {
					name := filepath.Join(mpitest.Dir(t), "array")
					for _, part := range arrayParts(t, world) {
						for _, form := range byteOrders {
							want := valueOf(binary.Append(nil, form.order, arrayValues(func(int, int) bool { return true }))).in(t)
							f := part.open(t, world, name, createFile|mpi.FileDeleteOnClose, form.rep)
							for _, write := range []func(*mpi.File, []float64, int64) error{mpi.WriteAll[float64], mpi.Write[float64]} {
								require.NoError(t, f.SetSize(0))
								require.NoError(t, write(f, part.values, 0))
								require.NoError(t, world.Barrier())
								require.True(t, bytes.Equal(want, valueOf(os.ReadFile(name)).in(t)))
							}
							part.verify(t, f)
							require.NoError(t, f.Close())
						}
					}
				}, mpitest.Nodes(nodes...))
			})
		}
	}
}

func TestFilesPassBetweenTandemAndMPICH(t *testing.T) {
	compiler, launcher := testenv.Program(t, "mpicc.mpich"), testenv.Program(t, "mpiexec.mpich")
	dir := mpitest.Dir(t)
	program := filepath.Join(dir, "array")
	run := func(args ...string) {
		output, err := exec.CommandContext(t.Context(), args[0], args[1:]...).CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
	mpich := func(verb, writer string) {
		for _, form := range byteOrders {
			// On one node MPICH then needs no network.
			run("env", "UCX_TLS=self,sm", launcher, "-launcher", "fork", "-hosts", "127.0.0.1", "-n", "2", program, verb, filepath.Join(dir, writer+string(form.rep)), string(form.rep))
		}
	}
	if os.Getenv("TANDEM_RANK") == "" {
		run(compiler, "-o", program, filepath.Join("testdata", "array.c"))
		mpich("write", "mpich")
	}
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		for i, part := range arrayParts(t, world) {
			rep := byteOrders[i].rep
			f := part.open(t, world, filepath.Join(dir, "mpich"+string(rep)), mpi.FileReadOnly, rep)
			part.verify(t, f)
			require.NoError(t, f.Close())
			f = part.open(t, world, filepath.Join(dir, "tandem"+string(rep)), createFile, rep)
			require.NoError(t, mpi.WriteAll(f, part.values, 0))
			require.NoError(t, f.Close())
		}
	})
	mpich("read", "tandem")
}
