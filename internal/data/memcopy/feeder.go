package memcopy

import "time"

const (
	// minBypassed is the fewest bytes that repay the fence after stores to memory.
	minBypassed = 8 << 10
	// Of so many copies, one is timed, and one goes the way that seems slower.
	timeEvery  = 16
	probeEvery = 128
)

// A Feeder copies into buffers that one other core then drains. If the two share a
// cache, ordinary stores are the fastest. If not, each store has to take its line back,
// and stores that bypass the caches are twice as fast. Which it is changes as threads
// or virtual CPUs move, so a Feeder times both now and then. The zero Feeder is ready.
type Feeder struct {
	copies           uint
	cached, bypassed cost
}

// A cost is the time for a MiB, or 0 until it is known.
type cost time.Duration

// note rises slowly, since a thread may lose its CPU during a copy.
func (c *cost) note(bytes int, took time.Duration) {
	sample := max(cost(took)<<20/cost(bytes), 1)
	if *c != 0 && sample > *c {
		sample = min(sample, *c+*c/4)
	}
	*c = sample
}

// bypasses leaves a margin, since the reader finds memory slower than a near cache.
func (f *Feeder) bypasses() bool { return f.bypassed != 0 && 3*f.cached > 4*f.bypassed }

// Copy is PartToPeer.
func (f *Feeder) Copy(dst, src []byte, total int) {
	if len(src) < minBypassed || !mayBypass() {
		PartToPeer(dst, src, total)
		return
	}
	f.copies++
	timed := f.copies%timeEvery == 0
	var start time.Time
	if timed {
		start = time.Now()
	}
	way := &f.cached
	if f.bypasses() != (f.copies%probeEvery == 0) {
		way = &f.bypassed
		bypass(dst, src)
	} else {
		toPeer(dst, src, total)
	}
	if timed {
		way.note(len(src), time.Since(start))
	}
}
