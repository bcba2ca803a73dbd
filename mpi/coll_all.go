package mpi

import "github.com/tandem-mpi/tandem/internal/coll"

// Barrier returns once every rank of c has called it. On an intercommunicator it
// waits for the remote group.
func (c *Comm) Barrier() error { return c.core().Barrier() }

// Ibarrier starts a [Comm.Barrier].
func (c *Comm) Ibarrier() Request {
	return c.start(callOf(coll.Barrier))
}

// BarrierInit prepares a persistent [Comm.Barrier].
func (c *Comm) BarrierInit() (Persistent, error) {
	return c.prepare(callOf(coll.Barrier))
}

// Allgather collects each rank's send in every rank's recv, in rank order. In
// place, a rank's own block is already in recv.
func (c *Comm) Allgather(send, recv Buffer) error {
	return c.run(callOf(coll.Allgather).with(&send, &recv))
}

// Iallgather starts an [Comm.Allgather].
func (c *Comm) Iallgather(send, recv Buffer) Request {
	return c.start(callOf(coll.Allgather).with(&send, &recv))
}

// AllgatherInit prepares a persistent [Comm.Allgather].
func (c *Comm) AllgatherInit(send, recv Buffer) (Persistent, error) {
	return c.prepare(callOf(coll.Allgather).with(&send, &recv))
}

// Allgather is [Comm.Allgather] for slices.
func Allgather[T any](c *Comm, send, recv []T) error {
	return runPlain(c, coll.Allgather, send, recv, nil, 0)
}

// Iallgather is [Comm.Iallgather] for slices.
func Iallgather[T any](c *Comm, send, recv []T) Request {
	return startPlain(c, coll.Allgather, send, recv, nil, 0)
}

// AllgatherInit is [Comm.AllgatherInit] for slices.
func AllgatherInit[T any](c *Comm, send, recv []T) (Persistent, error) {
	return c.AllgatherInit(Slice(send), Slice(recv))
}

// Allgatherv is [Comm.Allgather] for blocks of different lengths.
func (c *Comm) Allgatherv(send, recv Buffer, counts, displs []int) error {
	return c.run(callOf(coll.Allgatherv).with(&send, &recv).into(counts, displs))
}

// Iallgatherv starts an [Comm.Allgatherv].
func (c *Comm) Iallgatherv(send, recv Buffer, counts, displs []int) Request {
	return c.start(callOf(coll.Allgatherv).with(&send, &recv).into(counts, displs))
}

// AllgathervInit prepares a persistent [Comm.Allgatherv].
func (c *Comm) AllgathervInit(send, recv Buffer, counts, displs []int) (Persistent, error) {
	return c.prepare(callOf(coll.Allgatherv).with(&send, &recv).into(counts, displs))
}

// Allgatherv is [Comm.Allgatherv] for slices.
func Allgatherv[T any](c *Comm, send, recv []T, counts, displs []int) error {
	return c.run(withSlices(callOf(coll.Allgatherv), send, recv).into(counts, displs))
}

// Iallgatherv is [Comm.Iallgatherv] for slices.
func Iallgatherv[T any](c *Comm, send, recv []T, counts, displs []int) Request {
	return c.start(withSlices(callOf(coll.Allgatherv), send, recv).into(counts, displs))
}

// AllgathervInit is [Comm.AllgathervInit] for slices.
func AllgathervInit[T any](c *Comm, send, recv []T, counts, displs []int) (Persistent, error) {
	return c.AllgathervInit(Slice(send), Slice(recv), counts, displs)
}

// Alltoall sends block i of send to rank i, and receives block i of recv from
// it. In place, each block of recv is sent and then replaced.
func (c *Comm) Alltoall(send, recv Buffer) error {
	return c.run(callOf(coll.Alltoall).with(&send, &recv))
}

// Ialltoall starts an [Comm.Alltoall].
func (c *Comm) Ialltoall(send, recv Buffer) Request {
	return c.start(callOf(coll.Alltoall).with(&send, &recv))
}

