// Package proof_test has spin check the models of Tandem's lock-free protocols.
package proof_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

var mutantName = regexp.MustCompile(`\bMUTANT_\w+`)

// verify searches a model's states, with those macros defined, and returns the report.
func verify(t *testing.T, model string, defines ...string) string {
	spin, cc, dir := testenv.Program(t, "spin"), testenv.Program(t, "cc"), t.TempDir()
	run := func(program string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return string(output)
	}
	model, err := filepath.Abs(model)
	require.NoError(t, err)
	run(spin, slices.Concat([]string{"-P" + cc + " -E -x c"}, defines, []string{"-a", model})...)
	run(cc, "-w", "-DSAFETY", "-DNOFAIR", "-DMEMLIM=1024", "-o", "pan", "pan.c")
	return run("./pan", "-n", "-w20")
}

func TestModels(t *testing.T) {
	for _, header := range []string{"memory.h", "crash.h"} {
		require.FileExists(t, header) // so that a change to it ends the caching of this test
	}
	models, err := filepath.Glob("*.pml")
	require.NoError(t, err)
	require.NotEmpty(t, models)

	for _, model := range models {
		t.Run(model, func(t *testing.T) {
			t.Parallel()
			report := verify(t, model)
			require.Contains(t, report, "errors: 0\n")
			require.NotRegexp(t, "(?i)search not completed|depth too small", report)

			text, err := os.ReadFile(model)
			require.NoError(t, err)
			mutants := slices.Compact(slices.Sorted(slices.Values(mutantName.FindAllString(string(text), -1))))
			require.NotEmpty(t, mutants)
			for _, mutant := range mutants {
				t.Run(mutant, func(t *testing.T) {
					require.Regexp(t, `pan:1: (assertion violated|invalid end state)`, verify(t, model, "-D"+mutant))
				})
			}
		})
	}
}
