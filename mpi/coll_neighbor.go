package mpi

import "github.com/tandem-mpi/tandem/internal/coll"

// NeighborAllgather sends send to each destination in c's topology, and receives
// a block of recv from each source, in the order of [Comm.Neighbors]. The block
// of a [ProcNull] is left as it is.
func (c *Comm) NeighborAllgather(send, recv Buffer) error {
	return c.run(callOf(coll.NeighborAllgather).with(&send, &recv))
}

// IneighborAllgather starts a [Comm.NeighborAllgather].
func (c *Comm) IneighborAllgather(send, recv Buffer) Request {
	return c.start(callOf(coll.NeighborAllgather).with(&send, &recv))
}

// NeighborAllgatherInit prepares a persistent [Comm.NeighborAllgather].
func (c *Comm) NeighborAllgatherInit(send, recv Buffer) (Persistent, error) {
	return c.prepare(callOf(coll.NeighborAllgather).with(&send, &recv))
}

// NeighborAllgather is [Comm.NeighborAllgather] for slices.
func NeighborAllgather[T any](c *Comm, send, recv []T) error {
	return runPlain(c, coll.NeighborAllgather, send, recv, nil, 0)
}

// IneighborAllgather is [Comm.IneighborAllgather] for slices.
func IneighborAllgather[T any](c *Comm, send, recv []T) Request {
	return startPlain(c, coll.NeighborAllgather, send, recv, nil, 0)
}

// NeighborAllgatherInit is [Comm.NeighborAllgatherInit] for slices.
func NeighborAllgatherInit[T any](c *Comm, send, recv []T) (Persistent, error) {
	return c.NeighborAllgatherInit(Slice(send), Slice(recv))
}

// NeighborAllgatherv is [Comm.NeighborAllgather] for blocks of different
// lengths.
func (c *Comm) NeighborAllgatherv(send, recv Buffer, counts, displs []int) error {
	return c.run(callOf(coll.NeighborAllgatherv).with(&send, &recv).into(counts, displs))
}

// IneighborAllgatherv starts a [Comm.NeighborAllgatherv].
func (c *Comm) IneighborAllgatherv(send, recv Buffer, counts, displs []int) Request {
	return c.start(callOf(coll.NeighborAllgatherv).with(&send, &recv).into(counts, displs))
}

// NeighborAllgathervInit prepares a persistent [Comm.NeighborAllgatherv].
func (c *Comm) NeighborAllgathervInit(send, recv Buffer, counts, displs []int) (Persistent, error) {
	return c.prepare(callOf(coll.NeighborAllgatherv).with(&send, &recv).into(counts, displs))
}

// NeighborAllgatherv is [Comm.NeighborAllgatherv] for slices.
func NeighborAllgatherv[T any](c *Comm, send, recv []T, counts, displs []int) error {
	return c.run(withSlices(callOf(coll.NeighborAllgatherv), send, recv).into(counts, displs))
}

// IneighborAllgatherv is [Comm.IneighborAllgatherv] for slices.
func IneighborAllgatherv[T any](c *Comm, send, recv []T, counts, displs []int) Request {
	return c.start(withSlices(callOf(coll.NeighborAllgatherv), send, recv).into(counts, displs))
}

// NeighborAllgathervInit is [Comm.NeighborAllgathervInit] for slices.
func NeighborAllgathervInit[T any](c *Comm, send, recv []T, counts, displs []int) (Persistent, error) {
	return c.NeighborAllgathervInit(Slice(send), Slice(recv), counts, displs)
}

// NeighborAlltoall is [Comm.NeighborAllgather] with a block of send for each
// destination.
func (c *Comm) NeighborAlltoall(send, recv Buffer) error {
	return c.run(callOf(coll.NeighborAlltoall).with(&send, &recv))
}

// IneighborAlltoall starts a [Comm.NeighborAlltoall].
func (c *Comm) IneighborAlltoall(send, recv Buffer) Request {
	return c.start(callOf(coll.NeighborAlltoall).with(&send, &recv))
}

