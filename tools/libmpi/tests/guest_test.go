package tests

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// hosts builds a file of testdata/guest into a program for each way in which the
// library gets into a process.
func hosts(t *testing.T, wrapper, file string) map[string]string {
	wrapper = installed(t, "bin/"+wrapper)
	host := func(arguments ...string) string {
		return compile(t, "cc", slices.Concat([]string{"-rdynamic", "testdata/guest/host.c"}, arguments, []string{"-ldl"})...)
	}
	scenes := compile(t, wrapper, "-c", "-fPIC", "testdata/guest/"+file)
	library := compile(t, wrapper, "-shared", scenes)
	return map[string]string{
		"linked":     compile(t, wrapper, "-rdynamic", compile(t, "cc", "-c", "testdata/guest/host.c"), scenes, "-ldl"),
		"dependency": host(library),
		"dlopen":     host(fmt.Sprintf("-DSCENES=%q", library)),
	}
}

// onTwoRanks returns a job's output and status.
func onTwoRanks(t *testing.T, command ...string) (string, int) {
	output, err := try(t, append([]string{installed(t, "bin/mpiexec"), "-n", "2"}, command...)...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return output, exit.ExitCode()
	}
	require.NoError(t, err)
	return output, 0
}

func TestAProgramKeepsItsProcess(t *testing.T) {
	for way, program := range hosts(t, "mpicc", "scenes.c") {
		for scene, want := range map[string]struct {
			output string
			status int
		}{
			"crash":                   {`(?s)early line\n.*early line\n`, 137},
			"blocked_signals":         {`^$`, 0},
			"dispositions":            {`^$`, 0},
			"deep_handlers":           {`^$`, 0},
			"swapped_signal_stack":    {`^$`, 0},
			"own_fault":               {`^$`, 0},
			"abort_in_handler":        {`last words`, 7},
			"call_in_handler":         {`a signal handler has called MPI`, 1},
			"child_is_rank":           {`^$`, 0},
			"children":                {`^$`, 0},
			"child_calls":             {`^(tandem: a forked child has called MPI.*\n){2}$`, 0},
			"jump_from_error_handler": {`^$`, 0},
			"late_setting":            {`pigeon`, 13},
			"main_thread_exits":       {`^(farewell\n){2}$`, 0},
			"file_limit":              {`^$`, 0},
			"coroutine":               {`^$`, 0},
			"blocked_reader":          {`^(unfinished\n?){2}$`, 0},
			"trapping_arithmetic":     {`^$`, 0},
		} {
			t.Run(scene+"/"+way, func(t *testing.T) {
				t.Parallel()
				output, status := onTwoRanks(t, "sh", "-c", `unset GODEBUG; ulimit -Sn 200 && exec "$@"`, "sh", program, scene)
				assert.Regexp(t, want.output, output)
				assert.NotContains(t, output, "NO_SUCH_SETTING")
				assert.Equal(t, want.status, status, output)
			})
		}
	}
}

func TestAnErrorHandlerMayThrow(t *testing.T) {
	testenv.Program(t, "c++")
	for way, program := range hosts(t, "mpicxx", "throw.cc") {
		output, status := onTwoRanks(t, program, "throw")
		assert.Equal(t, "caught 100\ncaught 100\n", output, way)
		assert.Zero(t, status, way)
	}
}

func TestValgrindReportsOnlyTheProgramsErrors(t *testing.T) {
	valgrind := []string{testenv.Program(t, "valgrind"), "-q", "--error-exitcode=9", "--leak-check=full", "--read-inline-info=no"}
	programs := hosts(t, "mpicc", "correct.c")
	pair := func(first, second, scene string) (string, error) {
		return try(t, slices.Concat([]string{installed(t, "bin/mpiexec"), "-n", "1"}, valgrind, []string{programs[first], scene},
			[]string{":", "-n", "1"}, valgrind, []string{programs[second], scene})...)
	}
	output, err := pair("dependency", "dlopen", "right")
	assert.Empty(t, output)
	assert.NoError(t, err)

	output, err = pair("linked", "linked", "wrong")
	assert.Regexp(t, `^(==\d+== (Invalid write of size 4|Thread .*| .*)?\n)+tandem: .* status 9\n`, output)
	assert.Error(t, err)
}

func TestALimitOnAddressSpaceWorksOrIsExplained(t *testing.T) {
	for way, program := range hosts(t, "mpicc", "correct.c") {
		var worked []bool
		for mebibytes := 200; mebibytes <= 2000; mebibytes += 150 {
			output, status := onTwoRanks(t, "sh", "-c", fmt.Sprintf(`ulimit -v %d && exec "$0" right`, mebibytes<<10), program)
			if worked = append(worked, status == 0); status != 0 {
				assert.Regexp(t, `^(tandem: .*\n)+$`, output, "%s, %d MiB", way, mebibytes)
				assert.Contains(t, output, "raise ulimit -v")
			}
		}
		assert.True(t, !worked[0] && worked[len(worked)-1], way)
	}
}

func TestTheLibraryWorksOnMusl(t *testing.T) {
	tandem := installed(t, "bin/tandem")
	cc, dir := testenv.Program(t, "musl-gcc"), t.TempDir()
	build := exec.Command("env", "CGO_ENABLED=1", "CC="+cc, "go", "build", "-buildvcs=false", "-buildmode=c-shared", "-o", filepath.Join(dir, "libmpi_abi.so"), "..")
	output, err := build.CombinedOutput()
	require.NoError(t, err, "%s", output)
	program := compile(t, cc, "-I../include", "testdata/guest/host.c", "testdata/guest/correct.c", "-L"+dir, "-Wl,-rpath,"+dir, "-lmpi_abi")
	run(t, tandem, "run", "-n", "2", program, "right")
	assert.Contains(t, run(t, tandem, "run", "-n", "2", "--profile", filepath.Join(dir, "p.json"), program, "right"), "MPI_Allreduce")
}

func TestOnlyTheRuntimesMonitorHasItsWakeUpsMerged(t *testing.T) {
	testenv.Root(t, "read another thread's timer slack")
	program := compile(t, installed(t, "bin/mpicc"), source(t, `#include <stdlib.h>
		int main(void) {
			MPI_Init(NULL, NULL);
			return system(getenv("LOOK")) || MPI_Finalize();
		}`))
	// A new thread has its maker's slack until it first runs.
	const look = `LOOK=for _ in $(seq 600); do
			slacks=$(for id in $(ls /proc/$PPID/task); do cat /proc/$id/timerslack_ns; done)
			[ "$(echo "$slacks" | grep -cvx 70000)" = 1 ] && break || sleep 0.1
		done
		echo "$slacks" | sort -n | uniq -c`
	counts := strings.Fields(run(t, "env", look, "sh", "-c", `echo 70000 >/proc/$$/timerslack_ns && exec "$0"`, program))
	assert.Equal(t, []string{"70000", "1", "16000000"}, counts[1:])
}
