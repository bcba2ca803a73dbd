package shm_test

import (
	"math"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/shm"
)

func TestSmallDirectoryFallsBack(t *testing.T) {
	if !testenv.Unshared(t, unix.CLONE_NEWNS) {
		return
	}
	dir := mount(t, "tmpfs", t.TempDir(), "size=16m")
	for _, deferred := range []bool{false, true} {
		s := create(t, 32*mib, shm.Options{Dir: dir, Deferred: deferred})
		require.NoError(t, s.Reserve(0, 32*mib))
		requireShared(t, s)
		require.ErrorIs(t, s.Backing().Fallback, shm.ErrNoSpace)
		require.Regexp(t, dir+`: \d+ bytes needed, 16777216 free`, s.Backing().String())
		requireEmpty(t, dir)
	}

	// Each would fit alone when it is created.
	var segments []*shm.Segment
	for range 3 {
		segments = append(segments, create(t, 10*mib, shm.Options{Dir: dir, Deferred: true}))
	}
	for _, s := range segments {
		require.NoError(t, s.Reserve(0, 10*mib))
		requireShared(t, s)
	}
}

func TestDirectoryFillsBeforeReserve(t *testing.T) {
	if !testenv.Unshared(t, unix.CLONE_NEWNS) {
		return
	}
	dir := mount(t, "tmpfs", t.TempDir(), "size=16m")
	late := create(t, 3*mib, shm.Options{Dir: dir, Deferred: true})
	require.NoError(t, create(t, 15*mib, shm.Options{Dir: dir}).Backing().Fallback)
	err := late.Reserve(0, 3*mib)
	require.ErrorIs(t, err, shm.ErrNoSpace)
	require.ErrorContains(t, err, dir+": 3145728 bytes needed")
}

func TestUnwritableDirectoryFallsBack(t *testing.T) {
	if testenv.Role() == "" {
		dir := t.TempDir()
		require.NoError(t, os.Chmod(dir, 0o555))
		testenv.Rerun(t, dir, nil).Wait()
		return
	}
	if os.Geteuid() == 0 { // whom no mode stops
		require.NoError(t, unix.Setreuid(-1, 12345))
		defer func() { require.NoError(t, unix.Setreuid(-1, 0)) }()
	}
	s := create(t, 100, shm.Options{Dir: testenv.Role()})
	require.ErrorIs(t, s.Backing().Fallback, unix.EACCES)
	requireShared(t, s)
}

func TestNoPlaceAtAll(t *testing.T) {
	if testenv.Role() == "" {
		testenv.Rerun(t, "confined", nil).Wait()
		return
	}
	require.NoError(t, testenv.Deny(unix.ENOSYS, unix.SYS_MEMFD_CREATE))
	_, err := shm.Create(100, shm.Options{Dir: missingDir})
	require.ErrorContains(t, err, missingDir+": no such file")
	require.ErrorIs(t, err, unix.ENOSYS)
}

func TestLargerThanTheMachine(t *testing.T) {
	for _, size := range []int{1 << 45, math.MaxInt} {
		for _, deferred := range []bool{false, true} {
			_, err := shm.Create(size, shm.Options{Deferred: deferred})
			require.ErrorIs(t, err, shm.ErrNoSpace)
			require.Regexp(t, `in the (machine|cgroup .*): \d+ bytes needed, \d+ free`, err)
		}
	}
}

func TestLargerThanTheCgroup(t *testing.T) {
	if !testenv.Unshared(t, unix.CLONE_NEWNS) {
		return
	}
	set := testenv.PretendCgroup(t)
	set("33554432", "memory.max", "memory.limit_in_bytes")
	for _, deferred := range []bool{false, true} {
		_, err := shm.Create(32*mib, shm.Options{Deferred: deferred, HugePages: hugepage.Off})
		require.ErrorIs(t, err, shm.ErrNoSpace)
		require.ErrorContains(t, err, "in the cgroup /")
	}
	late := create(t, 16*mib, shm.Options{Deferred: true, Dir: mount(t, "tmpfs", t.TempDir(), "")})
	set("30000000", "memory.current", "memory.usage_in_bytes")
	require.ErrorIs(t, late.Reserve(0, 16*mib), shm.ErrNoSpace)
}
