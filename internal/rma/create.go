package rma

import (
	"bytes"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/shm"
)

// A Team is the ranks of a window, on a communicator that is the window's alone.
type Team struct {
	Engine  *p2p.Engine
	Context uint64 // the first of four that are the window's
	Rank    int
	Peers   []int32 // the world rank of each rank
	Nodes   []int   // the node of each world rank
	Barrier func() error
	// Allgather returns all ranks' words, in order of rank.
	Allgather func(mine []int) ([]int, error)
}

// A Spec is one rank's wishes for a new window.
type Spec struct {
	Flavor Flavor
	Mem    []byte // of a Created window
	Size   int    // of an Allocated or Shared window's part
	Unit   int    // the bytes in one step of a displacement; a Dynamic window has 1

	// The rest concerns Allocated and Shared windows.
	Align int // a power of two, or 0
	// Scattered lets the parts of a Shared window lie apart, if any rank asks.
	Scattered bool
	OnNode    bool
	Node      int
	// Segment counts at the lowest rank of each node.
	Segment shm.Options

	// Err is a fault that the caller found. It fails the creation on all ranks.
	Err error
}

func (s *Spec) allocates() bool { return s.Flavor == Allocated || s.Flavor == Shared }

// A card is what the other ranks learn of a Spec.
type card struct {
	Flavor            Flavor
	Size, Unit, Align int
	Scattered, OnNode bool
}

func (s *Spec) card() (card, error) {
	c := card{s.Flavor, s.Size, s.Unit, s.Align, s.Scattered, s.OnNode}
	switch s.Flavor {
	case Created:
		c.Size = len(s.Mem)
	case Dynamic:
		c.Size, c.Unit = 0, 1
	}
	switch {
	case s.Err != nil:
		return c, s.Err
	case c.Size < 0:
		return c, mpierr.Size.Errorf("a window cannot have %d bytes; ask for zero or more", c.Size)
	case c.Unit <= 0:
		return c, mpierr.Disp.Errorf("a window cannot have a displacement unit of %d; use 1 or more", c.Unit)
	}
	return c, CheckAlignment(c.Align)
}

// CheckAlignment judges the alignment that a program asks of new memory.
func CheckAlignment(align int) error {
	if align < 0 || align > heap.MaxAlignment || align&(align-1) != 0 {
		return mpierr.Arg.Errorf("cannot align to %d bytes; choose a power of two up to %d", align, heap.MaxAlignment)
	}
	return nil
}

// New makes a window together with the team's other ranks. It fails on all of
// them or on none.
func New(team Team, spec Spec) (*Window, error) {
	mine, err := spec.card()
	cards, err := agree(team, mine, err)
	if err != nil {
		return nil, err
	}
	w := &Window{team: team, engine: team.Engine, flavor: spec.Flavor, targets: make([]target, len(cards))}
	w.self = &w.targets[team.Rank]
	sharers, err := w.meet(cards)
	if err != nil {
		return nil, err
	}
	switch spec.Flavor {
	case Created:
		w.self.mem = spec.Mem
	case Dynamic:
		w.empties = map[int]int{}
	}
	if len(w.mates) < len(w.targets) || len(w.targets) > 1 && !spec.allocates() {
		w.server = newServer(w)
	}
	w.pollMask = quietPollMask
	if w.server != nil || w.engine.Oversubscribed() {
		w.pollMask = busyPollMask
	}
	err = w.share(&spec, cards, sharers)
	if w.segment != nil {
		runtime.AddCleanup(w, func(s *shm.Segment) { s.Close() }, w.segment)
	}
	if err != nil {
		return nil, errors.Join(err, w.release())
	}
	return w, nil
}

// meet fills in the targets, and returns those that share a segment with this
// rank. All ranks fail alike, since they judge the same cards.
func (w *Window) meet(cards []card) (sharers []*target, err error) {
	node := func(rank int) int { return w.team.Nodes[w.team.Peers[rank]] }
	for rank, c := range cards {
		switch {
		case c.Flavor != cards[0].Flavor:
			return nil, mpierr.NotSame.Errorf("ranks 0 and %d are making different kinds of window; all must make the same call", rank)
		case c.Flavor == Shared && node(rank) != node(0):
			return nil, mpierr.RMAShared.Errorf("ranks 0 and %d are on different nodes; split the communicator by node for a shared window", rank)
		case c.Size < 0 || c.Unit <= 0 || CheckAlignment(c.Align) != nil:
			return nil, mpierr.Intern.Errorf("rank %d described its part of the window wrongly", rank)
		}
		t := &w.targets[rank]
		t.rank, t.size, t.unit, t.lastDisp = rank, c.Size, c.Unit, c.Size/c.Unit
		t.near, t.posts = t == w.self, new(atomic.Uint32)
		if !t.near && node(rank) == node(w.team.Rank) {
			if n := w.engine.Neighbour(w.peer(rank)); n != nil {
				t.near, t.bell = true, n.Bell()
			}
		}
		if t.near {
			w.mates = append(w.mates, t)
		}
		if t.near || c.Flavor == Shared {
			sharers = append(sharers, t)
		}
	}
	return sharers, nil
}

func (w *Window) peer(rank int) int { return int(w.team.Peers[rank]) }

// A text is a string of bounded length that can travel in a collective.
type text [400]byte

func textOf(s string) (t text) {
	copy(t[:], s)
	return t
}

func (t *text) String() string { return string(bytes.TrimRight(t[:], "\x00")) }

// agree returns every rank's value, unless some rank has an error. Then each
// rank returns its own error, or else that of the lowest rank with one.
func agree[T any](team Team, value T, mine error) ([]T, error) {
	type outcome struct {
		Class mpierr.Class
		Value T
	}
	outcomes, err := gather(team, outcome{mpierr.ClassOf(mine), value})
	if err != nil {
		return nil, err
	}
	failed := slices.IndexFunc(outcomes, func(o outcome) bool { return o.Class != mpierr.Success })
	if failed < 0 {
		values := make([]T, len(outcomes))
		for i := range outcomes {
			values[i] = outcomes[i].Value
		}
		return values, nil
	}
	var reason text
	if mine != nil {
		reason = textOf(mine.Error())
	}
	reasons, err := gather(team, reason)
	if err != nil || mine != nil {
		return nil, errors.Join(mine, err)
	}
	return nil, outcomes[failed].Class.Errorf("rank %d could not make its part of the window (%s)", failed, &reasons[failed])
}

// gather takes a T of whole words.
func gather[T any](team Team, mine T) ([]T, error) {
	words, err := team.Allgather(datatype.FromBytes[int](datatype.AsBytes([]T{mine})))
	all := datatype.FromBytes[T](datatype.AsBytes(words))
	if err == nil && len(all) != len(team.Peers) {
		err = mpierr.NotSame.Errorf("the ranks are in different calls; make windows in the same order on all ranks")
	}
	return all, err
}
