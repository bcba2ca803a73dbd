package pmiserver

// Entry is one key and its value, as the protocol spells them.
type Entry struct{ Key, Value string }

// Fence is a job's barrier: it counts the ranks of all nodes and merges what
// they have put. It is not safe for concurrent use.
type Fence struct {
	inside  []bool
	count   int
	entries []Entry
}

// NewFence returns the barrier of a job with size ranks.
func NewFence(size int) *Fence { return &Fence{inside: make([]bool, size)} }

// Enter records an Entered event. For the last rank it returns what every
// Server must Release, and the fence starts afresh.
func (f *Fence) Enter(rank int, entries []Entry) (merged []Entry, complete bool) {
	if !f.inside[rank] {
		f.inside[rank] = true
		f.count++
	}
	f.entries = append(f.entries, entries...)
	if f.count < len(f.inside) {
		return nil, false
	}
	merged = f.entries
	clear(f.inside)
	f.count, f.entries = 0, nil
	return merged, true
}

// Awaits reports whether other ranks are waiting for this one.
func (f *Fence) Awaits(rank int) bool { return f.count > 0 && !f.inside[rank] }
