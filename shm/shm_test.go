package shm_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/hugepage"
	"github.com/tandem-mpi/tandem/internal/sys/shmfile"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/shm"
)

const (
	mib        = 1 << 20
	missingDir = "/no/such/folder"
)

func create(t testing.TB, size int, opts shm.Options) *shm.Segment {
	t.Helper()
	s, err := shm.Create(size, opts)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return s
}

func attach(t testing.TB, handle string) *shm.Segment {
	t.Helper()
	s, err := shm.Attach(handle)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return s
}

// requireShared writes every page of s, and reads them through a second mapping.
func requireShared(t *testing.T, s *shm.Segment) {
	t.Helper()
	mine, theirs := s.Bytes(), attach(t, s.Handle()).Bytes()
	for i := 0; i < len(mine); i += 1021 {
		mine[i] = byte(i) | 1
	}
	require.True(t, bytes.Equal(mine, theirs))
}

func requireEmpty(t *testing.T, dir string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Empty(t, entries)
}

// mount is for a test in a mount namespace of its own.
func mount(t *testing.T, kind, dir, options string) string {
	t.Helper()
	require.NoError(t, unix.Mount("none", dir, kind, 0, options))
	t.Cleanup(func() { require.NoError(t, unix.Unmount(dir, unix.MNT_DETACH)) })
	return dir
}

func TestSizesAndBackings(t *testing.T) {
	for _, dir := range []string{"", t.TempDir(), missingDir} {
		for _, size := range []int{0, 1, 4095, 4096, 4097, 2 * mib, 9*mib + 1} {
			s := create(t, size, shm.Options{Dir: dir})
			require.Len(t, s.Bytes(), size)
			require.Equal(t, size, cap(s.Bytes()))
			require.Equal(t, size, bytes.Count(s.Bytes(), []byte{0}))
			require.True(t, strings.HasSuffix(fmt.Sprintf("%p", s.Bytes()), "000"), "page-aligned")
			requireShared(t, s)
		}
	}
}

func TestLifeOfAFile(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a b=c;d,'é\"%2F+\n")
	require.NoError(t, os.Mkdir(dir, 0o700))
	defer unix.Umask(unix.Umask(0o277))
	s := create(t, 100, shm.Options{Dir: dir})
	require.Regexp(t, `^[A-Za-z0-9:/%+._~-]{1,299}$`, s.Handle())
	require.NoError(t, s.Backing().Fallback)
	require.Regexp(t, `^tandem-\w{26}$`, filepath.Base(s.Backing().Path))
	info, err := os.Stat(s.Backing().Path)
	require.NoError(t, err)
	require.Equal(t, fs.FileMode(0o600), info.Mode())

	require.NoError(t, attach(t, s.Handle()).Close())
	peer := attach(t, s.Handle())
	require.NoError(t, s.Unlink())
	require.NoError(t, s.Unlink())
	requireEmpty(t, dir)
	_, err = shm.Attach(s.Handle())
	require.ErrorIs(t, err, fs.ErrNotExist)

	s.Bytes()[99] = 7
	require.NoError(t, s.Close())
	require.Nil(t, s.Bytes())
	require.ErrorIs(t, s.Reserve(0, 1), fs.ErrClosed)
	require.EqualValues(t, 7, peer.Bytes()[99])
}

func TestUnlinkStopsOfferingAMemfd(t *testing.T) {
	s := create(t, 100, shm.Options{Dir: missingDir})
	require.NoError(t, s.Unlink())
	_, err := shm.Attach(s.Handle())
	require.ErrorIs(t, err, unix.ECONNREFUSED)
}

func TestLongDirectoryKeepsTheHandleShort(t *testing.T) {
	dir := filepath.Join(t.TempDir(), strings.Repeat("d", 255))
	require.NoError(t, os.Mkdir(dir, 0o700))
	s := create(t, 100, shm.Options{Dir: dir})
	require.Less(t, len(s.Handle()), 300)
	requireShared(t, s)
}

func TestNothingLeaks(t *testing.T) {
	if testenv.Role() == "" {
		testenv.Rerun(t, "alone", nil).Wait()
		return
	}
	dir := t.TempDir()
	var group sync.WaitGroup
	for i := range 16 {
		group.Go(func() {
			s := create(t, 3*mib, shm.Options{Dir: []string{dir, missingDir}[i%2]})
			s.Bytes()[0] = byte(i)
			peer := attach(t, s.Handle())
			assert.EqualValues(t, i, peer.Bytes()[0])
			assert.NoError(t, s.Close())
			assert.NoError(t, peer.Close())
		})
	}
	group.Wait()
	requireEmpty(t, dir)
	require.Empty(t, heldBy(t, os.Getpid()))
	maps, err := os.ReadFile("/proc/self/maps")
	require.NoError(t, err)
	require.NotContains(t, string(maps), dir)
	require.NotContains(t, string(maps), "memfd:tandem-")
}

