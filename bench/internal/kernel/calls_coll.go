package kernel

import (
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/mpi"
)

const root = 0

// forms holds one collective call, with its arguments, in each form.
type forms struct {
	blocking    func() error
	nonblocking func() mpi.Request
	persistent  func() (mpi.Persistent, error)
}

// A collective makes its buffers, and returns its forms on comm.
type collective struct {
	name  string
	forms func(c *call, comm *mpi.Comm) forms
}

var collectives = []collective{
	{"barrier", func(_ *call, comm *mpi.Comm) forms { return forms{comm.Barrier, comm.Ibarrier, comm.BarrierInit} }},
	{"bcast", func(c *call, comm *mpi.Comm) forms {
		buf := c.broadcast()
		return forms{
			func() error { return mpi.Bcast(comm, buf, root) },
			func() mpi.Request { return mpi.Ibcast(comm, buf, root) },
			func() (mpi.Persistent, error) { return mpi.BcastInit(comm, buf, root) },
		}
	}},
	{"gather", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.gathered(c.rank == root)
		return forms{
			func() error { return mpi.Gather(comm, send, recv, root) },
			func() mpi.Request { return mpi.Igather(comm, send, recv, root) },
			func() (mpi.Persistent, error) { return mpi.GatherInit(comm, send, recv, root) },
		}
	}},
	{"gatherv", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.gathered(c.rank == root)
		counts, displs := c.blocks(c.size)
		return forms{
			func() error { return mpi.Gatherv(comm, send, recv, counts, displs, root) },
			func() mpi.Request { return mpi.Igatherv(comm, send, recv, counts, displs, root) },
			func() (mpi.Persistent, error) { return mpi.GathervInit(comm, send, recv, counts, displs, root) },
		}
	}},
	{"scatter", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.scattered()
		return forms{
			func() error { return mpi.Scatter(comm, send, recv, root) },
			func() mpi.Request { return mpi.Iscatter(comm, send, recv, root) },
			func() (mpi.Persistent, error) { return mpi.ScatterInit(comm, send, recv, root) },
		}
	}},
	{"scatterv", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.scattered()
		counts, displs := c.blocks(c.size)
		return forms{
			func() error { return mpi.Scatterv(comm, send, counts, displs, recv, root) },
			func() mpi.Request { return mpi.Iscatterv(comm, send, counts, displs, recv, root) },
			func() (mpi.Persistent, error) { return mpi.ScattervInit(comm, send, counts, displs, recv, root) },
		}
	}},
	{"allgather", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.gathered(true)
		return forms{
			func() error { return mpi.Allgather(comm, send, recv) },
			func() mpi.Request { return mpi.Iallgather(comm, send, recv) },
			func() (mpi.Persistent, error) { return mpi.AllgatherInit(comm, send, recv) },
		}
	}},
	{"allgatherv", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.gathered(true)
		counts, displs := c.blocks(c.size)
		return forms{
			func() error { return mpi.Allgatherv(comm, send, recv, counts, displs) },
			func() mpi.Request { return mpi.Iallgatherv(comm, send, recv, counts, displs) },
			func() (mpi.Persistent, error) { return mpi.AllgathervInit(comm, send, recv, counts, displs) },
		}
	}},
	{"alltoall", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.transposed()
		return forms{
			func() error { return mpi.Alltoall(comm, send, recv) },
			func() mpi.Request { return mpi.Ialltoall(comm, send, recv) },
			func() (mpi.Persistent, error) { return mpi.AlltoallInit(comm, send, recv) },
		}
	}},
	{"alltoallv", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.transposed()
		counts, displs := c.blocks(c.size)
		return forms{
			func() error { return mpi.Alltoallv(comm, send, counts, displs, recv, counts, displs) },
			func() mpi.Request { return mpi.Ialltoallv(comm, send, counts, displs, recv, counts, displs) },
			func() (mpi.Persistent, error) {
				return mpi.AlltoallvInit(comm, send, counts, displs, recv, counts, displs)
			},
		}
	}},
	{"alltoallw", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.split(c.transposed())
		return forms{
			func() error { return comm.Alltoallw(send, recv) },
			func() mpi.Request { return comm.Ialltoallw(send, recv) },
			func() (mpi.Persistent, error) { return comm.AlltoallwInit(send, recv) },
		}
	}},
	{"reduce", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.summed(c.size, c.rank == root)
		return forms{
			func() error { return mpi.Reduce(comm, send, recv, mpi.Sum, root) },
			func() mpi.Request { return mpi.Ireduce(comm, send, recv, mpi.Sum, root) },
			func() (mpi.Persistent, error) { return mpi.ReduceInit(comm, send, recv, mpi.Sum, root) },
		}
	}},
	{"allreduce", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.summed(c.size, true)
		return forms{
			func() error { return mpi.Allreduce(comm, send, recv, mpi.Sum) },
			func() mpi.Request { return mpi.Iallreduce(comm, send, recv, mpi.Sum) },
			func() (mpi.Persistent, error) { return mpi.AllreduceInit(comm, send, recv, mpi.Sum) },
		}
	}},
	{"reducescatter", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.summedAndScattered()
		counts, _ := c.blocks(c.size)
		return forms{
			func() error { return mpi.ReduceScatter(comm, send, recv, counts, mpi.Sum) },
			func() mpi.Request { return mpi.IreduceScatter(comm, send, recv, counts, mpi.Sum) },
			func() (mpi.Persistent, error) { return mpi.ReduceScatterInit(comm, send, recv, counts, mpi.Sum) },
		}
	}},
	{"reducescatterblock", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.summedAndScattered()
		return forms{
			func() error { return mpi.ReduceScatterBlock(comm, send, recv, mpi.Sum) },
			func() mpi.Request { return mpi.IreduceScatterBlock(comm, send, recv, mpi.Sum) },
			func() (mpi.Persistent, error) { return mpi.ReduceScatterBlockInit(comm, send, recv, mpi.Sum) },
		}
	}},
	{"scan", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.summed(c.rank+1, true)
		return forms{
			func() error { return mpi.Scan(comm, send, recv, mpi.Sum) },
			func() mpi.Request { return mpi.Iscan(comm, send, recv, mpi.Sum) },
			func() (mpi.Persistent, error) { return mpi.ScanInit(comm, send, recv, mpi.Sum) },
		}
	}},
	{"exscan", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.summed(c.rank, true)
		return forms{
			func() error { return mpi.Exscan(comm, send, recv, mpi.Sum) },
			func() mpi.Request { return mpi.Iexscan(comm, send, recv, mpi.Sum) },
			func() (mpi.Persistent, error) { return mpi.ExscanInit(comm, send, recv, mpi.Sum) },
		}
	}},
	{"neighborallgather", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.fromNeighbors(1)
		return forms{
			func() error { return mpi.NeighborAllgather(comm, send, recv) },
			func() mpi.Request { return mpi.IneighborAllgather(comm, send, recv) },
			func() (mpi.Persistent, error) { return mpi.NeighborAllgatherInit(comm, send, recv) },
		}
	}},
	{"neighborallgatherv", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.fromNeighbors(1)
		counts, displs := c.blocks(2)
		return forms{
			func() error { return mpi.NeighborAllgatherv(comm, send, recv, counts, displs) },
			func() mpi.Request { return mpi.IneighborAllgatherv(comm, send, recv, counts, displs) },
			func() (mpi.Persistent, error) { return mpi.NeighborAllgathervInit(comm, send, recv, counts, displs) },
		}
	}},
	{"neighboralltoall", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.fromNeighbors(2)
		return forms{
			func() error { return mpi.NeighborAlltoall(comm, send, recv) },
			func() mpi.Request { return mpi.IneighborAlltoall(comm, send, recv) },
			func() (mpi.Persistent, error) { return mpi.NeighborAlltoallInit(comm, send, recv) },
		}
	}},
	{"neighboralltoallv", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.fromNeighbors(2)
		counts, displs := c.blocks(2)
		return forms{
			func() error { return mpi.NeighborAlltoallv(comm, send, counts, displs, recv, counts, displs) },
			func() mpi.Request { return mpi.IneighborAlltoallv(comm, send, counts, displs, recv, counts, displs) },
			func() (mpi.Persistent, error) {
				return mpi.NeighborAlltoallvInit(comm, send, counts, displs, recv, counts, displs)
			},
		}
	}},
	{"neighboralltoallw", func(c *call, comm *mpi.Comm) forms {
		send, recv := c.split(c.fromNeighbors(2))
		return forms{
			func() error { return comm.NeighborAlltoallw(send, recv) },
			func() mpi.Request { return comm.IneighborAlltoallw(send, recv) },
			func() (mpi.Persistent, error) { return comm.NeighborAlltoallwInit(send, recv) },
		}
	}},
}

