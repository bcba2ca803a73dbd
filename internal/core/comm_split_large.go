package core

import (
	"cmp"
	"slices"

	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
)

// Past maxGathered ranks, it costs too much for each to get every rank's entry. Rank 0
// alone does, and tells each rank its group: as a formula, wherever there is one.
const maxGathered = 256

// A lattice lists ranks in rows of one width, as any line or plane of a grid does.
type lattice struct{ first, step, width, rowStep int32 }

func (l lattice) at(i int32) int32 { return l.first + i%l.width*l.step + i/l.width*l.rowStep }

func latticeOf(ranks []int32) (l lattice, ok bool) {
	l = lattice{first: ranks[0], step: ranks[min(1, len(ranks)-1)] - ranks[0], width: int32(len(ranks))}
	for i, rank := range ranks {
		switch {
		case rank == l.at(int32(i)):
		case int(l.width) == len(ranks):
			l.width, l.rowStep = int32(i), rank-l.first
		default:
			return lattice{}, false
		}
	}
	return l, true
}

// A splitShare is what rank 0 tells one rank.
type splitShare struct {
	context uint64
	size    int32
	// The group's ranks, if the width is not 0. Otherwise they lie in the list from first on.
	lattice
	listed int32 // the length of the list, which all ranks get
}

// deal returns each rank's share, and the ranks of the groups that are no lattice.
func deal(entries []splitEntry) (shares []splitShare, list []int32) {
	order := make([]int32, len(entries))
	for rank := range order {
		order[rank] = int32(rank)
	}
	slices.SortStableFunc(order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(entries[a].color, entries[b].color), cmp.Compare(entries[a].key, entries[b].key))
	})
	shares = make([]splitShare, len(entries))
	for len(order) != 0 {
		var share splitShare
		color := entries[order[0]].color
		for ; int(share.size) < len(order) && entries[order[share.size]].color == color; share.size++ {
			share.context = max(share.context, entries[order[share.size]].context)
		}
		group, regular := order[:share.size], false
		if share.lattice, regular = latticeOf(group); !regular && color != Undefined {
			share.first, list = int32(len(list)), append(list, group...)
		}
		for _, rank := range group {
			shares[rank] = share
		}
		order = order[share.size:]
	}
	for rank := range shares {
		shares[rank].listed = int32(len(list))
	}
	return shares, list
}

// splitAtRoot returns this rank's group and its context, unless its color is Undefined.
func (c *Comm) splitAtRoot(name string, color, key int) (g Group, context uint64, err error) {
	// After this call, which fails on all ranks or on none, no argument can be refused.
	err = c.agree(&coll.Call{Kind: coll.Barrier, Name: name})
	run := func(kind coll.Kind, send, recv []byte) {
		if err == nil {
			err = c.agree(&coll.Call{Kind: kind, Name: name, Send: datatype.Bytes(send), Recv: datatype.Bytes(recv)})
		}
	}
	var entries []splitEntry
	if c.Rank() == 0 {
		entries = make([]splitEntry, c.Size())
	}
	run(coll.Gather, datatype.AsBytes([]splitEntry{{color: color, key: key, context: c.job.newContext()}}), datatype.AsBytes(entries))
	shares, list := deal(entries)
	mine := make([]splitShare, 1)
	run(coll.Scatter, datatype.AsBytes(shares), datatype.AsBytes(mine))
	share := mine[0]
	if err == nil && share.listed != 0 {
		if c.Rank() != 0 {
			list = make([]int32, share.listed)
		}
		run(coll.Bcast, nil, datatype.AsBytes(list))
	}
	switch {
	case err != nil || color == Undefined:
		return Group{}, 0, err
	case share.step == 1 && share.width == share.size:
		return Group{c.base.Local[share.first:][:share.size:share.size]}, share.context, nil
	}
	g.members = make([]int32, share.size)
	for i := range share.size {
		if share.width != 0 {
			g.members[i] = c.base.Local[share.at(i)]
		} else {
			g.members[i] = c.base.Local[list[share.first+i]]
		}
	}
	return g, share.context, nil
}
