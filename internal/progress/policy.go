package progress

import "time"

// How long each way of waiting lasts. Times are in nanoseconds.
const (
	// spins is how often, for about 2 µs, Spin looks at its condition. Where ranks
	// outnumber CPUs it gives the others a few turns instead, which end most waits.
	spins      = 128
	spinYields = 4
	// briskPolls is how many empty polls, about 5 µs of them, come before the
	// first system call.
	briskPolls = 160
	// A program that tests tightPolls times in vain within tightTime is waiting, not computing.
	tightPolls = 8
	tightTime  = int64(4 * time.Microsecond)
	// yieldFor is how long the driver yields before it sleeps. Waking from a
	// futex takes up to 100 µs, which is then at most a tenth of the wait.
	yieldFor = int64(time.Millisecond)
	// wakeAfter is how long a peer may take to answer before its program is
	// taken to be computing. If oversubscribed, it may just be off the CPU.
	wakeAfter               = int64(100 * time.Microsecond)
	oversubscribedWakeAfter = int64(time.Millisecond)
	// A rank that others keep busy never stalls, so after this many polls, which
	// take at least wakeAfter, it looks for silent peers anyway.
	reviewEvery = 1 << 13
	// A driver with work that rings no bell sleeps for this long at most.
	maxNap = int64(5 * time.Millisecond)

	// The progress goroutine's timer backs off while the program polls by itself,
	// since each tick takes its core for some microseconds.
	minTick = 500 * time.Microsecond
	maxTick = 4 * time.Millisecond
	// linger keeps that goroutine polling between the steps of an exchange,
	// which would otherwise cost the peer a stall and a wake-up each.
	linger = int64(50 * time.Microsecond)
)

var processStart = time.Now()

// Now returns the nanoseconds on a monotonic clock.
func Now() int64 { return int64(time.Since(processStart)) }

func (l *Loop) patience() int64 {
	if l.Oversubscribed() {
		return oversubscribedWakeAfter
	}
	return wakeAfter
}
