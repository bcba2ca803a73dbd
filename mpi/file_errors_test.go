package mpi_test

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestFileErrors(t *testing.T) {
	runFileChecks(t,
		fileCheck{"open", checkOpenErrors},
		fileCheck{"permission", checkNoPermission},
		fileCheck{"direction", checkWrongDirection},
		fileCheck{"one rank", checkOneRankFails},
		fileCheck{"one rank closes", checkOneRankCloses},
		fileCheck{"closed", checkClosedFile},
	)
}

// onRank1 returns bad on rank 1, and good on the others.
func onRank1[T any](c *mpi.Comm, bad, good T) T {
	if c.Rank() == 1 {
		return bad
	}
	return good
}

func checkOpenErrors(t *testing.T, world *mpi.Comm, name string) {
	open := func(name string, mode mpi.FileMode) error { return valueOf(mpi.OpenFile(world, name, mode, nil)).err }
	err := open(filepath.Join(name, "in a missing folder"), createFile)
	assert.ErrorIs(t, err, mpi.ErrNoSuchFile)
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, "in a missing folder")
	assert.ErrorIs(t, open(name, mpi.FileReadOnly), mpi.ErrNoSuchFile)
	assert.ErrorIs(t, mpi.DeleteFile(name), mpi.ErrNoSuchFile)
	for _, mode := range []mpi.FileMode{0, -1, mpi.FileReadOnly | mpi.FileWriteOnly, mpi.FileReadOnly | mpi.FileCreate, createFile | mpi.FileSequential} {
		assert.ErrorIs(t, open(name, onRank1(world, mode, createFile)), mpi.ErrAmode)
	}
	assert.ErrorIs(t, open(name, onRank1(world, mpi.FileReadOnly, createFile)), mpi.ErrNotSame)
	assert.ErrorIs(t, valueOf(mpi.OpenFile(world, name, createFile, map[string]string{"cb_nodes": "many"})).err, mpi.ErrInfoValue)
	assert.NoFileExists(t, name)

	if world.Rank() == 0 {
		require.NoError(t, unix.Mkfifo(name+".fifo", 0o600))
	}
	for _, bad := range []string{"", "a\x00b", filepath.Dir(name), name + ".fifo", name + string(bytes.Repeat([]byte("x"), 20_000))} {
		assert.ErrorIs(t, open(bad, mpi.FileReadOnly), mpi.ErrBadFile)
	}
	require.NoError(t, openFile(t, world, name, createFile|mpi.FileExclusive).Close())
	assert.ErrorIs(t, open(name, createFile|mpi.FileExclusive), mpi.ErrFileExists)
	assert.ErrorIs(t, open(onRank1(world, name+".elsewhere", name), createFile), mpi.ErrNoSuchFile)
	own := fmt.Sprint(name, world.Rank())
	require.NoError(t, os.WriteFile(own, nil, 0o600))
	assert.ErrorIs(t, open(own, createFile), mpi.ErrNotSame)
	require.NoError(t, os.Symlink(name, own+".link"))
	require.NoError(t, openFile(t, world, own+".link", createFile).Close())
	assert.ErrorIs(t, valueOf(mpi.OpenFile(nil, name, createFile, nil)).err, mpi.ErrComm)
}

func checkNoPermission(t *testing.T, world *mpi.Comm, name string) {
	if world.Rank() == 0 {
		require.NoError(t, os.WriteFile(name, nil, 0o400))
		require.NoError(t, os.WriteFile(name+".writable", nil, 0o200))
	}
	// Root obeys permissions too once it has no capabilities. They belong to a
	// thread, and this one ends with the subtest.
	runtime.LockOSThread()
	require.NoError(t, unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &make([]unix.CapUserData, 2)[0]))
	err := valueOf(mpi.OpenFile(world, name, mpi.FileReadWrite, nil)).err
	assert.ErrorIs(t, err, mpi.ErrAccess)
	assert.ErrorIs(t, err, fs.ErrPermission)

	f := openFile(t, world, name+".writable", mpi.FileWriteOnly)
	interleave(t, world, f, 1)
	require.NoError(t, mpi.Write(f, make([]byte, 1000), 0))
	require.NoError(t, f.Close())
	assert.EqualValues(t, 3000, valueOf(os.Stat(name+".writable")).in(t).Size())
}

