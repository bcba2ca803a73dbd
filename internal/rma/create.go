package rma

import (
	"bytes"
	"errors"
	"runtime"
	"slices"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/heap"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/shm"
)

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
	Size, Unit, Align int
	Scattered, OnNode bool
	Alone             bool // it shares its segment with nobody
	Oversubscribed    bool // in its own view, which follows its cgroup
}

func (s *Spec) card() (card, error) {
	c := card{Size: s.Size, Unit: s.Unit, Align: s.Align, Scattered: s.Scattered, OnNode: s.OnNode}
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

// calls names the call that makes a window of each flavor. The ranks' first exchange compares them.
var calls = map[Flavor]string{Created: "CreateWindow", Allocated: "AllocateWindow", Dynamic: "CreateDynamicWindow", Shared: "AllocateSharedWindow"}

// New makes a window together with the other ranks of c, which is the window's
// alone. It fails on all of them or on none.
func New(c *comm.Comm, spec Spec) (*Window, error) {
	w := &Window{comm: c, engine: c.Engine, flavor: spec.Flavor, targets: make([]target, c.Size())}
	w.self = &w.targets[c.Rank]
	w.arrivals.Open()
	w.survives, w.mark = w.engine.Survives(), uint32(c.Rank)+1
	w.findMates()
	mine, err := spec.card()
	mine.Alone, mine.Oversubscribed = len(w.sharers) == 1, w.engine.Oversubscribed()
	cards, err := agree(w, mine, err)
	if err == nil {
		err = w.takeCards(cards)
	}
	if err != nil {
		return nil, err
	}
	switch spec.Flavor {
	case Created:
		w.self.mem = spec.Mem
	case Dynamic:
		w.empties = map[int]int{}
	}
	if w.far || len(w.targets) > 1 && !spec.allocates() {
		w.server = newServer(w)
	}
	w.pollMask = quietPollMask
	if w.server != nil || w.engine.Oversubscribed() {
		w.pollMask = busyPollMask
	}
	err = w.share(&spec, cards)
	if w.segment != nil {
		runtime.AddCleanup(w, func(s *shm.Segment) { s.Close() }, w.segment)
	}
	if err != nil {
		w.stop()
		return nil, errors.Join(err, w.Release())
	}
	if w.server != nil {
		w.server.start()
	}
	if w.self.mailbox != nil {
		w.engine.AddPoller((*inbox)(w))
	}
	return w, nil
}

func (w *Window) findMates() {
	for rank := range w.targets {
		t := &w.targets[rank]
		t.rank, t.mark, t.near = rank, uint32(rank)+1, t == w.self
		if !t.near && w.comm.OnNode(rank) {
			if n := w.engine.Neighbour(w.peer(rank)); n != nil {
				t.near, t.bell = true, n.Bell()
			}
		}
		if t.near {
			w.mates, t.carefree = append(w.mates, t), !w.survives
		} else {
			w.far, t.in, t.claimed = true, new(signals), new(uint32)
		}
		if t.near || w.flavor == Shared {
			w.sharers = append(w.sharers, t)
		}
	}
}

// takeCards fails alike on all ranks, since they judge the same cards.
func (w *Window) takeCards(cards []card) error {
	for rank, c := range cards {
		switch {
		case w.flavor == Shared && w.comm.Node(rank) != w.comm.Node(0):
			return mpierr.RMAShared.Errorf("ranks 0 and %d are on different nodes; split the communicator by node for a shared window", rank)
		case c.Size < 0 || c.Unit <= 0 || CheckAlignment(c.Align) != nil:
			return mpierr.Intern.Errorf("rank %d described its part of the window wrongly", rank)
		}
		t := &w.targets[rank]
		t.size, t.unit, t.lastDisp, t.maxDisp = c.Size, c.Unit, c.Size/c.Unit, datatype.MaxSize/c.Unit
	}
	return nil
}

func (w *Window) peer(rank int) int { return int(w.comm.Peers[rank]) }

// A text is a string of bounded length that can travel in a collective.
type text [400]byte

func textOf(s string) (t text) {
	copy(t[:], s)
	return t
}

func (t *text) String() string { return string(bytes.TrimRight(t[:], "\x00")) }

// agree returns every rank's value, unless some rank has an error. Then each
// rank returns its own error, or else that of the lowest rank with one.
func agree[T any](w *Window, value T, mine error) ([]T, error) {
	type outcome struct {
		Class mpierr.Class
		Value T
	}
	outcomes, err := gather(w, outcome{mpierr.ClassOf(mine), value})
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
	reasons, err := gather(w, reason)
	if err != nil || mine != nil {
		return nil, errors.Join(mine, err)
	}
	return nil, outcomes[failed].Class.Errorf("rank %d could not make its part of the window (%s)", failed, &reasons[failed])
}

func gather[T any](w *Window, mine T) ([]T, error) {
	all := make([]T, len(w.targets))
	return all, w.comm.Collectives.Allgather(calls[w.flavor], datatype.AsBytes([]T{mine}), datatype.AsBytes(all))
}