func heldBy(t *testing.T, pid int) []shmfile.Holding {
	held, err := shmfile.Held()
	require.NoError(t, err)
	return slices.DeleteFunc(held, func(h shmfile.Holding) bool { return !slices.Contains(h.PIDs, pid) })
}

func TestPeersInOtherProcesses(t *testing.T) {
	for name, attr := range map[string]*syscall.SysProcAttr{
		"plain":      nil,
		"namespaces": testenv.OwnUserNamespace(unix.CLONE_NEWPID),
		"unmapped":   {Cloneflags: unix.CLONE_NEWUSER},
	} {
		for backing, dir := range map[string]string{"file": "", "memfd": missingDir} {
			t.Run(name+"-"+backing, func(t *testing.T) {
				opts := shm.Options{Dir: dir, Deferred: true}
				if handle := testenv.Role(); handle != "" {
					theirs, mine := attach(t, handle), create(t, 10000, opts)
					require.NoError(t, theirs.Reserve(5000, 5000))
					require.NoError(t, mine.Reserve(0, 1))
					theirs.Bytes()[9999], mine.Bytes()[0] = 7, 8
					testenv.Report(mine.Handle())
					testenv.AwaitParent()
					return
				}
				s := create(t, 10000, opts)
				child := testenv.Rerun(t, s.Handle(), attr)
				require.EqualValues(t, 8, attach(t, child.Next()).Bytes()[0])
				require.EqualValues(t, 7, s.Bytes()[9999])
				child.Wait()
			})
		}
	}
}

func TestDeferredReservesOnlyWhatIsAsked(t *testing.T) {
	s := create(t, 8*mib, shm.Options{Deferred: true, HugePages: hugepage.Off, Dir: missingDir})
	peer := attach(t, s.Handle())
	page := int64(os.Getpagesize())
	reserved := func() int64 {
		held := heldBy(t, os.Getpid())
		require.Len(t, held, 1)
		return held[0].Bytes
	}
	require.LessOrEqual(t, reserved(), max(page, int64(hugepage.TransparentSize())))
	require.NoError(t, peer.Reserve(2*mib+1, 2*mib-2))
	require.Greater(t, reserved(), int64(2*mib))
	require.LessOrEqual(t, reserved(), int64(4*mib))
	peer.Bytes()[3*mib] = 5
	require.NoError(t, s.Reserve(0, 8*mib))
	require.Greater(t, reserved(), int64(8*mib))
	require.EqualValues(t, 5, s.Bytes()[3*mib])

	for _, r := range [][2]int{{-1, 1}, {0, -1}, {8 * mib, 1}, {1, math.MaxInt}, {math.MaxInt, 1}} {
		require.ErrorContains(t, s.Reserve(r[0], r[1]), "cannot reserve")
	}
}

func TestHeldSeesUnlinkedFiles(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, create(t, mib, shm.Options{Dir: dir}).Unlink())
	other, err := os.Create(filepath.Join(dir, "tandem-notes"))
	require.NoError(t, err)
	defer other.Close()
	held := heldBy(t, os.Getpid())
	require.Len(t, held, 1)
	require.Equal(t, filepath.Base(dir), filepath.Base(held[0].Place))
	require.Greater(t, held[0].Bytes, int64(mib))
}

func TestBadArguments(t *testing.T) {
	_, err := shm.Create(-1, shm.Options{})
	require.ErrorContains(t, err, "negative")
	_, err = shm.Create(1, shm.Options{HugePages: 9})
	require.ErrorContains(t, err, "unknown mode")
	for _, handle := range []string{"", "x", "file:%zz", "memfd:", "memfd:short", "file:" + strings.Repeat("x", 400)} {
		_, err := shm.Attach(handle)
		require.ErrorContains(t, err, "malformed")
	}
}

