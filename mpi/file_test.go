package mpi_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

const createFile = mpi.FileReadWrite | mpi.FileCreate

// outcome holds a call's two results, so that one line can check and use them.
type outcome[T any] struct {
	value T
	err   error
}

func valueOf[T any](value T, err error) outcome[T] { return outcome[T]{value, err} }

func (o outcome[T]) in(t *testing.T) T {
	t.Helper()
	require.NoError(t, o.err)
	return o.value
}

func openFile(t *testing.T, c *mpi.Comm, name string, mode mpi.FileMode) *mpi.File {
	t.Helper()
	return valueOf(mpi.OpenFile(c, name, mode, nil)).in(t)
}

// interleave gives the ranks pieces of the file in turn.
func interleave(t *testing.T, c *mpi.Comm, f *mpi.File, piece int) {
	t.Helper()
	block := valueOf(mpi.Contiguous(piece, mpi.TypeOf[byte]())).in(t)
	filetype := valueOf(mpi.Resized(block, 0, piece*c.Size())).in(t)
	require.NoError(t, f.SetView(int64(piece*c.Rank()), mpi.TypeOf[byte](), filetype, mpi.Native))
}

// A fileCheck gets the name of a file that does not exist yet.
type fileCheck struct {
	name string
	run  func(t *testing.T, world *mpi.Comm, name string)
}

// runFileChecks runs all checks in one job of three ranks, on one node and on two.
func runFileChecks(t *testing.T, checks ...fileCheck) {
	for _, nodes := range [][]int{{0, 0, 0}, {0, 1, 0}} {
		t.Run(fmt.Sprint(nodes), func(t *testing.T) {
			dir := mpitest.Dir(t)
			mpitest.Run(t, len(nodes), func(t *testing.T, world *mpi.Comm) {
				for _, c := range checks {
					if !t.Run(c.name, func(t *testing.T) { c.run(t, world, filepath.Join(dir, c.name)) }) {
						return
					}
				}
			}, mpitest.Nodes(nodes...))
		})
	}
}

func TestFile(t *testing.T) {
	runFileChecks(t,
		fileCheck{"queries", checkFileQueries},
		fileCheck{"sizes", checkFileSizes},
		fileCheck{"append", checkAppend},
		fileCheck{"sequential", checkSequential},
		fileCheck{"empty views", checkEmptyViews},
		fileCheck{"far offsets", checkFarOffsets},
		fileCheck{"shared pointer", checkSharedPointer},
		fileCheck{"computing ranks", checkComputingRanks},
		fileCheck{"many requests", checkManyFileRequests},
		fileCheck{"atomic", checkAtomicMode},
		fileCheck{"neighbours' bytes", checkNeighboursBytes},
		fileCheck{"large", checkLargeAccesses},
		fileCheck{"io", checkFileInterfaces},
	)
}

