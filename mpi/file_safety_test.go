package mpi_test

import (
	"bytes"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/mpi"
	"github.com/tandem-mpi/tandem/mpi/mpitest"
)

func TestFileSafety(t *testing.T) {
	runFileChecks(t,
		fileCheck{"unseen failures", checkUnseenWriteFailures},
		fileCheck{"different calls", checkDifferentCallsAreNamed},
		fileCheck{"different views", checkSharedPointerNeedsOneView},
		fileCheck{"prefixes", checkFilesystemPrefixes},
	)
}

func TestFinalizeCompletesWrites(t *testing.T) {
	const size = 10 << 20
	name := filepath.Join(mpitest.Dir(t), "whole")
	share := func(rank int) []byte { return bytes.Repeat([]byte{byte(1 + rank)}, size) }
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		f, data, at := openFile(t, world, name, createFile), share(world.Rank()), int64(world.Rank()*size)
		require.NoError(t, f.SetAtomic(true)) // so that each write needs rank 0, which may be first to finish
		require.NoError(t, mpi.IwriteAll(f, data, at).Free())
		require.NoError(t, f.WriteAllBegin(mpi.Slice(data), at+2*size))
		if world.Rank() == 1 {
			require.NoError(t, mpi.Iwrite(f, data, 4*size).Free())
			mpi.Iwrite(f, data, 5*size)
		}
	})
	want := bytes.Join([][]byte{share(0), share(1), share(0), share(1), share(1), share(1)}, nil)
	require.True(t, bytes.Equal(want, made(os.ReadFile(name))))
}

func TestSharedPointerOutlastsRank0(t *testing.T) {
	name := filepath.Join(mpitest.Dir(t), "late")
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		if f := openFile(t, world, name, createFile); world.Rank() == 1 {
			require.ErrorContains(t, errOf(recvValue[int](world, 0)), "rank 0 has entered Finalize")
			require.NoError(t, mpi.Write(f, []byte("kept"), mpi.AtShared))
		}
	})
	require.Equal(t, "kept", string(made(os.ReadFile(name))))
}

// Every write to /dev/full fails as on a full disk.
func checkUnseenWriteFailures(t *testing.T, world *mpi.Comm, _ string) {
	for way, forget := range []func(mpi.Request){
		func(q mpi.Request) { require.NoError(t, q.Free()) },
		func(q mpi.Request) { <-q.Done(); require.NoError(t, q.Free()) },
		func(mpi.Request) {},
	} {
		f := openFile(t, world, "/dev/full", mpi.FileWriteOnly)
		for range 5 {
			require.ErrorIs(t, errOf(mpi.Iwrite(f, []byte{1}, 0).Wait()), mpi.ErrNoSpace)
		}
		require.NoError(t, f.Sync(), "the program has seen those")
		if world.Rank() == 1 {
			forget(mpi.Iwrite(f, []byte{1}, 0))
		}
		assert.ErrorIs(t, f.Sync(), mpi.ErrNoSpace, way)
		err := f.Close()
		assert.ErrorIs(t, err, mpi.ErrNoSpace, way)
		assert.ErrorIs(t, err, unix.ENOSPC, way)
	}
	f := openFile(t, world, "/dev/full", mpi.FileWriteOnly)
	require.NoError(t, f.WriteAllBegin(mpi.Slice([]byte{1}), int64(world.Rank())))
	assert.ErrorIs(t, f.Close(), mpi.ErrNoSpace)
}

func TestFinalizeReportsAFailedWrite(t *testing.T) {
	mpitest.Run(t, 1, func(t *testing.T, world *mpi.Comm) {
		require.NoError(t, mpi.Iwrite(openFile(t, world, "/dev/full", mpi.FileWriteOnly), []byte{1}, 0).Free())
		assert.ErrorIs(t, mpi.Finalize(), mpi.ErrNoSpace)
	})
}

func checkDifferentCallsAreNamed(t *testing.T, world *mpi.Comm, name string) {
	f, data := openFile(t, world, name, createFile), []byte{1}
	names := func(err error, pattern string) {
		assert.ErrorIs(t, err, mpi.ErrNotSame)
		assert.Regexp(t, pattern, err)
	}
	names(errOf(onRank1(world, f.ReadAll, f.WriteAll)(mpi.Slice(data), 0)), "rank 0 called File.WriteAll .* rank 1 called File.ReadAll;")
	names(errOf(onRank1(world, f.ReadAll, f.WriteAll)(mpi.Slice(data), mpi.AtShared)), "File.WriteAll at the shared .* File.ReadAll at the shared")
	names(mpi.WriteAll(f, data, onRank1(world, mpi.AtShared, 0)), "rank 1 called File.WriteAll at the shared pointer")
	names(f.SetSize(onRank1[int64](world, 7, 5)), "rank 0 called File.SetSize .* with 5 bytes, but rank 1 with 7 bytes")
	names(errOf(mpi.OpenFile(world, name, onRank1(world, mpi.FileReadOnly, createFile), nil)), `create\|read-write, but rank 1 with the mode read-only`)
	assert.Zero(t, made(f.SharedPosition()))
	require.NoError(t, f.Sync(), "the ranks are still in step")
	names(onRank1(world, f.Close, f.Sync)(), "rank 0 called File.Sync .* rank 1 called File.Close")
	if world.Rank() != 1 {
		names(f.Close(), "rank 1 called File.Close")
	}
}

