package fileio

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

// A petition is what a rank asks of the keeper. Each gets one number as its answer.
type petition struct {
	verb verb
	a, b int
}

type verb int

const (
	// advancePointer adds a to the shared pointer and answers its old value, unless
	// the sum would pass b: then it answers -1.
	advancePointer verb = iota
	setPointer          // to a
	// The locks are on the bytes [a, b), and answer once granted.
	lockToRead
	lockToWrite
	unlock // the lock that this rank asked for with tag a
)

// A client is a rank's way to the keeper.
type client struct {
	team *Team
	tags atomic.Uint32 // pairs each answer with its petition
}

func (c *client) ask(p petition) (answer, tag int, err error) {
	if c.team.deserted.Load() {
		return 0, 0, errDeserted
	}
	tag = int(c.tags.Add(1)) % p2p.MaxTag
	answers := make([]int, 1)
	in := c.team.irecv(datatype.AsBytes(answers), 0, useAnswer, tag)
	out := c.team.isend(datatype.AsBytes([]petition{p}), 0, usePetition, tag, p2p.Urgent)
	err = await(out, in)
	return answers[0], tag, err
}

// A keeper holds, at rank 0, what all ranks of a file share.
type keeper struct {
	team *Team

	mu      sync.Mutex
	inbox   [1]petition
	posted  p2p.Request
	stopped bool
	pointer int     // in etypes
	claims  []claim // granted or waiting, the oldest first
}

type claim struct {
	petition
	rank, tag int
	granted   bool
}

func (c *claim) excludes(d claim) bool {
	return c.a < d.b && d.a < c.b && (c.verb == lockToWrite || d.verb == lockToWrite)
}

func startKeeper(t *Team, pointer int) *keeper {
	k := &keeper{team: t, pointer: pointer}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.listen()
	return k
}

// stop follows a barrier, after which no rank asks anything.
func (k *keeper) stop() {
	k.mu.Lock()
	k.stopped = true
	posted := k.posted
	k.mu.Unlock()
	_ = posted.Cancel() // fails only once the engine has closed
}

// listen serves the petitions that have come, and leaves a receive for the next.
func (k *keeper) listen() {
	for {
		k.posted = k.team.irecv(datatype.AsBytes(k.inbox[:]), p2p.AnySource, usePetition, p2p.AnyTag)
		status, done, err := k.posted.Then(k)
		if !done || err != nil {
			return
		}
		k.serve(status.Source, status.Tag)
	}
}

// Completed takes a petition from the engine.
func (k *keeper) Completed(status p2p.Status, err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if err == nil && !k.stopped {
		k.serve(status.Source, status.Tag)
		k.listen()
	}
}

func (k *keeper) serve(rank, tag int) {
	switch p := k.inbox[0]; p.verb {
	case advancePointer:
		old := -1
		if p.a <= p.b-k.pointer {
			old, k.pointer = k.pointer, k.pointer+p.a
		}
		k.answer(rank, tag, old)
	case setPointer:
		k.pointer = p.a
		k.answer(rank, tag, 0)
	case lockToRead, lockToWrite:
		k.claims = append(k.claims, claim{petition: p, rank: rank, tag: tag})
		k.grant(len(k.claims) - 1)
	case unlock:
		if i := slices.IndexFunc(k.claims, func(c claim) bool { return c.rank == rank && c.tag == p.a }); i >= 0 {
			k.claims = slices.Delete(k.claims, i, i+1)
			k.grant(i)
		}
		k.answer(rank, tag, 0)
	}
}

// grant answers the claims, from an index on, that no older one excludes. Waiting
// claims exclude too, so readers cannot starve a writer.
func (k *keeper) grant(from int) {
	for i := from; i < len(k.claims); i++ {
		if c := &k.claims[i]; !c.granted && !slices.ContainsFunc(k.claims[:i], c.excludes) {
			c.granted = true
			k.answer(c.rank, c.tag, 0)
		}
	}
}

func (k *keeper) answer(rank, tag, n int) {
	_ = k.team.isend(datatype.AsBytes([]int{n}), rank, useAnswer, tag, 0).Free() // the request is fresh
}
