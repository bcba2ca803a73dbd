package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime/pprof"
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
	seed         uint64
	comm         *mpi.Comm
	rank, size   int
	random       *rand.Rand
	windows      []*window
}

// newWorker returns a worker that owns comm.
func newWorker(comm *mpi.Comm, seed uint64, number int) *worker {
	return &worker{number: number, seed: seed, comm: comm, rank: comm.Rank(), size: comm.Size(), random: rand.New(rand.NewPCG(seed, uint64(number)))}
}

// run repeats act until the end, perVote times at a go, and frees the worker.
func (w *worker) run(end time.Time, perVote int, act func() error) error {
	hang := watchForHang(fmt.Sprintf("goroutine %d of rank %d", w.number, w.rank))
	defer hang.Stop()
	for more := []bool{true}; more[0]; {
		for range perVote {
			hang.Reset(*patience)
			if err := act(); err != nil {
				return err
			}
		}
		more[0] = w.step < *steps || *steps == 0 && time.Now().Before(end)
		if err := mpi.Allreduce(w.comm, more, more, mpi.LogicalAnd); err != nil {
			return err
		}
	}
	return w.free()
}

// watchForHang ends the job unless the timer is reset in time. A panic would
// not, under on_failure=continue.
func watchForHang(who string) *time.Timer {
	return time.AfterFunc(*patience, func() {
		fmt.Fprintln(os.Stderr, who, "hangs; send the launcher SIGQUIT sooner to see where all ranks are")
		_ = pprof.Lookup("goroutine").WriteTo(os.Stderr, 1)
		mpi.World().Abort(1)
	})
}

// mix takes one step of any kind. It needs the windows. A step returns one error,
// and that of a release first, so that an expected death hides no fault.
func (w *worker) mix() error {
	kinds := []func() error{w.ring, w.gatherByWildcard, w.allreduce, w.bcast, w.alltoall, w.putAndGet, w.count, w.split}
	w.step++
	return kinds[w.random.IntN(len(kinds))]()
}

func (w *worker) free() (err error) {
	for _, win := range w.windows {
		err = errors.Join(err, win.Free())
	}
	return errors.Join(err, w.comm.Free())
}

// length is as likely to be in any power of two.
func (w *worker) length() int { return w.random.IntN(1 << w.random.IntN(maxBits+1)) }

// word is what rank puts at index i in this step.
func (w *worker) word(rank, i int) uint64 {
	return (w.seed ^ uint64(w.step)<<40 ^ uint64(w.number)<<32 ^ uint64(rank)<<24 ^ uint64(i)) * 0x9e3779b97f4a7c15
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
