package mpi

import "github.com/tandem-mpi/tandem/internal/coll"

// Bcast copies the root's buf to that of every other rank.
func (c *Comm) Bcast(buf Buffer, root int) error {
	return c.run(callOf(coll.Bcast).broadcasting(&buf).at(root))
}

// Ibcast starts a [Comm.Bcast].
func (c *Comm) Ibcast(buf Buffer, root int) Request {
	return c.start(callOf(coll.Bcast).broadcasting(&buf).at(root))
}

// BcastInit prepares a persistent [Comm.Bcast].
func (c *Comm) BcastInit(buf Buffer, root int) (Persistent, error) {
	return c.prepare(callOf(coll.Bcast).broadcasting(&buf).at(root))
}

// Bcast is [Comm.Bcast] for a slice.
func Bcast[T any](c *Comm, buf []T, root int) error {
	return runPlain(c, coll.Bcast, nil, buf, nil, root)
}

// Ibcast is [Comm.Ibcast] for a slice.
func Ibcast[T any](c *Comm, buf []T, root int) Request {
	return startPlain(c, coll.Bcast, nil, buf, nil, root)
}

// BcastInit is [Comm.BcastInit] for a slice.
func BcastInit[T any](c *Comm, buf []T, root int) (Persistent, error) {
	return c.BcastInit(Slice(buf), root)
}

// Gather collects each rank's send in the root's recv, in rank order. Other
// ranks ignore recv. The root may work in place, with its own block already in
// recv.
func (c *Comm) Gather(send, recv Buffer, root int) error {
	return c.run(callOf(coll.Gather).with(&send, &recv).at(root))
}

// Igather starts a [Comm.Gather].
func (c *Comm) Igather(send, recv Buffer, root int) Request {
	return c.start(callOf(coll.Gather).with(&send, &recv).at(root))
}

// GatherInit prepares a persistent [Comm.Gather].
func (c *Comm) GatherInit(send, recv Buffer, root int) (Persistent, error) {
	return c.prepare(callOf(coll.Gather).with(&send, &recv).at(root))
}

// Gather is [Comm.Gather] for slices.
func Gather[T any](c *Comm, send, recv []T, root int) error {
	return runPlain(c, coll.Gather, send, recv, nil, root)
}

// Igather is [Comm.Igather] for slices.
func Igather[T any](c *Comm, send, recv []T, root int) Request {
	return startPlain(c, coll.Gather, send, recv, nil, root)
}

// GatherInit is [Comm.GatherInit] for slices.
func GatherInit[T any](c *Comm, send, recv []T, root int) (Persistent, error) {
	return c.GatherInit(Slice(send), Slice(recv), root)
}

// Gatherv is [Comm.Gather] for blocks of different lengths. Only the root uses
// recv, counts and displs.
func (c *Comm) Gatherv(send, recv Buffer, counts, displs []int, root int) error {
	return c.run(callOf(coll.Gatherv).with(&send, &recv).into(counts, displs).at(root))
}

// Igatherv starts a [Comm.Gatherv].
func (c *Comm) Igatherv(send, recv Buffer, counts, displs []int, root int) Request {
	return c.start(callOf(coll.Gatherv).with(&send, &recv).into(counts, displs).at(root))
}

// GathervInit prepares a persistent [Comm.Gatherv].
func (c *Comm) GathervInit(send, recv Buffer, counts, displs []int, root int) (Persistent, error) {
	return c.prepare(callOf(coll.Gatherv).with(&send, &recv).into(counts, displs).at(root))
}

// Gatherv is [Comm.Gatherv] for slices.
func Gatherv[T any](c *Comm, send, recv []T, counts, displs []int, root int) error {
	return c.run(withSlices(callOf(coll.Gatherv), send, recv).into(counts, displs).at(root))
}

// Igatherv is [Comm.Igatherv] for slices.
func Igatherv[T any](c *Comm, send, recv []T, counts, displs []int, root int) Request {
	return c.start(withSlices(callOf(coll.Gatherv), send, recv).into(counts, displs).at(root))
}

// GathervInit is [Comm.GathervInit] for slices.
func GathervInit[T any](c *Comm, send, recv []T, counts, displs []int, root int) (Persistent, error) {
	return c.GathervInit(Slice(send), Slice(recv), counts, displs, root)
}

// Scatter gives block i of the root's send to rank i. Other ranks ignore send.
// The root may pass [InPlace] as recv, and so leave its own block where it is.
func (c *Comm) Scatter(send, recv Buffer, root int) error {
	return c.run(callOf(coll.Scatter).with(&send, &recv).at(root))
}

// Iscatter starts a [Comm.Scatter].
func (c *Comm) Iscatter(send, recv Buffer, root int) Request {
	return c.start(callOf(coll.Scatter).with(&send, &recv).at(root))
}

// ScatterInit prepares a persistent [Comm.Scatter].
func (c *Comm) ScatterInit(send, recv Buffer, root int) (Persistent, error) {
	return c.prepare(callOf(coll.Scatter).with(&send, &recv).at(root))
}

// Scatter is [Comm.Scatter] for slices.
func Scatter[T any](c *Comm, send, recv []T, root int) error {
	return runPlain(c, coll.Scatter, send, recv, nil, root)
}

// Iscatter is [Comm.Iscatter] for slices.
func Iscatter[T any](c *Comm, send, recv []T, root int) Request {
	return startPlain(c, coll.Scatter, send, recv, nil, root)
}

// ScatterInit is [Comm.ScatterInit] for slices.
func ScatterInit[T any](c *Comm, send, recv []T, root int) (Persistent, error) {
	return c.ScatterInit(Slice(send), Slice(recv), root)
}

// Scatterv is [Comm.Scatter] for blocks of different lengths. Only the root uses
// send, counts and displs.
func (c *Comm) Scatterv(send Buffer, counts, displs []int, recv Buffer, root int) error {
	return c.run(callOf(coll.Scatterv).with(&send, &recv).from(counts, displs).at(root))
}

// Iscatterv starts a [Comm.Scatterv].
func (c *Comm) Iscatterv(send Buffer, counts, displs []int, recv Buffer, root int) Request {
	return c.start(callOf(coll.Scatterv).with(&send, &recv).from(counts, displs).at(root))
}

// ScattervInit prepares a persistent [Comm.Scatterv].
func (c *Comm) ScattervInit(send Buffer, counts, displs []int, recv Buffer, root int) (Persistent, error) {
	return c.prepare(callOf(coll.Scatterv).with(&send, &recv).from(counts, displs).at(root))
}

// Scatterv is [Comm.Scatterv] for slices.
func Scatterv[T any](c *Comm, send []T, counts, displs []int, recv []T, root int) error {
	return c.run(withSlices(callOf(coll.Scatterv), send, recv).from(counts, displs).at(root))
}

// Iscatterv is [Comm.Iscatterv] for slices.
func Iscatterv[T any](c *Comm, send []T, counts, displs []int, recv []T, root int) Request {
	return c.start(withSlices(callOf(coll.Scatterv), send, recv).from(counts, displs).at(root))
}

// ScattervInit is [Comm.ScattervInit] for slices.
func ScattervInit[T any](c *Comm, send []T, counts, displs []int, recv []T, root int) (Persistent, error) {
	return c.ScattervInit(Slice(send), counts, displs, Slice(recv), root)
}
