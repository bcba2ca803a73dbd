// Ranks plays the part that its first argument names.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/mpi"
)

func main() {
	part := os.Args[1]
	switch part {
	case "meter":
		meterStartUp(os.Args[2])
		return
	case "try":
		tryInit(os.Args[2:])
		return
	case "launch":
		launch(os.Args[2:])
	case "host":
		host()
		return
	case "options":
		ringWith(os.Args[2:])
		return
	}
	if os.Getenv("TANDEM_RANK") == "1" {
		switch part {
		case "absent":
			return
		case "late":
			time.Sleep(time.Hour)
		}
	}
	mpi.Main(func(world *mpi.Comm) error { return play(world, part) })
}

// initWith passes settings, each NAME=VALUE, to Init.
func initWith(settings []string) (*mpi.Comm, error) {
	var options []mpi.Option
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		options = append(options, mpi.WithSetting(name, value))
	}
	return mpi.Init(options...)
}

// tryInit prints Init's error, and then stays, so that no exit tells the others.
// Without an error it uses collectives and large messages.
func tryInit(settings []string) {
	world, err := initWith(settings)
	if err != nil {
		fmt.Println(err)
		time.Sleep(time.Hour)
	}
	data := make([]int, 1<<17)
	for range 20 {
		data[len(data)-1] = 1
		err = errors.Join(err, mpi.Allreduce(world, slices.Clone(data), data, mpi.Sum))
	}
	next, previous := (world.Rank()+1)%world.Size(), (world.Rank()+world.Size()-1)%world.Size()
	_, failed := mpi.SendrecvReplace(world, data, next, 0, previous, 0)
	fmt.Println("sum", data[len(data)-1], errors.Join(err, failed, mpi.Finalize()))
}

func ringWith(settings []string) {
	world, err := initWith(settings)
	if err == nil {
		err = errors.Join(play(world, "ring"), mpi.Finalize())
	}
	if err != nil {
		panic(err)
	}
}

func play(world *mpi.Comm, part string) error {
	rank, size, word := world.Rank(), world.Size(), []int{0}
	next, previous := (rank+1)%size, (rank+size-1)%size
	switch part {
	case "ring":
		sent := mpi.Isend(world, []int{rank}, next, 0)
		if _, err := mpi.Recv(world, word, previous, 0); err != nil {
			return err
		}
		fmt.Printf("%d of %d got %d\n", rank, size, word[0])
		_, err := sent.Wait()
		return err
	case "mask":
		mask, err := binding.Affinity()
		fmt.Println(rank, mask)
		return err
	case "parent", "strict-parent":
		child := exec.Command(os.Args[0], "ring")
		if part == "strict-parent" {
			child.Env = []string{}
		}
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		return child.Run()
	case "loop":
		fmt.Println(os.Getpid())
		for world.Barrier() == nil {
		}
	case "wait":
		terminated := make(chan os.Signal, 1)
		signal.Notify(terminated, syscall.SIGINT, syscall.SIGTERM)
		fmt.Println(os.Getpid())
		go func() { fmt.Println("got", <-terminated) }()
		if rank == 1 {
			time.Sleep(time.Hour)
		}
	case "deadlock":
		if err := mpi.Send(world, word, next, 6); err != nil {
			return err
		}
		fmt.Println(os.Getpid())
		_, err := mpi.Recv(world, word, previous, 5) // the line of the deadlock
		return err
	case "deadlock-on-cue":
		if rank == 1 {
			cue := make(chan os.Signal, 1)
			signal.Notify(cue, syscall.SIGUSR1)
			fmt.Println(os.Getpid())
			<-cue
		}
		_, err := mpi.Recv(world, word, previous, 0)
		return err
	case "wrong-comm":
		reversed, err := world.Split(0, -rank)
		if err != nil {
			return err
		}
		if fmt.Println(os.Getpid()); rank == 0 {
			// In Finalize it would make the receive fail, and not hang.
			return errors.Join(mpi.Send(world, word, 1, 0), world.Barrier())
		}
		if err := reversed.SetName("reversed"); err != nil {
			return err
		}
		_, err = mpi.Recv(reversed, word, size-1, 0)
		return err
	case "spawn":
		return spawn(world, os.Args[2], os.Args[3:])
	case "child":
		return child(world, os.Args[2])
	case "survive":
		return survive(world)
	case "again":
		return again()
	case "confide":
		return confide(world)
	case "hang-up", "fall-silent":
		return cut(world, part == "hang-up")
	case "ibarrier", "idup", "isendrecv", "lock", "lockall", "start", "complete", "fence", "test", "testall", "iprobe", "select", "window-test":
		return entangle(world, part)
	case "skip-later-barrier": // By then collectives work in shared memory.
		for range 100 {
			if err := world.Barrier(); err != nil {
				return err
			}
		}
		fallthrough
	case "skip-barrier":
		if fmt.Println(os.Getpid()); rank == 1 {
			_, err := mpi.Recv(world, word, 0, 0)
			return err
		}
	case "finish-early":
		if rank == 1 {
			return nil
		}
	case "exit", "abort", "kill", "leave":
		if rank == 1 {
			fmt.Fprintln(os.Stderr, "last words")
			map[string]func(){
				"exit":  func() { os.Exit(5) },
				"abort": func() { world.Abort(17) },
				"kill":  func() { syscall.Kill(os.Getpid(), syscall.SIGKILL); select {} },
				"leave": func() { os.Exit(0) },
			}[part]()
		}
	}
	return world.Barrier()
}
