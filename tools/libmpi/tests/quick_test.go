package tests

import (
	"debug/elf"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

var (
	quickSeed   = flag.Int("quick.seed", 1, "the first seed of the tests of the quick paths")
	quickRounds = flag.Int("quick.rounds", 1000, "the rounds of each of their jobs")
)

// instrumented builds testdata/quick with a copy of the library's C under a sanitizer.
func instrumented(t *testing.T, sanitizer string) string {
	library := installed(t, "lib/libmpi_abi.so.1")
	file, err := elf.Open(library)
	require.NoError(t, err)
	defer file.Close()
	symbols, err := file.Symbols()
	require.NoError(t, err)
	at := func(name string) uint64 {
		i := slices.IndexFunc(symbols, func(s elf.Symbol) bool { return s.Name == name })
		require.GreaterOrEqual(t, i, 0, name)
		return symbols[i].Value
	}
	if output, err := try(t, "sh", "-c", `cc -fsanitize=$0 -o "$1/empty" "$2" && "$1/empty"`, sanitizer, t.TempDir(), bare(t)); err != nil {
		testenv.Missing(t, "needs -fsanitize=%s: %s", sanitizer, output)
	}
	return compile(t, "cc", "-fsanitize="+sanitizer, "-fno-sanitize-recover=all", "-I..", "-ffunction-sections", "-Wl,--gc-sections", "-Wno-unused-function",
		"-Wl,--export-dynamic-symbol=__tsan_default_suppressions",
		fmt.Sprintf("-DLIBRARY=%q", library), fmt.Sprint("-DAT_QUICK=", at("tandem_quick")), fmt.Sprint("-DAT_ENTER=", at("tandem_enter")),
		"testdata/quick/main.c", "-ldl")
}

func bare(t *testing.T) string {
	file := t.TempDir() + "/bare.c"
	require.NoError(t, os.WriteFile(file, []byte("int main(void) { return 0; }"), 0o666))
	return file
}

func hasBias() bool {
	const privateExpedited = 1 << 3
	commands, _, errno := unix.Syscall(unix.SYS_MEMBARRIER, 0, 0, 0)
	return runtime.GOARCH == "amd64" && errno == 0 && commands&privateExpedited != 0
}

// Each letter of a job is a rank: C as it is installed, C under the address or the thread
// sanitizer, or Go. The sanitized ranks leave random calls to Go.
func TestQuickPathsAgreeWithGo(t *testing.T) {
	tandem := installed(t, "bin/tandem")
	self, err := os.Executable()
	require.NoError(t, err)
	t.Setenv("ASAN_OPTIONS", "detect_leaks=0") // that stops the threads by ptrace, which containers forbid
	programs := map[rune]string{
		'c': compile(t, installed(t, "bin/mpicc"), "testdata/quick/main.c"),
		'a': instrumented(t, "address,undefined"),
		't': instrumented(t, "thread"),
		'g': self,
	}
	for i, job := range []string{"mixed cc", "mixed ca", "mixed ag", "mixed tg", "mixed cagc", "collectives aa", "collectives ct", "edges aa", "edges tt", "beside aaa", "threads ca", "threads cc"} {
		t.Run(job, func(t *testing.T) {
			what, ranks, _ := strings.Cut(job, " ")
			if (what == "edges" || what == "beside") && !hasBias() {
				testenv.Missing(t, "needs amd64 and the system call membarrier")
			}
			command := []string{tandem, "run"}
			if what == "beside" {
				command = append(command, "--launcher", "fork", "--host", "127.0.0.2:2,127.0.0.3:1")
			}
			for _, rank := range ranks {
				role := what
				if rank == 'g' {
					role = goRank
				}
				command = append(command, "-n", "1", programs[rank], role, strconv.Itoa(*quickSeed+i), strconv.Itoa(*quickRounds), ":")
			}
			assert.Empty(t, run(t, command[:len(command)-1]...))
		})
	}
}

func TestTheCollectorKeepsTheRequestsThatCEnds(t *testing.T) {
	program := compile(t, installed(t, "bin/mpicc"), "testdata/quick/main.c")
	assert.Empty(t, run(t, program, "collector", strconv.Itoa(*quickSeed), strconv.Itoa(*quickRounds)))
}
