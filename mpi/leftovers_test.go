package mpi_test

import (
	"os"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// These tests misuse and abandon things on purpose, and hold the calls to limits of
// memory that a ledger would break. Package mpitest tests the search for leftovers.
func init() {
	if os.Getenv("MPITEST_LEFTOVERS") == "" {
		os.Setenv("MPITEST_LEFTOVERS", "allow")
	}
	// They have not been checked for sharing a buffer among pending receives.
	if testenv.Race() && os.Getenv("TANDEM_RACE_BUFFERS") == "" {
		os.Setenv("TANDEM_RACE_BUFFERS", "false")
	}
}
