// Package comm is the communicator as collectives, windows and files see it: a
// group, a context, and where the members lie. Names, attributes and the checks
// of the program's arguments belong to package core.
package comm

import (
	"slices"

	"github.com/tandem-mpi/tandem/internal/p2p"
	"github.com/tandem-mpi/tandem/internal/proc"
)

// A Use is the low bits of a context. It says what the messages are for, so that
// those of a communicator's different uses never match each other.
type Use uint64

// The uses.
const (
	PointToPoint Use = iota
	Collective
	Persistent      // persistent collectives, tagged by the call that prepared them
	Finalize        // the job's last collectives
	CreateGroup     // making a communicator among some members, with the user's tag
	Bridge          // between the leaders of two groups, with the user's tag
	Audit           // on the world: questions about other ranks' collectives
	PartitionOffers // how partitioned sends and receives pair up, with the user's tag
	Partitions      // their data
	// Owner is the first of four for the window or file that owns the communicator.
	Owner
	// Recording is, on the world, for the clocks and the parts of a profile.
	Recording = Owner + 4
	// Uses divides every communicator's Context.
	Uses = 16
)

// UseOf splits the context of a message.
func UseOf(context uint64) (base uint64, use Use) {
	return context - context%Uses, Use(context % Uses)
}

// A Comm is a communicator. It never changes once it is in use, so its slices are shared.
type Comm struct {
	Engine  *p2p.Engine
	Procs   *proc.Table
	Context uint64 // never reused
	Rank    int
	// Local and Peers list processes by rank: those of this one's group, and
	// those that a call can name. They are the same unless Inter is set.
	Local, Peers []int32
	Inter        bool
	// Neighbours is nil without a topology.
	Neighbours *Neighbours
	// Collectives is set by package coll.
	Collectives Collectives
}

// Collectives are the blocking operations with which a window or a file agrees on
// things. Each takes the name of the program's call that it serves, such as
// "File.Sync". It fails, naming two ranks and their calls, if the members give
// different names or sizes, or if one that it waits for has entered Finalize.
type Collectives interface {
	Barrier(call string) error
	Allgather(call string, send, recv []byte) error
	Bcast(call string, mem []byte, root int) error
}

// Size returns the number of ranks in this process's group.
func (c *Comm) Size() int { return len(c.Local) }

// SpansWorlds reports whether the members are of more than one world.
func (c *Comm) SpansWorlds() bool { return c.Procs.HasGuest(c.Local, c.Peers) }

// Node returns the number of a peer's node.
func (c *Comm) Node(rank int) int { return c.Procs.Node(int(c.Peers[rank])) }

// OnNode reports whether a peer shares this process's node.
func (c *Comm) OnNode(rank int) bool { return c.Procs.Local(int(c.Peers[rank])) }

// Envelope returns the envelope of a message of that use from a rank.
func (c *Comm) Envelope(use Use, source, tag int) p2p.Envelope {
	return p2p.Envelope{Context: c.Context + uint64(use), Source: source, Tag: tag}
}

// Merge joins the groups of an intercommunicator in an order that both share, and
// returns the index there of a rank of the first.
func Merge(procs *proc.Table, local, remote []int32, rank int) (members []int32, index int) {
	if procs.Before(int(local[0]), int(remote[0])) {
		return slices.Concat(local, remote), rank
	}
	return slices.Concat(remote, local), len(remote) + rank
}
