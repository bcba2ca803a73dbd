package tests

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// The layers' own headers serve, since they have all of MPI 5.0, and other tests hold them against the peers'.
func TestProgramsRunOnEachLayer(t *testing.T) {
	programs := strings.Fields("collectives communicators datatypes environment errors files forms messages partitioned predefined representations sessions threads tools windows")
	for _, abi := range []string{"mpich", "openmpi"} {
		for _, name := range programs {
			if abi == "mpich" && name == "errors" { // it takes handles for pointers
				continue
			}
			t.Run(abi+"/"+name, func(t *testing.T) {
				t.Parallel()
				program := layer(t, abi).build(t, "testdata/"+name+".c")
				assert.Empty(t, run(t, installed(t, "bin/mpiexec"), "-n", "4", "--wdir", t.TempDir(), program))
			})
		}
	}
}

func TestJobsGrowAndShrinkOnEachLayer(t *testing.T) {
	for _, abi := range []string{"mpich", "openmpi"} {
		t.Run(abi, func(t *testing.T) {
			mpiexec, p, headers := installed(t, "bin/mpiexec"), layer(t, abi), t.TempDir()
			require.NoError(t, os.WriteFile(filepath.Join(headers, "mpi-ext.h"), nil, 0o666)) // mpi.h has it all
			assert.Equal(t, "3 children\n", run(t, mpiexec, "--oversubscribe", "-n", "2", p.build(t, "testdata/dynamic/spawn.c")))
			assert.Contains(t, run(t, mpiexec, "-n", "4", "--set", "on_failure=continue", p.build(t, "-I"+headers, "testdata/failures/ulfm.c")), "two ranks are left")
		})
	}
}

func TestWhatALayerConverts(t *testing.T) {
	forEachPeer(t, func(t *testing.T, p peer) {
		program := p.build(t, "-DOMPI_OMIT_MPI1_COMPAT_DECLS=0", "testdata/foreign/converted.c", "-ldl")
		assert.Empty(t, run(t, installed(t, "bin/mpiexec"), "-n", "4", "--wdir", t.TempDir(), program))
	})
}

func TestThePeersCxxLibrariesRunOnTheLayers(t *testing.T) {
	for _, wrapper := range []string{"mpicxx.openmpi", "mpicxx.mpich"} {
		t.Run(wrapper, func(t *testing.T) {
			t.Parallel()
			mpiexec := installed(t, "bin/mpiexec")
			testenv.Program(t, "g++")
			assert.Empty(t, run(t, mpiexec, "-n", "4", compile(t, testenv.Program(t, wrapper), "-w", "testdata/foreign/bindings.cc")))
		})
	}
}

func TestPackagedProgramsPassTheirOwnChecks(t *testing.T) {
	for _, name := range []string{"NPopenmpi", "NPmpich2"} {
		t.Run(name, func(t *testing.T) {
			mpiexec, program := installed(t, "bin/mpiexec"), testenv.Program(t, name)
			output := run(t, mpiexec, "-n", "2", "-x", "LD_DEBUG=files", program, "-i", "-n", "5", "-u", "300000", "-o", os.DevNull)
			assert.Greater(t, strings.Count(output, "Integrity check passed"), 25)
			assert.NotContains(t, output, "Integrity check failed")
			assert.Regexp(t, `calling init: .*/tandem/libmpi`, output)
		})
	}
}

const loader = `#include <dlfcn.h>
	int main(int n, char **words) {
		void *library = dlopen(words[1], RTLD_NOW);
		int (*solve)(void) = dlsym(library, "solve"), (*version)(char *, int *) = dlsym(library, "MPI_Get_library_version");
		static char text[8192];
		return solve ? solve() : version(text, &n) || puts(text) < 0;
	}`

func TestMpiexecSubstitutesHoweverMPIComesIn(t *testing.T) {
	forEachPeer(t, func(t *testing.T, p peer) {
		mpiexec, file := installed(t, "bin/mpiexec"), source(t, hello)
		program, solver := p.build(t, file, "-Wl,--disable-new-dtags,-z,now"), p.build(t, "-shared", "-fPIC", "-Dmain=solve", file)
		opener := compile(t, "cc", append(p.includes, source(t, loader), "-ldl")...)
		for name, command := range map[string][]string{
			"an RPATH":             {program},
			"another library":      {compile(t, "cc", append(p.includes, source(t, "int solve(void); int main(void) { return solve(); }"), solver)...)},
			"dlopen of a user":     {opener, solver},
			"dlopen by path":       {opener, p.library},
			"dlopen with no .so.N": {"-x", "LD_LIBRARY_PATH=" + filepath.Dir(p.library), opener, filepath.Base(p.library)},
			"a wrapper script":     {"sh", "-c", `export LD_LIBRARY_PATH="$1"; exec "$0"`, program, filepath.Dir(p.library)},
			"other nodes":          {"--host", "127.0.0.2,127.0.0.3", "--set", `launch_agent=/bin/sh -c 'shift; eval "exec env -i $*"' here`, program},
		} {
			assert.Equal(t, 2, strings.Count(run(t, append([]string{mpiexec, "-n", "2"}, command...)...), "Tandem"), name)
		}
		assert.NotContains(t, run(t, installed(t, "bin/tandem"), "run", "-n", "1", opener, p.library), "Tandem")
	})
}

func TestALibraryMayHaveLargeThreadLocalStorage(t *testing.T) {
	mpicc := installed(t, "bin/mpicc")
	library := compile(t, mpicc, "-shared", "-fPIC", "-ftls-model=initial-exec", source(t, "__thread char area[100000]; int last(void) { return area[99999]; }"))
	program := compile(t, mpicc, source(t, "int last(void); int main(int n, char **words) { return MPI_Init(0, 0) || puts(words[1]) < 0 || last() || MPI_Finalize(); }"), library)
	assert.Equal(t, "a b\n", run(t, installed(t, "bin/mpiexec"), "-n", "1", program, "a b"))
}

