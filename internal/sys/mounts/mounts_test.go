package mounts

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestParse(t *testing.T) {
	require.Equal(t, []Mount{
		{"/", `/mnt/a b - \040`, "hugetlbfs", []string{"rw", "pagesize=2M"}},
		{"/docker/1", "/sys/fs/cgroup", "cgroup2", []string{"ro"}},
	}, Parse(`36 35 0:40 / /mnt/a\040b\040-\040\134040 rw shared:1 master:2 - hugetlbfs none rw,pagesize=2M
cut short
37 35 0:41 /docker/1 /sys/fs/cgroup ro - cgroup2  ro`))
}
