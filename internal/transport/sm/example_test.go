package sm_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/tandem-mpi/tandem/mpi"
)

// Ranks of one node use shared memory by default. With btl=sm they use nothing
// else, so the job opens no port.
func Example() {
	world, err := mpi.Init(mpi.WithSetting("btl", "sm"))
	if err != nil {
		log.Fatal(err)
	}
	me, n := world.Rank(), world.Size()
	token := []int{me}
	_, err = mpi.SendrecvReplace(world, token, (me+1)%n, 0, (me+n-1)%n, 0)
	fmt.Println((token[0]+1)%n == me, errors.Join(err, mpi.Finalize()))
	// Output: true <nil>
}
