package ofi

import (
	"errors"
	"fmt"
	"time"

	"github.com/tandem-mpi/tandem/internal/transport/network"
)

const (
	// beatsPerLimit is how many heartbeats in a row a peer must miss to be lost.
	// Counting beats rather than time keeps a job that was suspended alive.
	beatsPerLimit = 4

	// linger is how long Close waits for what no message depends on.
	linger = time.Second

	// flushWithin is how long a provider may take to give up its operations on a dead
	// peer. Some never do.
	flushWithin = 250 * time.Millisecond
	// quietPolls empty polls in a row show that the provider holds nothing more. A few do
	// not, since it may do a little of its own work in each.
	quietPolls = 4 * window
)

func (t *module) awaitBeat() {
	if t.site.Liveness > 0 {
		t.nextBeat.Reset(max(t.site.Liveness/beatsPerLimit, time.Millisecond))
	}
}

// beat sends heartbeats, and checks the peers'.
func (t *module) beat() {
	for _, e := range t.endpoints {
		if !e.confirmed || e.ended {
			continue
		}
		if e.missed++; e.missed > beatsPerLimit {
			e.lose(fmt.Errorf("it has been silent for %v, the liveness limit", t.site.Liveness))
		}
		e.notify()
	}
	t.awaitBeat()
}

// Bury makes the module a transport.Burier.
func (t *module) Bury(peer int, waited time.Duration) (done bool) {
	e := t.endpoint(peer)
	e.end(nil)
	// All that has come by now, however much the others go on sending.
	for quiet, room := 0, (len(t.endpoints)+1)*window; quiet < quietPolls && room > 0; quiet++ {
		if t.progress() {
			quiet, room = 0, room-1
		}
	}
	if waited < network.LastWords || e.operations > 0 && waited < flushWithin {
		return false
	}
	e.buried, e.deaf, e.early = true, true, nil
	for x := e.waiting.First(); x != nil; x = e.waiting.First() {
		e.waiting.Remove(&x.link)
		e.release(x)
	}
	return true
}

// leave sends the goodbye, or answers the peer's.
func (e *endpoint) leave() {
	if e.awaitsGoodbye = !e.ended && e.confirmed && !e.deaf; !e.ended {
		e.settle(nil)
		e.ended, e.goodbyeDue = true, e.heard
		e.pump()
	}
}

// left reports whether closing can no longer cost the peer a message or a wait.
func (e *endpoint) left(waited time.Duration) bool {
	if !e.awaitsGoodbye && !e.goodbyeDue && e.operations == 0 {
		return true
	}
	// With no operation left, the provider has transmitted the goodbye, or has lost its connection.
	needed := e.awaitsGoodbye && (e.operations > 0 || e.goodbyeDue && len(e.t.free) == 0)
	return !needed && waited > linger
}

func (t *module) Close() error { return errors.Join(t.depart(), t.fabric.Close()) }

// depart trades goodbyes with every peer. One that answers has all that went before, and
// sends nothing more that could make a provider drop the connection.
func (t *module) depart() (err error) {
	t.shut()
	t.watcher.stop(t.fabric)
	t.workers.Wait()
	t.receiver = network.Discard{}
	for began := time.Now(); ; {
		t.pending.Store(true) // for the backlog
		worked := t.progress()
		waited := time.Since(began)
		var last *endpoint
		for _, e := range t.endpoints {
			if !e.ended {
				e.leave()
			}
			if !e.left(waited) {
				last = e
			}
		}
		if last != nil && t.site.Liveness > 0 && waited > max(t.site.Liveness, linger) {
			err = t.site.Lost(last.peer, fmt.Errorf("rank %d did not take the last messages within %v", last.peer, t.site.Liveness))
		}
		if last == nil || err != nil {
			break
		}
		if !worked {
			network.Nap(waited)
		}
	}
	t.workers.Wait()
	t.retry.Stop()
	t.nextBeat.Stop()
	t.cache.Close()
	return err
}
