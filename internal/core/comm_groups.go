package core

import (
	"cmp"
	"errors"
	"hash/crc32"
	"slices"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// checkSubgroup checks a group that a part of c is to be made from.
func (c *Comm) checkSubgroup(g Group) error {
	// This indexes only g, which may be a small part.
	if strangers := g.Difference(c.Group().Intersection(g)); strangers.Size() != 0 {
		return mpierr.Group.Errorf("the group holds world %s, which the communicator does not; derive it from the communicator's group", c.job.procs.Describe(int(strangers.members[0])))
	}
	return nil
}

// Create returns the communicator of g, or nil to a rank outside it. All ranks of
// c call it. They may give different groups, if those are disjoint; but each side
// of an intercommunicator gives one.
func (c *Comm) Create(g Group) (*Comm, error) {
	if err := cmp.Or(c.Err(), c.checkSubgroup(g)); err != nil {
		return c.Refuse(err)
	}
	color, rank := 0, g.Rank()
	if rank == Undefined {
		color = Undefined
	} else if !c.base.Inter {
		color = slices.Index(c.base.Local, g.members[0])
	}
	d, err := c.split("Create", color, rank, nil)
	if d != nil && !slices.Equal(d.base.Local, g.members) {
		return nil, errors.Join(mpierr.Group.Errorf("the members of the group did not all give the same group; give equal or disjoint ones"), d.Free())
	}
	return d, err
}

// CreateGroup is a Create that only g's members need call. The tag tells apart
// calls that goroutines make at once, and never matches a message's.
func (c *Comm) CreateGroup(g Group, tag int) (*Comm, error) {
	if err := cmp.Or(c.needIntra("CreateGroup"), c.checkSubgroup(g)); err != nil {
		return nil, err
	}
	rank := g.Rank()
	if err := c.checkSend(ProcNull, tag); err != nil || rank == Undefined {
		return nil, err
	}
	defer c.job.collectives.Opening()()
	members, words := c.job.collectives.Among(&c.base, comm.CreateGroup, g.members, rank, tag), []int{int(c.job.newContext())}
	call := combining("CreateGroup", reduce.Max, words)
	call.Terms = c.job.termsOfGroup(g)
	if err := cmp.Or(members.Run(call), members.Free()); err != nil {
		return nil, err
	}
	return c.job.newComm(uint64(words[0]), g.members, rank), nil
}

// termsOfGroup is termsOf for members that may be guests.
func (j *Job) termsOfGroup(g Group) uint32 {
	ranks := make([]int, g.Size())
	for i, member := range g.members {
		ranks[i] = j.procs.Name(int(member)).Rank
	}
	return termsOf(ranks)
}

// standIn returns a parent for the calls that have none: some processes with Self's
// context, in which nothing else is sent to another process. The tag stands for the
// label that tells such calls apart.
func (j *Job) standIn(g Group, label string) (c *Comm, tag int) {
	c = j.self.retained()
	c.base.Local, c.base.Peers = g.members, g.members
	return c, int(crc32.ChecksumIEEE([]byte(label)) & MaxTag)
}

// CreateFromGroup is CreateGroup without a parent.
func (j *Job) CreateFromGroup(g Group, label string) (*Comm, error) {
	if err := j.ties.CheckConnected(g.members); err != nil {
		return nil, err
	}
	parent, tag := j.standIn(g, label)
	return parent.CreateGroup(g, tag)
}

// CreateFromGroups is CreateIntercomm for two groups, and nil if either is empty.
func (j *Job) CreateFromGroups(local Group, leader int, remote Group, remoteLeader int, label string) (*Comm, error) {
	if local.Size() == 0 || remote.Size() == 0 {
		return nil, nil
	}
	if err := cmp.Or(remote.checkRank(remoteLeader), j.ties.CheckConnected(remote.members)); err != nil {
		return nil, err
	}
	side, err := j.CreateFromGroup(local, label)
	if side == nil {
		return nil, err
	}
	bridge, tag := j.standIn(remote, label)
	inter, err := side.CreateIntercomm(leader, bridge, remoteLeader, tag)
	return inter, cmp.Or(err, side.Free())
}
