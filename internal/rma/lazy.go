package rma

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/sys/goroutine"
)

// lazyLocks holds the far locks that Lock has left to their first operations: at
// most one for each goroutine, in whichever window. A goroutine's next Lock or
// LockAll takes that one first, so it gets its locks in the order of its calls,
// which is how programs avoid deadlock. It waits for no other goroutine's.
var lazyLocks lazyList

type lazyList struct {
	length atomic.Int32 // so that locks on one node need not take mu

	mu    sync.Mutex // nothing else is locked under it
	locks []lazyLock
}

type lazyLock struct {
	goroutine uintptr
	link      *link
}

func (s *lazyList) add(l *link) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.locks = append(s.locks, lazyLock{goroutine.ID(), l})
	s.length.Add(1)
}

// remove takes out the lock that matches, and returns its link or nil.
func (s *lazyList) remove(matches func(lazyLock) bool) *link {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.locks, matches)
	if i < 0 {
		return nil
	}
	l := s.locks[i].link
	s.locks = slices.Delete(s.locks, i, i+1)
	s.length.Add(-1)
	return l
}

// drop is for the end of an epoch.
func (s *lazyList) drop(l *link) { s.remove(func(z lazyLock) bool { return z.link == l }) }

// catchUp returns once the caller's lazy lock, if it has one, is granted or refused.
// A refusal is left for that epoch's calls to report.
func (s *lazyList) catchUp() {
	if s.length.Load() != 0 {
		s.awaitOwn()
	}
}

func (s *lazyList) awaitOwn() {
	id := goroutine.ID()
	if l := s.remove(func(z lazyLock) bool { return z.goroutine == id }); l != nil && l.lock(l.wanted()) {
		_ = l.waitFor(l.issued.Load()) // after Finalize, the caller's next step says so
	}
}
