// Ring passes a message round, and moves what spy.c has noted by then to the file
// seen.RANK. The ranks meet through those files, since a collective that stalls talks to more peers.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tandem-mpi/tandem/mpi"
)

func main() {
	mpi.Main(func(world *mpi.Comm) error {
		rank, size := world.Rank(), world.Size()
		if _, err := mpi.SendrecvReplace(world, []int{rank}, (rank+1)%size, 0, (rank+size-1)%size, 0); err != nil {
			return err
		}
		if err := os.Rename(fmt.Sprint("spy.", rank), fmt.Sprint("seen.", rank)); err != nil {
			return err
		}
		for seen := []string(nil); len(seen) < size; seen, _ = filepath.Glob("seen.*") {
			time.Sleep(10 * time.Millisecond)
		}
		fmt.Println("done")
		return nil
	})
}
