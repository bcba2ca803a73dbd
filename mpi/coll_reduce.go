package mpi

import (
	"github.com/tandem-mpi/tandem/internal/coll"
)

// Reduce combines the ranks' send, element by element and in rank order, into
// the root's recv. Other ranks ignore recv. In place, recv is also the input.
func (c *Comm) Reduce(send, recv Buffer, op AnyOp, root int) error {
	return c.run(callOf(coll.Reduce).with(&send, &recv).by(op).at(root))
}

// Ireduce starts a [Comm.Reduce].
func (c *Comm) Ireduce(send, recv Buffer, op AnyOp, root int) Request {
	return c.start(callOf(coll.Reduce).with(&send, &recv).by(op).at(root))
}

// ReduceInit prepares a persistent [Comm.Reduce].
func (c *Comm) ReduceInit(send, recv Buffer, op AnyOp, root int) (Persistent, error) {
	return c.prepare(callOf(coll.Reduce).with(&send, &recv).by(op).at(root))
}

// Reduce is [Comm.Reduce] for slices.
func Reduce[T any](c *Comm, send, recv []T, op Op[T], root int) error {
	return runPlain(c, coll.Reduce, send, recv, op.get(), root)
}

// Ireduce is [Comm.Ireduce] for slices.
func Ireduce[T any](c *Comm, send, recv []T, op Op[T], root int) Request {
	return startPlain(c, coll.Reduce, send, recv, op.get(), root)
}

// ReduceInit is [Comm.ReduceInit] for slices.
func ReduceInit[T any](c *Comm, send, recv []T, op Op[T], root int) (Persistent, error) {
	return c.ReduceInit(Slice(send), Slice(recv), op, root)
}

// Allreduce is [Comm.Reduce] to every rank. All get the same bits.
func (c *Comm) Allreduce(send, recv Buffer, op AnyOp) error {
	return c.run(callOf(coll.Allreduce).with(&send, &recv).by(op))
}

// Iallreduce starts an [Comm.Allreduce].
func (c *Comm) Iallreduce(send, recv Buffer, op AnyOp) Request {
	return c.start(callOf(coll.Allreduce).with(&send, &recv).by(op))
}

// AllreduceInit prepares a persistent [Comm.Allreduce].
func (c *Comm) AllreduceInit(send, recv Buffer, op AnyOp) (Persistent, error) {
	return c.prepare(callOf(coll.Allreduce).with(&send, &recv).by(op))
}

// Allreduce is [Comm.Allreduce] for slices.
func Allreduce[T any](c *Comm, send, recv []T, op Op[T]) error {
	return runPlain(c, coll.Allreduce, send, recv, op.get(), 0)
}

// Iallreduce is [Comm.Iallreduce] for slices.
func Iallreduce[T any](c *Comm, send, recv []T, op Op[T]) Request {
	return startPlain(c, coll.Allreduce, send, recv, op.get(), 0)
}

// AllreduceInit is [Comm.AllreduceInit] for slices.
func AllreduceInit[T any](c *Comm, send, recv []T, op Op[T]) (Persistent, error) {
	return c.AllreduceInit(Slice(send), Slice(recv), op)
}

// ReduceScatterBlock reduces the ranks' send, and gives block i of the result to
// rank i. In place, recv holds the whole input, and the rank's block lands at
// its start.
func (c *Comm) ReduceScatterBlock(send, recv Buffer, op AnyOp) error {
	return c.run(callOf(coll.ReduceScatterBlock).with(&send, &recv).by(op))
}

// IreduceScatterBlock starts a [Comm.ReduceScatterBlock].
func (c *Comm) IreduceScatterBlock(send, recv Buffer, op AnyOp) Request {
	return c.start(callOf(coll.ReduceScatterBlock).with(&send, &recv).by(op))
}

// ReduceScatterBlockInit prepares a persistent [Comm.ReduceScatterBlock].
func (c *Comm) ReduceScatterBlockInit(send, recv Buffer, op AnyOp) (Persistent, error) {
	return c.prepare(callOf(coll.ReduceScatterBlock).with(&send, &recv).by(op))
}

// ReduceScatterBlock is [Comm.ReduceScatterBlock] for slices.
func ReduceScatterBlock[T any](c *Comm, send, recv []T, op Op[T]) error {
	return runPlain(c, coll.ReduceScatterBlock, send, recv, op.get(), 0)
}

// IreduceScatterBlock is [Comm.IreduceScatterBlock] for slices.
func IreduceScatterBlock[T any](c *Comm, send, recv []T, op Op[T]) Request {
	return startPlain(c, coll.ReduceScatterBlock, send, recv, op.get(), 0)
}

