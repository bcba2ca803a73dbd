package clean

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/edsrzf/mmap-go"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/shm"
)

// run returns the items that one search reports, by name.
func run(t *testing.T, dryRun bool, search func(Cleaner) error) map[string]Item {
	items := map[string]Item{}
	require.NoError(t, search(Cleaner{DryRun: dryRun, Report: func(item Item) {
		require.NoError(t, item.Err)
		items[item.Name] = item
	}}))
	return items
}

func write(t *testing.T, dir, name string) string {
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, make([]byte, 4096), 0o600))
	return path
}

// decoys makes entries that are no regular files, and returns their paths.
func decoys(t *testing.T, dir, prefix, target string) []string {
	link, pipe, folder := filepath.Join(dir, prefix+"link"), filepath.Join(dir, prefix+"pipe"), filepath.Join(dir, prefix+"folder")
	require.NoError(t, os.Symlink(target, link))
	require.NoError(t, unix.Mkfifo(pipe, 0o600))
	require.NoError(t, os.Mkdir(folder, 0o700))
	return []string{link, pipe, folder, target}
}

func requireAll(t *testing.T, paths ...string) {
	for _, path := range paths {
		_, err := os.Lstat(path)
		require.NoError(t, err)
	}
}

func TestSegments(t *testing.T) {
	if dir := testenv.Role(); dir != "" {
		s, err := shm.Create(1<<20, shm.Options{Dir: dir})
		require.NoError(t, err)
		defer s.Close()
		testenv.Report(s.Backing().Path)
		testenv.AwaitParent()
		return
	}
	dir := t.TempDir()
	leave := func(dir string) string {
		job := testenv.Rerun(t, dir, nil)
		defer job.Kill()
		return job.Next()
	}
	job := testenv.Rerun(t, dir, testenv.OwnUserNamespace(unix.CLONE_NEWPID))
	stale, notes := leave(dir), write(t, dir, "tandem-notes")
	kept := append(decoys(t, dir, "tandem-", leave(t.TempDir())), job.Next(), notes, write(t, dir, "Intel_MPI_abcdef"))

	for _, dryRun := range []bool{true, false} {
		require.FileExists(t, stale)
		items := run(t, dryRun, func(c Cleaner) error { return c.Segments(dir) })
		require.Len(t, items, 2)
		require.Equal(t, Item{Name: stale, Size: int64(1<<20 + os.Getpagesize()), Origin: "Tandem"}, items[stale])
		require.ErrorContains(t, items[notes].Doubt, "not a Tandem segment")
	}
	require.NoFileExists(t, stale)
	requireAll(t, kept...)
	job.Wait()
}

func TestForeignFiles(t *testing.T) {
	if path := testenv.Role(); path != "" {
		file, err := os.OpenFile(path, os.O_RDWR, 0)
		require.NoError(t, err)
		_, err = mmap.Map(file, mmap.RDWR, 0)
		require.NoError(t, err)
		require.NoError(t, file.Close())
		testenv.Report("mapped")
		testenv.AwaitParent()
		return
	}
	dir := t.TempDir()
	var filesystem unix.Statfs_t
	if unix.Statfs(dir, &filesystem) != nil || !isLocal(filesystem.Type) {
		testenv.Missing(t, "needs a temporary folder on a well-known local filesystem")
	}
	want := map[string]Item{}
	for name, origin := range map[string]string{
		"sm_segment.n1.1000.5e0001.0": "Open MPI", "vader_segment.n1.5e0001.3": "Open MPI", "osc_sm.n1.5e0001.0.3": "Open MPI",
		"open_mpi.0000": "Open MPI", "mpich_shar_tmpAb12Cd": "MPICH", "mpich_shm_7c1f_0": "MPICH",
		"Intel_MPI_Ab12Cd": "Intel MPI", "ucx_shm_posix_1f3a": "UCX",
	} {
		path := write(t, dir, name)
		want[path] = Item{Name: path, Size: 4096, Origin: origin}
	}
	mapped, opened := write(t, dir, "Intel_MPI_mapped"), write(t, dir, "Intel_MPI_opened")
	job := testenv.Rerun(t, mapped, testenv.OwnUserNamespace(unix.CLONE_NEWPID))
	job.Next()
	file, err := os.Open(opened)
	require.NoError(t, err)
	defer file.Close()
	kept := append(decoys(t, dir, "Intel_MPI_xx", write(t, dir, "open_mpi.txt")), mapped, opened,
		write(t, dir, "Intel_MPI_results.csv"), write(t, dir, "osc_sm.log"), write(t, dir, "mpich_shm_notes"))

	for _, dryRun := range []bool{true, false} {
		require.Equal(t, want, run(t, dryRun, func(c Cleaner) error { return c.ForeignFiles(dir) }))
	}
	for path := range want {
		require.NoFileExists(t, path)
	}
	requireAll(t, kept...)
	job.Wait()
}

