//go:build ofi

package mpi_test

// Only on request, since it makes the test a dynamic program, which qemu could not run.
import _ "github.com/tandem-mpi/tandem/net/ofi"
