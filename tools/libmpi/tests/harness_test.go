package tests

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

var (
	scratch  string
	prebuilt = flag.String("prefix", "", "test this installed `folder`, and build none")
)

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
	if *prebuilt != "" {
		return filepath.Abs(*prebuilt)
	}
	first, moved := filepath.Join(scratch, "first"), filepath.Join(scratch, "it's moved")
	script := exec.Command("sh", "../install", first)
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

// patience only guards against a hang. Valgrind and the build systems take long on a busy machine.
const patience = 5 * time.Minute

func try(t *testing.T, command ...string) (string, error) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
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

// mpichFolder returns the folder that mpicc_abi gives the compiler with a flag.
func mpichFolder(t *testing.T, flag string) string {
	folder := regexp.MustCompile(" " + flag + `(\S+)`).FindStringSubmatch(run(t, testenv.Program(t, "mpicc_abi"), "-show"))
	require.NotNil(t, folder)
	return folder[1]
}
