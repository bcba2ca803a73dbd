package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/tandem-mpi/tandem/mpi"
)

// launch calls Launch for each pair of a count and a part, and exits as the last has ended.
func launch(args []string) {
	var err error
	for ; len(args) > 0; args = args[2:] {
		n, _ := strconv.Atoi(args[0])
		err = mpi.Launch(n, func(world *mpi.Comm) error { return play(world, args[1]) })
	}
	fmt.Fprintln(os.Stderr, "after Launch:", err)
	os.Exit(mpi.ExitStatus(err))
}

// host is a program that decides for itself what a failure means. It waits for a
// message that never comes.
func host() {
	world, err := mpi.Init()
	if err != nil {
		panic(err)
	}
	fmt.Println(os.Getpid())
	_, err = mpi.Recv(world, []int{0}, (world.Rank()+1)%world.Size(), 0)
	fmt.Fprintln(os.Stderr, err)
	fmt.Println("failed:", errors.Is(err, mpi.ErrProcFailed), world.Barrier() != nil, mpi.Finalize() != nil)
}
