package p2p

import (
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/proc"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/transport"
)

// departures is what it takes to learn who has entered Finalize. A rank tells
// only those that have asked, and one asks only once it stalls, so the notices
// follow the pairs that wait for each other.
type departures struct {
	left       bool    // this rank has
	watchers   []*peer // to be told when it does
	seen       bool    // some peer has, or something else may fail a test
	lastReview int64
	nextReview int64
	ran        int64 // the clock of the grace: see review
	streak     streak

	mu      sync.Mutex // guards unasked, since Left may run without the engine's lock
	unasked []int
	due     atomic.Bool // unasked is not empty
}

// ErrLeft returns the error of a wait for a process that has entered Finalize.
func (e *Engine) ErrLeft(rank int) error {
	return mpierr.Other.Errorf("%s has entered Finalize, so this wait could never end; nothing is sent or received after Finalize, so have that rank make its matching call first", e.cfg.Procs.Describe(rank))
}

// Leave declares that the program on this rank has entered Finalize. The engine
// goes on serving its peers, and only the waits that opt in are affected.
func (e *Engine) Leave() {
	e.Lock()
	defer e.Release()
	d := &e.departures
	d.left = true
	for _, p := range d.watchers {
		e.sendNotice(p, kindLeft)
	}
	d.watchers = nil
}

// Left reports whether another world rank has called Leave, and all that it sent
// before has been delivered. It takes no lock of the engine's, so a Condition may
// call it, and Conditions are looked at again when the answer changes.
//
// The first call for a rank makes the engine ask that rank when it next stalls,
// which may open a connection. So call it only for those that a wait depends on.
func (e *Engine) Left(rank int) bool {
	procs := e.cfg.Procs
	if procs.State(rank) != proc.Running {
		return true
	}
	if rank != procs.Self() && procs.Watch(rank) {
		d := &e.departures
		d.mu.Lock()
		defer d.mu.Unlock()
		d.unasked = append(d.unasked, rank)
		d.due.Store(true)
	}
	return false
}

// askWatched asks the ranks that Left was called for to say when they leave.
func (e *Engine) askWatched() {
	d := &e.departures
	if !d.due.Load() || e.closed {
		return
	}
	d.mu.Lock()
	ranks := d.unasked
	d.unasked = nil
	d.due.Store(false)
	d.mu.Unlock()
	for _, rank := range ranks {
		e.sendNotice(e.peer(rank), kindWatch)
	}
}

func (e *Engine) sendNotice(p *peer, of kind) {
	e.sendControl(p, transport.Header{B: uint64(of)}, words{})
}

// watchedBy takes a peer's question. The answer keeps its place behind this rank's messages.
func (e *Engine) watchedBy(p *peer) {
	if d := &e.departures; d.left {
		e.sendNotice(p, kindLeft)
	} else {
		d.watchers = append(d.watchers, p)
	}
}
