// Package testenv lets a test say what it needs from the machine.
//
// For an ordinary user a missing need skips the test, with the reason. CI
// provides everything, so there the same test fails instead.
package testenv

import (
	"flag"
	"os"
	"os/exec"
	"testing"
)

// strictVariable is set by .ci/run alone, so that a user's own CI may skip.
const strictVariable = "MPITEST_FORBID_SKIPS"

// Missing ends a test that cannot run here.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv(strictVariable) != "" {
		t.Fatalf("CI must provide what this test needs: "+format, args...)
	}
	t.Skipf(format, args...)
}

// Program returns the path of a program that the test needs.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, "needs the program %s", name)
	}
	return path
}

// Root ends the test unless it runs as root; why says what root is for.
func Root(t testing.TB, why string) {
	t.Helper()
	if os.Geteuid() != 0 {
		Missing(t, "needs root to %s", why)
	}
}

// OverlapWaits is for the TestMain of a package whose parallel tests mostly wait
// for timers. It lets more of them run at once than there are CPUs, unless
// -parallel says otherwise.
func OverlapWaits() { _ = flag.Set("test.parallel", "8") }
