package shmfile

import (
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/hugepage"
)

func TestAllocateOutrunsPeriodicSignals(t *testing.T) {
	const page = 4096
	covered, calls := 3*page, 0
	require.NoError(t, allocate(3*page, 1001*page, page, func(offset, length int) error {
		calls++
		if length > 20*page || calls%5 == 0 {
			return unix.EINTR
		}
		require.Equal(t, covered, offset)
		require.Zero(t, length%page)
		covered += length
		return nil
	}))
	require.Equal(t, 1004*page, covered)
	require.ErrorIs(t, allocate(0, page, page, func(int, int) error { return unix.ENOSPC }), unix.ENOSPC)
}

func TestChoiceOfPageSize(t *testing.T) {
	const kib, mib, gib = 1 << 10, 1 << 20, 1 << 30
	pools := []hugepage.Pool{{PageSize: 64 * kib, Free: 100}, {PageSize: 2 * mib, Free: 600}, {PageSize: gib, Free: 2}}
	for _, c := range []struct {
		size           int
		auto, required []int
	}{
		{1, nil, []int{64 * kib, 2 * mib, gib}},
		{2*mib + 1, nil, []int{64 * kib, 2 * mib, gib}},
		{6 * mib, []int{2 * mib}, []int{2 * mib, 64 * kib, gib}},
		{900 * mib, []int{gib, 2 * mib}, []int{gib, 2 * mib}},
		{1300 * mib, nil, []int{gib}},
		{3 * gib, nil, nil},
	} {
		require.Equal(t, c.auto, pageSizes(c.size, hugepage.Auto, pools), c.size)
		require.Equal(t, c.required, pageSizes(c.size, hugepage.Required, pools), c.size)
	}
}

func TestAMemfdCannotBeCutShort(t *testing.T) {
	f, err := Memfd("test", 1, 0)
	require.NoError(t, err)
	defer f.Close()
	require.ErrorIs(t, f.OS.Truncate(0), unix.EPERM)
}
