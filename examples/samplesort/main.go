// Samplesort sorts keys that are spread over the ranks, and checks the result.
//
//	go run ./examples/samplesort                            # a rank for each core
//	go run ./tools/tandem run -n 4 ./examples/samplesort
//
// The ranks agree on splitters from samples of their keys, and then move each key
// once, in one Alltoallv.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/tandem-mpi/tandem/mpi"
)

const maxKeys = 1 << 30

func main() {
	n := flag.Int("keys", 1_000_000, "the `number` of keys that each rank starts with")
	flag.Parse()
	os.Exit(mpi.ExitStatus(mpi.Launch(0, func(world *mpi.Comm) error { return run(world, *n, os.Stdout) })))
}

func run(world *mpi.Comm, n int, log io.Writer) error {
	if n < 0 || n > maxKeys {
		return fmt.Errorf("--keys is %d; give 0 to %d", n, maxKeys)
	}
	random := rand.New(rand.NewPCG(1, uint64(world.Rank())))
	keys := make([]uint64, n)
	for i := range keys {
		keys[i] = random.Uint64() >> random.IntN(64) // skewed, with many repeats
	}

	start := mpi.Wtime()
	part, err := sampleSort(world, keys)
	if err != nil {
		return err
	}
	seconds := mpi.Wtime() - start

	if err := verify(world, keys, part); err != nil {
		return err
	}
	sizes := make([]int, world.Size())
	if err := mpi.Gather(world, []int{len(part)}, sizes, 0); err != nil || world.Rank() != 0 {
		return err
	}
	fmt.Fprintf(log, "sorted %d keys in %.3f s; each rank has %d to %d\n", sum(sizes), seconds, slices.Min(sizes), slices.Max(sizes))
	fmt.Fprintln(log, "verified: the same keys, in order")
	return nil
}

// verify checks that the ranks' parts are in order, and hold the keys that they
// started with. All ranks return the same result.
func verify(c *mpi.Comm, keys, part []uint64) error {
	last, below := []uint64{0}, []uint64{0}
	if len(part) > 0 {
		last[0] = part[len(part)-1]
	}
	if err := mpi.Exscan(c, last, below, mpi.Max); err != nil {
		return err
	}
	faults := []uint64{0, fingerprint(keys) - fingerprint(part)}
	if !slices.IsSorted(part) || len(part) > 0 && part[0] < below[0] {
		faults[0] = 1
	}
	switch err := mpi.Allreduce(c, faults, faults, mpi.Sum); {
	case err != nil:
		return err
	case faults[0] != 0:
		return errors.New("the keys are out of order")
	case faults[1] != 0:
		return errors.New("keys were lost or changed")
	}
	return nil
}

// fingerprint is a sum of hashes, and so the same for keys in any order.
func fingerprint(keys []uint64) (total uint64) {
	for _, key := range keys {
		total += rand.NewPCG(key, key).Uint64()
	}
	return total
}