func checkWrongDirection(t *testing.T, world *mpi.Comm, name string) {
	data := []byte{1}
	f := openFile(t, world, name, mpi.FileWriteOnly|mpi.FileCreate)
	assert.ErrorIs(t, valueOf(mpi.Read(f, data, 0)).err, mpi.ErrAccess)
	assert.ErrorIs(t, valueOf(mpi.ReadAll(f, data, mpi.AtShared)).err, mpi.ErrAccess)
	require.NoError(t, f.Close())

	f = openFile(t, world, name, mpi.FileReadOnly)
	for _, err := range []error{
		mpi.Write(f, data, mpi.AtPointer), mpi.WriteAll(f, data, 0), mpi.Write(f, data, mpi.AtShared), f.SetSize(1), f.Preallocate(1),
		valueOf(mpi.IwriteAll(f, data, 0).Wait()).err, valueOf(f.WriteAt(data, 0)).err,
	} {
		assert.ErrorIs(t, err, mpi.ErrReadOnly)
	}
	assert.Zero(t, valueOf(f.Position()).in(t))
	assert.Zero(t, valueOf(f.SharedPosition()).in(t))
	require.NoError(t, f.Close())
}

func checkOneRankFails(t *testing.T, world *mpi.Comm, name string) {
	f := openFile(t, world, name, createFile|mpi.FileDeleteOnClose)
	word := mpi.TypeOf[int32]()
	require.NoError(t, f.SetView(0, word, word, mpi.Native))
	good := mpi.Slice([]int32{1})
	for _, at := range []int64{0, mpi.AtShared} {
		assert.ErrorIs(t, valueOf(f.WriteAll(onRank1(world, mpi.View([]int32{1}, 2, word), good), at)).err, mpi.ErrBuffer)
		assert.ErrorIs(t, valueOf(f.IwriteAll(onRank1(world, mpi.Slice([]byte{1}), good), at).Wait()).err, mpi.ErrType)
	}
	for _, at := range []int64{-1, math.MaxInt64, 1 << 58} {
		assert.ErrorIs(t, valueOf(f.ReadAll(good, onRank1(world, at, 0))).err, mpi.ErrArg)
		assert.ErrorIs(t, valueOf(f.WriteAll(good, onRank1(world, at, 0))).err, mpi.ErrArg)
	}
	for _, bad := range []*mpi.Datatype{
		nil, mpi.TypeOf[string](), mpi.TypeOf[int16](),
		valueOf(mpi.Resized(word, 0, 0)).in(t), valueOf(mpi.HIndexed([]int{1}, []int{-4}, word)).in(t),
	} {
		assert.ErrorIs(t, f.SetView(0, word, onRank1(world, bad, word), mpi.Native), mpi.ErrType)
	}
	assert.ErrorIs(t, f.SetView(onRank1[int64](world, mpi.DisplacementCurrent, 0), word, word, mpi.Native), mpi.ErrArg)
	assert.ErrorIs(t, f.SetView(0, word, word, onRank1(world, "ebcdic", mpi.Native)), mpi.ErrUnsupportedDatarep)
	assert.ErrorIs(t, f.SetView(0, word, word, onRank1(world, mpi.External32, mpi.Native)), mpi.ErrNotSame)
	assert.ErrorIs(t, f.SetSize(onRank1[int64](world, -1, 0)), mpi.ErrArg)
	assert.ErrorIs(t, f.SetSize(int64(world.Rank())), mpi.ErrNotSame)
	assert.ErrorIs(t, f.SetAtomic(world.Rank() == 1), mpi.ErrNotSame)
	assert.ErrorIs(t, onRank1(world, f.Sync, func() error { return f.SetSize(0) })(), mpi.ErrNotSame)
	assert.ErrorIs(t, valueOf(f.SeekShared(int64(world.Rank()), io.SeekStart)).err, mpi.ErrNotSame)
	assert.ErrorIs(t, valueOf(f.SeekShared(-1, io.SeekEnd)).err, mpi.ErrArg)
	assert.ErrorIs(t, valueOf(f.Seek(math.MaxInt64, io.SeekCurrent)).err, mpi.ErrArg)
	assert.ErrorIs(t, valueOf(f.Seek(0, 7)).err, mpi.ErrArg)
	assert.Zero(t, valueOf(f.Size()).in(t))

	assert.ErrorIs(t, valueOf(f.WriteAllEnd()).err, mpi.ErrIO)
	require.NoError(t, f.WriteAllBegin(good, mpi.AtShared))
	assert.ErrorIs(t, f.ReadAllBegin(good, 0), mpi.ErrIO)
	assert.ErrorIs(t, valueOf(f.ReadAllEnd()).err, mpi.ErrIO)
	valueOf(f.WriteAllEnd()).in(t)
	assert.EqualValues(t, 4*world.Size(), valueOf(f.Size()).in(t))

	// Rank 1 begins again before it ends.
	require.NoError(t, f.WriteAllBegin(good, 0))
	if world.Rank() == 1 {
		assert.ErrorIs(t, f.WriteAllBegin(good, 0), mpi.ErrIO)
	}
	valueOf(f.WriteAllEnd()).in(t)
	if world.Rank() != 1 {
		require.NoError(t, f.WriteAllBegin(good, 0))
		assert.ErrorIs(t, valueOf(f.WriteAllEnd()).err, mpi.ErrIO)
	}
	require.NoError(t, f.Close())
}