// AlltoallInit prepares a persistent [Comm.Alltoall].
func (c *Comm) AlltoallInit(send, recv Buffer) (Persistent, error) {
	return c.prepare(callOf(coll.Alltoall).with(&send, &recv))
}

// Alltoall is [Comm.Alltoall] for slices.
func Alltoall[T any](c *Comm, send, recv []T) error {
	return runPlain(c, coll.Alltoall, send, recv, nil, 0)
}

// Ialltoall is [Comm.Ialltoall] for slices.
func Ialltoall[T any](c *Comm, send, recv []T) Request {
	return startPlain(c, coll.Alltoall, send, recv, nil, 0)
}

// AlltoallInit is [Comm.AlltoallInit] for slices.
func AlltoallInit[T any](c *Comm, send, recv []T) (Persistent, error) {
	return c.AlltoallInit(Slice(send), Slice(recv))
}

// Alltoallv is [Comm.Alltoall] for blocks of different lengths. An empty block
// costs no message. In place, sendCounts and sendDispls may be nil.
func (c *Comm) Alltoallv(send Buffer, sendCounts, sendDispls []int, recv Buffer, recvCounts, recvDispls []int) error {
	return c.run(callOf(coll.Alltoallv).with(&send, &recv).from(sendCounts, sendDispls).into(recvCounts, recvDispls))
}

// Ialltoallv starts an [Comm.Alltoallv].
func (c *Comm) Ialltoallv(send Buffer, sendCounts, sendDispls []int, recv Buffer, recvCounts, recvDispls []int) Request {
	return c.start(callOf(coll.Alltoallv).with(&send, &recv).from(sendCounts, sendDispls).into(recvCounts, recvDispls))
}

// AlltoallvInit prepares a persistent [Comm.Alltoallv].
func (c *Comm) AlltoallvInit(send Buffer, sendCounts, sendDispls []int, recv Buffer, recvCounts, recvDispls []int) (Persistent, error) {
	return c.prepare(callOf(coll.Alltoallv).with(&send, &recv).from(sendCounts, sendDispls).into(recvCounts, recvDispls))
}

// Alltoallv is [Comm.Alltoallv] for slices.
func Alltoallv[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int) error {
	return c.run(withSlices(callOf(coll.Alltoallv), send, recv).from(sendCounts, sendDispls).into(recvCounts, recvDispls))
}

// Ialltoallv is [Comm.Ialltoallv] for slices.
func Ialltoallv[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int) Request {
	return c.start(withSlices(callOf(coll.Alltoallv), send, recv).from(sendCounts, sendDispls).into(recvCounts, recvDispls))
}

// AlltoallvInit is [Comm.AlltoallvInit] for slices.
func AlltoallvInit[T any](c *Comm, send []T, sendCounts, sendDispls []int, recv []T, recvCounts, recvDispls []int) (Persistent, error) {
	return c.AlltoallvInit(Slice(send), sendCounts, sendDispls, Slice(recv), recvCounts, recvDispls)
}

// Alltoallw is [Comm.Alltoall] with a buffer of its own for each rank. With a
// nil send it works in place.
func (c *Comm) Alltoallw(send, recv []Buffer) error {
	room := takeList()
	defer giveList(room)
	return c.run(callOf(coll.Alltoallw).listing(room, send, recv))
}

// Ialltoallw starts an [Comm.Alltoallw].
func (c *Comm) Ialltoallw(send, recv []Buffer) Request {
	room := takeList()
	defer giveList(room)
	return c.start(callOf(coll.Alltoallw).listing(room, send, recv))
}

// AlltoallwInit prepares a persistent [Comm.Alltoallw].
func (c *Comm) AlltoallwInit(send, recv []Buffer) (Persistent, error) {
	room := takeList()
	defer giveList(room)
	return c.prepare(callOf(coll.Alltoallw).listing(room, send, recv))
}
