package abi

import "github.com/tandem-mpi/tandem/internal/core"

// A Group is a group with a handle.
type Group struct {
	object
	core.Group
}

var _ = groups.define(MPI_GROUP_EMPTY, &Group{})

func newGroup(g core.Group) Handle {
	if g.Size() == 0 {
		return MPI_GROUP_EMPTY
	}
	return groups.add(&Group{Group: g}).handle
}
