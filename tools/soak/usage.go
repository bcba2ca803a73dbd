package main

import (
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"
)

const (
	// memorySlack is how much the peak may grow, besides a quarter: the pools of a
	// short run are still filling in its second half.
	memorySlack = 64 << 20
	// Descriptors may grow by so many for spawns that overlap, and by so many for
	// each peer that a short run reaches late.
	descriptorSlack, descriptorsPerPeer = 24, 2
)

// A usage holds this process's peaks in the two halves of a run.
type usage struct {
	memory, descriptors [2]atomic.Int64
}

func watchUsage(run time.Duration) *usage {
	u, start := new(usage), time.Now()
	go func() {
		for ; ; time.Sleep(100 * time.Millisecond) {
			half := min(2*time.Since(start)/max(run, 1), 1)
			var size, resident int64
			statm, _ := os.ReadFile("/proc/self/statm")
			if _, err := fmt.Sscan(string(statm), &size, &resident); err == nil {
				u.memory[half].Store(max(u.memory[half].Load(), resident*int64(os.Getpagesize())))
			}
			open, _ := os.ReadDir("/proc/self/fd")
			u.descriptors[half].Store(max(u.descriptors[half].Load(), int64(len(open))))
		}
	}()
	return u
}

// leaks returns an error if the second half shows one, in a job of so many ranks.
func (u *usage) leaks(ranks int) (err error) {
	if u.memory[0].Load() == 0 { // too short a run for a sample
		return nil
	}
	if early, late := u.memory[0].Load(), u.memory[1].Load(); late > early+early/4+memorySlack {
		err = fmt.Errorf("memory grew from %d MiB to %d MiB", early>>20, late>>20)
	}
	if early, late := u.descriptors[0].Load(), u.descriptors[1].Load(); late > early+descriptorSlack+descriptorsPerPeer*int64(ranks) {
		err = errors.Join(err, fmt.Errorf("open descriptors grew from %d to %d", early, late))
	}
	return err
}

func (u *usage) String() string {
	return fmt.Sprintf("%d MiB and %d descriptors in the first half, and %d MiB and %d in the second",
		u.memory[0].Load()>>20, u.descriptors[0].Load(), u.memory[1].Load()>>20, u.descriptors[1].Load())
}
