package cgroup

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/mounts"
)

func TestFindCgroups(t *testing.T) {
	v1 := mounts.Mount{Root: "/", Dir: "/v1", Type: "cgroup", Options: []string{"rw", "cpu", "memory"}}
	v2 := mounts.Mount{Root: "/", Dir: "/v2", Type: "cgroup2"}
	container := mounts.Mount{Root: "/docker/1", Dir: "/c", Type: "cgroup2"}
	for membership, c := range map[string]struct {
		table []mounts.Mount
		want  []Group
	}{
		"0::/a/b:c\n":               {[]mounts.Mount{v1, v2}, []Group{{"/v2/a/b:c", true}, {"/v2/a", true}, {"/v2", true}}},
		"0::/x\n4:cpu,memory:/a\n":  {[]mounts.Mount{v2, v1}, []Group{{"/v1/a", false}, {"/v1", false}}},
		"0::/docker/1\n":            {[]mounts.Mount{container}, []Group{{"/c", true}}},
		"0::/docker/12\n":           {[]mounts.Mount{container}, nil},
		"3:pids:/p\n0::/docker/1/j": {[]mounts.Mount{container}, []Group{{"/c/j", true}, {"/c", true}}},
		"":                          {[]mounts.Mount{v2}, nil},
	} {
		require.Equal(t, c.want, find("memory", membership, c.table), membership)
	}
}

func TestTheTightestQuotaCounts(t *testing.T) {
	group := func(v2 bool, files ...string) Group {
		dir := t.TempDir()
		for i := 0; i < len(files); i += 2 {
			require.NoError(t, os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]+"\n"), 0o600))
		}
		return Group{dir, v2}
	}
	v1 := func(quota string) Group { return group(false, "cpu.cfs_quota_us", quota, "cpu.cfs_period_us", "50000") }
	v2 := func(limit string) Group { return group(true, "cpu.max", limit) }
	for want, groups := range map[int][]Group{
		64: {v2("max 100000"), v2("9000000 100000"), v1("-1"), group(true), v2("1 0")},
		2:  {v2("800000 100000"), v2("250000 100000"), v2("max 100000")},
		3:  {v1("-1"), v1("150000")},
		1:  {v2("10000 100000")},
	} {
		require.Equal(t, want, busyCPUs(64, groups))
	}
}
