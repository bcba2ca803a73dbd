package pool

import (
	"errors"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/data/memcopy"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

// A worker and its host share a page of counters, and a ring of bytes for each
// direction. proof/pool.pml is the model.
const (
	countersSize = 4096
	lineWords    = 32 // counters lie two cache lines apart, since lines are fetched in pairs
	// ringSize is a power of two, so that positions may wrap.
	ringSize = 512 << 10
	// piece is how much either end copies before it tells the other, which then
	// works on that piece while this end is at the next.
	piece      = 32 << 10
	sharedSize = countersSize + 2*ringSize
)

const (
	// briskPolls, about 2 µs of them, come before the first system call.
	briskPolls = 64
	// A yield that takes longer than minSwitch has let another thread run.
	minSwitch = int64(1500 * time.Nanosecond)
	// yieldFor is well over what a sleeper takes to wake. With less, two ends that
	// have once slept could go on missing each other.
	yieldFor = int64(200 * time.Microsecond)
)

var (
	errInterrupted = errors.New("the wait was interrupted")
	errEnded       = errors.New("the other process has ended")
)

// A counter says how many bytes one end has written to a ring, or read from it.
//
// No wake-up is lost: the waiter stores awaited and then loads position, the owner
// stores position and then loads awaited, and all four are sequentially consistent.
type counter struct {
	position *atomic.Uint32
	awaited  *atomic.Uint32 // set by the other end before it sleeps, cleared by either
}

// A ring is one end's view of one direction.
type ring struct {
	mem          []byte
	ours, theirs counter
	lead         uint32 // how far this end may be ahead of the other: ringSize for the writer
	at           uint32
	published    uint32 // the last store to ours
	limit        uint32 // from the last load of theirs
}

func (r *ring) ready() bool {
	r.limit = r.theirs.position.Load() + r.lead
	return r.at != r.limit
}

// A sleeper is how one end blocks, and how it wakes the other.
type sleeper interface {
	// sleep may return for no reason. Its error is errInterrupted or errEnded.
	sleep(awaited *atomic.Uint32) error
	wake(awaited *atomic.Uint32)
	// contended reports whether other goroutines may be waiting for this one's P.
	contended() bool
}

// A channel is one end of both rings. One goroutine uses it at a time.
type channel struct {
	sleeper
	out, in   ring
	begun     *atomic.Uint32 // the number of the last call that the worker has taken up
	broken    bool           // the other end has ended in the middle of a message
	yields    spin.YieldBan
	sharesCPU bool // perhaps with the other end, which polling would then only hold up
	feeder    memcopy.Feeder
	scratch   [requestSize]byte
}

func (c *channel) init(mem []byte, s sleeper, isHost bool) {
	words := spin.Words32(mem[:countersSize])
	line := func(i int) counter { return counter{&words[i*lineWords], &words[i*lineWords+1]} }
	rings := [2][]byte{mem[countersSize:][:ringSize], mem[countersSize+ringSize:][:ringSize]}
	out, in := 1, 0
	if isHost {
		out, in = in, out
	}
	c.sleeper, c.begun = s, line(4).position
	c.out = ring{mem: rings[out], ours: line(2 * out), theirs: line(2*out + 1), lead: ringSize}
	c.in = ring{mem: rings[in], ours: line(2*in + 1), theirs: line(2 * in)}
}

// Put writes p. The other end may not see its last bytes until flush.
func (c *channel) Put(p []byte) {
	for total := len(p); len(p) > 0 && !c.broken; {
		room := c.next(&c.out, len(p))
		c.feeder.Copy(room, p[:len(room)], total)
		p = p[len(room):]
		c.advance(&c.out, len(room))
	}
}

func (c *channel) flush() { c.publish(&c.out) }

// Get fills p, with zeros if the channel breaks.
func (c *channel) Get(p []byte) {
	for rest := p; len(rest) > 0 && !c.broken; {
		part := c.next(&c.in, len(rest))
		memcopy.Drain(rest, part, len(p))
		rest = rest[len(part):]
		c.advance(&c.in, len(part))
	}
	if c.broken {
		clear(p)
	}
}

// next waits for up to n bytes that this end may use, and returns none if the channel breaks.
func (c *channel) next(r *ring, n int) []byte {
	for r.at == r.limit && !c.broken {
		c.await(r)
	}
	offset := r.at % ringSize
	return r.mem[offset:][:min(n, int(min(r.limit-r.at, ringSize-offset, piece)))]
}

// advance holds back less than a piece, so a ring is never both full for its
// writer and empty for its reader.
func (c *channel) advance(r *ring, n int) {
	if r.at += uint32(n); r.at-r.published >= piece {
		c.publish(r)
	}
}

func (c *channel) publish(r *ring) {
	r.published = r.at
	r.ours.position.Store(r.at)
	if r.ours.awaited.Load() != 0 && r.ours.awaited.Swap(0) != 0 {
		c.wake(r.ours.awaited)
	}
}

// await returns true once the ring is ready or the channel is broken, and false if it is interrupted.
func (c *channel) await(r *ring) bool {
	if c.poll(r) {
		return true
	}
	defer r.theirs.awaited.Store(0)
	for {
		if r.theirs.awaited.Store(1); r.ready() {
			return true
		}
		switch err := c.sleep(r.theirs.awaited); {
		case errors.Is(err, errInterrupted):
			return false
		case err != nil:
			c.broken = !r.ready() // what it published before its end still counts
			return true
		}
	}
}

var processStart = time.Now()

func now() int64 { return int64(time.Since(processStart)) }

// poll reports whether the ring has become ready in less time than a sleep would cost.
func (c *channel) poll(r *ring) bool {
	for i := 0; !r.ready(); i++ {
		if i == briskPolls || c.sharesCPU {
			return c.yield(r)
		}
		spin.Pause()
	}
	return true
}

func (c *channel) yield(r *ring) bool {
	t := now()
	for end := t + yieldFor; t < end && c.yields.Allows(t); {
		if c.contended() {
			runtime.Gosched()
			t = now()
		}
		before := t
		spin.Yield()
		t = now()
		c.sharesCPU = t-before > minSwitch
		if c.yields.Note(before, t); r.ready() {
			return true
		}
	}
	return false
}
