package tests

import (
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// names returns the first group of each match in the two headers.
func names(t *testing.T, pattern string) (list []string) {
	for _, header := range []string{mpichFolder(t, "-I") + "/mpi_abi.h", "../include/mpi.h"} {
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
	types = slices.DeleteFunc(types, func(name string) bool { return name == "MPI_Fint" }) // not in the standard ABI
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
		if strings.Contains(s.Name, "MPI_") && s.Section != elf.SHN_UNDEF && elf.ST_TYPE(s.Info) == elf.STT_FUNC && s.Name != "MPI_Errhandler_set" { // see removed.c
			exported = append(exported, s.Name)
		}
	}
	slices.Sort(exported)
	assert.Equal(t, names(t, `(?m)^\w+ (P?MPI_\w+)\(`), exported)

	// C refuses a second declaration of another type. MPICH gives the two partitioned
	// constructors large counts, where the standard's header has separate forms.
	// It has no conversions to Fortran.
	prototypes := slices.DeleteFunc(names(t, `(?m)^(\w+ P?MPI_\w+\(.*\);)`), regexp.MustCompile(`_P(send|recv)_init|MPI_Fint|MPI_F08`).MatchString)
	for _, compiler := range []string{"mpicc_abi", installed(t, "bin/mpicc")} {
		run(t, compiler, "-c", "-o", filepath.Join(t.TempDir(), "out.o"), source(t, strings.Join(prototypes, "\n")))
	}
}

func TestOnlyMPI4PyIsToldOfULFM(t *testing.T) {
	file := source(t, "#ifdef PyMPI_HAVE_MPIX_Comm_iagree\nvoid *told = MPIX_Comm_iagree;\n#endif")
	isTold := func(flags ...string) bool {
		return strings.Contains(run(t, append([]string{installed(t, "bin/mpicc"), "-S", "-o-", file}, flags...)...), "MPIX_Comm_iagree")
	}
	assert.True(t, isTold("-D__PYX_HAVE__mpi4py__MPI"))
	assert.False(t, isTold("-D__PYX_HAVE__mpi4py__MPI", "-DPYMPIABI"))
	assert.False(t, isTold())
}
