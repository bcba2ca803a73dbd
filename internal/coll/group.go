package coll

import (
	"fmt"
	"slices"

	"github.com/tandem-mpi/tandem/internal/comm"
	"github.com/tandem-mpi/tandem/internal/proc"
)

// A view is the processes that an algorithm runs among.
type view struct {
	ranks []int32
	me    int // this process's index in them
}

// around returns the index of the rank d places on, for d from -n to n.
func (v view) around(d int) int {
	i, n := v.me+d, len(v.ranks)
	switch {
	case i < 0:
		return i + n
	case i >= n:
		return i - n
	}
	return i
}

// A group is the members of a communicator, as a call names them.
type group struct {
	own   view
	peers []int32 // the remote group, or else its own
	inter bool
	near  *comm.Neighbours
	procs *proc.Table
	// aliases holds each member's place in everybody, if they are of several worlds.
	aliases map[int32]int32
	// Set by the first call.
	nodes        *nodes
	destinations []int32 // near's, without repeats
}

func groupOf(c *comm.Comm) group {
	g := group{own: view{c.Local, c.Rank}, peers: c.Peers, inter: c.Inter, near: c.Neighbours, procs: c.Procs}
	if c.SpansWorlds() {
		g.aliases = map[int32]int32{}
		for place, process := range g.everybody().ranks {
			g.aliases[process] = int32(place)
		}
	}
	return g
}

// alias returns a number that stands for a process on all members, as a guest's index does not.
func (g *group) alias(process int32) int32 {
	if g.aliases == nil {
		return process
	}
	return g.aliases[process]
}

// process is the inverse of alias.
func (g *group) process(alias int32) int32 {
	if g.aliases == nil {
		return alias
	}
	all := g.everybody().ranks
	return all[min(uint(alias), uint(len(all)-1))]
}

func (g *group) survey(j *Job) {
	g.nodes = findNodes(g.own, j.engine.Procs())
	if g.near != nil {
		g.destinations = make([]int32, 0, len(g.near.Destinations))
		for _, rank := range slices.Compact(slices.Sorted(slices.Values(g.near.Destinations))) {
			if rank != ProcNull && rank != g.own.me {
				g.destinations = append(g.destinations, int32(rank))
			}
		}
	}
}

// everybody returns the members of both groups, in an order that all share.
func (g *group) everybody() view {
	if !g.inter {
		return g.own
	}
	ranks, me := comm.Merge(g.procs, g.own.ranks, g.peers, g.own.me)
	return view{ranks, me}
}

// name says what to call a process, in words that hold on every member.
func (g *group) name(process int32) string {
	switch rank := slices.Index(g.own.ranks, process); {
	case g.aliases != nil && g.inter:
		name := g.procs.Name(int(process))
		return fmt.Sprintf("rank %d of the world %s", name.Rank, name.World)
	case g.aliases != nil:
		return fmt.Sprint("rank ", rank)
	case g.inter || rank < 0:
		return fmt.Sprint("world rank ", process)
	case rank != int(process):
		return fmt.Sprintf("rank %d (world rank %d)", rank, process)
	}
	return fmt.Sprint("rank ", process)
}
