package mpitest

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/mpi"
)

// A rank's last words, by which the test tells its result from that of a
// process that never reached the function.
const (
	passed  = "mpitest: rank passed"
	skipped = "mpitest: rank skipped"
	failed  = "mpitest: rank failed"
)

// inBody is set once this process, a rank, has reached its Run.
var inBody bool

// startEnv is the environment before any test has changed it.
var startEnv = os.Environ()

// restoreOptions undoes any t.Setenv of a variable that an option sets. The
// options' values here will not do: one made by t.TempDir differs in each rank.
func restoreOptions(c *config) {
	chosen := map[string]bool{}
	for name := range c.settings {
		chosen[param.Variable(name)] = true
	}
	for _, entry := range c.env {
		name, _, _ := strings.Cut(entry, "=")
		chosen[name] = true
	}
	for _, entry := range startEnv {
		if name, value, _ := strings.Cut(entry, "="); chosen[name] {
			os.Setenv(name, value)
		}
	}
}

// beRank runs one rank and exits.
func beRank(t *testing.T, body func(*testing.T, *mpi.Comm), c *config) {
	rank := enterRank(c)
	// A subtest ends with its own cleanups, subtests and check for races done.
	var inner *testing.T
	t.Run("rank"+strconv.Itoa(rank), func(t *testing.T) {
		inner = t
		for _, hook := range c.beforeInit {
			hook(t, rank)
		}
		world, err := mpi.Init()
		if err != nil {
			t.Fatalf("Init: %v", err)
		}
		body(t, world)
	})
	leaveRank(t, rank, inner.Skipped())
}

func enterRank(c *config) (rank int) {
	inBody = true
	restoreOptions(c)
	if os.Getenv(booksVariable) != "" {
		core.Books = new(core.Ledger)
	}
	rank, _ = strconv.Atoi(os.Getenv("TANDEM_RANK"))
	return rank
}

// leaveRank exits. A rank that did not pass leaves without Finalize, which would
// wait for ranks that may be waiting for it.
func leaveRank(t testing.TB, rank int, hasSkipped bool) {
	if !t.Failed() && !hasSkipped && !mpi.Finalized() {
		if err := mpi.Finalize(); err != nil {
			t.Errorf("Finalize: %v", err)
		}
	}
	if core.Books != nil {
		if err := writeAccount(os.Getenv(booksVariable), account{rank, core.Books.Balance()}); err != nil {
			t.Errorf("mpitest: %v", err)
		}
	}
	result, status := passed, 0
	switch {
	case t.Failed():
		result, status = failed, 1
	case hasSkipped:
		result, status = skipped, 1
	}
	if fmt.Println(result); status != 0 && core.Continues() {
		core.Abort(status) // The others would outlive an exit.
	}
	os.Exit(status)
}
