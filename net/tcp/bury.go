package tcp

import (
	"time"

	"github.com/tandem-mpi/tandem/internal/transport/network"
)

// hangUpWithin is how long a dead peer's connection may take to end. It never does
// if the peer's node is lost.
const hangUpWithin = 250 * time.Millisecond

// Bury makes the module a transport.Burier.
func (t *module) Bury(peer int, waited time.Duration) (done bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	e := t.endpoint(peer)
	if e.state == talking && (e.receive() || waited < hangUpWithin) && e.state != gone || e.state == dialling && waited < network.LastWords {
		return false
	}
	e.end(nil)
	return true
}
