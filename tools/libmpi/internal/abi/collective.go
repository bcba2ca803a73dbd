package abi

import (
	"github.com/tandem-mpi/tandem/internal/coll"
	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/p2p"
)

const noRoot = 0

// A call is a collective's arguments, with room for the layouts of its two buffers.
type call struct {
	coll.Call
	rooms [2]coll.Layout
}

var spareCalls spares[call]

func newCall(kind coll.Kind, root int) *call {
	c := spareCalls.get()
	c.Call = coll.Call{Kind: kind, Root: root}
	return c
}

// The three ways to carry out a collective, for the generated code.

func (c *Comm) collective(call *call) error {
	defer spareCalls.put(call)
	return c.Collective(&call.Call)
}

func (c *Comm) startCollective(call *call) p2p.Request {
	defer spareCalls.put(call)
	return c.StartCollective(&call.Call)
}

func (c *Comm) collectiveInit(call *call) (*core.Persistent, error) {
	defer spareCalls.put(call)
	return c.CollectiveInit(&call.Call)
}

func collBarrier() *call { return newCall(coll.Barrier, noRoot) }

func collBcast(b Region, root int, c *Comm) *call {
	return c.moving(coll.Bcast, equal(b), equal(b), root)
}

func collGather(send, recv Region, root int, c *Comm) *call {
	return c.moving(coll.Gather, equal(send), equal(recv), root)
}

func collGatherv(send Region, recv Addr, counts, displs Ints, t Handle, root int, c *Comm) *call {
	return c.moving(coll.Gatherv, equal(send), counted(recv, counts, displs, t), root)
}

func collScatter(send, recv Region, root int, c *Comm) *call {
	return c.moving(coll.Scatter, equal(send), equal(recv), root)
}

func collScatterv(send Addr, counts, displs Ints, t Handle, recv Region, root int, c *Comm) *call {
	return c.moving(coll.Scatterv, counted(send, counts, displs, t), equal(recv), root)
}

func collAllgather(send, recv Region, c *Comm) *call {
	return c.moving(coll.Allgather, equal(send), equal(recv), noRoot)
}

func collAllgatherv(send Region, recv Addr, counts, displs Ints, t Handle, c *Comm) *call {
	return c.moving(coll.Allgatherv, equal(send), counted(recv, counts, displs, t), noRoot)
}

func collAlltoall(send, recv Region, c *Comm) *call {
	return c.moving(coll.Alltoall, equal(send), equal(recv), noRoot)
}

func collAlltoallv(send Addr, sendCounts, sendDispls Ints, sendType Handle, recv Addr, counts, displs Ints, t Handle, c *Comm) *call {
	return c.moving(coll.Alltoallv, counted(send, sendCounts, sendDispls, sendType), counted(recv, counts, displs, t), noRoot)
}

func collAlltoallw(send Addr, sendCounts, sendDispls Ints, sendTypes, recv Addr, counts, displs Ints, types Addr, c *Comm) *call {
	return c.moving(coll.Alltoallw, typed(send, sendCounts, sendDispls, sendTypes), typed(recv, counts, displs, types), noRoot)
}

func collNeighborAllgather(send, recv Region, c *Comm) *call {
	return c.moving(coll.NeighborAllgather, equal(send), equal(recv), noRoot)
}

func collNeighborAllgatherv(send Region, recv Addr, counts, displs Ints, t Handle, c *Comm) *call {
	return c.moving(coll.NeighborAllgatherv, equal(send), counted(recv, counts, displs, t), noRoot)
}

func collNeighborAlltoall(send, recv Region, c *Comm) *call {
	return c.moving(coll.NeighborAlltoall, equal(send), equal(recv), noRoot)
}

func collNeighborAlltoallv(send Addr, sendCounts, sendDispls Ints, sendType Handle, recv Addr, counts, displs Ints, t Handle, c *Comm) *call {
	return c.moving(coll.NeighborAlltoallv, counted(send, sendCounts, sendDispls, sendType), counted(recv, counts, displs, t), noRoot)
}

func collNeighborAlltoallw(send Addr, sendCounts, sendDispls Ints, sendTypes, recv Addr, counts, displs Ints, types Addr, c *Comm) *call {
	return c.moving(coll.NeighborAlltoallw, typed(send, sendCounts, sendDispls, sendTypes), typed(recv, counts, displs, types), noRoot)
}

func collReduce(send, recv Addr, count int, t, op Handle, root int, c *Comm) *call {
	return c.reducing(coll.Reduce, operands{send, recv, t, op}, count, root)
}

func collAllreduce(send, recv Addr, count int, t, op Handle, c *Comm) *call {
	return c.reducing(coll.Allreduce, operands{send, recv, t, op}, count, noRoot)
}

func collScan(send, recv Addr, count int, t, op Handle, c *Comm) *call {
	return c.reducing(coll.Scan, operands{send, recv, t, op}, count, noRoot)
}

func collExscan(send, recv Addr, count int, t, op Handle, c *Comm) *call {
	return c.reducing(coll.Exscan, operands{send, recv, t, op}, count, noRoot)
}

func collReduceScatterBlock(send, recv Addr, count int, t, op Handle, c *Comm) *call {
	return c.reducing(coll.ReduceScatterBlock, operands{send, recv, t, op}, count, noRoot)
}

func collReduceScatter(send, recv Addr, counts Ints, t, op Handle, c *Comm) (call *call) {
	call = newCall(coll.ReduceScatter, noRoot)
	defer keep(&call.Err)
	room := &call.rooms[0]
	room.Counts = counts.readInto(room.Counts, c.Size())
	call.SendLayout.Counts = room.Counts
	total := 0
	for _, count := range call.SendLayout.Counts {
		total = times(total+times(count, 1), 1)
	}
	operands{send, recv, t, op}.lay(&call.Call, total, call.SendLayout.Counts[c.Rank()])
	return call
}
