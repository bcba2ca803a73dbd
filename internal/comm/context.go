package comm

import (
	"hash/fnv"
	"sync/atomic"

	"github.com/tandem-mpi/tandem/internal/proc"
)

// stampBits is enough for every rank of a world.
const stampBits = 24

// A Clock makes one process's proposals for new contexts. A communicator takes the
// largest of its members', so ranks need not agree on which contexts are free.
//
// A proposal is a time and its maker's stamp. The time is later than that of every
// context which the maker has opened, so only communicators that a process makes at
// once can share a time, and there the stamps differ. Those of one world all do. Two
// of different worlds are equal by a chance of 2^-24.
//
// The first 2^19 times give contexts of 47 bits, which shorten messages.
type Clock struct {
	stamp uint64
	time  atomic.Uint64
}

// NewClock returns the clock of a process.
func NewClock(of proc.Name) *Clock {
	world := fnv.New32a()
	world.Write([]byte(of.World))
	return &Clock{stamp: (uint64(world.Sum32()) + uint64(of.Rank)) % (1 << stampBits)}
}

// Propose never returns one of the first 2^24 contexts.
func (c *Clock) Propose() uint64 { return (c.time.Add(1)<<stampBits | c.stamp) * Uses }

// Pass makes later proposals larger than a context that this process opens.
func (c *Clock) Pass(context uint64) {
	time := context / Uses >> stampBits
	for now := c.time.Load(); now < time && !c.time.CompareAndSwap(now, time); {
		now = c.time.Load()
	}
}
