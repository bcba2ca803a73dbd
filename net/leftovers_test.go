package net_test

import (
	"os"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// These tests break connections and jobs on purpose, which strands what was under way.
func init() {
	os.Setenv("MPITEST_LEFTOVERS", "allow")
	// They have not been checked for sharing a buffer among pending receives.
	if testenv.Race() && os.Getenv("TANDEM_RACE_BUFFERS") == "" {
		os.Setenv("TANDEM_RACE_BUFFERS", "false")
	}
}
