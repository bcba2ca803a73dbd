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

	"github.com/tandem-mpi/tandem/internal/sys/nodemap"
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

// An entry is zero until something is learnt of its process, as of most nothing ever is.
type entry struct {
	state   atomic.Uint32
	watched atomic.Bool
}

const pageSize = 128

type page [pageSize]entry

type guest struct {
	Name
	node int
}

// A Table holds what is known of each process.
type Table struct {
	self, node int
	nodes      nodemap.Map // of the world
	ranks      []int32     // likewise
	world      string      // its name
	pages      atomic.Pointer[[]*page]
	guests     atomic.Pointer[[]guest]
	local      atomic.Int32 // the world's ranks on this node, and the connected guests there
	mu         sync.Mutex   // held for every change
}

// New returns the table of a world.
func New(self int, nodes nodemap.Map) *Table {
	t := &Table{self: self, node: nodes.Node(self), nodes: nodes, ranks: upTo(nodes.Len())}
	for range nodes.Ranks(t.node) {
		t.local.Add(1)
	}
	t.pages.Store(new([]*page))
	t.guests.Store(new([]guest))
	return t
}

// counting holds 0, 1, 2 and so on, for all tables of the process: a simulation has thousands.
var counting struct {
	sync.Mutex
	numbers []int32
}

func upTo(n int) []int32 {
	counting.Lock()
	defer counting.Unlock()
	if len(counting.numbers) < n {
		counting.numbers = make([]int32, n)
		for i := range counting.numbers {
			counting.numbers[i] = int32(i)
		}
	}
	return counting.numbers[:n:n]
}

// SetWorld names the world, before the table is shared.
func (t *Table) SetWorld(name string) { t.world = name }

// Add appends a guest, and returns its index.
func (t *Table) Add(name Name, node int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.guests.Store(new(append(*t.guests.Load(), guest{name, node})))
	id := t.Len() - 1
	if t.Local(id) {
		t.local.Add(1)
	}
	return id
}

// IsGuest reports whether a process is of another world.
func (t *Table) IsGuest(id int) bool { return id >= len(t.ranks) }

// HasGuest reports whether any member of the groups is a guest.
func (t *Table) HasGuest(groups ...[]int32) bool {
	return t.Len() > len(t.ranks) && slices.ContainsFunc(groups, func(g []int32) bool { return len(g) != 0 && t.IsGuest(int(slices.Max(g))) })
}

// Name returns the name of a process.
func (t *Table) Name(id int) Name {
	if t.IsGuest(id) {
		return t.guest(id).Name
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

func (t *Table) guest(id int) guest { return (*t.guests.Load())[id-len(t.ranks)] }

// find returns nil for an entry that has never changed.
func (t *Table) find(id int) *entry {
	if pages := *t.pages.Load(); id/pageSize < len(pages) && pages[id/pageSize] != nil {
		return &pages[id/pageSize][id%pageSize]
	}
	return nil
}

// at returns an entry to change. The caller holds mu.
func (t *Table) at(id int) *entry {
	if t.find(id) == nil {
		old := *t.pages.Load()
		pages := make([]*page, max(len(old), id/pageSize+1))
		copy(pages, old)
		pages[id/pageSize] = new(page)
		t.pages.Store(&pages)
	}
	return t.find(id)
}

// Self returns this process's index.
func (t *Table) Self() int { return t.self }

// Len returns the number of entries, whatever their states.
func (t *Table) Len() int { return len(t.ranks) + len(*t.guests.Load()) }

// Node returns the number of a process's node.
func (t *Table) Node(id int) int {
	if t.IsGuest(id) {
		return t.guest(id).node
	}
	return t.nodes.Node(id)
}

// Local reports whether a process is on this one's node.
func (t *Table) Local(id int) bool { return t.Node(id) == t.node }

// World returns the world's ranks, which the caller must not change.
func (t *Table) World() []int32 { return t.ranks }

// Nodes returns those of the world's ranks.
func (t *Table) Nodes() nodemap.Map { return t.nodes }

// NodesOf returns those of a group's ranks, numbered anew.
func (t *Table) NodesOf(members []int32) nodemap.Map {
	if len(members) == len(t.ranks) && &members[0] == &t.ranks[0] {
		return t.nodes
	}
	return nodemap.Collect(func(yield func(node, ranks int) bool) {
		for i := 0; i < len(members) && yield(t.Node(int(members[i])), 1); i++ {
		}
	})
}

// State returns the last state that Mark has recorded.
func (t *Table) State(id int) State {
	if e := t.find(id); e != nil {
		return State(e.state.Load())
	}
	return Running
}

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
	if e := t.find(id); e != nil && e.watched.Load() {
		return false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return !t.at(id).watched.Swap(true)
}
