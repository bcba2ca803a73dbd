package rdma_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/tandem-mpi/tandem/mpi"
)

// A program chooses the transport by a setting. Under "tandem run -n 2" the buffer
// is registered for the peer to read, and stays so.
func Example() {
	world, err := mpi.Init(mpi.WithSetting("btl", "rdma"), mpi.WithSetting("registration_limit", "64M"))
	if err != nil {
		log.Fatal(err)
	}
	err = mpi.Bcast(world, make([]byte, 1<<20), 0)
	fmt.Println(mpi.RegistrationCache().Evictions, "evictions,", errors.Join(err, mpi.Finalize()))
	// Output: 0 evictions, <nil>
}
