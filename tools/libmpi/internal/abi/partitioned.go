package abi

import (
	"github.com/tandem-mpi/tandem/internal/core"
	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// partitions returns the buffer of all partitions, each of count instances.
func (p Addr) partitions(n, count int, t Handle) datatype.Buffer {
	layout := committed(t)
	if count < 0 || n > 0 && count > datatype.MaxSize/n {
		fail(mpierr.Count, "%d partitions cannot have %d elements each", n, count)
	}
	return p.buffer(max(n, 0)*count, layout)
}

func mpiPsendInit(buf Addr, n, count int, t Handle, dest, tag int, c *Comm, _ *Info) (*core.Persistent, error) {
	return c.PsendInit(buf.partitions(n, count, t), n, dest, tag)
}

func mpiPrecvInit(buf Addr, n, count int, t Handle, source, tag int, c *Comm, _ *Info) (*core.Persistent, error) {
	return c.PrecvInit(buf.partitions(n, count, t), n, source, tag)
}

func mpiPready(partition int, h Handle) error { return mpiPreadyRange(partition, partition, h) }

func mpiPreadyRange(first, last int, h Handle) error {
	r := requests.get(h)
	return r.site.own(r.persistent.Pready(first, last))
}

func mpiPreadyList(n int, partitions Ints, h Handle) error {
	r := requests.get(h)
	return r.site.own(r.persistent.PreadyList(partitions.read(n)))
}

// mpiParrived leaves the error of a failed receive to the call that completes it.
func mpiParrived(h Handle, partition int) (bool, error) {
	if h == MPI_REQUEST_NULL {
		return true, nil
	}
	r := requests.get(h)
	arrived, err := r.persistent.Parrived(partition)
	if arrived {
		return true, nil
	}
	return false, r.site.own(err)
}