func TestAttachChecksTheFile(t *testing.T) {
	for want, spoil := range map[string]func(path string, raw, header []byte) error{
		"not a Tandem segment": func(path string, raw, _ []byte) error { return os.WriteFile(path, raw[:len(raw)/2], 0) },
		"has format 2":         func(path string, raw, header []byte) error { header[8] = 2; return os.WriteFile(path, raw, 0) },
		"claims":               func(path string, raw, header []byte) error { header[23] = 0x80; return os.WriteFile(path, raw, 0) },
		"not a regular file": func(path string, _, _ []byte) error {
			require.NoError(t, os.Rename(path, path+"2"))
			return os.Symlink(path+"2", path)
		},
	} {
		s := create(t, 100, shm.Options{Dir: t.TempDir()})
		raw, err := os.ReadFile(s.Backing().Path)
		require.NoError(t, err)
		require.NoError(t, spoil(s.Backing().Path, raw, raw[len(raw)-shmfile.HeaderSize:]))
		_, err = shm.Attach(s.Handle())
		require.ErrorContains(t, err, want)
	}
}

func TestSweepRemovesOnlyTheDead(t *testing.T) {
	if dir := testenv.Role(); dir != "" {
		testenv.Report(create(t, 100, shm.Options{Dir: dir}).Backing().Path)
		testenv.AwaitParent()
		return
	}
	dir := t.TempDir()
	doomed, survivor := testenv.Rerun(t, dir, nil), testenv.Rerun(t, dir, nil)
	stale, live := doomed.Next(), survivor.Next()
	notes := filepath.Join(dir, "tandem-notes")
	require.NoError(t, os.WriteFile(notes, make([]byte, 8192), 0o600))
	doomed.Kill()

	removed, err := shm.Sweep(dir)
	require.NoError(t, err)
	require.Equal(t, []string{stale}, removed)
	require.NoFileExists(t, stale)
	require.FileExists(t, live)
	require.FileExists(t, notes)
	survivor.Wait()

	_, err = shm.Sweep(missingDir)
	require.NoError(t, err)
}

func TestSweepSparesSegmentsBeingCreated(t *testing.T) {
	dir := t.TempDir()
	done := make(chan struct{})
	var sweeper sync.WaitGroup
	defer sweeper.Wait()
	defer close(done)
	sweeper.Go(func() {
		for {
			select {
			case <-done:
				return
			default:
				removed, err := shm.Sweep(dir)
				assert.NoError(t, err)
				assert.Empty(t, removed)
			}
		}
	})
	for range 300 {
		s := create(t, 1, shm.Options{Dir: dir})
		require.FileExists(t, s.Backing().Path)
		require.NoError(t, s.Close())
	}
}

func BenchmarkCreateAttachClose(b *testing.B) {
	for name, c := range map[string]struct {
		size int
		opts shm.Options
	}{
		"64K":         {64 << 10, shm.Options{}},
		"64K-memfd":   {64 << 10, shm.Options{Dir: missingDir}},
		"8M-deferred": {8 * mib, shm.Options{Deferred: true}},
		"8M-off":      {8 * mib, shm.Options{HugePages: hugepage.Off}},
		"8M-auto":     {8 * mib, shm.Options{}},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s, err := shm.Create(c.size, c.opts)
				require.NoError(b, err)
				peer, err := shm.Attach(s.Handle())
				require.NoError(b, err)
				require.NoError(b, peer.Close())
				require.NoError(b, s.Close())
			}
		})
	}
}

func TestAbandonLeavesPrivateZeros(t *testing.T) {
	s := create(t, 3*mib, shm.Options{})
	peer, mem := attach(t, s.Handle()), s.Bytes()
	mem[0] = 7
	require.NoError(t, s.Abandon())
	require.Nil(t, s.Bytes())
	require.Zero(t, mem[0])
	mem[len(mem)-1] = 9
	require.Equal(t, []byte{7, 0}, []byte{peer.Bytes()[0], peer.Bytes()[len(mem)-1]})
	_, err := shm.Attach(s.Handle())
	require.Error(t, err)
	require.NoError(t, s.Abandon())
	require.NoError(t, s.Close())
}

// Any mapping of the file keeps all its pages, and a large segment has spare ones that align it.
func TestAbandonLeavesNoMappingOfTheFile(t *testing.T) {
	dir := t.TempDir()
	mapped := func() bool {
		maps, err := os.ReadFile("/proc/self/maps")
		require.NoError(t, err)
		return strings.Contains(string(maps), dir)
	}
	for _, size := range []int{4096, hugepage.TransparentSize() + 4096} {
		s := create(t, size, shm.Options{Dir: dir, HugePages: hugepage.Off, Deferred: true})
		require.True(t, mapped(), size)
		require.NoError(t, s.Abandon())
		require.False(t, mapped(), size)
	}
}
