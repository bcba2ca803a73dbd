// Where prints, for each rank, the first rank of its node.
package main

import (
	"fmt"

	"github.com/tandem-mpi/tandem/mpi"
)

func main() {
	mpi.Main(func(world *mpi.Comm) error {
		node, err := world.SplitBy(mpi.SameNode, 0)
		if err != nil {
			return err
		}
		first, all := []int{world.Rank()}, make([]int, world.Size())
		if err := mpi.Bcast(node, first, 0); err != nil {
			return err
		}
		if err = mpi.Gather(world, first, all, 0); err == nil && world.Rank() == 0 {
			fmt.Println("nodes", all)
		}
		return err
	})
}
