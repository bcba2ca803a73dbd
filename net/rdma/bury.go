package rdma

import (
	"time"

	"github.com/tandem-mpi/tandem/internal/transport/network"
)

// Bury makes the module a transport.Burier.
func (t *module) Bury(peer int, waited time.Duration) (done bool) {
	e := t.endpoint(peer)
	if !e.ended && waited < network.LastWords {
		return false
	}
	for room := len(t.endpoints) * (sendDepth + receiveSlots); room > 0 && t.drain(); { // all that has come by now
		room -= len(t.batch)
	}
	e.end(nil)
	e.setUp.Lock()
	if e.pair != nil {
		_ = e.pair.Flush() // so that the device lets go of all buffers; it fails only once closed
	}
	e.setUp.Unlock()
	for ; e.stepsDone < e.stepsPosted; e.stepsDone++ {
		s := &e.steps[e.stepsDone%sendDepth]
		if s.last {
			t.letGo(s.held)
		}
		*s = step{}
	}
	for _, x := range e.waiting {
		t.letGo(x.held)
	}
	e.waiting = nil
	return true
}

// letGo ends a transfer's use of a registration, which may be nil.
func (t *module) letGo(held *entry) {
	if held != nil {
		t.cache.Release(held.Key)
	}
}
