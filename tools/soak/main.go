// Soak mixes messages, collectives and windows from many goroutines, under
// constant garbage collection, and checks every byte. The seed fixes what each
// goroutine does, though not how they interleave.
//
//	go run ./tools/tandem run -n 4 ./tools/soak --for 30m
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
)

func main() {
	if flag.Parse(); flag.NArg() > 0 || *goroutines < 1 {
		fmt.Fprintln(os.Stderr, "soak takes only flags, and at least one goroutine")
		flag.Usage()
		os.Exit(2)
	}
	mpi.Main(soak)
}

func soak(world *mpi.Comm) error {
	workers := make([]*worker, *goroutines)
	for i := range workers {
		var err error
		if workers[i], err = newWorker(world, *seed, i); err != nil {
			return err
		}
	}
	memory := watchMemory(*duration)
	go func() {
		for {
			runtime.GC()
			time.Sleep(5 * time.Millisecond)
		}
	}()

	end := time.Now().Add(*duration)
	var wg sync.WaitGroup
	for _, w := range workers {
		wg.Go(func() {
			if err := w.run(end); err != nil { // the others would wait for it
				fmt.Fprintf(os.Stderr, "rank %d, goroutine %d, step %d: %v\n", world.Rank(), w.number, w.step, err)
				world.Abort(1)
			}
		})
	}
	wg.Wait()

	early, late, err := memory()
	if err != nil {
		return err
	}
	total := 0
	for _, w := range workers {
		total += w.step
	}
	if world.Rank() == 0 {
		fmt.Printf("%d steps were right; rank 0 peaked at %d MiB in the first half and %d MiB in the second\n", total, early>>20, late>>20)
	}
	return nil
}
