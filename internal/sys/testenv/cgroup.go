package testenv

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/mounts"
)

// PretendCgroup covers the cgroup filesystems with plain files, and returns a
// function that sets some. The test must have a mount namespace from [Unshared].
func PretendCgroup(t testing.TB) func(value string, names ...string) {
	require.NotEmpty(t, Role(), "this would cover the machine's own cgroups")
	table, err := mounts.Read()
	require.NoError(t, err)
	table = slices.DeleteFunc(table, func(m mounts.Mount) bool { return m.Type != "cgroup" && m.Type != "cgroup2" })
	if len(table) == 0 {
		Missing(t, "needs a mounted cgroup filesystem")
	}
	for _, m := range table {
		require.NoError(t, unix.Mount("tmpfs", m.Dir, "tmpfs", 0, ""))
	}
	return func(value string, names ...string) {
		for _, m := range table {
			for _, name := range names {
				require.NoError(t, os.WriteFile(filepath.Join(m.Dir, name), []byte(value+"\n"), 0o600))
			}
		}
	}
}
