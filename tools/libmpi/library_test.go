package main_test

import (
	"context"
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/testenv"
)

var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "libmpi"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	os.Setenv("TANDEM_IF_INCLUDE", "lo")
	os.Setenv("MPICH_CC", "cc")
	m.Run()
}

var install = sync.OnceValues(func() (string, error) {
	first, moved := filepath.Join(scratch, "first"), filepath.Join(scratch, "it's moved")
	script := exec.Command("sh", "install", first)
	script.Env = append(os.Environ(), "GOFLAGS="+os.Getenv("GOFLAGS")+" -buildvcs=false")
	if output, err := script.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return moved, os.Rename(first, moved)
})

// installed returns the path of a file in a prefix that has been moved since.
func installed(t *testing.T, name string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("builds the C library")
	}
	testenv.Program(t, "cc")
	prefix, err := install()
	require.NoError(t, err)
	return filepath.Join(prefix, name)
}

func try(t *testing.T, command ...string) (string, error) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	output, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput()
	return string(output), err
}

func run(t *testing.T, command ...string) string {
	t.Helper()
	output, err := try(t, command...)
	require.NoError(t, err, "%q: %s", command, output)
	return output
}

func compile(t *testing.T, compiler string, arguments ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program")
	run(t, slices.Concat([]string{compiler, "-Wall", "-Werror", "-pthread", "-o", program}, arguments, []string{"-lm"})...)
	return program
}

func source(t *testing.T, text string) string {
	file := filepath.Join(t.TempDir(), "program.c")
	require.NoError(t, os.WriteFile(file, []byte("#include <mpi.h>\n#include <stddef.h>\n#include <stdio.h>\n"+text), 0o666))
	return file
}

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
	t.Run("pkg-config", func(t *testing.T) {
		plain := filepath.Join(t.TempDir(), "prefix") // pkg-config cannot quote every name
		require.NoError(t, os.Symlink(installed(t, ""), plain))
		t.Setenv("PKG_CONFIG_PATH", plain+"/lib/pkgconfig")
		flags := strings.Fields(run(t, testenv.Program(t, "pkg-config"), "--cflags", "--libs", "mpi_abi"))
		assert.Contains(t, run(t, mpiexec, "-n", "1", compile(t, "cc", append([]string{file}, flags...)...)), "Tandem")
	})
	t.Run("mpicc_abi", func(t *testing.T) {
		assert.Contains(t, run(t, mpiexec, "-n", "1", compile(t, testenv.Program(t, "mpicc_abi"), file)), "Tandem")
	})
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

// names returns the first group of each match in the two headers.
func names(t *testing.T, pattern string) (list []string) {
	include := regexp.MustCompile(`-I(\S+)`).FindStringSubmatch(run(t, testenv.Program(t, "mpicc_abi"), "-show"))
	require.NotNil(t, include)
	for _, header := range []string{include[1] + "/mpi_abi.h", "include/mpi.h"} {
		text, err := os.ReadFile(header)
		require.NoError(t, err)
		for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1) {
			list = append(list, m[1])
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}

func TestConstantsAndSizesAgreeWithMPICH(t *testing.T) {
	mpicc := installed(t, "bin/mpicc")
	constants := names(t, `(?m)^(?:#define)?\s+(MPI_[A-Z0-9_]+)[ \t]+[^ \t\n]`)
	types := names(t, `(?m)^(?:typedef [^(\n]*|\} )\b(MPI_[A-Za-z_]+);`)
	require.Greater(t, len(constants), 350)
	require.Greater(t, len(types), 20)
	text := "#define SHOW(x) printf(\"%s %lld %zu\\n\", #x, (long long)(intptr_t)(x), sizeof(x));\nint main(void) {\n"
	for _, name := range constants {
		text += "SHOW(" + name + ")\n"
	}
	for _, name := range types {
		text += fmt.Sprintf("SHOW(sizeof(%s)) SHOW(__alignof__(%[1]s))\n", name)
	}
	file := source(t, text+"SHOW(offsetof(MPI_Status, MPI_SOURCE)) SHOW(offsetof(MPI_Status, MPI_TAG)) SHOW(offsetof(MPI_Status, MPI_ERROR)) }")
	show := func(compiler string) string {
		return run(t, installed(t, "bin/mpiexec"), "-n", "1", compile(t, compiler, file))
	}
	assert.Equal(t, show("mpicc_abi"), show(mpicc))
}

func TestEveryFunctionExistsWithMPICHsPrototype(t *testing.T) {
	library, err := elf.Open(installed(t, "lib/libmpi_abi.so.1"))
	require.NoError(t, err)
	defer library.Close()
	soname, _ := library.DynString(elf.DT_SONAME)
	assert.Equal(t, []string{"libmpi_abi.so.1"}, soname)
	symbols, err := library.DynamicSymbols()
	require.NoError(t, err)
	var exported []string
	for _, s := range symbols {
		if strings.Contains(s.Name, "MPI_") && s.Section != elf.SHN_UNDEF && s.Name != "MPI_Errhandler_set" { // see removed.c
			exported = append(exported, s.Name)
		}
	}
	slices.Sort(exported)
	assert.Equal(t, names(t, `(?m)^\w+ (P?MPI_\w+)\(`), exported)

	// C refuses a second declaration of another type. MPICH gives the two partitioned
	// constructors large counts, where the standard's header has separate forms.
	prototypes := slices.DeleteFunc(names(t, `(?m)^(\w+ P?MPI_\w+\(.*\);)`), regexp.MustCompile(`_P(send|recv)_init`).MatchString)
	for _, compiler := range []string{"mpicc_abi", installed(t, "bin/mpicc")} {
		run(t, compiler, "-c", "-o", filepath.Join(t.TempDir(), "out.o"), source(t, strings.Join(prototypes, "\n")))
	}
}
