package core

import (
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// IsInter reports whether c is an intercommunicator.
func (c *Comm) IsInter() bool { return c != nil && c.base.Inter }

// RemoteGroup returns the other group of an intercommunicator.
func (c *Comm) RemoteGroup() (Group, error) {
	if err := c.Err(); err != nil {
		return Group{}, err
	}
	if !c.base.Inter {
		return Group{}, mpierr.Comm.Errorf("the communicator has only one group; this call needs an intercommunicator")
	}
	return Group{c.base.Peers}, nil
}

// CreateIntercomm joins c's group to a disjoint one, whose ranks make the same
// call. The two leaders find each other in bridge, by a tag that never matches a
// message's. Only the leader's bridge, remoteLeader and tag count; if they are
// bad, its whole group fails, and the other group cannot be told.
func (c *Comm) CreateIntercomm(leader int, bridge *Comm, remoteLeader, tag int) (*Comm, error) {
	if err := c.needIntra("CreateIntercomm"); err != nil {
		return nil, err
	}
	return construct(c, func() (*Comm, error) { return c.join(leader, bridge, remoteLeader, tag) })
}

func (c *Comm) join(leader int, bridge *Comm, remoteLeader, tag int) (*Comm, error) {
	_, refusal := c.meet().combineOrFail(c.Group().checkRank(leader), nil, func(a, _ []int) []int { return a })
	if refusal != nil {
		if c.base.Rank == leader {
			_, _ = c.meetLeader(bridge, remoteLeader, tag, refusal) // only to tell the other group
		}
		return nil, refusal
	}
	var words []int // the context and the remote group; or one word, the class of an error
	var leaderErr error
	if c.base.Rank == leader {
		if words, leaderErr = c.meetLeader(bridge, remoteLeader, tag, nil); leaderErr != nil {
			words = []int{int(mpierr.ClassOf(leaderErr))}
		}
	}
	m := c.meet()
	m.members = slices.Concat(c.base.Local[leader:], c.base.Local[:leader])
	m.rank = (c.base.Rank - leader + c.Size()) % c.Size()
	words, err := m.spread(words)
	if err := cmp.Or(leaderErr, err); err != nil {
		return nil, err
	}
	if len(words) == 1 {
		return nil, mpierr.Class(words[0]).Errorf("the leader, rank %d, could not reach the other group; see its error", leader)
	}
	remote := make([]int32, len(words)-1)
	for i, worldRank := range words[1:] {
		remote[i] = int32(worldRank)
	}
	if both := c.Group().Intersection(Group{remote}); both.Size() != 0 {
		return nil, mpierr.Comm.Errorf("world rank %d is in both groups; an intercommunicator joins disjoint ones", both.members[0])
	}
	return c.job.newIntercomm(uint64(words[0]), c.base.Local, remote, c.base.Rank), nil
}

// meetLeader returns the new context, followed by the other group's world ranks.
// If this group has failed, it sends only the class of that.
func (c *Comm) meetLeader(bridge *Comm, remoteLeader, tag int, failure error) ([]int, error) {
	if err := bridge.checkSend(ProcNull, tag); err != nil {
		return nil, err
	}
	if err := (Group{bridge.base.Peers}).checkRank(remoteLeader); err != nil {
		return nil, err
	}
	other := bridge.base.Peers[remoteLeader]
	if slices.Contains(c.base.Local, other) {
		return nil, mpierr.Rank.Errorf("the remote leader, rank %d, is in this group; name the other group's leader", remoteLeader)
	}
	ours := []int{int(c.job.newContext())}
	for _, worldRank := range c.base.Local {
		ours = append(ours, int(worldRank))
	}
	if failure != nil {
		ours = []int{int(mpierr.ClassOf(failure))}
	}
	m := meeting{job: c.job, context: bridge.base.Context + uint64(comm.Bridge), tag: tag}
	m.post(ours, other)
	theirs, err := m.take(other)
	if err != nil {
		return nil, err
	}
	if len(theirs) == 1 {
		return nil, mpierr.Class(theirs[0]).Errorf("a rank of the other group gave a bad argument; see its error")
	}
	theirs[0] = min(theirs[0], ours[0])
	return theirs, nil
}

// Merge returns the communicator of both groups of an intercommunicator. The
// group that gives high comes second. If both or neither do, the one whose first
// rank is lower in the world comes first.
func (c *Comm) Merge(high bool) (*Comm, error) {
	if _, err := c.RemoteGroup(); err != nil {
		return nil, err
	}
	key := 0
	if high {
		key = 1
	}
	ours, theirs, err := c.vote(0, key)
	if err != nil {
		return nil, err
	}
	if !c.leads() {
		ours, theirs = theirs, ours
	}
	for _, side := range [][]ballot{ours, theirs} {
		if slices.ContainsFunc(side, func(b ballot) bool { return b.key != side[0].key }) {
			return nil, mpierr.NotSame.Errorf("the ranks of one group differ on whether it is high; give one value in each group")
		}
	}
	all, context := elect(slices.Concat(ours, theirs), 0)
	return c.job.newComm(context, all.members, all.Rank()), nil
}
