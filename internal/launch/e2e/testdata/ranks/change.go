package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/mpi"
)

// spawn starts two ranks that play a part, on the hosts if any are named.
func spawn(world *mpi.Comm, part string, hosts []string) error {
	if world.Rank() == 0 {
		if err := mpi.PublishName("spawner", "a port"); err != nil {
			return err
		}
	}
	children, err := world.Spawn(0, mpi.Command{Args: []string{"child", part}, Ranks: 2, Hosts: hosts})
	if err != nil {
		return err
	}
	return errors.Join(children.Barrier(), children.Disconnect())
}

func child(world *mpi.Comm, part string) (err error) {
	switch part {
	case "where":
		host, _ := mpi.ProcessorName()
		port, _ := mpi.LookupName("spawner")
		fmt.Println("child", world.Rank(), "on", host, "found", port)
	case "share":
		mask, _ := binding.Affinity()
		fmt.Println(world.Rank(), mask)
	case "late":
		defer func() {
			err = errors.Join(err, mpi.Finalize())
			time.Sleep(100 * time.Millisecond)
			if fmt.Println("late words"); world.Rank() == 1 {
				os.Exit(6)
			}
		}()
	default:
		err = play(world, part)
	}
	return errors.Join(err, mpi.Parent().Barrier(), mpi.Parent().Disconnect())
}

// survive waits for a death, and counts who is left.
func survive(world *mpi.Comm) error {
	fmt.Println(os.Getpid())
	for len(world.Failed()) == 0 {
		time.Sleep(10 * time.Millisecond)
	}
	living, err := world.Shrink()
	if err == nil {
		fmt.Println("survivors:", living.Size())
	}
	return err
}

// again passes a message round the ring of a second job.
func again() error {
	if err := mpi.Finalize(); err != nil {
		return err
	}
	world, err := mpi.Init()
	if err != nil {
		return err
	}
	return play(world, "ring")
}
