package main

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

const (
	asCommand = "TANDEM_INTERNAL_TEST_AS_COMMAND" // makes the test binary tandem itself
	denyCall  = "TANDEM_INTERNAL_TEST_DENY"       // the number of a system call that then fails
)

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) == "" {
		testenv.OverlapWaits()
		os.Exit(m.Run())
	}
	if call, err := strconv.Atoi(os.Getenv(denyCall)); err == nil {
		if err := testenv.Deny(unix.EPERM, uint32(call)); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
	main()
}

// tandemCommand returns the real command, with no settings but those in env.
func tandemCommand(t *testing.T, env []string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.Command(self, args...)
	for _, entry := range os.Environ() {
		if !strings.HasPrefix(entry, "TANDEM_") && !strings.HasPrefix(entry, "OMPI_MCA_") {
			cmd.Env = append(cmd.Env, entry)
		}
	}
	cmd.Env = append(append(cmd.Env, asCommand+"=1", "GORACE=atexit_sleep_ms=0"), env...)
	return cmd
}

func tandemOutput(t *testing.T, status int, env []string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	cmd := tandemCommand(t, env, args...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	err := cmd.Run()
	require.Equal(t, status, cmd.ProcessState.ExitCode(), "%v\n%s%s", err, &out, &errs)
	return out.String(), errs.String()
}
