// Package topotest gives tests machines other than the one they run on:
// synthetic ones, and recordings of real ones where those are at hand.
package topotest

import (
	"archive/tar"
	"compress/bzip2"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/binding"
)

// A Recording names an archive of the hwloc project (tests/hwloc/linux), with
// hwloc's counts of what a process on that machine may use.
type Recording struct {
	Name                                string
	Packages, NUMANodes, Cores, Threads int
}

// The recordings that tests know.
var (
	SubNUMA = Recording{"memorysidecaches", 2, 4, 40, 80}
	Sparse  = Recording{"48amd64-4pa2n6c-sparse", 4, 8, 48, 48}
	Hybrid  = Recording{"20em64t-hybrid-1p6c2t+2ca4co1t", 1, 1, 14, 20}
	Arm     = Recording{"128arm-2pa2n8cluster4co", 2, 4, 128, 128}
	Offline = Recording{"offline-cpu0-node0", 2, 1, 17, 17}
	Cpuset  = Recording{"32amd64-4s2n4c-cgroup2", 1, 6, 6, 6}
	Power   = Recording{"nvidiagpunumanodes", 2, 2, 8, 32}

	Recordings = []Recording{SubNUMA, Sparse, Hybrid, Arm, Offline, Cpuset, Power}
)

// unread matches the bulk of a recording, which says nothing of its shape and
// would take most of the time to unpack.
var unread = regexp.MustCompile(`/(sys/(bus|class|kernel)|memory\d+|hugepages|stats)/|/(uevent|scaling_\w+|\w+_policy|number_of_sets|ways_of_associativity|physical_line_partition)$`)

// Unpack extracts the recording into a temporary folder and returns its root.
// The archives are optional: they are looked for in ../shared/topologies from
// the root of the repository, and the test is skipped if that folder is absent.
func (r Recording) Unpack(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(repository(t), "..", "shared", "topologies")
	if _, err := os.Stat(dir); err != nil {
		t.Skipf("no recorded machines: %v", err)
	}
	archive, err := os.Open(filepath.Join(dir, r.Name+".tar.bz2"))
	require.NoError(t, err)
	defer archive.Close()

	root, holders := t.TempDir(), map[string]string{} // a file for each content: links are far cheaper than files
	for entries := tar.NewReader(bzip2.NewReader(archive)); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return root
		}
		require.NoError(t, err)
		_, name, _ := strings.Cut(filepath.Clean(header.Name), "/") // drop the one top folder
		switch {
		case !filepath.IsLocal(name) || unread.MatchString(header.Name):
		case header.Typeflag == tar.TypeReg:
			content, err := io.ReadAll(entries)
			require.NoError(t, err)
			if holder, seen := holders[string(content)]; seen {
				require.NoError(t, os.Link(holder, withFolder(t, root, name)))
			} else {
				Write(t, root, name, string(content))
				holders[string(content)] = filepath.Join(root, name)
			}
		case header.Typeflag == tar.TypeSymlink && filepath.IsLocal(filepath.Join(filepath.Dir(name), header.Linkname)):
			require.NoError(t, os.Symlink(header.Linkname, withFolder(t, root, name)))
		}
	}
}

// Load unpacks the recording and reads its topology.
func (r Recording) Load(t testing.TB) *binding.Topology {
	t.Helper()
	return Load(t, r.Unpack(t))
}

// Load reads the topology below root.
func Load(t testing.TB, root string) *binding.Topology {
	t.Helper()
	topology, err := binding.Load(root)
	require.NoError(t, err)
	return topology
}

// Write makes a file below root, and the folders that lead to it.
func Write(t testing.TB, root, name, content string) {
	t.Helper()
	path := withFolder(t, root, name)
	_ = os.Remove(path) // ext4 flushes a file to disk when it is rewritten in place
	require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
}

func withFolder(t testing.TB, root, name string) string {
	path := filepath.Join(root, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	return path
}

// repository returns the nearest folder above the test's that has a go.mod.
func repository(t testing.TB) string {
	dir, err := os.Getwd()
	require.NoError(t, err)
	for ; dir != "/"; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}