func checkFileQueries(t *testing.T, world *mpi.Comm, name string) {
	mode := createFile | mpi.FileUniqueOpen | mpi.FileDeleteOnClose
	f := valueOf(mpi.OpenFile(world, name, mode, map[string]string{
		"file_perm": "0600", "cb_nodes": "99", "cb_buffer_size": fmt.Sprint(10_000 * (world.Rank() + 1)), "unknown": "x",
	})).in(t)
	assert.Equal(t, map[string]string{"filename": name, "cb_nodes": "3", "cb_buffer_size": "8192", "collective_buffering": "automatic"},
		valueOf(f.Hints()).in(t))
	assert.EqualValues(t, 0o600, valueOf(os.Stat(name)).in(t).Mode())
	assert.Equal(t, mode, valueOf(f.Mode()).in(t))
	assert.Equal(t, world.Group(), valueOf(f.Group()).in(t))
	assert.False(t, valueOf(f.Atomic()).in(t))

	disp, etype, filetype, rep, err := f.View()
	assert.Equal(t, []any{int64(0), mpi.TypeOf[byte](), mpi.TypeOf[byte](), mpi.Native, nil}, []any{disp, etype, filetype, rep, err})
	type padded struct {
		A float64
		B int16
	}
	pair := valueOf(mpi.Contiguous(2, mpi.TypeOf[padded]())).in(t)
	assert.Equal(t, 32, valueOf(f.TypeExtent(pair)).in(t))
	every3rd := valueOf(mpi.Vector(2, 1, 3, mpi.TypeOf[int16]())).in(t)
	require.NoError(t, f.SetView(5, mpi.TypeOf[int16](), every3rd, mpi.External32))
	disp, etype, filetype, rep, err = f.View()
	assert.Equal(t, []any{int64(5), mpi.TypeOf[int16](), every3rd, mpi.External32, nil}, []any{disp, etype, filetype, rep, err})
	assert.Equal(t, 8, valueOf(f.TypeExtent(every3rd)).in(t))

	require.NoError(t, mpi.WriteAll(f, []int16{0x102, 0x304, 0x506}, mpi.AtPointer))
	assert.Equal(t, []byte{0, 0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 3, 4, 5, 6}, valueOf(os.ReadFile(name)).in(t))
	assert.EqualValues(t, 1, valueOf(f.Seek(-2, io.SeekCurrent)).in(t))
	assert.EqualValues(t, 2, valueOf(f.Seek(-1, io.SeekEnd)).in(t))
	assert.EqualValues(t, 4, valueOf(f.SeekShared(1, io.SeekEnd)).in(t))
	assert.EqualValues(t, 2, valueOf(f.SeekShared(-2, io.SeekCurrent)).in(t))
	assert.EqualValues(t, 2, valueOf(f.SharedPosition()).in(t))
	require.NoError(t, f.SetView(0, etype, etype, mpi.Native))
	assert.Zero(t, valueOf(f.Position()).in(t))
	assert.Zero(t, valueOf(f.SharedPosition()).in(t))

	require.NoError(t, f.Close())
	assert.NoFileExists(t, name)
}

func checkFileSizes(t *testing.T, world *mpi.Comm, name string) {
	f := openFile(t, world, name, createFile)
	require.NoError(t, mpi.WriteAll(f, []byte{byte(1 + world.Rank())}, int64(world.Rank())))
	require.NoError(t, f.Preallocate(2))
	assert.EqualValues(t, 3, valueOf(f.Size()).in(t))
	require.NoError(t, f.Preallocate(100_000))
	assert.EqualValues(t, 100_000, valueOf(f.Size()).in(t))
	require.NoError(t, f.SetSize(2))
	require.NoError(t, f.SetSize(4))
	require.NoError(t, f.Sync())

	got := []byte{9, 9, 9, 9, 9, 9}
	assert.Equal(t, 4, valueOf(mpi.Read(f, got, 0)).in(t))
	assert.Equal(t, []byte{1, 2, 0, 0, 9, 9}, got)
	assert.Equal(t, 4-2*world.Rank(), valueOf(mpi.ReadAll(f, got, int64(2*world.Rank()))).in(t))
	assert.Zero(t, valueOf(mpi.Read(f, got, 1000)).in(t))
	assert.Equal(t, 1, valueOf(mpi.Read(f, make([]int16, 4), 1)).in(t))
	require.NoError(t, f.Close())
	if world.Rank() == 0 {
		require.NoError(t, mpi.DeleteFile(name))
		assert.NoFileExists(t, name)
	}
}

func checkAppend(t *testing.T, world *mpi.Comm, name string) {
	for round := range int64(2) {
		f := openFile(t, world, name, mpi.FileWriteOnly|mpi.FileCreate|mpi.FileAppend)
		assert.Equal(t, 6*round, valueOf(f.Position()).in(t))
		assert.Equal(t, 6*round, valueOf(f.SharedPosition()).in(t))
		require.NoError(t, mpi.WriteAll(f, bytes.Repeat([]byte{"abc"[world.Rank()]}, 1+world.Rank()), mpi.AtShared))
		require.NoError(t, f.Close())
	}
	assert.Equal(t, "abbcccabbccc", string(valueOf(os.ReadFile(name)).in(t)))
}

