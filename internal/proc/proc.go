// Package proc is the table of the processes that this one knows.
//
// A process is named by its index, which is never reused. The first entries are
// the ranks of the world, in order, so there an index is a world rank. The later
// ones are guests: processes of other worlds, whose indices differ from rank to
// rank, so that only a Name may stand for one in a message. An entry can leave or
// die. Every method is safe from any goroutine, and those that only read take no lock.
package proc

import (
	"cmp"
	"fmt"
	"slices"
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
	// Parted means that it is a guest, and no longer connected.
	Parted
	// Dead means that nothing more will come from it.
	Dead
)

// A Name names a process alike in all worlds.
type Name struct {
	World string
	Rank  int
}

type entry struct {
	node    int32
	state   atomic.Uint32
	watched atomic.Bool
}

// A Table holds what is known of each process.
type Table struct {
	self    int
	ranks   int    // of the world
	world   string // its name
	entries atomic.Pointer[[]entry]
	guests  atomic.Pointer[[]Name] // of the entries past the world's
	local   atomic.Int32           // the world's ranks on this node, and the connected guests there
	mu      sync.Mutex             // held for every change, so that none is lost in a copy
}

// New returns the table of a world in which rank i is on nodes[i].
func New(self int, nodes []int) *Table {
	t, all := &Table{self: self, ranks: len(nodes)}, make([]entry, len(nodes))
	for id, node := range nodes {
		if all[id].node = int32(node); node == nodes[self] {
			t.local.Add(1)
		}
	}
	t.entries.Store(&all)
	t.guests.Store(new([]Name))
	return t
}

// SetWorld names the world, before the table is shared.
func (t *Table) SetWorld(name string) { t.world = name }

// Add appends a guest, and returns its index.
func (t *Table) Add(name Name, node int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.guests.Store(new(append(*t.guests.Load(), name)))
	t.entries.Store(new(append(*t.entries.Load(), entry{node: int32(node)})))
	id := t.Len() - 1
	if t.Local(id) {
		t.local.Add(1)
	}
	return id
}

// IsGuest reports whether a process is of another world.
func (t *Table) IsGuest(id int) bool { return id >= t.ranks }

// HasGuest reports whether any member of the groups is a guest.
func (t *Table) HasGuest(groups ...[]int32) bool {
	return t.Len() > t.ranks && slices.ContainsFunc(groups, func(g []int32) bool { return len(g) != 0 && t.IsGuest(int(slices.Max(g))) })
}

// Name returns the name of a process.
func (t *Table) Name(id int) Name {
	if t.IsGuest(id) {
		return (*t.guests.Load())[id-t.ranks]
	}
	return Name{t.world, id}
}

// Before orders processes alike on all ranks.
func (t *Table) Before(a, b int) bool {
	x, y := t.Name(a), t.Name(b)
	return cmp.Or(cmp.Compare(x.World, y.World), cmp.Compare(x.Rank, y.Rank)) < 0
}

// Describe says what to call a process in a message.
func (t *Table) Describe(id int) string {
	if t.IsGuest(id) {
		return fmt.Sprintf("rank %d of another world", t.Name(id).Rank)
	}
	return fmt.Sprint("rank ", id)
}

// OnNode counts the world's ranks on this one's node, and the connected guests there.
func (t *Table) OnNode() int { return int(t.local.Load()) }

func (t *Table) at(id int) *entry { return &(*t.entries.Load())[id] }

// Self returns this process's index.
func (t *Table) Self() int { return t.self }

// Len returns the number of entries, whatever their states.
func (t *Table) Len() int { return len(*t.entries.Load()) }

// Node returns the number of a process's node.
func (t *Table) Node(id int) int { return int(t.at(id).node) }

// Local reports whether a process is on this one's node.
func (t *Table) Local(id int) bool { return t.Node(id) == t.Node(t.self) }

// Nodes returns the node number of each rank of the world.
func (t *Table) Nodes() []int {
	nodes := make([]int, t.ranks)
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
	if s >= Parted && t.State(id) < Parted && t.IsGuest(id) && t.Local(id) {
		t.local.Add(-1)
	}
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
