package core

import (
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/core/worlds"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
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
	context, refusal := c.agreeOnContext(intercommCall, uint32(leader), c.Group().checkRank(leader))
	offers, leaderErr := make([]bridgeOffer, 1), error(nil)
	var pair leaders
	if c.base.Rank == leader {
		if pair, leaderErr = c.findLeader(bridge, remoteLeader, tag); leaderErr == nil {
			defer pair.Free() //nolint:errcheck // its calls have returned every error
			offers[0], leaderErr = pair.agree(bridgeOffer{context, pair.spansWorlds || c.base.SpansWorlds(), mpierr.ClassOf(refusal)})
		}
	}
	if refusal != nil {
		return nil, refusal
	}
	if err := cmp.Or(leaderErr, c.agree(&coll.Call{Kind: coll.Bcast, Name: intercommCall, Root: leader, Recv: bytesOf(offers), Err: leaderErr})); err != nil {
		return nil, err
	}
	s := side{c, intercommCall, leader}
	if offers[0].spansWorlds { // Some members may never have met.
		return s.meet(context, func() (worlds.Line, error) { return pair.trade, nil })
	}
	var members []byte
	if s.Leads() {
		members, leaderErr = pair.trade(datatype.AsBytes(c.base.Local))
	}
	members, err := bcastBytes(func(call *coll.Call) error {
		call.Err = leaderErr
		return cmp.Or(leaderErr, c.agree(call))
	}, intercommCall, members, leader, s.Leads())
	if err != nil {
		return nil, err
	}
	remote := make([]int32, len(members)/4)
	copy(datatype.AsBytes(remote), members)
	if both := c.Group().Intersection(Group{remote}); both.Size() != 0 {
		return nil, mpierr.Comm.Errorf("world rank %d is in both groups; an intercommunicator joins disjoint ones", both.members[0])
	}
	return c.job.newIntercomm(offers[0].context, c.base.Local, remote, c.base.Rank), nil
}

const intercommCall = "CreateIntercomm"

func bytesOf[T any](values []T) datatype.Buffer { return datatype.Bytes(datatype.AsBytes(values)) }

// A bridgeOffer is what a leader tells the other of its group.
type bridgeOffer struct {
	context     uint64
	spansWorlds bool
	class       mpierr.Class // of the group's failure
}

// leaders is the channel between the leaders of two groups.
type leaders struct {
	*coll.Channel
	me          int
	spansWorlds bool
}

func (c *Comm) findLeader(bridge *Comm, remoteLeader, tag int) (l leaders, err error) {
	if err := bridge.checkSend(ProcNull, tag); err != nil {
		return l, err
	}
	if err := (Group{bridge.base.Peers}).checkRank(remoteLeader); err != nil {
		return l, err
	}
	other := bridge.base.Peers[remoteLeader]
	if slices.Contains(c.base.Local, other) {
		return l, mpierr.Rank.Errorf("the remote leader, rank %d, is in this group; name the other group's leader", remoteLeader)
	}
	both, me := comm.Merge(c.job.procs, []int32{int32(c.job.procs.Self())}, []int32{other}, 0)
	return leaders{c.job.collectives.Among(&bridge.base, comm.Bridge, both, me, tag), me, c.job.procs.HasGuest(both)}, nil
}

// agree returns what holds for both groups.
func (l leaders) agree(ours bridgeOffer) (bridgeOffer, error) {
	offers := make([]bridgeOffer, 2)
	offers[l.me] = ours
	err := l.Run(&coll.Call{Kind: coll.Allgather, Name: intercommCall, InPlace: true, Recv: bytesOf(offers)})
	theirs := offers[1-l.me]
	if err == nil && theirs.class != mpierr.Success {
		err = theirs.class.Errorf("a rank of the other group gave a bad argument; see its error")
	}
	return bridgeOffer{context: max(ours.context, theirs.context), spansWorlds: ours.spansWorlds || theirs.spansWorlds}, err
}

// trade is a [worlds.Line].
func (l leaders) trade(ours []byte) (theirs []byte, err error) {
	for root := range 2 {
		sent, err := bcastBytes(l.Run, intercommCall, ours, root, root == l.me)
		if err != nil {
			return nil, err
		}
		if root != l.me {
			theirs = sent
		}
	}
	return theirs, nil
}

// Merge returns the communicator of both groups of an intercommunicator. The
// group that gives high comes second. If both or neither do, the one whose first
// rank is of the older world, or is lower in the same one, comes first.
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
