package spin

import (
	"sync/atomic"
	"time"
)

// A yield as long as slowYield gave a whole time slice to a busy thread.
// A sleeper would have been let back in at once, so for a while waiters
// sleep instead: twice as long each time that the thread is still there.
const (
	slowYield     = int64(1500 * time.Microsecond)
	firstYieldBan = int64(time.Millisecond)
	lastYieldBan  = int64(64 * time.Millisecond)
)

// A YieldBan says when a waiter should sleep rather than Yield. Times are nanoseconds
// on any monotonic clock. It needs no lock: a lost update only changes its length.
type YieldBan struct{ until, length atomic.Int64 }

// Allows reports whether a waiter may yield at that time.
func (b *YieldBan) Allows(t int64) bool { return t >= b.until.Load() && simulator == nil }

// Note follows a yield between those two times.
func (b *YieldBan) Note(from, to int64) {
	if to-from < slowYield {
		return
	}
	length := firstYieldBan
	if from-b.until.Load() < slowYield {
		length = min(max(2*b.length.Load(), firstYieldBan), lastYieldBan)
	}
	b.length.Store(length)
	b.until.Store(to + length)
}
