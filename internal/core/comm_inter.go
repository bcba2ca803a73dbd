package core

import (
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/data/reduce"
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
	defer c.job.collectives.Opening()()
	const name = "CreateIntercomm"
	context := []int{int(c.job.newContext())}
	call := combining(name, reduce.Max, context)
	call.Terms, call.Err = uint32(leader), c.Group().checkRank(leader)
	if refusal := cmp.Or(call.Err, c.agree(call)); refusal != nil {
		if c.base.Rank == leader {
			_, _, _ = c.meetLeader(bridge, remoteLeader, tag, 0, refusal) // only to tell the other group
		}
		return nil, refusal
	}
	var offer bridgeOffer
	var remote []int32
	var leaderErr error
	if c.base.Rank == leader {
		offer, remote, leaderErr = c.meetLeader(bridge, remoteLeader, tag, uint64(context[0]), nil)
	}
	offers := []bridgeOffer{offer}
	if err := cmp.Or(leaderErr, c.agree(&coll.Call{Kind: coll.Bcast, Name: name, Root: leader, Recv: bytesOf(offers), Err: leaderErr})); err != nil {
		return nil, err
	}
	if c.base.Rank != leader {
		remote = make([]int32, offers[0].size)
	}
	if err := c.agree(&coll.Call{Kind: coll.Bcast, Name: name, Root: leader, Recv: bytesOf(remote)}); err != nil {
		return nil, err
	}
	if both := c.Group().Intersection(Group{remote}); both.Size() != 0 {
		return nil, mpierr.Comm.Errorf("world rank %d is in both groups; an intercommunicator joins disjoint ones", both.members[0])
	}
	return c.job.newIntercomm(offers[0].context, c.base.Local, remote, c.base.Rank), nil
}

func bytesOf[T any](values []T) datatype.Buffer { return datatype.Bytes(datatype.AsBytes(values)) }

// A bridgeOffer is what a leader tells the other of its group.
type bridgeOffer struct {
	context uint64
	size    int
	class   mpierr.Class // of the group's failure
}

// meetLeader returns the other group's offer, with the new context, and its members.
// If this group has failed, it only says so.
func (c *Comm) meetLeader(bridge *Comm, remoteLeader, tag int, context uint64, failure error) (theirs bridgeOffer, remote []int32, err error) {
	if err := bridge.checkSend(ProcNull, tag); err != nil {
		return theirs, nil, err
	}
	if err := (Group{bridge.base.Peers}).checkRank(remoteLeader); err != nil {
		return theirs, nil, err
	}
	other := bridge.base.Peers[remoteLeader]
	if slices.Contains(c.base.Local, other) {
		return theirs, nil, mpierr.Rank.Errorf("the remote leader, rank %d, is in this group; name the other group's leader", remoteLeader)
	}
	leaders, me := comm.Merge(c.job.procs, []int32{int32(c.job.procs.Self())}, []int32{other}, 0)
	pair := c.job.collectives.Among(&bridge.base, comm.Bridge, leaders, me, tag)
	defer pair.Free() //nolint:errcheck // its calls have returned every error

	offers := make([]bridgeOffer, 2)
	offers[me] = bridgeOffer{context, c.Size(), mpierr.ClassOf(failure)}
	if err := pair.Run(&coll.Call{Kind: coll.Allgather, Name: "CreateIntercomm", InPlace: true, Recv: bytesOf(offers)}); err != nil || failure != nil {
		return theirs, nil, err
	}
	if theirs = offers[1-me]; theirs.class != mpierr.Success {
		return theirs, nil, theirs.class.Errorf("a rank of the other group gave a bad argument; see its error")
	}
	theirs.context = max(theirs.context, context)
	remote = make([]int32, theirs.size)
	for root := range leaders {
		members := remote
		if root == me {
			members = c.base.Local
		}
		err = cmp.Or(err, pair.Bcast("CreateIntercomm", datatype.AsBytes(members), root))
	}
	return theirs, remote, err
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
	defer c.job.collectives.Opening()()
	ours, theirs, err := c.gatherEntries("Merge", 0, key)
	if err != nil {
		return nil, err
	}
	if c.job.procs.Before(int(c.base.Peers[0]), int(c.base.Local[0])) {
		ours, theirs = theirs, ours
	}
	for _, side := range [][]splitEntry{ours, theirs} {
		if slices.ContainsFunc(side, func(e splitEntry) bool { return e.key != side[0].key }) {
			return nil, mpierr.NotSame.Errorf("the ranks of one group differ on whether it is high; give one value in each group")
		}
	}
	all, context := ofColor(slices.Concat(ours, theirs), 0)
	return c.job.newComm(context, all.members, all.Rank()), nil
}
