package tests

import (
	"debug/elf"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

func TestFortranBuiltForOtherMPIsRuns(t *testing.T) {
	installed(t, "")
	for _, compiler := range []string{"mpifort.mpich", "mpifort.openmpi"} {
		for name, binding := range bindings {
			t.Run(compiler+"/"+name, func(t *testing.T) {
				t.Parallel()
				passes(t, "4", compileFortran(t, testenv.Program(t, compiler), binding, "-fallow-argument-mismatch", fortranData+"calls.F90"))
			})
		}
		t.Run(compiler+"/with C", func(t *testing.T) {
			t.Parallel()
			object := compile(t, testenv.Program(t, strings.Replace(compiler, "fort", "cc", 1)), "-c", fortranData+"old.c")
			passes(t, "2", compileFortran(t, testenv.Program(t, compiler), "-no-pie", "-fno-pie", fortranData+"old.f", object))
		})
	}
	t.Run("mpifort.mpich/sections", func(t *testing.T) {
		t.Parallel()
		passes(t, "3", compileFortran(t, testenv.Program(t, "mpifort.mpich"), bindings["mpi_f08"], "-DPREBUILT", fortranData+"sections.F90"))
	})
}

// definedIn returns what shared libraries export.
func definedIn(t *testing.T, libraries ...string) map[string]elf.Symbol {
	defined := map[string]elf.Symbol{}
	for _, library := range libraries {
		file, err := elf.Open(library)
		require.NoError(t, err)
		defer file.Close()
		symbols, err := file.DynamicSymbols()
		require.NoError(t, err)
		for _, s := range symbols {
			if s.Section != elf.SHN_UNDEF {
				defined[s.Name] = s
			}
		}
	}
	return defined
}

// No program can name these.
var privateToFortran = regexp.MustCompile(`^(_init|_fini|ompi_intercept_extra_state_t_class|mpiext_\w+_dummy|__mpi_c_interface_glue_MOD_\w+)$`)

func TestFortranLibrariesHaveTheSymbolsOfTheirPeers(t *testing.T) {
	mpich := definedIn(t, installed(t, "lib/tandem/libmpifort.so.12"), installed(t, "lib/tandem/libmpi.so.12"))
	openMPI := definedIn(t, installed(t, "lib/tandem/libmpi_mpifh.so.40"), installed(t, "lib/tandem/libmpi.so.40"))
	covers := func(t *testing.T, ours map[string]elf.Symbol, library string) {
		assert.FileExists(t, installed(t, "lib/tandem/"+filepath.Base(library)))
		var wrong []string
		for name, theirs := range definedIn(t, library) {
			s, have := ours[name]
			isData := elf.ST_TYPE(theirs.Info) == elf.STT_OBJECT
			if !privateToFortran.MatchString(name) && (!have || elf.ST_TYPE(s.Info) != elf.ST_TYPE(theirs.Info) || isData && s.Size != theirs.Size) {
				wrong = append(wrong, name)
			}
		}
		assert.Empty(t, wrong, "missing, or of another type or size than in %s", library)
	}
	debian := func(t *testing.T, compiler, name string) string {
		return strings.TrimSpace(run(t, testenv.Program(t, compiler), "-print-file-name="+name))
	}
	t.Run("MPICH 4", func(t *testing.T) { covers(t, mpich, debian(t, "mpifort.mpich", "libmpichfort.so.12")) })
	t.Run("MPICH 5", func(t *testing.T) { covers(t, mpich, mpichFolder(t, "-L")+"/libmpifort.so.12") })
	t.Run("Open MPI", func(t *testing.T) {
		for name := range strings.FieldsSeq("mpifh usempi_ignore_tkr usempif08") {
			covers(t, openMPI, debian(t, "mpifort.openmpi", "libmpi_"+name+".so.40"))
		}
	})
}