func collectiveCalls() (all []Call) {
	for _, k := range collectives {
		maxBytes := anySize
		if k.name == "barrier" {
			maxBytes = 0
		}
		for _, form := range []string{blocking, nonblocking, persistent} {
			all = append(all, Call{callPrefix + "coll/" + k.name + "/" + form, maxBytes, func(c *call) error { return c.collective(k, form) }})
		}
	}
	return all
}

func (c *call) collective(k collective, form string) (err error) {
	comm := c.comm
	if strings.HasPrefix(k.name, "neighbor") {
		if comm, err = comm.CreateCart([]int{c.size}, []bool{true}); err != nil {
			return err
		}
		c.finish = comm.Free
	}
	switch f := k.forms(c, comm); form {
	case blocking:
		c.step = f.blocking
	case nonblocking:
		c.step = func() error { return wait(f.nonblocking()) }
	case persistent:
		var p mpi.Persistent
		p, err = f.persistent()
		c.step = func() error { return wait(p.Start()) }
	}
	return err
}

// blocks describes n blocks that follow each other.
func (c *call) blocks(n int) (counts, displs []int) {
	for i := range n {
		counts, displs = append(counts, c.count), append(displs, i*c.count)
	}
	return counts, displs
}

// split returns a Buffer for each block.
func (c *call) split(send, recv []float64) (sends, receives []mpi.Buffer) {
	for block := range slices.Chunk(send, c.count) {
		sends = append(sends, mpi.Slice(block))
	}
	for block := range slices.Chunk(recv, c.count) {
		receives = append(receives, mpi.Slice(block))
	}
	return sends, receives
}

