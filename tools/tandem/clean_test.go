package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/shm"
)

func cleanOutput(t *testing.T, status int, args ...string) string {
	t.Helper()
	var out strings.Builder
	require.Equal(t, status, execute(append([]string{"clean"}, args...), &out, &out), out.String())
	return out.String()
}

// staleSegment leaves an unlocked copy of a real segment, of 1 MiB, at path.
func staleSegment(t *testing.T, path string) {
	s, err := shm.Create(1<<20-os.Getpagesize(), shm.Options{Dir: t.TempDir()})
	require.NoError(t, err)
	defer s.Close()
	raw, err := os.ReadFile(s.Backing().Path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, raw, 0o600))
}

func TestCleanADirectory(t *testing.T) {
	dir := t.TempDir()
	staleSegment(t, dir+"/tandem-a")
	require.NoError(t, os.WriteFile(dir+"/tandem-b\nremoved", []byte("notes"), 0o600))
	left := `left "` + dir + `/tandem-b\nremoved" (5 B): not a Tandem segment` + "\n"

	require.Equal(t, "would remove "+dir+"/tandem-a (1.0 MiB, Tandem)\n"+left+"total: would remove 1 (1.0 MiB), left 1\n",
		cleanOutput(t, 0, "--dry-run", "--dir", dir, "-dir", dir+"/."))
	require.Equal(t, "removed "+dir+"/tandem-a (1.0 MiB, Tandem)\n"+left+"total: removed 1 (1.0 MiB), left 1\n",
		cleanOutput(t, 0, "--dir="+dir))
	require.NoFileExists(t, dir+"/tandem-a")
	require.Equal(t, "nothing to clean\n", cleanOutput(t, 0, "--dir", t.TempDir()))
}

func TestCleanUsage(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(dir+"/file", nil, 0o600))
	require.Contains(t, cleanOutput(t, 0, "--help"), "Examples:")
	for want, args := range map[string][]string{
		"no such file":     {"--dir", dir + "/missing"},
		"not a directory":  {"--dir", dir + "/file"},
		"invalid argument": {"--dir", ""},
		"with --dir":       {dir},
		"unknown flag":     {"--force"},
	} {
		require.Contains(t, cleanOutput(t, statusUsage, append([]string{"--dry-run"}, args...)...), want)
	}
}

// The default places are covered with empty ones, in namespaces of the test's own.
func TestCleanDefaultPlaces(t *testing.T) {
	if testenv.Role() == "" { // the child sets a variable
		t.Parallel()
	}
	if !testenv.Unshared(t, unix.CLONE_NEWNS|unix.CLONE_NEWIPC) {
		return
	}
	huge, chosen := t.TempDir(), t.TempDir()
	for _, dir := range shmfile.DefaultDirs() {
		require.NoError(t, unix.Mount("none", dir, "tmpfs", 0, ""))
	}
	if err := unix.Mount("none", huge, "hugetlbfs", 0, ""); err != nil {
		testenv.Missing(t, "needs to mount a hugetlbfs: %v", err)
	}
	defer func() { require.NoError(t, unix.Unmount(huge, 0)) }()
	t.Setenv("TANDEM_SHM_DIR", chosen)
	staleSegment(t, "/dev/shm/tandem-a")
	staleSegment(t, filepath.Join(chosen, "tandem-b"))
	foreign, onHuge := "/dev/shm/Intel_MPI_abcdef", filepath.Join(huge, "Intel_MPI_ghijkl")
	require.NoError(t, os.WriteFile(foreign, nil, 0o600))
	require.NoError(t, unix.Mknod(onHuge, unix.S_IFREG|0o600, 0)) // hugetlbfs has no write
	_, err := unix.SysvShmGet(0x77, 4096, unix.IPC_CREAT|0o600)
	require.NoError(t, err)

	require.Contains(t, cleanOutput(t, 0), "total: removed 2 (2.0 MiB), left 0")
	require.FileExists(t, foreign)
	results, notes := filepath.Join(chosen, "Intel_MPI_results.csv"), filepath.Join(chosen, "Intel_MPI_backup")
	require.NoError(t, errors.Join(os.WriteFile(results, []byte("size,time"), 0o600), os.WriteFile(notes, []byte("notes"), 0o600)))
	require.NotContains(t, cleanOutput(t, 0, "--foreign", "--dir", chosen), "SysV")
	require.FileExists(t, foreign)
	out := cleanOutput(t, 0, "--foreign")
	require.FileExists(t, results)
	require.FileExists(t, notes)
	require.Contains(t, out, "removed "+foreign)
	require.Contains(t, out, onHuge, "removed, or left where hugetlbfs has no leases")
	require.Contains(t, out, "left SysV segment 0 (4.0 KiB): it has the key 0x77")
}
