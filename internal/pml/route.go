package pml

import "math/bits"

// When both ranks wait, a large message can stream through shared memory, or
// each can copy half in the kernel. Streaming wins by 2 to 1 between cores that
// share a cache, and can lose by as much between cores that do not. So a sender
// times both ways, for each neighbour and range of sizes, and takes the cheaper.
type way uint8

const (
	streamed way = iota
	halved
	ways
)

const (
	// minRouted is the size below which a system call never pays.
	minRouted = 48 << 10
	// routeClasses ranges of sizes start there, each four times the last.
	routeClasses = 5

	// The other way is tried for trialLength messages, since the first finds
	// the caches cold. The pause between trials grows while they change nothing.
	trialLength = 2
	firstPause  = 4
	lastPause   = 512
)

// kernelFloors holds, for each range of sizes, about the least that halves have
// been seen to cost. A faster stream is not even compared with them.
var kernelFloors = [routeClasses]int64{64, 56, 52, 60, 88}

// A route is what a sender has learnt for one peer and range of sizes.
type route struct {
	cost  [ways]int64 // nanoseconds for each KiB; 0 until measured
	floor int64
	best  way
	pause int
	count int // messages since the last trial ended
}

func (p *peer) route(size int) *route {
	class := min((bits.Len(uint(size/minRouted))-1)/2, routeClasses-1)
	p.routes[class].floor = kernelFloors[class]
	return &p.routes[class]
}

// choose returns the way for the next message.
func (t *route) choose() way {
	if t.best == streamed && t.cost[streamed] <= t.floor {
		return streamed
	}
	t.pause = max(t.pause, firstPause)
	if t.count++; t.count <= t.pause {
		return t.best
	}
	if t.count == t.pause+trialLength {
		t.count, t.pause = 0, min(4*t.pause, lastPause)
	}
	return ways - 1 - t.best
}

// record learns from a message of size bytes. Whatever disturbs a measurement
// makes it longer, so an estimate falls at once and rises slowly.
func (t *route) record(w way, size int, nanoseconds int64) {
	sample, cost := max(nanoseconds/int64(size>>10), 1), &t.cost[w]
	if *cost == 0 || sample < *cost {
		*cost = sample
	} else {
		*cost += (min(sample, 2**cost) - *cost + 7) / 8
	}
	// The margin keeps two ways of equal cost from alternating.
	if other := ways - 1 - t.best; t.cost[other] != 0 && t.cost[other]+t.cost[other]/8 < t.cost[t.best] {
		t.best, t.count, t.pause = other, 0, firstPause
	}
}

// routed reports whether a send's way is open to choice.
func (e *Engine) routed(r *request) bool {
	return r.size >= minRouted && r.contiguous && !e.crowded && r.peer.neighbour != nil
}

// chooseWay is called once for each send.
func (e *Engine) chooseWay(r *request) way {
	if e.cfg.PreferKernelCopy && r.size > r.peer.eagerLimit {
		return halved
	}
	if !e.routed(r) || r.peer.route(r.size).choose() == streamed {
		return streamed
	}
	if _, ok := r.peer.neighbour.Process(); !ok {
		return streamed
	}
	return halved
}