// The functions below make the buffers for one pattern of data, and say what must arrive.

func blocksIf(present bool, n int) int {
	if present {
		return n
	}
	return 0
}

func (c *call) broadcast() []float64 {
	c.want = func(i int) float64 { return value(root, i) }
	send, recv := c.buffers(blocksIf(c.rank == root, 1), blocksIf(c.rank != root, 1))
	if c.rank == root {
		return send
	}
	return recv
}

func (c *call) gathered(here bool) (send, recv []float64) {
	c.want = func(i int) float64 { return value(i/c.count, i%c.count) }
	return c.buffers(1, blocksIf(here, c.size))
}

func (c *call) scattered() (send, recv []float64) {
	c.want = func(i int) float64 { return value(root, c.rank*c.count+i) }
	return c.buffers(blocksIf(c.rank == root, c.size), 1)
}

func (c *call) transposed() (send, recv []float64) {
	c.want = func(i int) float64 { return value(i/c.count, c.rank*c.count+i%c.count) }
	return c.buffers(c.size, c.size)
}

// sumOver adds up element i of the first so many ranks.
func sumOver(ranks, i int) float64 { return float64(ranks)*value(0, i) + float64(ranks*(ranks-1)/2) }

func (c *call) summed(ranks int, here bool) (send, recv []float64) {
	c.want = func(i int) float64 { return sumOver(ranks, i) }
	send, recv = c.buffers(1, blocksIf(here, 1))
	if ranks == 0 { // the result is undefined
		c.recv = nil
	}
	return send, recv
}

func (c *call) summedAndScattered() (send, recv []float64) {
	c.want = func(i int) float64 { return sumOver(c.size, c.rank*c.count+i) }
	return c.buffers(c.size, 1)
}

// fromNeighbors is for a ring, on which a rank sends one block to both sides, or one to each.
func (c *call) fromNeighbors(sent int) (send, recv []float64) {
	send, recv = c.buffers(sent, 2)
	distinct := sent
	if c.size == 2 { // both sides are one rank, and other MPIs confuse its two blocks
		distinct = 1
		copy(send[c.count:], send)
	}
	c.want = func(i int) float64 {
		side := i / c.count
		return value((c.rank+c.size-1+2*side)%c.size, (1-side)%distinct*c.count+i%c.count)
	}
	return send, recv
}
