package core

import (
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// A splitEntry is what one process brings to a split.
type splitEntry struct {
	color, key int
	context    uint64
	process    int // filled in by each rank for itself
}

// gatherEntries returns those of c's own group and of its remote one, by rank.
func (c *Comm) gatherEntries(name string, color, key int) (local, remote []splitEntry, err error) {
	members, me := c.everybody()
	all := make([]splitEntry, len(members))
	all[me] = splitEntry{color: color, key: key, context: c.job.newContext()}
	if err := c.agree(&coll.Call{Kind: coll.Allgather, Name: name, InPlace: true, Recv: bytesOf(all)}); err != nil {
		return nil, nil, err
	}
	for i, process := range members {
		all[i].process = int(process)
	}
	if me == c.base.Rank {
		return all[:c.Size()], all[c.Size():], nil
	}
	return all[len(c.base.Peers):], all[:len(c.base.Peers)], nil
}

// ofColor returns those of a color, by key and then by rank, and their context.
func ofColor(entries []splitEntry, color int) (g Group, context uint64) {
	entries = slices.DeleteFunc(entries, func(e splitEntry) bool { return e.color != color })
	if len(entries) == 0 {
		return Group{}, 0
	}
	slices.SortStableFunc(entries, func(a, b splitEntry) int { return cmp.Compare(a.key, b.key) })
	g.members = make([]int32, len(entries))
	for i, e := range entries {
		g.members[i], context = int32(e.process), max(context, e.context)
	}
	return g, context
}

// findGroup returns this rank's, with its context, and the entries of a remote group.
func (c *Comm) findGroup(name string, color, key int) (g Group, theirs []splitEntry, context uint64, err error) {
	if !c.base.Inter && c.Size() > maxGathered {
		g, context, err = c.splitAtRoot(name, color, key)
		return g, nil, context, err
	}
	ours, theirs, err := c.gatherEntries(name, color, key)
	g, context = ofColor(ours, color)
	return g, theirs, context, err
}

// Split returns the communicator of the ranks that give the same color, ordered
// by key and then by rank. It is nil for the color Undefined, and on an
// intercommunicator for a color that the other group lacks.
func (c *Comm) Split(color, key int) (*Comm, error) { return c.split("Split", color, key, nil) }

// split gives the new communicator the topology that describe, unless nil, returns for a rank.
func (c *Comm) split(name string, color, key int, describe func(rank int) *topology) (*Comm, error) {
	if err := c.Err(); err != nil {
		return nil, err
	}
	if color < 0 && color != Undefined {
		return c.Refuse(mpierr.Arg.Errorf("cannot split by the color %d; use one from 0 up, or Undefined", color))
	}
	defer c.job.collectives.Opening()()
	local, theirs, context, err := c.findGroup(name, color, key)
	if err != nil || color == Undefined {
		return nil, err
	}
	rank := slices.Index(local.members, int32(c.job.procs.Self()))
	if !c.base.Inter {
		d := c.job.unopened(local.members, rank)
		if describe != nil {
			d.setTopology(describe(rank))
		}
		return d.open(context), nil
	}
	remote, remoteContext := ofColor(theirs, color)
	if remote.Size() == 0 {
		return nil, nil
	}
	return c.job.newIntercomm(max(context, remoteContext), local.members, remote.members, rank), nil
}
