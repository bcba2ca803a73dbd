package network

import (
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/transport"
)

const (
	// warmPolls is how many empty polls, some hundreds of microseconds of them,
	// read the network after it was last used.
	warmPolls = 512
	// coldStride spreads the system call of a read over so many polls that a
	// rank which waits on shared memory does not notice it.
	coldStride = 4096
)

// A Pacer decides which polls of a transport read the network. While there
// is traffic, all do. Afterwards a thread watches the network and calls Alert,
// and a rare poll reads anyway, in case that thread has to wait for a CPU. A
// rank with no shared memory to poll has nothing better to do, and always reads.
//
// Only Alert is safe from any goroutine; the rest are the engine's.
type Pacer struct {
	alerted atomic.Bool
	shares  bool // the rank also polls shared memory
	bell    atomic.Pointer[transport.Bell]
	warmth  int
	skipped int

	// What rings the bell may lie in another transport's memory, which is sure to be
	// mapped only from Arm to Disarm.
	mu    sync.Mutex
	armed bool
}

// Start sets the bell that Alert rings.
func (p *Pacer) Start(site *Site, bell *transport.Bell) {
	p.bell.Store(bell)
	for peer := range site.job.Nodes.Ranks(site.job.Nodes.Node(site.job.Rank)) {
		p.shares = p.shares || site.sharesMemory(peer)
	}
}

// SetArmed follows the transport's Arm and Disarm.
func (p *Pacer) SetArmed(armed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.armed = armed
}

// Alert makes the next poll read the network, and wakes the rank if it sleeps.
func (p *Pacer) Alert() {
	p.alerted.Store(true)
	p.stir()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.armed {
		p.bell.Load().Ring()
	}
}

// Due reports whether this poll should read the network. If so, Polled must follow.
func (p *Pacer) Due() bool {
	if p.alerted.Load() {
		p.alerted.Store(false)
		return true
	}
	p.skipped++
	return p.warmth > 0 || !p.shares || p.skipped >= coldStride
}

// Warm notes traffic, to which an answer may come soon.
func (p *Pacer) Warm() {
	p.warmth = warmPolls
	p.stir()
}

func (p *Pacer) stir() {
	if bell := p.bell.Load(); bell != nil { // a thread may alert before Start
		bell.Stir()
	}
}

// Polled notes what such a poll found, and reports whether a thread must watch from now on.
func (p *Pacer) Polled(worked bool) (cold bool) {
	p.skipped = 0
	if worked {
		p.Warm()
	} else if p.warmth > 0 || !p.shares {
		p.warmth = max(p.warmth-1, 0)
		p.stir()
	}
	return p.warmth == 0 && p.shares
}
