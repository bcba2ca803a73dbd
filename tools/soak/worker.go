package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/tandem-mpi/tandem/mpi"
)

const (
	// maxBits bounds a buffer at 2^maxBits words, well above every eager limit.
	maxBits = 17
	// stepsPerVote is how often the ranks agree on whether the time is up.
	stepsPerVote = 8
)

// A worker is one goroutine. Those of the same number on all ranks share a
// communicator and windows, and draw the same random numbers.
type worker struct {
	number, step int
	comm         *mpi.Comm
	rank, size   int
	random       *rand.Rand
	windows      []*window
}

func newWorker(world *mpi.Comm, seed uint64, number int) (*worker, error) {
	comm, err := world.Dup()
	if err != nil {
		return nil, err
	}
	w := &worker{number: number, comm: comm, rank: comm.Rank(), size: comm.Size(), random: rand.New(rand.NewPCG(seed, uint64(number)))}
	w.windows, err = newWindows(comm)
	return w, err
}

func (w *worker) run(end time.Time) error {
	hang := time.AfterFunc(*patience, func() {
		panic(fmt.Sprintf("goroutine %d of rank %d hangs; send the launcher SIGQUIT sooner to see where", w.number, w.rank))
	})
	defer hang.Stop()
	kinds := []func() error{w.ring, w.gatherByWildcard, w.allreduce, w.bcast, w.alltoall, w.putAndGet, w.count, w.split}
	for more := []bool{true}; more[0]; {
		for range stepsPerVote {
			hang.Reset(*patience)
			w.step++
			if err := kinds[w.random.IntN(len(kinds))](); err != nil {
				return err
			}
		}
		more[0] = w.step < *steps || *steps == 0 && time.Now().Before(end)
		if err := mpi.Allreduce(w.comm, more, more, mpi.LogicalAnd); err != nil {
			return err
		}
	}
	return errors.Join(w.windows[0].Free(), w.windows[1].Free(), w.comm.Free())
}

// length is as likely to be in any power of two.
func (w *worker) length() int { return w.random.IntN(1 << w.random.IntN(maxBits+1)) }

// word is what rank puts at index i in this step.
func (w *worker) word(rank, i int) uint64 {
	return (uint64(w.step)<<40 ^ uint64(w.number)<<32 ^ uint64(rank)<<24 ^ uint64(i)) * 0x9e3779b97f4a7c15
}

func (w *worker) fill(buf []uint64) []uint64 {
	for i := range buf {
		buf[i] = w.word(w.rank, i)
	}
	return buf
}

// expect checks that got is what rank has from index from on.
func (w *worker) expect(what string, got []uint64, rank, from int) error {
	return check(what, got, func(i int) uint64 { return w.word(rank, from+i) })
}

func check(what string, got []uint64, want func(i int) uint64) error {
	for i, v := range got {
		if v != want(i) {
			return fmt.Errorf("%s: word %d of %d is %#x, not %#x", what, i, len(got), v, want(i))
		}
	}
	return nil
}

// buffer returns n words of Go's memory or of AllocMem's, and their release.
func (w *worker) buffer(n int) ([]uint64, func() error, error) {
	if w.random.IntN(3) != 0 {
		return make([]uint64, n), func() error { return nil }, nil
	}
	buf, err := mpi.AllocMem[uint64](n)
	return buf, func() error { return mpi.FreeMem(buf) }, err
}
