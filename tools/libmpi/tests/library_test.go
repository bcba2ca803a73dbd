package tests

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func TestProgramsRunWithEitherHeader(t *testing.T) {
	mpiexec := installed(t, "bin/mpiexec")
	programs, _ := filepath.Glob("testdata/*.c")
	require.NotEmpty(t, programs)
	for _, file := range programs {
		for name, compiler := range map[string]string{"tandem": installed(t, "bin/mpicc"), "mpich": "mpicc_abi"} {
			t.Run(filepath.Base(file)+"/"+name, func(t *testing.T) {
				t.Parallel()
				program := compile(t, testenv.Program(t, compiler), file)
				assert.Empty(t, run(t, mpiexec, "-n", "4", "--wdir", t.TempDir(), program))
			})
		}
	}
}

const hello = `int main(void) {
	char text[MPI_MAX_LIBRARY_VERSION_STRING];
	int n;
	MPI_Init(NULL, NULL);
	MPI_Get_library_version(text, &n);
	puts(text);
	return MPI_Finalize();
}`

func TestEveryWayToBuildFindsTandem(t *testing.T) {
	mpicc, mpiexec, file := installed(t, "bin/mpicc"), installed(t, "bin/mpiexec"), source(t, hello)
	t.Run("mpicc -show, C89 and no launcher", func(t *testing.T) {
		program := filepath.Join(t.TempDir(), "a b")
		run(t, "sh", "-c", run(t, mpicc, "-show", "-std=c89", "-Werror", file, "-o", program))
		assert.Contains(t, run(t, program), "Tandem")
	})
	t.Run("through another library", func(t *testing.T) {
		solver := compile(t, mpicc, "-shared", "-fPIC", "-Dmain=solve", file)
		assert.Contains(t, run(t, compile(t, mpicc, "-Wl,--as-needed", source(t, "int solve(void); int main(void) { return solve(); }"), solver)), "Tandem")
		loader := source(t, `#include <dlfcn.h>
			int main(int n, char **words) { return ((int (*)(void))dlsym(dlopen(words[1], RTLD_NOW), "solve"))(); }`)
		assert.Contains(t, run(t, compile(t, mpicc, "-Wl,--as-needed", loader, "-ldl"), solver), "Tandem")
	})
	t.Run("pkg-config", func(t *testing.T) {
		plain := filepath.Join(t.TempDir(), "prefix") // pkg-config cannot quote every name
		require.NoError(t, os.Symlink(installed(t, ""), plain))
		t.Setenv("PKG_CONFIG_PATH", plain+"/lib/pkgconfig")
		flags := strings.Fields(run(t, testenv.Program(t, "pkg-config"), "--cflags", "--libs", "mpi_abi"))
		assert.Contains(t, run(t, mpiexec, "-n", "1", compile(t, "cc", append([]string{file}, flags...)...)), "Tandem")
	})
}

func TestAPlainBuildServesMPICHsBinaries(t *testing.T) {
	tandem, mpicc, file, dir := installed(t, "bin/tandem"), testenv.Program(t, "mpicc_abi"), source(t, hello), t.TempDir()
	library := filepath.Join(dir, "libmpi_abi.so.1")
	run(t, "env", "CGO_ENABLED=1", "go", "build", "-buildvcs=false", "-buildmode=c-shared", "-o", library, "..")
	require.NoError(t, os.Symlink(library, filepath.Join(dir, "libmpi_abi.so.0")))
	assert.Contains(t, run(t, tandem, "run", "-n", "2", "-x", "LD_LIBRARY_PATH="+dir, compile(t, mpicc, file)), "Tandem")

	pinned := compile(t, mpicc, file, "-Wl,--disable-new-dtags,-rpath,"+mpichFolder(t, "-L"))
	assert.Contains(t, run(t, tandem, "run", "-n", "2", "-x", "LD_PRELOAD="+library, pinned), "Tandem")
}

func TestTheTwinIsAColumnOfTheBenchmark(t *testing.T) {
	tandem := installed(t, "bin/tandem")
	topology, err := binding.Discover()
	require.NoError(t, err)
	if len(topology.Objects(binding.Core)) < 2 {
		testenv.Missing(t, "needs two cores")
	}
	table := run(t, "env", "XDG_CACHE_HOME="+t.TempDir(), tandem, "bench", "peers", "--peers", "none", "--rows", "^(pingpong|put)/8B",
		"--rounds", "1", "--time", "1ms", "--libmpi", installed(t, "lib/libmpi_abi.so.1"))
	assert.Regexp(t, `row +tandem +libmpi .*(\n\S+( +[\d.]+ [nµm]?s){2} .*){2}`, table)
}

func TestAFatalErrorEndsTheJobAndSaysWhy(t *testing.T) {
	for body, want := range map[string]string{
		`MPI_Barrier(MPI_COMM_WORLD);`:                                              "MPI_Barrier: call failed: MPI_Init has not been called",
		`MPI_Init(NULL, NULL); MPI_Send(NULL, 0, MPI_INT, 7, 0, MPI_COMM_WORLD);`:   "MPI_Send: invalid rank: cannot send to rank 7",
		`MPI_Init(NULL, NULL); printf("last words"); MPI_Abort(MPI_COMM_WORLD, 3);`: "last words",
	} {
		program := compile(t, installed(t, "bin/mpicc"), source(t, "int main(void) { "+body+" MPI_Finalize(); }"))
		output, err := try(t, installed(t, "bin/mpiexec"), "-n", "2", program)
		assert.Error(t, err)
		assert.Contains(t, output, want)
	}
}

func TestTheLaunchersFlagsReachAProgram(t *testing.T) {
	program := compile(t, installed(t, "bin/mpicc"), source(t, `#include <unistd.h>
		int main(void) {
			int *size, known;
			MPI_Init(NULL, NULL);
			MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_UNIVERSE_SIZE, &size, &known);
			printf("%d\n", known ? *size : -1);
			printf("word");
			return write(1, "|", 1) != 1 || MPI_Finalize();
		}`))
	for flags, want := range map[string]string{
		"--stream-buffering 0 -H localhost:3":  "3\nword|",
		"--stream-buffering 1 -usize 7":        "7\n|word",
		"--stream-buffering 2 -usize INFINITE": "|-1\nword",
	} {
		assert.Equal(t, want, run(t, slices.Concat([]string{installed(t, "bin/mpiexec"), "-n", "1"}, strings.Fields(flags), []string{program})...))
	}
}
