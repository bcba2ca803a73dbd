package testenv

import (
	"testing"

	"github.com/tandem-mpi/tandem/internal/sys/memlimit"
	"github.com/tandem-mpi/tandem/internal/sys/race"
)

// Race reports whether the test was built with the race detector.
func Race() bool { return race.Enabled }

// Gigabytes ends a test that needs n GiB of memory, unless they are free. Such a
// test is also left out of short runs, and of those with the race detector,
// which would multiply its memory.
func Gigabytes(t testing.TB, n int64) {
	t.Helper()
	if testing.Short() || Race() {
		t.Skipf("moves %d GiB, so it runs only without -short and -race", n)
	}
	if err := memlimit.Check(n << 30); err != nil {
		Missing(t, "needs %d GiB: %v", n, err)
	}
}
