package kernel

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tandem-mpi/tandem/mpi"
)

// A gauge takes one figure in a launch, on rank 0, where a kernel times a loop.
var gauges = map[string]func(*trial) (float64, error){
	"first":   (*trial).first,
	"poll":    (*trial).poll,
	"idle":    (*trial).idle,
	"shared":  (*trial).shared,
	"private": (*trial).private,
}

const (
	firstGrid   = 50 * time.Millisecond
	settleTime  = 100 * time.Millisecond
	idleTime    = 400 * time.Millisecond
	polls       = 100_000
	talkBytes   = 4096
	leastFigure = 0.001 // that a line of output can carry
)

// first returns half the time of a job's first round trip. The ranks may not talk
// before it, so they meet by the clock, at a multiple of firstGrid.
func (t *trial) first() (float64, error) {
	t.bounce(t.buffers(t.bytes))
	for meet := time.Now().Add(firstGrid + firstGrid/5).Truncate(firstGrid); time.Now().Before(meet); {
	}
	start := time.Now()
	err := t.run(1)
	return float64(time.Since(start)) / 2, errors.Join(err, t.check())
}

// talk sends a message between every two ranks, so that whatever a pair needs exists.
func (t *trial) talk() error {
	send, recv := t.buffers(talkBytes)
	for step := 1; step < t.size; step++ {
		from := (t.rank - step + t.size) % t.size
		err := mpi.WaitAll(mpi.Irecv(t.comm, recv, from, 0), mpi.Isend(t.comm, send, (t.rank+step)%t.size, 0))
		if err = errors.Join(err, expect(recv, from, 0)); err != nil {
			return err
		}
	}
	return nil
}

// poll returns the time of a probe that finds nothing, while the other ranks sleep.
func (t *trial) poll() (each float64, err error) {
	if err = t.talk(); err == nil && t.rank == 0 {
		time.Sleep(settleTime)
		start := time.Now()
		for i := 0; i < polls && err == nil; i++ {
			_, _, err = t.comm.Iprobe(mpi.AnySource, 0)
		}
		each = float64(time.Since(start)) / polls
	}
	return each, errors.Join(err, t.shareBatch(new(int)))
}

// idle returns the percentage of a core that rank 0 uses once it has waited settleTime.
func (t *trial) idle() (float64, error) {
	if err := t.talk(); err != nil {
		return 0, err
	}
	if t.rank != 0 {
		time.Sleep(2*settleTime + idleTime)
		return 0, t.addUp(new(float64))
	}
	used := make(chan time.Duration, 1)
	time.AfterFunc(settleTime, func() {
		before := cpuTime()
		time.Sleep(idleTime)
		used <- cpuTime() - before
	})
	err := t.addUp(new(float64))
	return max(100*float64(<-used)/float64(idleTime), leastFigure), err
}

func cpuTime() time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &used) // every Linux has this clock
	return time.Duration(used.Nano())
}

// shared returns the bytes of shared memory that rank 0 maps, for each rank. That
// counts what is reserved and not yet touched.
func (t *trial) shared() (float64, error) {
	bytes, err := t.memory("maps", func(line string) int64 {
		var from, to int64
		if _, err := fmt.Sscanf(line, "%x-%x rw-s", &from, &to); err != nil {
			return 0
		}
		return to - from
	})
	return bytes / float64(t.size), err
}

// private returns the bytes of memory that are rank 0's alone, Go's runtime included.
func (t *trial) private() (float64, error) {
	return t.memory("status", func(line string) (kib int64) {
		_, _ = fmt.Sscanf(line, "RssAnon: %d", &kib) // other lines count as 0
		return kib << 10
	})
}

// memory adds up the lines of a file in /proc, after all ranks have talked.
func (t *trial) memory(file string, bytes func(line string) int64) (sum float64, err error) {
	if err := t.talk(); err != nil {
		return 0, err
	}
	text, err := os.ReadFile("/proc/self/" + file)
	for line := range strings.Lines(string(text)) {
		sum += float64(bytes(line))
	}
	return sum, errors.Join(err, t.shareBatch(new(int)))
}
