package memlimit

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/cgroup"
)

const mib = 1 << 20

func folder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text+"\n"), 0o600))
	}
	return dir
}

func TestLimits(t *testing.T) {
	meminfo := folder(t, map[string]string{"meminfo": "MemTotal:  8388608 kB\nMemFree: 1 kB\nMemAvailable:   4194304 kB"}) + "/meminfo"
	// Each cgroup has 1 GiB, of which 768 MiB are used, 256 of them by cached files.
	v1 := cgroup.Group{Dir: folder(t, map[string]string{
		"memory.limit_in_bytes": "1073741824", "memory.usage_in_bytes": "805306368",
		"memory.stat":                "inactive_file 1\ntotal_inactive_file 134217728\ntotal_active_file 134217728",
		"hugetlb.2MB.limit_in_bytes": "8388608", "hugetlb.2MB.usage_in_bytes": "4194304", "hugetlb.1GB.limit_in_bytes": "0",
	})}
	v2 := cgroup.Group{Dir: folder(t, map[string]string{
		"memory.max": "1073741824", "memory.current": "805306368",
		"memory.stat":     "shmem 99999999\ninactive_file 134217728\nactive_file 134217728",
		"hugetlb.2MB.max": "8388608", "hugetlb.2MB.current": "4194304", "hugetlb.1GB.max": "0",
	}), V2: true}
	open := folder(t, map[string]string{"memory.max": "max", "memory.limit_in_bytes": "9223372036854771712", "hugetlb.2MB.max": "max"})

	for _, parent := range []cgroup.Group{v1, v2} {
		groups := []cgroup.Group{{Dir: open, V2: parent.V2}, parent}
		l := limits{meminfo, groups, groups}
		require.NoError(t, l.check(444*mib))
		require.Equal(t, &Shortage{"the cgroup " + parent.Dir, 445 * mib, 444 * mib}, l.check(445*mib))
		require.NoError(t, l.checkHuge(4*mib, 2*mib))
		require.ErrorIs(t, l.checkHuge(6*mib, 2*mib), ErrNoSpace)
		require.ErrorIs(t, l.checkHuge(1<<30, 1<<30), ErrNoSpace)
	}
	l := limits{meminfo: meminfo}
	require.NoError(t, l.check(4000*mib))
	require.EqualError(t, l.check(4096*mib), "not enough memory in the machine: 4294967296 bytes needed, 4194304000 free")
	require.NoError(t, limits{}.check(1<<40), "no limit is known")
}
