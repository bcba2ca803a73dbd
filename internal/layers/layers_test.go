// Package layers_test holds the source tree to docs/architecture.md.
package layers_test

import (
	"fmt"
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

const (
	module = "github.com/tandem-mpi/tandem/"
	root   = "../.."
)

// layers is the order of the folders, from the top down. A package belongs to the
// innermost listed folder that holds it, and may import from that folder and from
// lower layers. So the folders of one layer do not import each other.
var layers = [][]string{
	{"tools"},
	{"bench", "examples"},
	{"mpi"},
	{"net"},
	{"internal/core"},
	{"internal/coll", "internal/rma", "internal/fileio"},
	{"internal/comm"},
	{"internal/p2p"},
	{"internal/progress"},
	{"internal/proc"},
	{"internal/transport"},
	{"internal/boot"},
	{"internal/launch"},
	{"internal/data"},
	append([]string{"internal/sys"}, buildingBlocks...),
}

// buildingBlocks are the public face of internal/sys. They and it are built from
// each other, so imports within the lowest layer are free.
var buildingBlocks = []string{"shm", "fifo", "cma", "hugepage", "binding", "net/verbs"}

// knowsMPI are the packages of the lowest layer that no building block may reach.
var knowsMPI = []string{"internal/sys/mpierr", "internal/sys/param"}

// libraryDependencies are all that a program takes on by importing mpi.
var libraryDependencies = []string{"golang.org/x/sys/", "github.com/edsrzf/mmap-go", "github.com/klauspost/cpuid/v2"}

// folderOf returns the listed folder that a package belongs to, and its layer.
func folderOf(dir string) (folder string, layer int, err error) {
	for folder = dir; folder != "."; folder = path.Dir(folder) {
		if layer = slices.IndexFunc(layers, func(l []string) bool { return slices.Contains(l, folder) }); layer >= 0 {
			return folder, layer, nil
		}
	}
	return "", 0, fmt.Errorf("%s is in no folder of docs/architecture.md; move it into the one whose job it shares", dir)
}

// checkImport says why one package of the module may not import another, if so.
func checkImport(from, to string) error {
	ourFolder, ours, err := folderOf(from)
	if err != nil {
		return err
	}
	switch theirFolder, theirs, err := folderOf(to); {
	case err != nil:
		return err
	case strings.HasPrefix(from, "internal/") && strings.HasPrefix(to, "net/"):
		return fmt.Errorf("%s imports %s, but the network transports register themselves", from, to)
	case theirs < ours:
		return fmt.Errorf("%s imports %s, which lies above it", from, to)
	case theirs == ours && theirFolder != ourFolder && ours != len(layers)-1:
		return fmt.Errorf("%s imports %s, which lies beside it", from, to)
	}
	return nil
}

// imports maps each source file, other than tests, to what it imports.
func imports(t *testing.T) map[string][]string {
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
		var list []string
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			list = append(list, imported)
		}
		all[strings.TrimPrefix(name, root+"/")] = list
		return nil
	}))
	require.NotEmpty(t, all)
	return all
}

// reach returns the module's packages that a program takes on by importing dir, and
// the files among them that import each package of another module.
func reach(all map[string][]string, dir string) (ours []string, others map[string]string) {
	ours, others = []string{dir}, map[string]string{}
	for i := 0; i < len(ours); i++ {
		for file, list := range all {
			if path.Dir(file) != ours[i] {
				continue
			}
			for _, imported := range list {
				dir, inModule := strings.CutPrefix(imported, module)
				if host, _, _ := strings.Cut(imported, "/"); !inModule && strings.Contains(host, ".") {
					others[imported] = file
				} else if inModule && !slices.Contains(ours, dir) {
					ours = append(ours, dir)
				}
			}
		}
	}
	return ours, others
}

func TestImportsPointDown(t *testing.T) {
	for file, list := range imports(t) {
		_, _, err := folderOf(path.Dir(file))
		require.NoError(t, err)
		for _, imported := range list {
			if dir, ours := strings.CutPrefix(imported, module); ours {
				assert.NoError(t, checkImport(path.Dir(file), dir), file)
			}
		}
	}
}

func TestTheRuleFollowsTheFolders(t *testing.T) {
	for _, c := range []struct{ from, to, fault string }{
		{"internal/coll/new", "internal/coll", ""},
		{"internal/boot/new", "internal/launch/new", ""},
		{"net/new", "net/verbs", ""},
		{"shm", "internal/sys/new", ""},
		{"internal/launch", "internal/boot", "above"},
		{"net/verbs", "net/tcp", "above"},
		{"internal/rma", "internal/coll/sm", "beside"},
		{"internal/core", "net/verbs", "register themselves"},
		{"internal/new", "shm", "no folder"},
		{"mpi", "new", "no folder"},
	} {
		if err := checkImport(c.from, c.to); c.fault == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, c.fault, "%s imports %s", c.from, c.to)
		}
	}
}

func TestBuildingBlocksAreIgnorantOfMPI(t *testing.T) {
	all := imports(t)
	for _, block := range buildingBlocks {
		reached, _ := reach(all, block)
		for _, dir := range knowsMPI {
			assert.NotContains(t, reached, dir, block)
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
	_, others := reach(imports(t), "mpi")
	require.NotEmpty(t, others)
	for imported, file := range others {
		allowed := func(prefix string) bool { return strings.HasPrefix(imported, prefix) }
		assert.True(t, slices.ContainsFunc(libraryDependencies, allowed), "%s imports %s", file, imported)
	}
}
