package core

import (
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/mpierr"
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
	if !c.inter || c.leads() {
		return all[:len(c.local)], all[len(c.local):], nil
	}
	return all[len(c.peers):], all[:len(c.peers)], nil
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
	if !c.inter {
		return c.job.newComm(context, local.members, local.Rank()), nil
	}
	remote, remoteContext := elect(theirs, color)
	if remote.Size() == 0 {
		return nil, nil
	}
	return c.job.newIntercomm(min(context, remoteContext), local.members, remote.members, local.Rank()), nil
}

// SplitBy splits c by the part of the hardware that each rank is confined to.
// binding.Machine is the node. A rank whose CPUs span several parts of that kind,
// or whose machine shows none, gets nil. Ranks may call Split with the color
// Undefined instead.
func (c *Comm) SplitBy(kind binding.Kind, key int) (*Comm, error) {
	if err := c.Err(); err != nil {
		return nil, err
	}
	color := c.job.nodes[c.job.rank] << 32
	if kind != binding.Machine {
		part := enclosing(kind)
		if part == nil {
			return c.Split(Undefined, key)
		}
		color |= part.ID
	}
	return c.Split(color, key)
}

// Confined reports whether this process's CPUs lie in one part of that kind.
func Confined(kind binding.Kind) bool { return enclosing(kind) != nil }

// SplitSmaller is SplitBy for the largest kind of part that holds only some of c's
// ranks. Ranks may call Split with the color Undefined instead.
func (c *Comm) SplitSmaller(key int) (found *Comm, foundKind binding.Kind, err error) {
	willing, err := c.Split(0, c.Rank())
	if willing == nil {
		return nil, 0, err
	}
	for kind := binding.Machine; kind <= binding.Thread && err == nil; kind++ {
		var part *Comm
		switch part, err = willing.SplitBy(kind, key); {
		case part == nil:
		case found == nil && part.Size() < c.Size():
			found, foundKind = part, kind
		default:
			err = part.Free()
		}
	}
	return found, foundKind, cmp.Or(err, willing.Free())
}

// enclosing returns nil also where the topology cannot be read.
func enclosing(kind binding.Kind) *binding.Object {
	t, err := binding.Discover()
	if err != nil {
		return nil
	}
	return t.Enclosing(kind, t.CPUs())
}

// checkSubgroup checks a group that a part of c is to be made from.
func (c *Comm) checkSubgroup(g Group) error {
	if strangers := g.Difference(c.Group()); strangers.Size() != 0 {
		return mpierr.Group.Errorf("the group holds world rank %d, which the communicator does not; derive it from the communicator's group", strangers.members[0])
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
	} else if !c.inter {
		color = int(g.members[0])
	}
	d, err := c.Split(color, rank)
	if d != nil && !slices.Equal(d.local, g.members) {
		return nil, mpierr.Group.Errorf("the members of the group did not all give the same group; give equal or disjoint ones")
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
	context, err := meeting{c.job, c.context + useCreateGroup, tag, g.members, rank}.agreeOnContext()
	if err != nil {
		return nil, err
	}
	return c.job.newComm(context, g.members, rank), nil
}