// library builds one with a soname.
func library(t *testing.T, soname, text string, arguments ...string) string {
	path := filepath.Join(t.TempDir(), soname)
	run(t, slices.Concat([]string{"cc", "-w", "-shared", "-fPIC", "-I../include", "-Wl,--no-as-needed,-soname," + soname, "-o", path, source(t, text)}, arguments)...)
	return path
}

// needing builds a program that does nothing but load the libraries.
func needing(t *testing.T, libraries ...string) string {
	arguments := []string{"-I../include", source(t, `int main(void) { return puts("ran") < 0; }`), "-Wl,--no-as-needed,--allow-shlib-undefined"}
	for _, path := range libraries {
		arguments = append(arguments, path, "-Wl,-rpath,"+filepath.Dir(path))
	}
	return compile(t, "cc", arguments...)
}

func TestAProcessNeverGetsASecondMPI(t *testing.T) {
	mpiexec, openmpi, mpich := installed(t, "bin/mpiexec"), layer(t, "openmpi").library, layer(t, "mpich").library
	older := library(t, "libmpi.so.20", "int PMPI_Init(int *n, char ***words) { return 0; }")
	for want, libraries := range map[string][]string{
		`libmpi\.so\.20 is another MPI`:                                {openmpi, library(t, "libsolver.so", "", older, "-Wl,-rpath,"+filepath.Dir(older))},
		`libvendored-1a2b\.so is another MPI`:                          {library(t, "libvendored-1a2b.so", "int PMPI_Init(int *n, char ***words) { return 0; }", "-Wl,--hash-style=sysv")},
		`liboshmem\.so\.40 is part of another MPI`:                     {library(t, "liboshmem.so.40", "", openmpi)},
		`libsolver\.so is built for MPICH, but .*program for Open MPI`: {openmpi, library(t, "libsolver.so", "", mpich)},
	} {
		program := needing(t, libraries...)
		for _, command := range [][]string{{mpiexec, "-n", "1", program}, {installed(t, "bin/tandem"), "info", program}} {
			output, err := try(t, command...)
			assert.Error(t, err)
			assert.Regexp(t, want, output)
			assert.NotContains(t, output, "ran\n")
		}
	}
	profiler := library(t, "libprofiler.so", "int MPI_Init(int *n, char ***words) { return PMPI_Init(n, words); }", openmpi)
	assert.Equal(t, "ran\n", run(t, mpiexec, "-n", "1", needing(t, profiler)))
}

// Darshan does so, to see the calls of Fortran too.
func TestAProfilerMayWrapThePMPINames(t *testing.T) {
	mpiexec, p := installed(t, "bin/mpiexec"), layer(t, "openmpi")
	profiler := library(t, "libprofiler.so", `#include <dlfcn.h>
		int PMPI_Init(int *n, char ***words) { return puts("wrapped"), ((__typeof__(PMPI_Init) *)dlsym(RTLD_NEXT, "PMPI_Init"))(n, words); }`,
		"-D_GNU_SOURCE", p.library, "-ldl")
	program := p.build(t, "-DMPI_Init=PMPI_Init", source(t, hello))
	assert.Regexp(t, "^wrapped\nTandem", run(t, mpiexec, "-n", "1", "-x", "LD_PRELOAD="+profiler, program))
}

func TestMpiexecRefusesAPrefixThatTheLoaderWouldMisread(t *testing.T) {
	for name, want := range map[string]string{
		"a:b": "no colon", "a;b": "semicolon", "$LIB": "no dollar sign", "${ORIGIN}": "no dollar sign", strings.Repeat("a", 240): "at most 230 bytes",
	} {
		bin := filepath.Join(t.TempDir(), name, "bin")
		require.NoError(t, os.CopyFS(bin, os.DirFS("../wrappers")))
		output, err := try(t, "sh", bin+"/mpiexec", "true")
		assert.Error(t, err)
		assert.Contains(t, output, want)
	}
}

func TestInfoSaysWhatAProgramNeeds(t *testing.T) {
	tandem := installed(t, "bin/tandem")
	type report struct {
		ABI                  string
		Missing, Unsupported []string
	}
	calling := func(name, abi string) string {
		return needing(t, library(t, "libsolver.so", "int "+name+"(); int solve(void) { return "+name+"(); }", layer(t, abi).library))
	}
	for program, want := range map[string]report{
		compile(t, installed(t, "bin/mpicc"), source(t, hello)): {"standard", []string{}, []string{}},
		calling("MPIX_Stream_create", "mpich"):                  {"MPICH", []string{}, []string{"MPIX_Stream_create"}},
		calling("ompi_comm_lookup", "openmpi"):                  {"Open MPI", []string{"ompi_comm_lookup"}, []string{}},
		"sh":                                                    {"none", []string{}, []string{}},
	} {
		output, err := try(t, tandem, "info", "--json", program)
		assert.Equal(t, len(want.Missing) > 0, err != nil, output)
		var got report
		require.NoError(t, json.NewDecoder(strings.NewReader(output)).Decode(&got), output)
		assert.Equal(t, want, got)
	}
	assert.Regexp(t, `(?s)ABI +Open MPI\n.*/tandem/libmpi\.so\.40\n.*Tandem has every one`, run(t, tandem, "info", layer(t, "openmpi").build(t, source(t, hello))))
	output, err := try(t, tandem, "info", installed(t, "bin/mpiexec"))
	assert.Error(t, err)
	assert.Contains(t, output, "for a script, name the binary")
}
