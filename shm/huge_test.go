package shm_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/shm"
)

// needPool returns the pool of 2 MiB pages that .ci/with-hugepages provides.
// A larger one is somebody's real pool, which no test may exhaust.
func needPool(t *testing.T) hugepage.Pool {
	pools, err := hugepage.Pools()
	require.NoError(t, err)
	for _, pool := range pools {
		if pool.PageSize == 2*mib && pool.Total >= 16 && pool.Total <= 256 && pool.Free <= pool.Total {
			return pool
		}
	}
	testenv.Missing(t, "needs a small pool of 2 MiB huge pages: run it through .ci/with-hugepages")
	return hugepage.Pool{}
}

// createHuge waits for hugetlb pages, which other tests may hold for a while.
func createHuge(t *testing.T, size int, opts shm.Options) *shm.Segment {
	t.Helper()
	for deadline := time.Now().Add(100 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		s, err := shm.Create(size, opts)
		if err == nil && s.Backing().HugePageSize == 2*mib {
			t.Cleanup(func() { require.NoError(t, s.Close()) })
			return s
		} else if err == nil {
			require.NoError(t, s.Close())
		}
		require.True(t, time.Now().Before(deadline), "no huge pages: %v", err)
	}
}

func usage(t *testing.T, s *shm.Segment) hugepage.Usage {
	u, err := hugepage.UsageOf(s.Bytes())
	require.NoError(t, err)
	return u
}

func TestHugeTLBWithoutAMount(t *testing.T) {
	needPool(t)
	for _, mode := range []hugepage.Mode{hugepage.Auto, hugepage.Required} {
		s := createHuge(t, 5*mib, shm.Options{HugePages: mode, Deferred: true})
		peer := attach(t, s.Handle())
		require.Equal(t, 2*mib, peer.Backing().HugePageSize)
		require.NoError(t, peer.Reserve(1, 5*mib-1))
		requireShared(t, s)
		require.Equal(t, hugepage.Usage{HugeTLB: 6 * mib}, usage(t, s))
	}
	requireShared(t, createHuge(t, 1, shm.Options{HugePages: hugepage.Required}))
	require.Zero(t, create(t, 6*mib, shm.Options{HugePages: hugepage.Off}).Backing().HugePageSize)
	require.Zero(t, create(t, mib, shm.Options{}).Backing().HugePageSize, "too much would be wasted")
}

func TestHugetlbfs(t *testing.T) {
	needPool(t)
	if !testenv.Unshared(t, unix.CLONE_NEWNS) {
		return
	}
	dir := mount(t, "hugetlbfs", t.TempDir(), "pagesize=2M,size=8M")
	mounts, err := hugepage.Mounts()
	require.NoError(t, err)
	require.Contains(t, mounts, hugepage.Mount{Dir: dir, PageSize: 2 * mib, Writable: true})

	s := createHuge(t, 5*mib, shm.Options{Dir: dir, HugePages: hugepage.Required})
	for s.Backing().Fallback != nil { // the pool was empty for just that moment
		require.NoError(t, s.Close())
		s = createHuge(t, 5*mib, shm.Options{Dir: dir, HugePages: hugepage.Required})
	}
	require.Equal(t, dir, filepath.Dir(s.Backing().Path))
	requireShared(t, s)
	require.Equal(t, hugepage.Usage{HugeTLB: 6 * mib}, usage(t, s))
	removed, err := shm.Sweep(dir)
	require.NoError(t, err)
	require.Empty(t, removed)

	spilled := createHuge(t, 5*mib, shm.Options{Dir: dir})
	require.ErrorIs(t, spilled.Backing().Fallback, shm.ErrNoSpace, "the mount is full")
	requireShared(t, spilled)
	require.Zero(t, create(t, mib, shm.Options{Dir: dir, HugePages: hugepage.Off}).Backing().HugePageSize)

	// A second name is what a killed creator would have left.
	stale := filepath.Join(dir, "tandem-stale")
	require.NoError(t, os.Link(s.Backing().Path, stale))
	require.NoError(t, s.Close())
	removed, err = shm.Sweep(dir)
	require.NoError(t, err)
	require.Equal(t, []string{stale}, removed)
}

func TestExhaustedPool(t *testing.T) {
	pool := needPool(t)
	var err error
	for taken := 0; err == nil; taken += 4 {
		require.LessOrEqual(t, taken, pool.Total)
		var s *shm.Segment
		if s, err = shm.Create(6*mib, shm.Options{HugePages: hugepage.Required}); err == nil {
			defer s.Close()
			s.Bytes()[6*mib-1] = 1
		}
	}
	require.ErrorIs(t, err, hugepage.ErrUnavailable)
	require.ErrorIs(t, err, shm.ErrNoSpace)
	require.Regexp(t, `\d+ bytes needed, \d+ free; raise vm.nr_hugepages`, err)
	requireShared(t, create(t, 6*mib, shm.Options{}))
}

func TestHugeTLBCgroupLimit(t *testing.T) {
	needPool(t)
	if !testenv.Unshared(t, unix.CLONE_NEWNS) {
		return
	}
	testenv.PretendCgroup(t)("0", "hugetlb.2MB.max", "hugetlb.2MB.limit_in_bytes")
	_, err := shm.Create(6*mib, shm.Options{HugePages: hugepage.Required, Deferred: true})
	require.ErrorIs(t, err, hugepage.ErrUnavailable)
	s := create(t, 6*mib, shm.Options{})
	require.Zero(t, s.Backing().HugePageSize)
	requireShared(t, s)
}

func TestRequiredBeyondAnyPool(t *testing.T) {
	_, err := shm.Create(1<<50, shm.Options{HugePages: hugepage.Required, Dir: t.TempDir()})
	require.ErrorIs(t, err, hugepage.ErrUnavailable)
}

func TestTransparentPages(t *testing.T) {
	if !testenv.Unshared(t, unix.CLONE_NEWNS) {
		return
	}
	opts := shm.Options{Dir: mount(t, "tmpfs", t.TempDir(), "huge=never")}
	s := create(t, 4*mib+100, opts)
	if s.Backing().Transparent == 0 {
		testenv.Missing(t, "needs transparent huge pages of 2 MiB and Linux 6.1")
	}
	require.Equal(t, 4*mib, s.Backing().Transparent)
	requireShared(t, s)
	require.Equal(t, hugepage.Usage{Transparent: 4 * mib}, usage(t, s))
	peer := attach(t, s.Handle())
	peer.Bytes()[0], peer.Bytes()[2*mib] = 1, 1
	require.Equal(t, hugepage.Usage{Transparent: 4 * mib}, usage(t, peer))

	opts.HugePages = hugepage.Off
	s = create(t, 4*mib, opts)
	requireShared(t, s)
	require.Zero(t, s.Backing().Transparent)
	require.Zero(t, usage(t, s))
}
