package ofi

import (
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/spin"
	"github.com/tandem-mpi/tandem/net/ofi/internal/fabric"
)

// The watcher sleeps for an eighth of the time that it has been idle, within these bounds.
const (
	// If traffic wakes it, the bounds only serve a provider's timers and lost wake-ups.
	minSleep, maxSleep = 2 * time.Millisecond, 100 * time.Millisecond
	// If not, they are also what a peer may have to wait.
	minNap, maxNap = 50 * time.Microsecond, 4 * time.Millisecond
)

const (
	resting uint32 = iota
	watching
	stopped
)

// A watcher makes progress while the engine sleeps or polls only shared memory. So it
// serves peers' reads and writes without waking the rank, and alerts it only for a completion.
type watcher struct{ state atomic.Uint32 }

// want starts or ends a watch.
func (w *watcher) want(wanted bool) {
	switch state := w.state.Load(); {
	case wanted && state == resting:
		w.state.Store(watching)
		spin.Wake(&w.state)
	case !wanted && state == watching:
		w.state.Store(resting)
	}
}

func (w *watcher) stop(f *fabric.Endpoint) {
	w.state.Store(stopped)
	spin.Wake(&w.state)
	f.Interrupt()
}

// run ends a watch before it alerts, so the poll that follows can start another.
func (w *watcher) run(f *fabric.Endpoint, alert func()) {
	least, most := minNap, maxNap
	if f.Wakes() {
		least, most = minSleep, maxSleep
	}
	for w.state.Load() != stopped {
		spin.Park(&w.state, resting)
		for active := time.Now(); w.state.Load() == watching; {
			switch ready, idle := f.Rest(); {
			case ready:
				w.state.CompareAndSwap(watching, resting)
				alert()
			case !idle || f.Sleep(min(max(time.Since(active)/8, least), most)):
				active = time.Now()
				spin.Yield() // the provider may stay busy, as while it connects
			}
		}
	}
}
