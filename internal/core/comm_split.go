package core

import (
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A ballot is what one process brings to a split. A new communicator takes the
// context that its first member brought.
type ballot struct {
	color, key int
	context    uint64
	worldRank  int32
}

// vote returns the ballots of c's own group and of its remote one, by rank.
func (c *Comm) vote(color, key int) (local, remote []ballot, err error) {
	const width = 3
	var m meeting
	words, err := construct(c, func() ([]int, error) {
		m = c.meetAll()
		return m.combine([]int{color, key, int(c.job.newContext())}, func(a, b []int) []int { return append(a, b...) })
	})
	if err != nil {
		return nil, nil, err
	}
	if len(words) != width*len(m.members) {
		return nil, nil, errMismatchedConstructors
	}
	all := make([]ballot, len(m.members))
	for i, worldRank := range m.members {
		w := words[width*i:]
		all[i] = ballot{w[0], w[1], uint64(w[2]), worldRank}
	}
	if !c.base.Inter || c.leads() {
		return all[:len(c.base.Local)], all[len(c.base.Local):], nil
	}
	return all[len(c.base.Peers):], all[:len(c.base.Peers)], nil
}

// elect returns those of a color, by key and then by rank, and the first's context.
func elect(ballots []ballot, color int) (g Group, context uint64) {
	ballots = slices.DeleteFunc(ballots, func(b ballot) bool { return b.color != color })
	if len(ballots) == 0 {
		return Group{}, 0
	}
	slices.SortStableFunc(ballots, func(a, b ballot) int { return cmp.Compare(a.key, b.key) })
	g.members = make([]int32, len(ballots))
	for i, b := range ballots {
		g.members[i] = b.worldRank
	}
	return g, ballots[0].context
}

// Split returns the communicator of the ranks that give the same color, ordered
// by key and then by rank. It is nil for the color Undefined, and on an
// intercommunicator for a color that the other group lacks.
func (c *Comm) Split(color, key int) (*Comm, error) {
	if err := c.Err(); err != nil {
		return nil, err
	}
	if color < 0 && color != Undefined {
		return c.Refuse(mpierr.Arg.Errorf("cannot split by the color %d; use one from 0 up, or Undefined", color))
	}
	ours, theirs, err := c.vote(color, key)
	if err != nil || color == Undefined {
		return nil, err
	}
	local, context := elect(ours, color)
	if !c.base.Inter {
		return c.job.newComm(context, local.members, local.Rank()), nil
	}
	remote, remoteContext := elect(theirs, color)
	if remote.Size() == 0 {
		return nil, nil
	}
	return c.job.newIntercomm(min(context, remoteContext), local.members, remote.members, local.Rank()), nil
}