func checkSequential(t *testing.T, world *mpi.Comm, name string) {
	word := mpi.TypeOf[int16]()
	f := openFile(t, world, name, mpi.FileWriteOnly|mpi.FileCreate|mpi.FileSequential)
	require.NoError(t, mpi.WriteAll(f, []byte{"abc"[world.Rank()]}, mpi.AtShared))
	require.NoError(t, f.SetView(mpi.DisplacementCurrent, word, word, mpi.External32))
	disp, _, _, _, _ := f.View()
	assert.EqualValues(t, 3, disp)
	require.NoError(t, f.WriteAllBegin(mpi.Slice([]int16{int16(world.Rank())}), mpi.AtShared))
	assert.Equal(t, 1, mpi.Count[int16](valueOf(f.WriteAllEnd()).in(t)))
	for _, err := range []error{
		mpi.Write(f, []int16{1}, 0), mpi.WriteAll(f, []int16{1}, mpi.AtPointer), f.SetSize(0), f.Preallocate(9),
		valueOf(f.Seek(0, io.SeekStart)).err, valueOf(f.SeekShared(0, io.SeekStart)).err, valueOf(f.SharedPosition()).err,
	} {
		assert.ErrorIs(t, err, mpi.ErrUnsupportedOperation)
	}
	assert.ErrorIs(t, f.SetView(0, word, word, mpi.Native), mpi.ErrArg)
	require.NoError(t, f.Close())
	assert.Equal(t, "abc\x00\x00\x00\x01\x00\x02", string(valueOf(os.ReadFile(name)).in(t)))

	f = openFile(t, world, name, mpi.FileReadOnly|mpi.FileSequential)
	got := make([]byte, 4)
	n := valueOf(mpi.ReadAll(f, got, mpi.AtShared)).in(t)
	assert.Equal(t, []string{"abc\x00", "\x00\x00\x01\x00", "\x02"}[world.Rank()], string(got[:n]))
	require.NoError(t, f.Close())
}

func checkEmptyViews(t *testing.T, world *mpi.Comm, name string) {
	f := openFile(t, world, name, createFile|mpi.FileDeleteOnClose)
	require.NoError(t, f.SetHints(map[string]string{"collective_buffering": " TRUE "}))
	data := []int32{1, 2}[:world.Rank()]
	filetype := valueOf(mpi.Contiguous(len(data), mpi.TypeOf[int32]())).in(t)
	require.NoError(t, f.SetView(0, mpi.TypeOf[int32](), filetype, mpi.Native))
	require.NoError(t, mpi.WriteAll(f, data, 0))
	assert.Equal(t, []int{0, 2, 2}[world.Rank()], valueOf(mpi.ReadAll(f, make([]int32, 5), 0)).in(t))
	if world.Rank() == 0 {
		assert.ErrorIs(t, mpi.Write(f, []int32{1}, 0), mpi.ErrType)
		assert.Zero(t, valueOf(f.Seek(0, io.SeekEnd)).in(t))
	}
	valueOf(f.WriteAll(mpi.Buffer{}, 1000)).in(t)
	assert.EqualValues(t, 8, valueOf(f.Size()).in(t))
	require.NoError(t, f.Close())
}

// The file is sparse, and the empty windows between its pieces must cost nothing.
func checkFarOffsets(t *testing.T, world *mpi.Comm, name string) {
	const stride = 5 << 30
	f := openFile(t, world, name, createFile|mpi.FileDeleteOnClose)
	require.NoError(t, f.SetHints(map[string]string{"cb_buffer_size": "4096"}))
	filetype := valueOf(mpi.Resized(mpi.TypeOf[int64](), 0, stride)).in(t)
	require.NoError(t, f.SetView(int64(8*world.Rank()), mpi.TypeOf[int64](), filetype, mpi.Native))
	want, got := []int64{1 + int64(world.Rank()), 7, 8, 9}, make([]int64, 9)
	require.NoError(t, mpi.WriteAll(f, want, 0))
	assert.EqualValues(t, 3*stride+24, valueOf(f.Size()).in(t))
	assert.Equal(t, want, got[:valueOf(mpi.ReadAll(f, got, 0)).in(t)])
	assert.Equal(t, want[2:], got[:valueOf(mpi.Read(f, got, 2)).in(t)])
	raw := make([]byte, 1)
	valueOf(f.ReadAt(raw, 3*stride+16)).in(t)
	assert.EqualValues(t, 9, raw[0])
	require.NoError(t, f.Close())
}

