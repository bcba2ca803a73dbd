package tests

import (
	"debug/elf"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

var morePeers = flag.String("peers", "", "also compare the layers with the MPIs of these compiler `wrappers`, separated by commas")

// A peer is another MPI, as its compiler wrapper describes it.
type peer struct {
	abi      string   // mpich or openmpi
	includes []string // flags
	library  string
}

func peerOf(t *testing.T, wrapper string) (p peer) {
	line := run(t, testenv.Program(t, wrapper), "-show")
	p.includes = regexp.MustCompile(`-I\S+`).FindAllString(line, -1)
	name := regexp.MustCompile(`-l(mpich|mpi)`).FindStringSubmatch(line) // mpicc_abi's folders have the ordinary ABI too
	folder := regexp.MustCompile(`-L(\S+)`).FindStringSubmatch(line)
	require.True(t, name != nil && folder != nil, line)
	p.abi, p.library = "mpich", folder[1]+"/lib"+name[1]+".so"
	if strings.Contains(p.preprocess(t, "-dM"), "#define OPEN_MPI") {
		p.abi = "openmpi"
	}
	return p
}

func (p peer) preprocess(t *testing.T, flag string) string {
	return run(t, slices.Concat([]string{"cc", "-E", flag, "-DOMPI_OMIT_MPI1_COMPAT_DECLS=0", source(t, "")}, p.includes)...)
}

// build compiles a program as the peer's wrapper would.
func (p peer) build(t *testing.T, arguments ...string) string {
	return compile(t, "cc", slices.Concat(p.includes, arguments, []string{"-w", p.library, "-Wl,-rpath," + filepath.Dir(p.library)})...)
}

func forEachPeer(t *testing.T, test func(*testing.T, peer)) {
	installed(t, "")
	for wrapper := range strings.FieldsFuncSeq("mpicc.openmpi,mpicc.mpich,mpicc_abi,"+*morePeers, func(r rune) bool { return r == ',' }) {
		t.Run(wrapper, func(t *testing.T) {
			t.Parallel()
			test(t, peerOf(t, wrapper))
		})
	}
}

var generateLayers = sync.OnceValues(func() ([]byte, error) {
	gen := exec.Command("go", "run", "-buildvcs=false", "./gen", filepath.Join(scratch, "layers"))
	gen.Dir = "../foreign"
	return gen.CombinedOutput()
})

// layer describes Tandem's library of an ABI, with the header that it is built from.
func layer(t *testing.T, abi string) peer {
	library := installed(t, "lib/tandem/"+map[string]string{"mpich": "libmpi.so.12", "openmpi": "libmpi.so.40"}[abi])
	output, err := generateLayers()
	require.NoError(t, err, "%s", output)
	return peer{abi, []string{"-I" + filepath.Join(scratch, "layers", abi)}, library}
}

// constantNames are the header's macros and enumerators.
func (p peer) constantNames(t *testing.T) map[string]bool {
	found := map[string]bool{}
	text := p.preprocess(t, "-dD")
	for _, m := range regexp.MustCompile(`(?:#define|[{,])\s+((?:MPIX?|OMPI_COMM_TYPE)_[A-Z0-9_]+)[\s,]`).FindAllStringSubmatch(strings.ReplaceAll(text, ",", ",,"), -1) {
		found[m[1]] = true
	}
	return found
}

func TestForeignConstantsAndLayoutsAreThePeers(t *testing.T) {
	// Predefined callbacks are functions there. The rest are no part of the ABI, differ between versions, or are features that Tandem lacks.
	leftOut := regexp.MustCompile(`_FN$|^MPI_(SUB)?VERSION$|^MPI_T_(BIND|SCOPE|VERBOSITY|PVAR_CLASS)_INVALID$|([A-Z]|F08)_T$|_FMT_|^MPI_FILE_DEFINED$|_INCLUDED$|` +
		`^MPI_ATTR_|^MPI_INFO_KEY_|^OMPI_COMM_TYPE_NODE$|` +
		`^MPI_(ERR_PROC_FAILED\w*|ERR_REVOKED)$|^MPIX_(STREAM_NULL|COMM_TYPE_NEIGHBORHOOD|BFLOAT16|EQUAL|ERR_(EAGAIN|NOREQ|STREAM|TIMEOUT)|GPU_\w+|ASYNC_\w+)$`)
	forEachPeer(t, func(t *testing.T, theirs peer) {
		ours := layer(t, theirs.abi)
		have, names := ours.constantNames(t), theirs.constantNames(t)
		require.Greater(t, len(names), 280)
		// A handle that is an address is shown by its symbol.
		text := `#include <dlfcn.h>
			#include <stdint.h>
			static void show(const char *name, intptr_t value) {
				Dl_info place;
				if (dladdr((void *)value, &place) && place.dli_sname) printf("%s %s\n", name, place.dli_sname);
				else printf("%s %ld\n", name, (long)value);
			}
			#define SHOW(x) show(#x, (intptr_t)(x));
			int main(void) {`
		for _, name := range slices.Sorted(maps.Keys(names)) {
			if !leftOut.MatchString(name) && assert.True(t, have[name], "the layer lacks %s", name) {
				text += "SHOW(" + name + ")\n"
			}
		}
		for _, name := range strings.Fields("Aint Count Offset Fint Status Comm Datatype Errhandler File Group Info Message Op Request Win T_pvar_handle") {
			text += fmt.Sprintf("SHOW(sizeof(MPI_%s)) SHOW(__alignof__(MPI_%[1]s))\n", name)
		}
		file := source(t, text+"SHOW(offsetof(MPI_Status, MPI_SOURCE)) SHOW(offsetof(MPI_Status, MPI_TAG)) SHOW(offsetof(MPI_Status, MPI_ERROR)) }")
		show := func(p peer) []string {
			return strings.Split(run(t, p.build(t, "-D_GNU_SOURCE", "-DOMPI_OMIT_MPI1_COMPAT_DECLS=0", file, "-ldl")), "\n")
		}
		// A build without 16-byte integers gives their type the null handle.
		want := slices.DeleteFunc(show(theirs), func(line string) bool { return line == fmt.Sprint("MPI_INTEGER16 ", 0x0c000000) })
		assert.Subset(t, show(ours), want)
	})
}

func TestOpenMPIsFortranHandlesAreThePeers(t *testing.T) {
	forEachPeer(t, func(t *testing.T, theirs peer) {
		if theirs.abi != "openmpi" {
			return // there a handle is its own integer
		}
		text, err := os.ReadFile(strings.TrimPrefix(theirs.includes[0], "-I") + "/mpif-handles.h")
		require.NoError(t, err)
		handles, macros := regexp.MustCompile(`parameter \(MPI_(\w+)=(\d+)\)`).FindAllStringSubmatch(string(text), -1), layer(t, "openmpi").preprocess(t, "-dM")
		require.Greater(t, len(handles), 90)
		for _, m := range handles {
			assert.True(t, strings.Contains(macros, fmt.Sprintf("#define TANDEM_FINT_%s (%s)\n", m[1], m[2])), m[0])
		}
	})
}

// symbols returns the size of each object that a library defines, and 0 for each function.
func symbols(t *testing.T, library string) map[string]uint64 {
	file, err := elf.Open(library)
	require.NoError(t, err)
	defer file.Close()
	list, err := file.DynamicSymbols()
	require.NoError(t, err)
	sizes := map[string]uint64{}
	for _, s := range list {
		if s.Section != elf.SHN_UNDEF {
			if sizes[s.Name] = 0; elf.ST_TYPE(s.Info) == elf.STT_OBJECT {
				sizes[s.Name] = s.Size
			}
		}
	}
	return sizes
}

func TestALayerHasEveryPublicSymbolOfItsPeer(t *testing.T) {
	leftOut := regexp.MustCompile(`^QMPI_|^MPI_\w+_FN$`) // an experimental interface for tools, and Fortran's callbacks
	forEachPeer(t, func(t *testing.T, theirs peer) {
		ours, declared, checked := symbols(t, layer(t, theirs.abi).library), map[string]bool{}, 0
		for _, word := range regexp.MustCompile(`\w+`).FindAllString(theirs.preprocess(t, "-P"), -1) {
			declared[word] = !leftOut.MatchString(word)
		}
		for name, size := range symbols(t, theirs.library) {
			if declared[name] || regexp.MustCompile(`^P?MPIX?_[A-Z][a-z]`).MatchString(name) {
				have, ok := ours[name]
				assert.True(t, ok, "the layer lacks %s", name)
				assert.Equal(t, size, have, "the size of %s, which an executable may copy", name)
				checked++
			}
		}
		assert.Greater(t, checked, 900)
	})
}

// C refuses a second declaration of another type.
func TestALayersPrototypesAreThePeers(t *testing.T) {
	forEachPeer(t, func(t *testing.T, theirs peer) {
		declared, text := theirs.preprocess(t, "-P"), ""
		for _, m := range regexp.MustCompile(`(?m)^\w+ (PMPI_\w+)\(.*\);`).FindAllStringSubmatch(layer(t, theirs.abi).preprocess(t, "-P"), -1) {
			if strings.Contains(declared, " "+m[1]+"(") {
				text += "#undef " + m[1] + "\n" + m[0] + "\n"
			}
		}
		require.Greater(t, strings.Count(text, ";"), 390)
		// Where they differ only in a const, the ABI is the same.
		run(t, slices.Concat([]string{"cc", "-fsyntax-only", "-Dconst=", "-DOMPI_OMIT_MPI1_COMPAT_DECLS=0", source(t, text)}, theirs.includes)...)
	})
}