func checkSharedPointerNeedsOneView(t *testing.T, world *mpi.Comm, name string) {
	f, word := openFile(t, world, name, createFile), mpi.TypeOf[int32]()
	require.NoError(t, f.SetView(onRank1[int64](world, 4, 0), word, word, mpi.Native))
	assert.ErrorContains(t, mpi.Write(f, []int32{1}, mpi.AtShared), "ranks 0 and 1 have different views")
	assert.ErrorIs(t, mpi.WriteAll(f, []int32{1}, mpi.AtShared), mpi.ErrNotSame)
	require.NoError(t, f.SetView(0, word, onRank1(world, mpi.TypeOf[[3]int32](), word), mpi.Native))
	require.NoError(t, mpi.WriteAll(f, []int32{1}, mpi.AtShared))
	assert.EqualValues(t, 4*world.Size(), made(f.Size()))
	require.NoError(t, f.Close())
}

func checkFilesystemPrefixes(t *testing.T, world *mpi.Comm, name string) {
	for _, prefix := range []string{"ufs:", "nfs:", "lustre:", "UFS:"} {
		own := fmt.Sprint(name, ":", world.Rank())
		require.NoError(t, openFile(t, mpi.Self(), prefix+own, createFile|mpi.FileExclusive).Close())
		require.FileExists(t, own)
		require.NoError(t, mpi.DeleteFile(prefix+own))
		require.NoError(t, openFile(t, world, prefix+name, createFile|mpi.FileDeleteOnClose).Close())
		require.NoFileExists(t, own)
	}
}

func TestOpenWaitsForALease(t *testing.T) {
	name := filepath.Join(mpitest.Dir(t), "leased")
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.Comm) {
		if world.Rank() == 1 {
			require.NoError(t, world.Barrier())
			require.NoError(t, openFile(t, mpi.Self(), name, mpi.FileReadWrite).Close())
			return
		}
		require.NoError(t, os.WriteFile(name, nil, 0o600))
		held, wanted := made(os.Open(name)), make(chan os.Signal, 1)
		defer held.Close() // which ends the lease
		signal.Notify(wanted, unix.SIGIO)
		if _, err := unix.FcntlInt(held.Fd(), unix.F_SETLEASE, unix.F_RDLCK); err != nil {
			testenv.Missing(t, "the filesystem gives no lease: %v", err)
		}
		require.NoError(t, world.Barrier())
		<-wanted
	})
}

func TestFileThatNodesDoNotShare(t *testing.T) {
	if !testenv.Unshared(t, unix.CLONE_NEWNS) {
		return
	}
	dir := mpitest.Dir(t)
	disks := []string{filepath.Join(dir, "0"), filepath.Join(dir, "1")}
	if os.Getenv("TANDEM_RANK") == "" {
		for _, disk := range disks {
			require.NoError(t, os.Mkdir(disk, 0o700))
			require.NoError(t, unix.Mount("tmpfs", disk, "tmpfs", 0, ""))
			defer func() { assert.NoError(t, unix.Unmount(disk, unix.MNT_DETACH)) }()
			require.NoError(t, os.WriteFile(filepath.Join(disk, "copy"), []byte("equal"), 0o600))
			require.NoError(t, os.WriteFile(filepath.Join(disk, "stale"), []byte(disk), 0o600))
		}
	}
	mpitest.Run(t, 4, func(t *testing.T, world *mpi.Comm) {
		t.Chdir(disks[world.Rank()/2])
		refuses := func(name string, mode mpi.FileMode) {
			_, err := mpi.OpenFile(world, name, mode, nil)
			assert.ErrorContains(t, err, "see different files", name)
			assert.NotErrorIs(t, err, os.ErrNotExist, name)
		}
		refuses("new", createFile)
		refuses("copy", createFile)
		refuses("copy", mpi.FileReadOnly|mpi.FileDeleteOnClose)
		refuses("stale", mpi.FileReadOnly)
		require.NoError(t, openFile(t, world, "copy", mpi.FileReadOnly).Close())
	}, mpitest.Nodes(0, 0, 1, 1))
}
