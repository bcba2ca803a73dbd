// Package layers_test holds the source tree to its architecture.
package layers_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/tandem-mpi/tandem/"

// layers lists folders from the bottom up. A folder's subfolders are in its layer
// unless they are listed too.
var layers = [][]string{
	{"internal/sys", "shm", "fifo", "cma", "hugepage", "binding", "net/verbs"},
	{"internal/data"},
	{"internal/launch", "internal/boot"},
	{"internal/transport"},
	{"net/tcp", "net/rdma"},
	{"internal/proc"},
	{"internal/p2p", "internal/progress"},
	{"internal/comm"},
	{"internal/coll", "internal/rma", "internal/fileio"},
	{"internal/core"},
	{"mpi"},
	{"tools", "bench", "examples"},
}

// libraryDependencies are all that a program takes on by importing mpi.
var libraryDependencies = []string{"golang.org/x/sys/", "github.com/edsrzf/mmap-go", "github.com/klauspost/cpuid/v2"}

func layerOf(t *testing.T, dir string) int {
	for d := dir; d != "."; d = path.Dir(d) {
		if i := slices.IndexFunc(layers, func(l []string) bool { return slices.Contains(l, d) }); i >= 0 {
			return i
		}
	}
	t.Fatalf("%s is in no layer; add it to this test and to docs/architecture.md", dir)
	return 0
}

// imports maps each source file, other than tests, to what it imports.
func imports(t *testing.T) map[string][]string {
	const root = "../.."
	all := map[string][]string{}
	require.NoError(t, filepath.WalkDir(root, func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && (d.Name() == "testdata" || d.Name() == ".git"):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		name = strings.TrimPrefix(name, root+"/")
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			all[name] = append(all[name], imported)
		}
		return nil
	}))
	require.NotEmpty(t, all)
	return all
}

func TestImportsPointDown(t *testing.T) {
	for file, list := range imports(t) {
		for _, imported := range list {
			dir, ours := strings.CutPrefix(imported, module)
			if !ours {
				continue
			}
			assert.LessOrEqual(t, layerOf(t, dir), layerOf(t, path.Dir(file)), "%s imports %s", file, dir)
			assert.False(t, strings.HasPrefix(file, "internal/") && strings.HasPrefix(dir, "net/"),
				"%s imports %s, but the network transports register themselves", file, dir)
		}
	}
}

func TestUnsafeAndCgoKeepToTheirFiles(t *testing.T) {
	for file, list := range imports(t) {
		if strings.HasPrefix(file, "tools/libmpi/") {
			continue
		}
		assert.NotContains(t, list, "C", file)
		if slices.Contains(list, "unsafe") {
			assert.Contains(t, path.Base(file), "unsafe", "name the file for its use of unsafe")
		}
	}
}

func TestLibraryHasFewDependencies(t *testing.T) {
	all := imports(t)
	for reached, i := []string{"mpi"}, 0; i < len(reached); i++ {
		for file, list := range all {
			if path.Dir(file) != reached[i] {
				continue
			}
			for _, imported := range list {
				dir, ours := strings.CutPrefix(imported, module)
				host, _, _ := strings.Cut(imported, "/")
				if ours && !slices.Contains(reached, dir) {
					reached = append(reached, dir)
				} else if !ours && strings.Contains(host, ".") {
					allowed := func(prefix string) bool { return strings.HasPrefix(imported, prefix) }
					assert.True(t, slices.ContainsFunc(libraryDependencies, allowed), "%s imports %s", file, imported)
				}
			}
		}
	}
}
