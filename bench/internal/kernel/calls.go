package kernel

import (
	"fmt"
	"slices"
	"time"

	"github.com/tandem-mpi/tandem/mpi"
)

// callPrefix begins the name of every kernel of the calls group.
const callPrefix = "calls/"

// A Call is a kernel of the calls group: one way to use one MPI call.
type Call struct {
	Name     string // as in calls/coll/allreduce/persistent
	MaxBytes int    // a larger size is cut to this
	prepare  func(*call) error
}

const anySize = 1 << 30

// Calls returns the group's table. bench/twin/calls*.h have the same.
func Calls() []Call { return slices.Concat(pointToPointCalls(), collectiveCalls(), oneSidedCalls()) }

// A call is a trial of a Call. Its messages are blocks of count float64.
type call struct {
	*trial
	count      int
	send, recv []float64

	step   func() error        // what is timed
	want   func(i int) float64 // recv[i], after the last step
	finish func() error        // if not nil, completes and frees what the steps left

	zero, sum float64 // keep the compiler from dropping the work of touch
}

// value is element i of what a rank sends. Sums of such values are exact.
func value(sender, i int) float64 { return float64(1 + sender + i%1021*64) }

// buffers makes so many blocks to send and to receive.
func (c *call) buffers(sent, received int) (send, recv []float64) {
	c.send, c.recv = aligned[float64](sent*c.count), aligned[float64](received*c.count)
	for i := range c.send {
		c.send[i] = value(c.rank, i)
	}
	return c.send, c.recv
}

func expectValues(got []float64, want func(i int) float64) error {
	for i := range got {
		if got[i] != want(i) {
			return fmt.Errorf("wrong data: element %d is %v, not %v", i, got[i], want(i))
		}
	}
	return nil
}

func (k Call) kernel(t *trial) error {
	c := &call{trial: t, count: t.bytes / 8}
	timeSteps := c.backToBack
	if t.compute {
		timeSteps = c.betweenComputing
	}
	t.run = func(n int) (err error) {
		if t.timed, err = timeSteps(n); err != nil {
			return err
		}
		return t.slowest()
	}
	t.check = func() error {
		if c.finish != nil {
			if err := c.finish(); err != nil {
				return err
			}
		}
		return expectValues(c.recv, c.want)
	}
	return k.prepare(c)
}

func (c *call) backToBack(n int) (_ time.Duration, err error) {
	start := time.Now()
	for ; n > 0 && err == nil; n-- {
		err = c.step()
	}
	return time.Since(start), err
}

// betweenComputing returns the time in n steps, before each of which the rank uses its
// buffers and stays busy. It does so by the clock, which is as fast in Go as in C.
func (c *call) betweenComputing(n int) (inSteps time.Duration, err error) {
	busy := 5*time.Microsecond + time.Duration(len(c.send)+len(c.recv))/2
	start, reading := time.Now(), time.Duration(0)
	for end, i := time.Duration(0), 0; i < n && err == nil; i++ {
		c.touch()
		for time.Since(start)-end < busy {
		}
		before := time.Since(start)
		begin := time.Since(start)
		err = c.step()
		end = time.Since(start)
		inSteps, reading = inSteps+end-begin, reading+min(begin-before, slowestReading)
	}
	return max(inSteps-reading, time.Duration(n)), err
}

// slowestReading bounds what a reading of the clock is taken to cost. A longer one was interrupted.
const slowestReading = 100 * time.Nanosecond

// touch writes to each cache line that will be sent, and reads each that was received.
func (c *call) touch() {
	send, zero, sum := c.send, c.zero, 0.0
	for i := 0; i < len(send); i += line / 8 {
		send[i] += zero
	}
	for i, recv := 0, c.recv; i < len(recv); i += line / 8 {
		sum += recv[i]
	}
	c.sum = sum
}

// slowest makes rank 0's time that of the slowest rank. A rank that only gives may be far ahead.
func (t *trial) slowest() error {
	return t.combine(func(other float64) { t.timed = max(t.timed, time.Duration(other)) }, float64(t.timed))
}

func wait(r mpi.Request) error {
	_, err := r.Wait()
	return err
}
