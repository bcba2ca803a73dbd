package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/tandem-mpi/tandem/mpi"
)

const (
	maxGuests = 3
	// visitSteps bounds the steps that hosts and guests take together.
	visitSteps = 24
)

// A visit is what the ranks of the soak, the hosts, do with one spawned world, the
// guests. Both sides derive it from its seed.
type visit struct {
	seed        uint64
	guests      int
	guestsFirst bool // in the merged communicator
	steps       int
	death       *death // or nil
}

func newVisit(seed uint64, deadly bool) visit {
	random := rand.New(rand.NewPCG(seed, seed))
	v := visit{seed: seed, guests: 1 + random.IntN(maxGuests), guestsFirst: random.IntN(2) == 0, steps: random.IntN(visitSteps)}
	if deadly {
		v.death = newDeath(random, v.guests)
	}
	return v
}

// host is a step that spawns a world and goes through a visit with it.
func (w *worker) host(deadly bool) error {
	w.step++
	v := newVisit(w.random.Uint64(), deadly)
	args := []string{fmt.Sprint("--seed=", v.seed), fmt.Sprint("--deaths=", deadly), fmt.Sprint("--patience=", *patience)}
	guests, err := w.comm.Spawn(w.random.IntN(w.size), mpi.Command{Args: args, Ranks: v.guests})
	if err != nil {
		return err
	}
	return v.run(guests, false)
}

// guest is all that a spawned rank does.
func guest(hosts *mpi.Comm) error {
	watchForHang(fmt.Sprint("spawned rank ", hosts.Rank())) // also in Finalize
	return newVisit(*seed, *deaths).run(hosts, true)
}

func (v visit) run(inter *mpi.Comm, isGuest bool) error {
	if err := v.greet(inter, isGuest); err != nil {
		return fmt.Errorf("greeting: %w", err)
	}
	team, err := inter.Merge(isGuest != v.guestsFirst)
	if err != nil {
		return err
	}
	if v.death != nil {
		return v.outlive(inter, team)
	}
	if err := v.work(team, 0); err != nil {
		return err
	}
	return inter.Disconnect()
}

// greet sends a message each way between every host and every guest.
func (v visit) greet(inter *mpi.Comm, isGuest bool) error {
	w := newWorker(inter, v.seed, 0)
	n := w.length()
	mine, theirs := w, newWorker(inter, v.seed, 1) // the number tells the sides' words apart
	if isGuest {
		mine, theirs = theirs, mine
	}
	out, in := mine.fill(make([]uint64, n)), make([][]uint64, inter.RemoteSize())
	var requests []mpi.Request
	for rank := range in {
		in[rank] = make([]uint64, n)
		requests = append(requests, mpi.Isend(inter, out, rank, 0), mpi.Irecv(inter, in[rank], rank, 0))
	}
	err := mpi.WaitAll(requests...)
	for rank := 0; rank < len(in) && err == nil; rank++ {
		err = theirs.expect("message", in[rank], rank, 0)
	}
	return err
}

// work takes the visit's steps on comm, and frees it.
func (v visit) work(comm *mpi.Comm, number int) error {
	w := newWorker(comm, v.seed, number)
	err := w.openWindows()
	for err == nil && w.step < v.steps {
		err = w.mix()
	}
	if err != nil {
		return fmt.Errorf("step %d of visit %d: %w", w.step, v.seed, err)
	}
	return w.free()
}