// NeighborAlltoallInit prepares a persistent [Comm.NeighborAlltoall].
func (c *Comm) NeighborAlltoallInit(send, recv Buffer) (Persistent, error) {
	return c.prepare(callOf(coll.NeighborAlltoall).with(&send, &recv))
}

// NeighborAlltoall is [Comm.NeighborAlltoall] for slices.
func NeighborAlltoall[T any](c *Comm, send, recv []T) error {
	return runPlain(c, coll.NeighborAlltoall, send, recv, nil, 0)
}

// IneighborAlltoall is [Comm.IneighborAlltoall] for slices.
func IneighborAlltoall[T any](c *Comm, send, recv []T) Request {
	return startPlain(c, coll.NeighborAlltoall, send, recv, nil, 0)
}

// NeighborAlltoallInit is [Comm.NeighborAlltoallInit] for slices.
func NeighborAlltoallInit[T any](c *Comm, send, recv []T) (Persistent, error) {
	return c.NeighborAlltoallInit(Slice(send), Slice(recv))
}

// NeighborAlltoallv is [Comm.NeighborAlltoall] for blocks of different lengths.
func (c *Comm) NeighborAlltoallv(send Buffer, sendCounts, sendDispls []int, recv Buffer, recvCounts, recvDispls []int) error {
	return c.run(callOf(coll.NeighborAlltoallv).with(&send, &recv).from(sendCounts, sendDispls).into(recvCounts, recvDispls))
}

// IneighborAlltoallv starts a [Comm.NeighborAlltoallv].
func (c *Comm) IneighborAlltoallv(send Buffer, sendCounts, sendDispls []int, recv Buffer, recvCounts, recvDispls []int) Request {
	return c.start(callOf(coll.NeighborAlltoallv).with(&send, &recv).from(sendCounts, sendDispls).into(recvCounts, recvDispls))
}

// NeighborAlltoallvInit prepares a persistent [Comm.NeighborAlltoallv].
func (c *Comm) NeighborAlltoallvInit(send Buffer, sendCounts, sendDispls []int, recv Buffer, recvCounts, recvDispls []int) (Persistent, error) {
	return c.prepare(callOf(coll.NeighborAlltoallv).with(&send, &recv).from(sendCounts, sendDispls).into(recvCounts, recvDispls))
}

// NeighborAlltoallv is [Comm.NeighborAlltoallv] for slices.
func NeighborAlltoallv[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int) error {
	return c.run(withSlices(callOf(coll.NeighborAlltoallv), send, recv).from(sendCounts, sendDispls).into(recvCounts, recvDispls))
}

// IneighborAlltoallv is [Comm.IneighborAlltoallv] for slices.
func IneighborAlltoallv[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int) Request {
	return c.start(withSlices(callOf(coll.NeighborAlltoallv), send, recv).from(sendCounts, sendDispls).into(recvCounts, recvDispls))
}

// NeighborAlltoallvInit is [Comm.NeighborAlltoallvInit] for slices.
func NeighborAlltoallvInit[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int) (Persistent, error) {
	return c.NeighborAlltoallvInit(Slice(send), sendCounts, sendDispls, Slice(recv), recvCounts, recvDispls)
}

// NeighborAlltoallw is [Comm.NeighborAlltoall] with a buffer of its own for each
// neighbor.
func (c *Comm) NeighborAlltoallw(send, recv []Buffer) error {
	room := takeList()
	defer giveList(room)
	return c.run(callOf(coll.NeighborAlltoallw).listing(room, send, recv))
}

// IneighborAlltoallw starts a [Comm.NeighborAlltoallw].
func (c *Comm) IneighborAlltoallw(send, recv []Buffer) Request {
	room := takeList()
	defer giveList(room)
	return c.start(callOf(coll.NeighborAlltoallw).listing(room, send, recv))
}

// NeighborAlltoallwInit prepares a persistent [Comm.NeighborAlltoallw].
func (c *Comm) NeighborAlltoallwInit(send, recv []Buffer) (Persistent, error) {
	room := takeList()
	defer giveList(room)
	return c.prepare(callOf(coll.NeighborAlltoallw).listing(room, send, recv))
}
