// Soak mixes messages, collectives and windows from many goroutines, under
// constant garbage collection, and checks every byte. Further goroutines can spawn
// worlds and work with them, and outlive the death of a rank in those. The seed
// fixes what each goroutine does, though not how they interleave.
//
//	go run ./tools/tandem run -n 4 ./tools/soak --for 30m
//	go run ./tools/tandem run -n 4 --set on_failure=continue --set btl=tcp --set encrypt=always \
//		./tools/soak --for 30m --spawns --deaths
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/tandem-mpi/tandem/mpi"
)

var (
	seed       = flag.Uint64("seed", 1, "what the goroutines do")
	duration   = flag.Duration("for", time.Minute, "how long they do it")
	steps      = flag.Int("steps", 0, "stop after this many steps of each goroutine, and not by the clock")
	goroutines = flag.Int("goroutines", 4, "how many each rank has")
	patience   = flag.Duration("patience", 2*time.Minute, "how long one step may take before it counts as a hang")
	spawns     = flag.Bool("spawns", false, "add a goroutine that spawns worlds, works with them and disconnects")
	deaths     = flag.Bool("deaths", false, "add one in whose worlds a rank kills itself; it needs the setting on_failure=continue")
)

func main() {
	if flag.Parse(); flag.NArg() > 0 || *goroutines < 1 {
		fmt.Fprintln(os.Stderr, "soak takes only flags, and at least one goroutine")
		flag.Usage()
		os.Exit(2)
	}
	mpi.Main(func(world *mpi.Comm) error {
		go func() {
			for {
				runtime.GC()
				time.Sleep(5 * time.Millisecond)
			}
		}()
		if parent := mpi.Parent(); parent != nil {
			return guest(parent)
		}
		return soak(world)
	})
}

func soak(world *mpi.Comm) error {
	workers := make([]*worker, *goroutines+2)
	for i := range workers {
		comm, err := world.Dup()
		if err != nil {
			return err
		}
		workers[i] = newWorker(comm, *seed, i)
	}
	mixers, spawner, killer := workers[:*goroutines], workers[*goroutines], workers[*goroutines+1]
	for _, w := range mixers {
		if err := w.openWindows(); err != nil {
			return err
		}
	}

	used, end := watchUsage(*duration), time.Now().Add(*duration)
	var wg sync.WaitGroup
	start := func(w *worker, perVote int, act func() error) {
		wg.Go(func() {
			if err := w.run(end, perVote, act); err != nil { // the others would wait for it
				fmt.Fprintf(os.Stderr, "rank %d, goroutine %d, step %d: %v\n", world.Rank(), w.number, w.step, err)
				world.Abort(1)
			}
		})
	}
	for _, w := range mixers {
		start(w, stepsPerVote, w.mix)
	}
	if *spawns {
		start(spawner, 1, func() error { return spawner.host(false) })
	}
	if *deaths {
		start(killer, 1, func() error { return killer.host(true) })
	}
	wg.Wait()

	if err := used.leaks(world.Size()); err != nil {
		return err
	}
	total := 0
	for _, w := range mixers {
		total += w.step
	}
	if world.Rank() == 0 {
		fmt.Printf("%d steps were right, beside %d spawns and %d deaths; rank 0 peaked at %v\n", total, spawner.step+killer.step, killer.step, used)
	}
	return nil
}
