package mpi

import (
	"github.com/tandem-mpi/tandem/internal/sys/recorder"
)

// PartitionedSend is a persistent send whose buffer is filled in equal parts, perhaps
// by many goroutines. After Start, each partition leaves as it is marked ready, and the
// request completes once all have. A partition may be written until it is marked.
//
// A marking call never waits. If it fails, it has marked nothing.
type PartitionedSend struct{ Persistent }

// PartitionedRecv is the persistent receive for a [PartitionedSend]. After Start, each
// of its own partitions may be read as soon as it has arrived.
type PartitionedRecv struct{ Persistent }

// PsendInit prepares a send of b in so many partitions, which must divide its count.
//
// It pairs up for good with one [Comm.PrecvInit] of dest: those with the same tag do so
// in the order of the calls. No other kind of receive or probe sees its messages.
func (c *Comm) PsendInit(b Buffer, partitions, dest, tag int) (PartitionedSend, error) {
	if b.err != nil {
		return PartitionedSend{}, b.err
	}
	p, err := persistent(c.core().PsendInit(b.data, partitions, dest, tag))
	return PartitionedSend{p}, err
}

// PrecvInit prepares the receive for a [Comm.PsendInit]. The two may have different
// numbers of partitions. The source and the tag cannot be wildcards.
func (c *Comm) PrecvInit(b Buffer, partitions, source, tag int) (PartitionedRecv, error) {
	if b.err != nil {
		return PartitionedRecv{}, b.err
	}
	p, err := persistent(c.core().PrecvInit(b.data, partitions, source, tag))
	return PartitionedRecv{p}, err
}

// PsendInit is [Comm.PsendInit] for a slice.
func PsendInit[T any](c *Comm, buf []T, partitions, dest, tag int) (PartitionedSend, error) {
	return c.PsendInit(Slice(buf), partitions, dest, tag)
}

// PrecvInit is [Comm.PrecvInit] for a slice.
func PrecvInit[T any](c *Comm, buf []T, partitions, source, tag int) (PartitionedRecv, error) {
	return c.PrecvInit(Slice(buf), partitions, source, tag)
}

// Pready marks a partition, counted from 0, as ready. That is due once after each Start.
func (s PartitionedSend) Pready(partition int) error {
	defer recorder.Enter().Leave()
	return s.p.Pready(partition, partition)
}

// PreadyRange marks the partitions from first to last, both included.
func (s PartitionedSend) PreadyRange(first, last int) error {
	defer recorder.Enter().Leave()
	return s.p.Pready(first, last)
}

// PreadyList marks those partitions.
func (s PartitionedSend) PreadyList(partitions ...int) error {
	defer recorder.Enter().Leave()
	return s.p.PreadyList(partitions)
}

// Parrived reports whether a partition has arrived, without waiting. It is true of all
// while the receive is not active. If that has failed, it returns the error too.
func (r PartitionedRecv) Parrived(partition int) (bool, error) {
	defer recorder.Enter().Leave()
	return r.p.Parrived(partition)
}
