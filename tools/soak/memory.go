package main

import (
	"fmt"
	"os"
	"sync/atomic"
	"time"
)

// slack is how much the peak may grow, besides a quarter: the pools of a short
// run are still filling in its second half.
const slack = 64 << 20

// watchMemory samples the resident size. Its result gives the peaks in the two
// halves of a run, and an error if the second shows a leak.
func watchMemory(run time.Duration) func() (early, late int64, err error) {
	var peaks [2]atomic.Int64
	start := time.Now()
	go func() {
		for ; ; time.Sleep(100 * time.Millisecond) {
			var size, resident int64
			statm, _ := os.ReadFile("/proc/self/statm")
			if _, err := fmt.Sscan(string(statm), &size, &resident); err == nil {
				peak := &peaks[min(2*time.Since(start)/max(run, 1), 1)]
				peak.Store(max(peak.Load(), resident*int64(os.Getpagesize())))
			}
		}
	}()
	return func() (early, late int64, err error) {
		if early, late = peaks[0].Load(), peaks[1].Load(); late > early+early/4+slack {
			err = fmt.Errorf("memory grew from %d MiB to %d MiB", early>>20, late>>20)
		}
		return early, late, err
	}
}
