// Package biased has a mutex that costs no atomic instruction while one goroutine
// alone uses it, as nearly every rank does with its engine. Such an instruction
// takes some nanoseconds, and waits until earlier stores have their cache lines.
//
// A goroutine that takes the mutex many times in a row becomes its bias owner, and
// from then on locks with a plain store to a flag and a second look at who is the
// owner. Any other revokes the bias, has the kernel put a memory barrier on each of
// this process's running threads, and waits for the flag to clear. The barrier falls
// either after the store, which is then visible, or before the second look, which
// then fails. proof/biased.pml checks this.
//
// The C library enters in the same way, in the name of its thread's goroutine, and
// may leave an errand for the next holder in Go: see tools/libmpi/quick.h.
package biased

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tandem-mpi/tandem/internal/sys/goroutine"
	"github.com/tandem-mpi/tandem/internal/sys/spin"
)

// biasAfter is how many turns in a row make an owner. They cost about as much
// as revoking a bias does, so no pattern of use is much slower than a plain mutex.
var biasAfter = 1024

// Most mutexes only ever have one user, so fewer turns do until the first revocation,
// and eight times as many until the next. Only a full streak asks the kernel for its
// barriers, since that holds up the exit of a short job.
const firstBiasAfter, backOffBits, maxBackOff = 16, 3, 6

// ServeC is for the C library's start, before any Mutex is used. A turn without the
// bias costs that an entry into Go, so far fewer repay a revocation, and none should
// have to wait for the kernel's answer.
func ServeC() {
	biasAfter = 64
	canFenceAll()
}

// patientLooks is how often a goroutine yields to a revoked owner before it sleeps.
const patientLooks = 1000

// An owner has a flag of its own, since a revoked one may still store to it.
type owner struct {
	goroutine uintptr
	inside    uint32
}

// A Mutex must be unlocked by the goroutine that locked it. The zero Mutex is unlocked.
type Mutex struct {
	owner      atomic.Pointer[owner] // stored under mu
	contenders atomic.Int32
	mu         sync.Mutex // all but the owner take it

	// Whoever holds the Mutex owns the rest.
	slow   bool    // the holder has taken mu
	due    bool    // C has left the errand
	last   *owner  // the owner, or the one that was
	recent uintptr // the goroutine that last took mu
	streak int
	wary   uint8 // the shift of firstBiasAfter
	errand func()
	first  owner
	// owners keeps the later ones from the collector, which cannot see that C is about to store to one.
	// The runtime reuses its goroutines' identities, so they stay few.
	owners map[uintptr]*owner
}

// SetErrand names what a new holder does first when C has asked for it. The caller holds m.
func (m *Mutex) SetErrand(errand func()) { m.errand = errand }

func runErrand(m *Mutex) {
	m.due = false
	m.errand()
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

// TryLock is Lock, unless it finds m held. It may still wait for an owner that
// enters at the same moment.
func (m *Mutex) TryLock() bool {
	if f := m.owner.Load(); f != nil && atomic.LoadUint32(&f.inside) != 0 || !m.mu.TryLock() {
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
		m.last.inside = 0 // on amd64 a release, which pairs with the load in revoke
	}
}

func (m *Mutex) unlockSlowly() {
	m.slow = false
	if m.streak == biasAfter || m.streak >= firstBiasAfter<<m.wary && registered.Load() {
		m.bias()
	}
	m.mu.Unlock()
}

// Contended reports whether a goroutine waits for m, so that the holder can make way.
func (m *Mutex) Contended() bool { return m.contenders.Load() != 0 }

// takeOver makes the holder of mu the holder of m.
func (m *Mutex) takeOver() {
	if f := m.owner.Load(); f != nil {
		m.revoke(f)
		m.wary = min(m.wary+backOffBits, maxBackOff)
	}
	m.slow = true
	if g := goroutine.ID(); g != m.recent {
		m.recent, m.streak = g, 0
	}
	if m.streak++; m.due {
		runErrand(m)
	}
}

func (m *Mutex) bias() {
	if m.streak = 0; !canFenceAll() {
		return
	}
	m.last = m.ownerFor(m.recent)
	m.owner.Store(m.last)
}

func (m *Mutex) ownerFor(g uintptr) *owner {
	if m.first.goroutine == 0 {
		m.first.goroutine = g
	}
	if m.first.goroutine == g {
		return &m.first
	}
	if m.owners == nil {
		m.owners = map[uintptr]*owner{}
	}
	if m.owners[g] == nil {
		m.owners[g] = &owner{goroutine: g}
	}
	return m.owners[g]
}

func (m *Mutex) revoke(f *owner) {
	m.contenders.Add(1)
	m.owner.Store(nil)
	fenceAll()
	// Nothing signals the owner's leaving, which only a long copy delays.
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
