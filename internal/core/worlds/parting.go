package worlds

import (
	"math"
	"slices"
	"time"

	"github.com/tandem-mpi/tandem/internal/transport"
)

const (
	// forGood is the number in the goodbye of a process in Finalize.
	forGood = math.MaxUint64

	// What nothing announces, such as the end of a freed communicator's last
	// operation, is looked for at growing intervals.
	firstLook = 100 * time.Microsecond
	lastLook  = 250 * time.Millisecond
	lastPoll  = 5 * time.Millisecond // of a caller that waits for it

	// drainPolls is enough to empty every queue that was full.
	drainPolls = 256
)

// tend reviews the ties, from the first meeting until Finalize has ended them.
func (t *Ties) tend() {
	defer t.engine.Ring()
	defer t.ended.Store(true)
	for pause := firstLook; ; {
		unsettled, over := t.review()
		if over {
			return
		}
		var look <-chan time.Time
		if unsettled {
			look = time.After(pause)
		}
		select {
		case <-t.changed:
			pause = firstLook
		case <-look:
			pause = min(2*pause, lastLook)
			t.drain()
		}
	}
}

// drain takes in what has arrived.
func (t *Ties) drain() {
	_ = t.engine.Change(func() error { // a closed engine has nothing
		for i := 0; i < drainPolls && t.engine.PollTransports(); i++ {
		}
		return nil
	})
}

// review moves each tie on as far as it can go.
func (t *Ties) review() (unsettled, over bool) {
	t.reviewing.Lock()
	defer t.reviewing.Unlock()
	t.mu.Lock()
	freed := t.freed
	t.freed = nil
	t.mu.Unlock()
	var ended []*tie
	freed = slices.DeleteFunc(freed, func(h hold) bool {
		if h.mayStart && t.engine.IsOpen(h.context) || t.busy(h.context) {
			return false
		}
		ended = append(ended, h.ties...)
		return true
	})

	t.mu.Lock()
	defer t.mu.Unlock()
	t.freed = append(t.freed, freed...)
	for _, k := range ended {
		k.holds--
	}
	unsettled, over = len(t.freed) != 0, t.finalizing
	closed := t.engine.Change(func() error {
		for _, k := range t.byName {
			unsettled = t.step(k) || unsettled
			over = over && (k.stage == forming || t.byName[k.name] == nil)
		}
		return nil
	})
	return unsettled, over || closed != nil
}

// step reports whether the tie waits for something that will not wake the review.
// The caller holds both locks.
func (t *Ties) step(k *tie) (unsettled bool) {
	if k.stage == forming || !t.finalizing && (k.holds != 0 || !k.disconnected && !k.gone) {
		return false
	}
	if k.stage == tied && !k.gone {
		if number := k.meetings; !k.said {
			if k.said = true; t.finalizing {
				number = forGood
			}
			t.engine.SayGoodbye(k.index, number)
		}
		if k.heard.Load() < k.meetings {
			return false
		}
		if t.engine.Sending(k.index) {
			return true
		}
	}
	if k.stage == tied {
		k.stage = parting
		t.engine.Part(k.index)
	}
	if k.seated && !t.host.Dismiss(k.index) && (!k.gone || !t.host.Bury(k.index, 0)) {
		return true
	}
	t.untie(k)
	return false
}

// untie ends a tie. The caller holds both locks. In Finalize the guest's memory stays
// mapped, since operations that never ended may still touch it.
func (t *Ties) untie(k *tie) {
	delete(t.byName, k.name)
	if k.index == 0 {
		return
	}
	t.byIndex.Delete(k.index)
	if k.stopWatch != nil {
		k.stopWatch()
	}
	if t.finalizing {
		return
	}
	t.engine.Forget(k.index)
	if k.seated {
		t.host.Forget(k.index)
	}
	if k.link != nil && k.link.Forget(k.index) {
		t.closeLink(k.link)
	}
}

// closeLink needs the engine's lock.
func (t *Ties) closeLink(link *transport.Link) {
	t.engine.Detach(link)
	t.closing.Go(func() { _ = link.Close() }) // Nobody needs what it may fail to deliver.
}

// lose is for a guest whose process or connection has ended. That is no failure once
// either has said goodbye outside Finalize, or both have.
func (t *Ties) lose(guest int, cause error) {
	k := t.at(guest)
	if k == nil {
		return
	}
	t.drain()
	t.mu.Lock()
	heard := k.heard.Load()
	needed := heard != k.meetings && (!k.said || k.holds != 0 && heard != forGood)
	t.mu.Unlock()
	if needed {
		t.cfg.Lost(guest, cause)
	}
	t.mu.Lock()
	k.gone = true
	t.mu.Unlock()
	t.wake()
}

// Finalize returns once each guest has disconnected, entered Finalize or died.
// Meanwhile this rank serves them.
func (t *Ties) Finalize() error {
	t.mu.Lock()
	t.finalizing = true
	t.mu.Unlock()
	t.start.Do(func() { t.ended.Store(true) })
	t.wake()
	defer t.closing.Wait()
	return t.engine.WaitUntil((*ending)(t))
}

type ending Ties

func (t *ending) Met() bool { return t.ended.Load() }
