package mpi

import (
	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// Dup returns a communicator with c's ranks and topology, the attributes that
// their keys copy, and a space of messages of its own. A library should work on a
// Dup of the communicator that it is given.
func (c *Comm) Dup() (*Comm, error) {
	defer recorder.Enter().Leave()
	return newComm(c.core().Dup())
}

// Idup starts a [Comm.Dup]. The new communicator is usable once the request has
// completed without an error.
func (c *Comm) Idup() (*Comm, Request) {
	defer recorder.Enter().Leave()
	dup, q := c.core().Idup()
	return madeComm(dup), started(q)
}

// Split returns the communicator of the ranks that give the same color, ordered by
// key and then by their rank in c. A color is not negative, or is [Undefined], for
// which the result is nil.
//
// An intercommunicator splits into intercommunicators, and the result is also nil
// for a color that the other group lacks.
func (c *Comm) Split(color, key int) (*Comm, error) {
	defer recorder.Enter().Leave()
	return newComm(c.core().Split(color, key))
}

// Locality is a part of the hardware that ranks can share.
type Locality int

// The localities.
const (
	SameNode     Locality = iota + 1 // a machine: its ranks can share memory
	SamePackage                      // a socket
	SameNUMANode                     // a NUMA node
	SameL3Cache                      // a level 3 cache
)

var localities = [...]binding.Kind{
	SameNode: binding.Machine, SamePackage: binding.Package, SameNUMANode: binding.NUMANode, SameL3Cache: binding.L3Cache,
}

// SplitBy is a [Comm.Split] whose color is the part of the hardware that each rank
// runs in. The result is nil for a rank that is not bound within one such part, or
// whose machine shows none. With [SameNode] every rank is.
func (c *Comm) SplitBy(where Locality, key int) (*Comm, error) {
	defer recorder.Enter().Leave()
	if where < SameNode || int(where) >= len(localities) {
		return newComm(c.core().Refuse(mpierr.Arg.Errorf("there is no locality %d; use SameNode, SamePackage, SameNUMANode or SameL3Cache", where)))
	}
	return newComm(c.core().SplitBy(localities[where], key))
}

// Create returns the communicator of g, a part of c's group, or nil to a rank that
// is not in g. Ranks may give different groups, if those are disjoint. On an
// intercommunicator each side gives one group, and the result joins the two.
func (c *Comm) Create(g Group) (*Comm, error) {
	defer recorder.Enter().Leave()
	return newComm(c.core().Create(g.g))
}

// CreateGroup is a [Comm.Create] that only the members of g need call. Calls that
// goroutines make on c at once must differ in their tags, which never match a
// message's.
func (c *Comm) CreateGroup(g Group, tag int) (*Comm, error) {
	defer recorder.Enter().Leave()
	return newComm(c.core().CreateGroup(g.g, tag))
}

// CreateIntercomm returns an intercommunicator between c's ranks and a disjoint
// group, whose ranks make the same call. On it, the ranks that sends and receives
// name are those of the other group.
//
// leader is a rank of c. It finds the other group's leader as the rank remoteLeader
// of bridge, by a tag that never matches a message's. On the other ranks those three
// arguments are ignored.
func (c *Comm) CreateIntercomm(leader int, bridge *Comm, remoteLeader, tag int) (*Comm, error) {
	defer recorder.Enter().Leave()
	return newComm(c.core().CreateIntercomm(leader, bridge.core(), remoteLeader, tag))
}

// IsInter reports whether c is an intercommunicator.
func (c *Comm) IsInter() bool { return c.core().IsInter() }

// RemoteGroup returns the other group of an intercommunicator. Any other
// communicator's is empty.
func (c *Comm) RemoteGroup() Group {
	g, _ := c.core().RemoteGroup() // empty on an error
	return Group{g}
}

// RemoteSize returns the size of [Comm.RemoteGroup].
func (c *Comm) RemoteSize() int { return c.RemoteGroup().Size() }

// Merge returns the communicator of both groups of an intercommunicator. If the
// ranks of just one group give high, they come second.
func (c *Comm) Merge(high bool) (*Comm, error) {
	defer recorder.Enter().Leave()
	return newComm(c.core().Merge(high))
}
