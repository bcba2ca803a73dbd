package rma

import "sync/atomic"

const (
	// maxPaced is the longest Put or Get that a polling neighbour does in less time
	// than a system call takes.
	maxPaced = 1 << 10
	// A neighbour that polls answers within so many of this rank's polls, and some
	// more for each operation.
	promptPolls, pollsPerOperation = 128, 8
	// After a slow answer, so many operations avoid messages before the next try.
	minDetour, maxDetour = 256, 64 << 10
)

// A pace chooses between messages and cross-memory attach for short operations on
// a neighbour's private memory. Messages are faster while the neighbour is in MPI,
// above all in batches, and far slower while it computes. A race only changes a choice.
type pace struct {
	sent    atomic.Int32 // short operations since the last wait
	detour  atomic.Int32 // how many more avoid messages
	backoff atomic.Int32 // the length of the last detour, or 0 after a prompt answer
}

// prompt reports whether the next short operation should be a message.
func (p *pace) prompt() bool { return p.detour.Load() <= 0 || p.detour.Add(-1) < 0 }

// note takes the length of a wait for the neighbour.
func (p *pace) note(polls int) {
	sent := int(p.sent.Swap(0))
	if polls > promptPolls+sent*pollsPerOperation && sent != 0 {
		length := min(max(2*p.backoff.Load(), minDetour), maxDetour)
		p.backoff.Store(length)
		p.detour.Store(length)
	} else if p.backoff.Load() != 0 {
		p.backoff.Store(0)
	}
}