func TestANameAloneProvesNothing(t *testing.T) {
	padded := append([]byte{1}, make([]byte, 100)...)
	for name, c := range map[string]struct {
		content           []byte
		mode              uint32
		inMemory, segment bool
	}{
		"a used segment":      {padded, 0o600, true, true},
		"one never sized":     {nil, 0o600, true, true},
		"zeros on a disk":     {make([]byte, 100_000), 0o644, false, true},
		"text in memory":      {bytes.Repeat([]byte("size,time\n"), 1000), 0o600, true, false},
		"a shared archive":    {padded, 0o644, true, false},
		"data on a disk":      {padded, 0o600, false, false},
		"late data on a disk": {append(make([]byte, 100_000), 1), 0o600, false, false},
		"a marker on a disk":  {nil, 0o600, false, false},
	} {
		path := filepath.Join(t.TempDir(), "file")
		require.NoError(t, os.WriteFile(path, c.content, 0o600))
		file, err := os.Open(path)
		require.NoError(t, err)
		err = checkSegment(file, &unix.Stat_t{Mode: c.mode, Nlink: 1, Size: int64(len(c.content))}, c.inMemory)
		require.Equal(t, c.segment, err == nil, name)
		require.NoError(t, file.Close())
	}
}

func TestOtherUsersFilesStay(t *testing.T) {
	testenv.Root(t, "make files of another user")
	dir := t.TempDir()
	for _, name := range []string{"tandem-theirs", "Intel_MPI_theirs"} {
		require.NoError(t, os.Chown(write(t, dir, name), 12345, 12345))
	}
	require.Empty(t, run(t, false, func(c Cleaner) error { return c.Segments(dir) }))
	require.Empty(t, run(t, false, func(c Cleaner) error { return c.ForeignFiles(dir) }))
}

func TestSysV(t *testing.T) {
	get := func(key int) int {
		id, err := unix.SysvShmGet(key, 5000, unix.IPC_CREAT|0o600)
		require.NoError(t, err)
		return id
	}
	switch testenv.Role() {
	case "creator":
		testenv.Report(strconv.Itoa(get(unix.IPC_PRIVATE)))
		return
	case "outsider":
		for _, item := range run(t, false, Cleaner.SysV) {
			require.Error(t, item.Doubt)
		}
		return
	}
	if !testenv.Unshared(t, unix.CLONE_NEWIPC) {
		return
	}
	orphan := func() int {
		creator := testenv.Rerun(t, "creator", nil)
		defer creator.Wait()
		id, err := strconv.Atoi(creator.Next())
		require.NoError(t, err)
		return id
	}
	stale, attached, detached, keyed, mine := orphan(), orphan(), orphan(), get(0x1234), get(unix.IPC_PRIVATE)
	_, err := unix.SysvShmAttach(attached, 0, 0)
	require.NoError(t, err)
	mem, err := unix.SysvShmAttach(detached, 0, 0)
	require.NoError(t, err)
	require.NoError(t, unix.SysvShmDetach(mem))
	testenv.Rerun(t, "outsider", &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWPID}).Wait()

	name := func(id int) string { return fmt.Sprint("SysV segment ", id) }
	for _, dryRun := range []bool{true, false} {
		items := run(t, dryRun, Cleaner.SysV)
		require.Len(t, items, 4)
		require.Equal(t, Item{Name: name(stale), Size: 5000}, items[name(stale)])
		require.ErrorContains(t, items[name(detached)].Doubt, "last user")
		require.ErrorContains(t, items[name(keyed)].Doubt, "key 0x1234")
		require.ErrorContains(t, items[name(mine)].Doubt, "creator")
	}
	for _, id := range []int{stale, attached, detached, keyed, mine} {
		_, err := unix.SysvShmCtl(id, unix.IPC_STAT, new(unix.SysvShmDesc))
		require.Equal(t, id == stale, err != nil)
	}
}