func checkSharedPointer(t *testing.T, world *mpi.Comm, name string) {
	const goroutines, each = 3, 20
	total := world.Size() * goroutines * each
	f := openFile(t, world, name, createFile|mpi.FileDeleteOnClose)
	require.NoError(t, f.SetView(0, mpi.TypeOf[int](), mpi.TypeOf[int](), mpi.Native))
	var writers sync.WaitGroup
	for g := range goroutines {
		writers.Go(func() {
			var requests []mpi.Request
			for i := range each {
				record := []int{(world.Rank()*goroutines+g)*each + i}
				if i%2 == 0 {
					requests = append(requests, mpi.Iwrite(f, record, mpi.AtShared))
				} else {
					assert.NoError(t, mpi.Write(f, record, mpi.AtShared))
				}
			}
			assert.NoError(t, mpi.WaitAll(requests...))
		})
	}
	writers.Wait()
	require.NoError(t, world.Barrier())
	assert.EqualValues(t, total, valueOf(f.SharedPosition()).in(t))
	got := make([]int, total+1)
	require.Equal(t, total, valueOf(mpi.Read(f, got, 0)).in(t))
	next := map[int]int{}
	for _, record := range got[:total] {
		require.Equal(t, next[record/each], record%each, "each writer's records keep their order")
		next[record/each]++
	}
	require.NoError(t, f.Close())
}

// Rank 0, which keeps the shared pointer and the locks, never calls MPI meanwhile.
func checkComputingRanks(t *testing.T, world *mpi.Comm, name string) {
	dir := filepath.Dir(name)
	f := openFile(t, world, name, createFile|mpi.FileDeleteOnClose)
	require.NoError(t, f.SetAtomic(true))
	switch world.Rank() {
	case 0:
		raiseFlag(t, dir, "computing")
		computeUntil(t, dir, "shared write")
	case 1, 2:
		computeUntil(t, dir, "computing")
		for range 10 {
			require.NoError(t, mpi.Write(f, []byte("log\n"), mpi.AtShared))
		}
		if world.Rank() == 1 {
			require.NoError(t, mpi.Send(world, []int{1}, 2, 0))
		} else {
			recvInt(t, world, 1, 0)
			raiseFlag(t, dir, "shared write")
		}
	}
	require.NoError(t, f.SetAtomic(false))
	interleave(t, world, f, 64)
	request := mpi.IwriteAll(f, residues(0, 1<<20), 0)
	if world.Rank() != 1 {
		computeUntil(t, dir, "collective write")
	}
	valueOf(request.Wait()).in(t)
	raiseFlag(t, dir, "collective write")
	require.NoError(t, f.Close())
}

func checkManyFileRequests(t *testing.T, world *mpi.Comm, name string) {
	const requests, size = 40, 1000
	f := openFile(t, world, name, createFile|mpi.FileDeleteOnClose)
	interleave(t, world, f, 7)
	want, got := residues(world.Rank(), requests*size), make([]byte, requests*size)
	var pending []mpi.Request
	for part := range slices.Chunk(want, size) {
		pending = append(pending, mpi.IwriteAll(f, part, mpi.AtPointer))
	}
	for i := range requests - 1 {
		pending = append(pending, mpi.IreadAll(f, got[i*size:][:size], int64(i*size)))
	}
	require.NoError(t, world.Barrier())
	valueOf(mpi.ReadAll(f, got[len(got)-size:], int64(len(got)-size))).in(t)
	slices.Reverse(pending)
	require.NoError(t, mpi.WaitAll(pending...))
	require.True(t, bytes.Equal(want, got))

	last := mpi.Iread(f, got, 0)
	require.NoError(t, f.Close())
	assert.Equal(t, len(got), mpi.Count[byte](valueOf(last.Wait()).in(t)))
}

