package memlimit

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/mounts"
)

const mib = 1 << 20

func TestFindCgroups(t *testing.T) {
	v1 := mounts.Mount{Root: "/", Dir: "/v1", Type: "cgroup", Options: []string{"rw", "cpu", "memory"}}
	v2 := mounts.Mount{Root: "/", Dir: "/v2", Type: "cgroup2"}
	container := mounts.Mount{Root: "/docker/1", Dir: "/c", Type: "cgroup2"}
	for membership, c := range map[string]struct {
		table []mounts.Mount
		want  []cgroup
	}{
		"0::/a/b:c\n":               {[]mounts.Mount{v1, v2}, []cgroup{{"/v2/a/b:c", true}, {"/v2/a", true}, {"/v2", true}}},
		"0::/x\n4:cpu,memory:/a\n":  {[]mounts.Mount{v2, v1}, []cgroup{{"/v1/a", false}, {"/v1", false}}},
		"0::/docker/1\n":            {[]mounts.Mount{container}, []cgroup{{"/c", true}}},
		"0::/docker/12\n":           {[]mounts.Mount{container}, nil},
		"3:pids:/p\n0::/docker/1/j": {[]mounts.Mount{container}, []cgroup{{"/c/j", true}, {"/c", true}}},
		"":                          {[]mounts.Mount{v2}, nil},
	} {
		require.Equal(t, c.want, findCgroups("memory", membership, c.table), membership)
	}
}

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
	v1 := cgroup{folder(t, map[string]string{
		"memory.limit_in_bytes": "1073741824", "memory.usage_in_bytes": "805306368",
		"memory.stat":                "inactive_file 1\ntotal_inactive_file 134217728\ntotal_active_file 134217728",
		"hugetlb.2MB.limit_in_bytes": "8388608", "hugetlb.2MB.usage_in_bytes": "4194304", "hugetlb.1GB.limit_in_bytes": "0",
	}), false}
	v2 := cgroup{folder(t, map[string]string{
		"memory.max": "1073741824", "memory.current": "805306368",
		"memory.stat":     "shmem 99999999\ninactive_file 134217728\nactive_file 134217728",
		"hugetlb.2MB.max": "8388608", "hugetlb.2MB.current": "4194304", "hugetlb.1GB.max": "0",
	}), true}
	open := folder(t, map[string]string{"memory.max": "max", "memory.limit_in_bytes": "9223372036854771712", "hugetlb.2MB.max": "max"})

	for _, parent := range []cgroup{v1, v2} {
		groups := []cgroup{{open, parent.v2}, parent}
		l := limits{meminfo, groups, groups}
		require.NoError(t, l.check(444*mib))
		require.Equal(t, &Shortage{"the cgroup " + parent.dir, 445 * mib, 444 * mib}, l.check(445*mib))
		require.NoError(t, l.checkHuge(4*mib, 2*mib))
		require.ErrorIs(t, l.checkHuge(6*mib, 2*mib), ErrNoSpace)
		require.ErrorIs(t, l.checkHuge(1<<30, 1<<30), ErrNoSpace)
	}
	l := limits{meminfo: meminfo}
	require.NoError(t, l.check(4000*mib))
	require.EqualError(t, l.check(4096*mib), "not enough memory in the machine: 4294967296 bytes needed, 4194304000 free")
	require.NoError(t, limits{}.check(1<<40), "no limit is known")
}
