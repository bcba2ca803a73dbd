package tests

import (
	"debug/elf"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func TestBuildSystemsFindOnlyTandem(t *testing.T) {
	for _, rival := range []string{"mpicxx.mpich", "mpicxx.openmpi"} {
		testenv.Program(t, rival)
	}
	prefix := filepath.Join(t.TempDir(), "a prefix") // CMake drops apostrophes
	run(t, "cp", "-a", installed(t, ""), prefix)
	for name, system := range map[string]struct {
		needs  []string
		script string // in a copy of the project; $0 is the prefix, and the programs go to build
	}{
		"CMake":             {[]string{"cmake", "make"}, `PATH="$0/bin:$PATH" cmake -B build | grep -F "launcher: $0/bin/mpiexec" && cmake --build build`},
		"CMake by MPI_HOME": {[]string{"cmake", "make"}, `cmake -B build "-DMPI_HOME=$0" && cmake --build build`},
		"Meson":             {[]string{"meson", "ninja", "pkg-config"}, `ln -s "$0" plain && PATH="$0/bin:$PATH" PKG_CONFIG_PATH="$PWD/plain/lib/pkgconfig" meson setup build && ninja -C build`},
		"Meson by wrapper":  {[]string{"meson", "ninja"}, `PATH="$0/bin:$PATH" meson setup -Dmethod=config-tool build && ninja -C build`},
		"autoconf":          {[]string{"autoconf", "make"}, `export PATH="$0/bin:$PATH"; autoconf && mkdir build && cd build && ../configure && make`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, program := range system.needs {
				testenv.Program(t, program)
			}
			dir := t.TempDir()
			require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/project")))
			run(t, "env", "-C", dir, "-u", "CC", "-u", "CXX", "sh", "-c", system.script, prefix)
			for _, name := range []string{"hello", "hello_cxx"} {
				program := filepath.Join(dir, "build", name)
				assert.Equal(t, []string{"libmpi_abi.so.1"}, mpiLibrariesOf(t, program))
				assert.Equal(t, strings.Repeat("Tandem, ABI 1, 2 ranks\n", 2), run(t, installed(t, "bin/mpirun"), "-n", "2", program))
				assert.Equal(t, "Tandem, ABI 1, 1 ranks\n", run(t, program))
			}
		})
	}
}

func mpiLibrariesOf(t *testing.T, program string) []string {
	file, err := elf.Open(program)
	require.NoError(t, err)
	defer file.Close()
	needed, err := file.ImportedLibraries()
	require.NoError(t, err)
	return slices.DeleteFunc(needed, func(name string) bool { return !strings.Contains(name, "mpi") })
}

func TestAWrapperShowsWhatAShellReadsBack(t *testing.T) {
	words := []string{"", "a b", `-I/it's "$HOME"`, "-DX=`x`\\", "*", "two\nlines"}
	line := run(t, append([]string{"env", `MPICXX_CXX=printf %s|`, installed(t, "bin/mpic++"), "-c", "-show"}, words...)...)
	assert.Equal(t, "-I"+installed(t, "include")+"|-c|"+strings.Join(words, "|")+"|", run(t, "sh", "-c", line))
	assert.Contains(t, run(t, installed(t, "bin/mpicc"), "-v"), "version")
}