// An access is hundreds of system calls, and still nobody sees half of one.
func checkAtomicMode(t *testing.T, world *mpi.Comm, name string) {
	const pieces = 200
	f := openFile(t, world, name, createFile|mpi.FileDeleteOnClose)
	filetype := valueOf(mpi.Resized(mpi.TypeOf[int](), 0, 5000)).in(t)
	require.NoError(t, f.SetView(0, mpi.TypeOf[int](), filetype, mpi.Native))
	require.NoError(t, f.SetAtomic(true))
	assert.True(t, valueOf(f.Atomic()).in(t))
	got := make([]int, pieces)
	for round := range sized(30, 9) {
		write := []func(*mpi.File, []int, int64) error{mpi.Write[int], mpi.Write[int], mpi.WriteAll[int]}[round%3]
		require.NoError(t, write(f, slices.Repeat([]int{10*round + world.Rank()}, pieces), 0))
		require.Equal(t, pieces, valueOf(mpi.Read(f, got, 0)).in(t))
		require.Equal(t, slices.Min(got), slices.Max(got))
	}
	require.NoError(t, f.Close())
}

// Rank 0 writes its pieces independently while the others write theirs together.
func checkNeighboursBytes(t *testing.T, world *mpi.Comm, name string) {
	f := openFile(t, world, name, createFile|mpi.FileDeleteOnClose)
	interleave(t, world, f, 3)
	got := make([]byte, 3000)
	for round := range sized(12, 4) {
		want := residues(round+world.Rank(), len(got))
		together := want
		var alone mpi.Request
		if world.Rank() == 0 || round%2 == 0 {
			together, alone = nil, mpi.Iwrite(f, want, 0)
		}
		require.NoError(t, mpi.WriteAll(f, together, 0))
		valueOf(alone.Wait()).in(t)
		require.NoError(t, world.Barrier())
		valueOf(mpi.ReadAll(f, got, 0)).in(t)
		require.Equal(t, want, got)
	}
	require.NoError(t, f.Close())
}

// These accesses need several parts, whose borders cut elements.
func checkLargeAccesses(t *testing.T, world *mpi.Comm, name string) {
	f := openFile(t, world, name, createFile|mpi.FileDeleteOnClose)
	want := make([]uint64, 150_000)
	for i := range want {
		want[i] = uint64(i*world.Size()+world.Rank()) * 0x0101010101
	}
	piece := valueOf(mpi.Contiguous(5, mpi.TypeOf[uint64]())).in(t)
	filetype := valueOf(mpi.Resized(piece, 0, 41*world.Size())).in(t)
	for _, rep := range []mpi.Representation{mpi.Native, mpi.External32} {
		require.NoError(t, f.SetSize(0))
		require.NoError(t, f.SetView(int64(41*world.Rank()), mpi.TypeOf[uint64](), filetype, rep))
		require.NoError(t, mpi.Write(f, want, 0))
		require.NoError(t, mpi.WriteAll(f, want, int64(len(want))))
		for i, read := range []func(*mpi.File, []uint64, int64) (int, error){mpi.ReadAll[uint64], mpi.Read[uint64]} {
			got := make([]uint64, len(want))
			require.Equal(t, len(want), valueOf(read(f, got, int64(i*len(want)))).in(t))
			require.True(t, slices.Equal(want, got), "%s", rep)
		}
	}
	require.NoError(t, f.Close())
}

func checkFileInterfaces(t *testing.T, world *mpi.Comm, name string) {
	f := openFile(t, world, name, createFile|mpi.FileDeleteOnClose)
	interleave(t, world, f, 1)
	valueOf(fmt.Fprintf(io.NewOffsetWriter(f, int64(7*world.Rank())), "rank %d\n", world.Rank())).in(t)
	require.NoError(t, world.Barrier())
	assert.NoError(t, iotest.TestReader(io.NewSectionReader(f, 0, 21), []byte("rank 0\nrank 1\nrank 2\n")))
	n, err := f.ReadAt(make([]byte, 10), 16)
	assert.Equal(t, []any{5, io.EOF}, []any{n, err})
	assert.ErrorIs(t, valueOf(f.ReadAt(make([]byte, 1), -1)).err, mpi.ErrArg)
	require.NoError(t, f.Close())
}
