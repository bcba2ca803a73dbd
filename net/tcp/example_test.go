package tcp_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/tandem-mpi/tandem/mpi"
)

// A program chooses the transport by a setting. Under "tandem run -n 2" the sum
// travels through TCP, even on one node.
func Example() {
	world, err := mpi.Init(mpi.WithSetting("btl", "tcp"))
	if err != nil {
		log.Fatal(err)
	}
	ranks := []int{1}
	err = mpi.Allreduce(world, ranks, ranks, mpi.Sum)
	fmt.Println(ranks[0] == world.Size(), errors.Join(err, mpi.Finalize()))
	// Output: true <nil>
}
