package main

import (
	"cmp"
	"fmt"
	"os"
	"time"

	"github.com/tandem-mpi/tandem/mpi"
)

// entangle has rank 1 wait for rank 0 in the way that part names, while rank 0
// waits for a message from rank 1.
func entangle(world *mpi.Comm, part string) error {
	w, err := mpi.AllocateWindow[int](world, 1)
	if err != nil {
		return err
	}
	if world.Rank() == 0 && (part == "lock" || part == "lockall") {
		err = w.Lock(mpi.LockExclusive, 0)
	}
	if err = cmp.Or(err, world.Barrier()); err != nil {
		return err
	}
	if fmt.Println(os.Getpid()); world.Rank() == 0 {
		_, err := mpi.Recv(world, []int{0}, 1, 0)
		return err
	}
	first, _ := world.Group().Include(0)
	switch part {
	case "test":
		for request := mpi.Irecv(world, []int{0}, 0, 1); ; time.Sleep(20 * time.Millisecond) {
			if _, done, err := request.Test(); done {
				return err
			}
		}
	case "testall":
		for requests := []mpi.Request{world.Ibarrier()}; ; {
			if done, err := mpi.TestAll(requests, nil); done {
				return err
			}
		}
	case "iprobe":
		for ; ; time.Sleep(20 * time.Millisecond) {
			_, _, _ = world.Iprobe(0, 1)
			_, _, _ = world.Iprobe(0, 2)
		}
	case "select":
		select {
		case <-mpi.Irecv(world, []int{0}, 0, 1).Done():
		case <-time.After(time.Hour):
		}
	case "window-test":
		for err = w.Post(first); err == nil; time.Sleep(time.Millisecond) {
			_, err = w.Test()
		}
		return err
	case "ibarrier":
		return mpi.WaitAll(world.Ibarrier())
	case "idup":
		_, request := world.Idup()
		return mpi.WaitAll(request)
	case "isendrecv":
		return mpi.WaitAll(world.Isendrecv(mpi.Slice([]int{0}), 0, 1, mpi.Slice([]int{0}), 0, 1))
	case "lock":
		return w.Lock(mpi.LockShared, 0)
	case "lockall":
		return cmp.Or(w.LockAll(), w.Flush(0))
	case "start":
		return w.Start(first)
	case "complete":
		return cmp.Or(w.Post(first), w.Wait())
	}
	return w.Fence()
}
