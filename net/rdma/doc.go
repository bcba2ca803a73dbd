// Package rdma is the transport that joins ranks with one reliable queue pair
// for each pair of them. It reaches the network through package verbs alone, so
// hardware could take that package's place. Programs do not use it directly:
// it registers itself, package mpi imports it, and the setting btl selects it.
//
// Messages are cut into fragments, each of which is sent into a receive that
// the peer posted beforehand. A sender has one credit for each such receive, and
// credits return with the peer's own fragments, or alone once half are owed. So
// a receiver is never not ready.
//
// Large messages and windows use RDMA read and write on the program's own
// memory, whose registrations are cached. What is too small to be worth
// registering, or does not fit the limit on registered memory, is copied
// through the fragments' buffers, so the limit never blocks a transfer.
//
// An empty RDMA write now and then finds a peer that has gone silent. The
// peer's device answers it, so a rank that computes is not silent.
package rdma
