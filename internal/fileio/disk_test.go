package fileio

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// A child process stands in for a filesystem that lacks fallocate and whose
// server fails.
func TestDiskOnAPoorFilesystem(t *testing.T) {
	if testenv.Role() == "" {
		testenv.Rerun(t, "denied", nil).Wait()
		return
	}
	name := filepath.Join(t.TempDir(), "file")
	d, err := openDisk(name, ReadWrite|Create, 0o600)
	require.NoError(t, err)
	defer d.file.Close()
	_, err = d.write([]byte("kept"), 2)
	require.NoError(t, err)

	require.NoError(t, testenv.Deny(unix.EOPNOTSUPP, unix.SYS_FALLOCATE))
	require.NoError(t, d.allocate(3))
	require.NoError(t, d.allocate(8))
	got, err := os.ReadFile(name)
	require.NoError(t, err)
	require.Equal(t, "\x00\x00kept\x00\x00", string(got))

	require.NoError(t, testenv.Deny(unix.EDQUOT, unix.SYS_FSYNC))
	require.ErrorIs(t, d.sync(), mpierr.Quota)
	require.ErrorIs(t, d.sync(), mpierr.Quota, "with nothing written since")
}
