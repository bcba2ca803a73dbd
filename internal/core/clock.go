package core

import (
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// A clock ties Go's monotonic readings, which cost no system call but start with
// the process, to the node's monotonic clock.
type clock struct {
	start     time.Time
	sinceBoot time.Duration
}

var nodeClock = sync.OnceValue(func() clock {
	var best clock
	// The try with the least time between the two readings is the truest.
	for least, try := time.Hour, 0; try < 4; try++ {
		var ts unix.Timespec
		before := time.Now()
		_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &ts) // cannot fail for this clock
		if took := time.Since(before); took < least {
			least, best = took, clock{before.Add(took / 2), time.Duration(ts.Nano())}
		}
	}
	return best
})

// Wtime returns the seconds since the node started.
func Wtime() float64 {
	c := nodeClock()
	return (c.sinceBoot + time.Since(c.start)).Seconds()
}