// One rank leaves early through a deferred Close, and the others then reach theirs.
func checkOneRankCloses(t *testing.T, world *mpi.Comm, name string) {
	for leaver := range 2 {
		f := openFile(t, world, name, createFile|mpi.FileDeleteOnClose)
		if world.Rank() != leaver {
			assert.ErrorIs(t, mpi.WriteAll(f, []byte{1}, 0), mpi.ErrNotSame)
			assert.ErrorIs(t, mpi.Write(f, []byte{1}, mpi.AtShared), mpi.ErrNotSame)
			assert.ErrorIs(t, f.Sync(), mpi.ErrNotSame)
		}
		assert.ErrorIs(t, f.Close(), mpi.ErrNotSame)
	}
}

func checkClosedFile(t *testing.T, world *mpi.Comm, name string) {
	closed := openFile(t, world, name, createFile)
	require.NoError(t, closed.Close())
	data := []byte{1}
	for _, f := range []*mpi.File{closed, nil, {}} {
		for _, err := range []error{
			f.Close(), f.Sync(), f.SetSize(0), f.SetAtomic(true), f.SetHints(nil), f.SetView(0, nil, nil, mpi.Native),
			mpi.WriteAll(f, data, 0), valueOf(mpi.Iread(f, data, 0).Wait()).err, f.ReadAllBegin(mpi.Slice(data), 0),
			valueOf(f.ReadAllEnd()).err, valueOf(f.ReadAt(data, 0)).err, valueOf(f.Size()).err, valueOf(f.Group()).err,
			valueOf(f.Hints()).err, valueOf(f.Seek(0, 0)).err, valueOf(f.SeekShared(0, 0)).err, valueOf(f.ByteOffset(0)).err,
		} {
			assert.ErrorIs(t, err, mpi.ErrFile)
		}
	}
}

func TestFileAfterFinalize(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		name := filepath.Join(mpitest.Dir(t), "late")
		f := openFile(t, world, name, createFile)
		require.NoError(t, mpi.Write(f, []byte("in time"), 0))
		require.NoError(t, mpi.Finalize())
		late := []byte("too late")
		for i, err := range []error{
			mpi.Write(f, late, 0), errOf(f.WriteAt(late, 0)), mpi.WaitAll(mpi.Iwrite(f, late, 0)), errOf(f.Size()), f.Close(),
		} {
			assert.ErrorIs(t, err, mpi.ErrOther, "call %d", i)
		}
		require.ErrorIs(t, f.Close(), mpi.ErrFile)
		require.Equal(t, "in time", string(made(os.ReadFile(name))))
	})
}

func TestFullDisk(t *testing.T) {
	if !testenv.Unshared(t, unix.CLONE_NEWNS) {
		return
	}
	dir := mpitest.Dir(t)
	if os.Getenv("TANDEM_RANK") == "" {
		require.NoError(t, unix.Mount("tmpfs", dir, "tmpfs", 0, "size=1m"))
		defer func() { assert.NoError(t, unix.Unmount(dir, unix.MNT_DETACH)) }()
	}
	mpitest.Run(t, 3, func(t *testing.T, world *mpi.Comm) {
		f := openFile(t, world, filepath.Join(dir, "full"), createFile)
		require.NoError(t, f.SetHints(map[string]string{"cb_buffer_size": "65536", "cb_nodes": "2"}))
		interleave(t, world, f, 64)
		kept, large := residues(world.Rank(), 64_000), make([]byte, 2<<20)
		require.NoError(t, mpi.WriteAll(f, kept, 0))
		end := int64(len(kept))
		assert.ErrorIs(t, f.Preallocate(1<<50), mpi.ErrNoSpace)
		assert.Equal(t, 3*end, valueOf(f.Size()).in(t))
		for _, overflow := range []func() error{
			func() error { return mpi.WriteAll(f, large, end) },
			func() error { return valueOf(mpi.IwriteAll(f, large, end).Wait()).err },
			func() error { return mpi.WriteAll(f, onRank1(world, large, nil), end) },
			func() error { return mpi.Write(f, large, end) }, // through a mapping
			func() error { return valueOf(f.WriteAt(large, 3*end)).err },
			func() error { return f.Preallocate(2 << 20) },
		} {
			assert.ErrorIs(t, overflow(), mpi.ErrNoSpace)
			require.NoError(t, f.SetSize(3*end))
		}

		// Whichever of these writes succeed must stay.
		written := 0
		for mpi.Write(f, kept, end*int64(1+written)) == nil {
			written++
		}
		got := make([]byte, len(kept))
		for i := range int64(1 + written) {
			valueOf(mpi.Read(f, got, i*end)).in(t)
			require.True(t, bytes.Equal(kept, got))
		}
		require.NoError(t, f.Close())
	}, mpitest.Nodes(0, 0, 1))
}
