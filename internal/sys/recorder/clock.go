package recorder

import (
	"os"
	"time"
)

// A clock gives counts, which are quick to get, and turns them into the job's time.
// They are the CPU's if the kernel trusts those, and else nanoseconds.
type clock struct {
	fromCPU bool
	epoch   time.Time
	first   Reading
}

func newClock(epoch time.Time, mayUseCPU bool) clock {
	source, _ := os.ReadFile("/sys/devices/system/clocksource/clocksource0/current_clocksource")
	c := clock{fromCPU: mayUseCPU && (string(source) == "tsc\n" || string(source) == "arch_sys_counter\n"), epoch: epoch}
	c.first = c.read()
	return c
}

func (c *clock) now() int64 {
	if c.fromCPU {
		return readCounter()
	}
	return c.sinceEpoch()
}

//go:noinline
func (c *clock) sinceEpoch() int64 { return int64(time.Since(c.epoch)) }

// A Reading ties a count to a time.
type Reading struct {
	Count, Time int64
	Rate        float64 // nanoseconds for each count
}

func (r Reading) timeAt(count int64) int64 { return r.Time + int64(float64(count-r.Count)*r.Rate) }
func (r Reading) countAt(time int64) int64 { return r.Count + int64(float64(time-r.Time)/r.Rate) }

func (c *clock) read() Reading {
	if !c.fromCPU {
		t := c.sinceEpoch()
		return Reading{t, t, 1}
	}
	const uninterrupted, tries = 1000, 8
	var r Reading
	for range tries {
		r.Count, r.Time = readCounter(), c.sinceEpoch()
		if readCounter()-r.Count < uninterrupted {
			break
		}
	}
	r.Rate = float64(max(r.Time-c.first.Time, 1)) / float64(max(r.Count-c.first.Count, 1))
	return r
}
