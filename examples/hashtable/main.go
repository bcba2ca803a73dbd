// Hashtable counts keys in a table that is spread over the ranks, by one-sided
// operations alone.
//
//	go run ./examples/hashtable                            # a rank for each core
//	go run ./tools/tandem run -n 4 ./examples/hashtable
//
// The keys come in batches. A rank takes its next batch from a shared counter, so
// a faster rank does more of them.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/tandem-mpi/tandem/mpi"
)

const (
	batchSize = 1000
	maxKeys   = 1 << 30
	watched   = 1 // the commonest key
)

func main() {
	n := flag.Int("keys", 1_000_000, "the `number` of keys to count")
	flag.Parse()
	os.Exit(mpi.ExitStatus(mpi.Launch(0, func(world *mpi.Comm) error { return run(world, *n, os.Stdout) })))
}

// batch returns the same keys on every rank. They are from 1 to n, and skewed.
func batch(index, n int) []uint64 {
	random := rand.New(rand.NewPCG(1, uint64(index)))
	keys := make([]uint64, min(batchSize, n-index*batchSize))
	for i := range keys {
		keys[i] = 1 + random.Uint64N(uint64(n))>>random.IntN(16)
	}
	return keys
}

// tally is what a rank has added to the table.
type tally struct{ Keys, Distinct, Watched int }

func run(world *mpi.Comm, n int, log io.Writer) error {
	if n < 0 || n > maxKeys {
		return fmt.Errorf("--keys is %d; give 0 to %d", n, maxKeys)
	}
	t, err := newTable(world, 1+n/world.Size())
	if err != nil {
		return err
	}
	start := mpi.Wtime()
	mine, err := addBatches(world, t, n)
	if err != nil {
		return err
	}
	// Once every rank has flushed and has joined the sum, all counts are final.
	if err := t.window.FlushAll(); err != nil {
		return err
	}
	all := []tally{mine}
	if err := mpi.Allreduce(world, all, all, mpi.Elementwise[tally](mpi.Sum[int])); err != nil {
		return err
	}
	seconds := mpi.Wtime() - start

	count, err := t.count(watched)
	switch {
	case err != nil:
		return err
	case all[0].Keys != n || count != uint64(all[0].Watched):
		return fmt.Errorf("the table has %d of key %d, but the ranks added %+v", count, watched, all[0])
	case world.Rank() == 0:
		fmt.Fprintf(log, "counted %d keys in %.3f s; %d are distinct, and key %d came %d times\n", n, seconds, all[0].Distinct, watched, count)
	}
	return t.free()
}

// addBatches adds batches until none is left.
func addBatches(world *mpi.Comm, t *table, n int) (mine tally, err error) {
	counter, err := mpi.AllocateWindow[int](world, 1)
	if err != nil {
		return mine, err
	}
	if err := counter.LockAllNoCheck(); err != nil {
		return mine, err
	}
	for {
		index, err := counter.FetchAndOp(1, 0, 0, mpi.Sum)
		if err != nil {
			return mine, err
		}
		if index*batchSize >= n {
			return mine, errors.Join(counter.UnlockAll(), counter.Free())
		}
		for _, key := range batch(index, n) {
			isNew, err := t.add(key)
			if err != nil {
				return mine, err
			}
			if mine.Keys++; isNew {
				mine.Distinct++
			}
			if key == watched {
				mine.Watched++
			}
		}
	}
}
