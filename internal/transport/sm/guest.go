package sm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tandem-mpi/tandem/fifo"
	"github.com/tandem-mpi/tandem/internal/sys/cgroup"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/shm"
)

// restingSeats is how many seats stay vacant before the oldest is used again. A
// guest that was forgotten without a Dismiss may have records in the queue.
const restingSeats = 64

// guests is what a rank keeps for the processes of other worlds.
type guests struct {
	seats  map[int]int      // by peer
	vacant []int            // seats, the oldest first
	homes  map[string]*home // by the Card's Segment
}

// A home is the segment of another world.
type home struct {
	layout
	segment *shm.Segment
	name    string
	guests  int
}

// A guest is the part of an endpoint that only another world's process needs.
type guest struct {
	home     *home
	borrowed []bounce // of it, the warmest last
	lent     []uint32 // to it
	// Whether this rank has sent its lastRecord, and whether the guest's has come.
	dismissed, left bool
}

func (t *module) Card() (transport.Card, error) {
	handle, err := t.segment.Offer()
	return transport.Card{Segment: t.segment.Handle(), Handle: handle, Ranks: len(t.ranks), Local: t.local}, err
}

func (t *module) Invite(peer int) (number int, err error) {
	g, full := &t.guests, len(t.seats) == maxRanks
	switch {
	case len(g.vacant) > restingSeats, full && len(g.vacant) != 0:
		number, g.vacant = g.vacant[0], g.vacant[1:]
	case full:
		return 0, fmt.Errorf("sm: a rank can be connected to %d processes on its node; disconnect some", maxRanks)
	default:
		number, t.seats = len(t.seats), append(t.seats, seat{})
	}
	if g.seats == nil {
		g.seats, g.homes = map[int]int{}, map[string]*home{}
	}
	t.seats[number], g.seats[peer] = seat{peer: peer}, number
	return number, nil
}

func (t *module) Admit(peer int, card transport.Card, given int) error {
	h, err := t.homeOf(card)
	if err != nil {
		return fmt.Errorf("sm: %w", err)
	}
	h.guests++
	s := &t.seats[t.guests.seats[peer]]
	if card.Local < 0 || card.Local >= h.ranks || given < 0 || given >= maxRanks {
		err = errors.New("its card is malformed")
	} else {
		err = t.connect(s, h.layout, card.Local, given)
	}
	if err != nil {
		t.release(h)
		return fmt.Errorf("sm: %w", err)
	}
	s.endpoint.guest = &guest{home: h}
	return nil
}

// homeOf maps a segment, unless an earlier guest lies in it.
func (t *module) homeOf(card transport.Card) (*home, error) {
	if h := t.guests.homes[card.Segment]; h != nil {
		return h, nil
	}
	segment, err := shm.Attach(card.Handle)
	if err != nil {
		return nil, err
	}
	if err = segment.Seal(); card.Ranks < 1 || card.Ranks > maxRanks || len(segment.Bytes()) != segmentSize(card.Ranks) {
		err = errors.New("it lays out shared memory differently; build all programs with one version of Tandem")
	}
	if err != nil {
		return nil, errors.Join(err, segment.Close())
	}
	h := &home{layout: layout{segment.Bytes(), card.Ranks}, segment: segment, name: card.Segment}
	t.guests.homes[h.name] = h
	t.recount()
	return h, nil
}

func (t *module) release(h *home) {
	if h.guests--; h.guests == 0 {
		delete(t.guests.homes, h.name)
		_ = h.segment.Close() // nothing is lost if it fails
		t.recount()
	}
}

// recount holds the ranks of all known worlds on the node against their CPUs.
func (t *module) recount() {
	ranks := len(t.ranks)
	for _, h := range t.guests.homes {
		ranks += h.ranks
	}
	t.oversubscribed = ranks > t.countCPUs() || ranks > cgroup.BusyCPUs(ranks)
}

// Dismiss also waits for the guest to release this rank's records, since until then
// it may write to the cells that they name.
func (t *module) Dismiss(peer int) (done bool) {
	ep := t.seats[t.guests.seats[peer]].endpoint
	g := ep.guest
	if !g.dismissed {
		if g.dismissed = ep.signal(formClose, lastRecord); g.dismissed {
			ep.box = nil
		}
	}
	if done = g.dismissed && g.left && ep.queue.Released(ep.queue.Position()); !done {
		ep.bell.WakeUp()
	}
	return done
}

func (t *module) Forget(peer int) {
	number := t.guests.seats[peer]
	t.evict(number)
	if ep := t.seats[number].endpoint; ep != nil {
		ep.queue.Close()
		_ = ep.direct.close() // as in release
		t.endpoints = slices.DeleteFunc(t.endpoints, func(other *endpoint) bool { return other == ep })
		t.release(ep.guest.home)
	}
	delete(t.guests.seats, peer)
	t.seats[number], t.guests.vacant = seat{peer: vacant}, append(t.guests.vacant, number)
}

// evict takes back the box, the cells and the lent bounce buffers of a neighbour that
// will touch them no more. What is left in the box is dropped.
func (t *module) evict(number int) {
	t.inboxes = slices.DeleteFunc(t.inboxes, func(in inbox) bool { return in.seat == number })
	owners := t.area.owners()
	for box := range owners {
		if owners[box].Load() != uint32(number)+1 {
			continue
		}
		if reader, err := fifo.NewRingReader(t.area.box(box)); err == nil {
			for record, _, _ := reader.Peek(); record != nil; record, _, _ = reader.Peek() {
				reader.Release()
			}
		}
		owners[box].Store(0)
	}
	ep := t.seats[number].endpoint
	if ep == nil {
		return
	}
	for i, l := range t.pool.loans {
		if l.to == ep || l.to == nil {
			t.pool.loans[i] = loan{}
		}
	}
	if g := ep.guest; g != nil {
		for _, number := range g.lent {
			t.bounces = append(t.bounces, bounce{number: number})
		}
		g.lent = nil
	}
}
