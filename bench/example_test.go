package bench_test

import (
	"os"

	"github.com/tandem-mpi/tandem/bench"
)

func ExampleMain() {
	bench.Main([]string{"peers", "--list", "--rows", "barrier"}, os.Stdout, os.Stderr)
	// Output:
	// barrier
	// crowded/barrier
}
