package mpitest

import (
	"fmt"
	"os"
	"strconv"
	"testing"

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

// beRank runs one rank and exits. A rank that did not pass leaves without
// Finalize, which would wait for ranks that may be waiting for it.
func beRank(t *testing.T, body func(*testing.T, *mpi.Comm), c *config) {
	inBody = true
	rank, _ := strconv.Atoi(os.Getenv("TANDEM_RANK"))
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
	if !t.Failed() && !inner.Skipped() && !mpi.Finalized() {
		if err := mpi.Finalize(); err != nil {
			t.Errorf("Finalize: %v", err)
		}
	}
	result, status := passed, 0
	switch {
	case t.Failed():
		result, status = failed, 1
	case inner.Skipped():
		result, status = skipped, 1
	}
	fmt.Println(result)
	os.Exit(status)
}
