package rma

import "sync/atomic"

const (
	// cacheLine covers the pair of 64-byte lines that some CPUs fetch together.
	cacheLine   = 128
	controlSize = 5 * cacheLine
	pairSize    = 16
	claimSize   = 4
)

// A control block holds one rank's words of synchronization, in the segment. A
// pair follows it for each rank that shares the segment, and then a claim for each.
type control struct {
	lock windowLock
	_    [cacheLine - 40]byte

	gate gate
	_    [cacheLine - 12]byte

	// inside is the mark of the target on which the owner is doing a hardware
	// atomic, or 0. Only the owner's goroutines write it: see gate.
	inside uint32
	_      [cacheLine - 4]byte

	asleep atomic.Uint32 // how many of the owner's goroutines sleep for any rank's lock
	ending atomic.Uint64 // written once: see Window.end
	_      [cacheLine - 16]byte

	barrier barrier // the first rank's serves the node
	_       [cacheLine - 8]byte
}

// signals count one rank's calls of Post and Complete towards another.
type signals struct{ posts, completes atomic.Uint32 }

// A pair holds the signals between two ranks. Both directions share a line, so
// that the write by which a rank signals also brings it the other's news.
type pair struct{ up, down signals }
