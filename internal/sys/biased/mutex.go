// Package biased has a mutex that costs no atomic instruction while one goroutine
// alone uses it, as nearly every rank does with its engine. Such an instruction
// takes some nanoseconds, and waits until earlier stores have their cache lines.
//
// A goroutine that takes the mutex many times in a row becomes its favourite, and
// from then on locks with a plain store to a flag and a second look at who is the
// favourite. Any other deposes it, has the kernel put a memory barrier on each of
// this process's running threads, and waits for the flag to clear. The barrier falls
// either after the store, which is then visible, or before the second look, which
// then fails. proof/biased.pml checks this.
package biased

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

// favourAfter is how many turns in a row make a favourite. They cost about as much
// as deposing one does, so no pattern of use is much slower than a plain mutex.
const favourAfter = 1024

// patientLooks is how often a goroutine yields to a deposed favourite before it sleeps.
const patientLooks = 1000

// A favourite has a flag of its own, since a deposed one may still store to it.
type favourite struct {
	goroutine uintptr
	inside    uint32
}

// A Mutex must be unlocked by the goroutine that locked it. The zero Mutex is unlocked.
type Mutex struct {
	favourite  atomic.Pointer[favourite] // stored under mu
	contenders atomic.Int32
	mu         sync.Mutex // all but the favourite take it

	// Whoever holds the Mutex owns the rest.
	slow   bool       // the holder has taken mu
	last   *favourite // the favourite, or the one that was
	recent uintptr    // the goroutine that last took mu
	streak int
}

// Lock blocks until the caller holds m.
func (m *Mutex) Lock() { lock(m) }

func lockSlowly(m *Mutex) {
	if !m.mu.TryLock() {
		m.contenders.Add(1)
		m.mu.Lock()
		m.contenders.Add(-1)
	}
	m.takeOver()
}

// TryLock is Lock, unless it finds m held. It may still wait for a favourite that
// enters at the same moment.
func (m *Mutex) TryLock() bool {
	if f := m.favourite.Load(); f != nil && atomic.LoadUint32(&f.inside) != 0 || !m.mu.TryLock() {
		return false
	}
	m.takeOver()
	return true
}

// Unlock ends the caller's hold on m.
func (m *Mutex) Unlock() {
	if m.slow {
		m.unlockSlowly()
	} else {
		m.last.inside = 0 // on amd64 a release, which pairs with the load in depose
	}
}

func (m *Mutex) unlockSlowly() {
	m.slow = false
	if m.streak == favourAfter {
		m.favour()
	}
	m.mu.Unlock()
}

// Contended reports whether a goroutine waits for m, so that the holder can make way.
func (m *Mutex) Contended() bool { return m.contenders.Load() != 0 }

// takeOver makes the holder of mu the holder of m.
func (m *Mutex) takeOver() {
	if f := m.favourite.Load(); f != nil {
		m.depose(f)
	}
	m.slow = true
	if g := goroutine(); g != m.recent {
		m.recent, m.streak = g, 0
	}
	m.streak++
}

func (m *Mutex) favour() {
	if m.streak = 0; !canFenceAll() {
		return
	}
	if m.last == nil || m.last.goroutine != m.recent {
		m.last = &favourite{goroutine: m.recent}
	}
	m.favourite.Store(m.last)
}

func (m *Mutex) depose(f *favourite) {
	m.contenders.Add(1)
	m.favourite.Store(nil)
	fenceAll()
	// Nothing signals the favourite's leaving, which only a long copy delays.
	for looks := 0; atomic.LoadUint32(&f.inside) != 0; looks++ {
		if looks < patientLooks {
			runtime.Gosched()
			spin.Yield()
		} else {
			time.Sleep(time.Millisecond)
		}
	}
	m.contenders.Add(-1)
}