// ReduceScatterBlockInit is [Comm.ReduceScatterBlockInit] for slices.
func ReduceScatterBlockInit[T any](c *Comm, send, recv []T, op Op[T]) (Persistent, error) {
	return c.ReduceScatterBlockInit(Slice(send), Slice(recv), op)
}

// ReduceScatter is [Comm.ReduceScatterBlock] with counts[i] elements for rank i.
func (c *Comm) ReduceScatter(send, recv Buffer, counts []int, op AnyOp) error {
	return c.run(callOf(coll.ReduceScatter).with(&send, &recv).from(counts, nil).by(op))
}

// IreduceScatter starts a [Comm.ReduceScatter].
func (c *Comm) IreduceScatter(send, recv Buffer, counts []int, op AnyOp) Request {
	return c.start(callOf(coll.ReduceScatter).with(&send, &recv).from(counts, nil).by(op))
}

// ReduceScatterInit prepares a persistent [Comm.ReduceScatter].
func (c *Comm) ReduceScatterInit(send, recv Buffer, counts []int, op AnyOp) (Persistent, error) {
	return c.prepare(callOf(coll.ReduceScatter).with(&send, &recv).from(counts, nil).by(op))
}

// ReduceScatter is [Comm.ReduceScatter] for slices.
func ReduceScatter[T any](c *Comm, send, recv []T, counts []int, op Op[T]) error {
	return c.run(withSlices(callOf(coll.ReduceScatter), send, recv).from(counts, nil).by(op))
}

// IreduceScatter is [Comm.IreduceScatter] for slices.
func IreduceScatter[T any](c *Comm, send, recv []T, counts []int, op Op[T]) Request {
	return c.start(withSlices(callOf(coll.ReduceScatter), send, recv).from(counts, nil).by(op))
}

// ReduceScatterInit is [Comm.ReduceScatterInit] for slices.
func ReduceScatterInit[T any](c *Comm, send, recv []T, counts []int, op Op[T]) (Persistent, error) {
	return c.ReduceScatterInit(Slice(send), Slice(recv), counts, op)
}

// Scan gives rank i the reduction of the send of ranks 0 to i.
func (c *Comm) Scan(send, recv Buffer, op AnyOp) error {
	return c.run(callOf(coll.Scan).with(&send, &recv).by(op))
}

// Iscan starts a [Comm.Scan].
func (c *Comm) Iscan(send, recv Buffer, op AnyOp) Request {
	return c.start(callOf(coll.Scan).with(&send, &recv).by(op))
}

// ScanInit prepares a persistent [Comm.Scan].
func (c *Comm) ScanInit(send, recv Buffer, op AnyOp) (Persistent, error) {
	return c.prepare(callOf(coll.Scan).with(&send, &recv).by(op))
}

// Scan is [Comm.Scan] for slices.
func Scan[T any](c *Comm, send, recv []T, op Op[T]) error {
	return runPlain(c, coll.Scan, send, recv, op.get(), 0)
}

// Iscan is [Comm.Iscan] for slices.
func Iscan[T any](c *Comm, send, recv []T, op Op[T]) Request {
	return startPlain(c, coll.Scan, send, recv, op.get(), 0)
}

// ScanInit is [Comm.ScanInit] for slices.
func ScanInit[T any](c *Comm, send, recv []T, op Op[T]) (Persistent, error) {
	return c.ScanInit(Slice(send), Slice(recv), op)
}

// Exscan gives rank i the reduction of the send of ranks 0 to i-1. It leaves
// rank 0's recv as it is.
func (c *Comm) Exscan(send, recv Buffer, op AnyOp) error {
	return c.run(callOf(coll.Exscan).with(&send, &recv).by(op))
}

// Iexscan starts an [Comm.Exscan].
func (c *Comm) Iexscan(send, recv Buffer, op AnyOp) Request {
	return c.start(callOf(coll.Exscan).with(&send, &recv).by(op))
}

// ExscanInit prepares a persistent [Comm.Exscan].
func (c *Comm) ExscanInit(send, recv Buffer, op AnyOp) (Persistent, error) {
	return c.prepare(callOf(coll.Exscan).with(&send, &recv).by(op))
}

// Exscan is [Comm.Exscan] for slices.
func Exscan[T any](c *Comm, send, recv []T, op Op[T]) error {
	return runPlain(c, coll.Exscan, send, recv, op.get(), 0)
}

// Iexscan is [Comm.Iexscan] for slices.
func Iexscan[T any](c *Comm, send, recv []T, op Op[T]) Request {
	return startPlain(c, coll.Exscan, send, recv, op.get(), 0)
}

// ExscanInit is [Comm.ExscanInit] for slices.
func ExscanInit[T any](c *Comm, send, recv []T, op Op[T]) (Persistent, error) {
	return c.ExscanInit(Slice(send), Slice(recv), op)
}
