// Package cacheline times a cache line on its way from one CPU to another. That is
// the floor under any message between them.
package cacheline

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/bench/internal/figure"
	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

const (
	roundTrips = 100 // in one sample: enough to hide the clock
	over       = math.MaxUint64
)

// A ball is a counter that one side makes odd and the other even. The padding keeps
// all else off its line, and off the line that is prefetched with it.
type ball struct {
	_ [256]byte
	atomic.Uint64
	_ [256]byte
}

// Latency returns the median one-way time between two different CPUs, in
// nanoseconds, over about the given time.
func Latency(a, b int, duration time.Duration) (float64, error) {
	if runtime.GOMAXPROCS(0) < 2 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	}
	var x ball
	var samples []float64
	errs := make(chan error)
	play := func(cpu int, side func()) {
		err := onCPU(cpu, side)
		x.Store(over)
		errs <- err
	}
	go play(a, func() { samples = x.serve(duration) })
	go play(b, func() {
		for turn := uint64(1); x.hit(turn); turn += 2 {
		}
	})
	if err := errors.Join(<-errs, <-errs); err != nil {
		return 0, fmt.Errorf("cannot time CPUs %d and %d: %w", a, b, err)
	}
	return figure.Median(samples), nil
}

func onCPU(cpu int, f func()) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	mask, err := binding.Affinity()
	if err == nil {
		err = binding.BindThread(binding.NewCPUSet(cpu))
	}
	if err != nil {
		return err
	}
	f()
	return binding.BindThread(mask)
}

func (x *ball) serve(duration time.Duration) (samples []float64) {
	if !x.hit(0) || !x.hit(2) { // the other side is there once it has answered
		return nil
	}
	for turn, begin := uint64(4), time.Now(); samples == nil || time.Since(begin) < duration; {
		start := time.Now()
		for range roundTrips {
			x.hit(turn)
			turn += 2
		}
		samples = append(samples, float64(time.Since(start))/(2*roundTrips))
	}
	return samples
}

// hit waits for a turn and takes it. It reports false once the other side has left.
func (x *ball) hit(turn uint64) bool {
	for x.Load() < turn {
		spin.Pause()
	}
	return x.CompareAndSwap(turn, turn+1)
}
