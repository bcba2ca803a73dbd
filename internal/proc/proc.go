// Package proc is the table of the processes that this one knows.
//
// A process is named by its index, which is never reused. The first entries are
// the ranks of the world, in order, so there an index is a world rank. The table
// can grow, and an entry can leave or die. Every method is safe from any
// goroutine, and those that only read take no lock.
package proc

import (
	"sync"
	"sync/atomic"
)

// A State is how far a process has come in its life. It only moves forward.
type State uint32

const (
	// Running is the state of a process until this one learns of another.
	Running State = iota
	// Left means that it has entered Finalize, and that all that it sent before
	// has been delivered here. It still serves its peers.
	Left
	// Dead means that nothing more will come from it.
	Dead
)

type entry struct {
	node    int32
	state   atomic.Uint32
	watched atomic.Bool
}

// A Table holds what is known of each process.
type Table struct {
	self    int
	entries atomic.Pointer[[]entry]
	mu      sync.Mutex // held for every change, so that none is lost in a copy
}

// New returns the table of a world in which rank i is on nodes[i].
func New(self int, nodes []int) *Table {
	t := &Table{self: self}
	t.entries.Store(new([]entry))
	t.Add(nodes...)
	return t
}

// Add appends a process for each node number, and returns the index of the first.
func (t *Table) Add(nodes ...int) (first int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	all := *t.entries.Load()
	first = len(all)
	for _, node := range nodes {
		all = append(all, entry{node: int32(node)})
	}
	t.entries.Store(&all)
	return first
}

func (t *Table) at(id int) *entry { return &(*t.entries.Load())[id] }

// Self returns this process's index.
func (t *Table) Self() int { return t.self }

// Len returns the number of entries, whatever their states.
func (t *Table) Len() int { return len(*t.entries.Load()) }

// Node returns the number of a process's node.
func (t *Table) Node(id int) int { return int(t.at(id).node) }

// Local reports whether a process is on this one's node.
func (t *Table) Local(id int) bool { return t.Node(id) == t.Node(t.self) }

// Nodes returns a copy of every process's node number.
func (t *Table) Nodes() []int {
	nodes := make([]int, t.Len())
	for id := range nodes {
		nodes[id] = t.Node(id)
	}
	return nodes
}

// State returns the last state that Mark has recorded.
func (t *Table) State(id int) State { return State(t.at(id).state.Load()) }

// Mark moves a process on to s, unless it is past that already.
func (t *Table) Mark(id int, s State) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.at(id).state.Store(uint32(max(s, t.State(id))))
}

// Watch notes that a process's state matters here, and reports whether that is
// news. The one caller who is told so must arrange to hear of changes.
func (t *Table) Watch(id int) (first bool) {
	if t.at(id).watched.Load() {
		return false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return !t.at(id).watched.Swap(true)
}
