package mpi_test

import "os"

// These tests misuse and abandon things on purpose, and hold the calls to limits of
// memory that a ledger would break. Package mpitest tests the search for leftovers.
func init() { os.Setenv("MPITEST_LEFTOVERS", "allow") }
