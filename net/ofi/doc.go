// Package ofi is the transport over libfabric, which drives InfiniBand, RoCE, EFA,
// Slingshot and Omni-Path. It has been tested only on libfabric's software providers.
//
// A program imports the package, and runs with the setting btl=sm,ofi:
//
//	import _ "github.com/tandem-mpi/tandem/net/ofi"
//
// That needs no cgo, but it makes the program a dynamic one. libfabric itself is loaded
// only by a job that opens this transport. Its traffic is not encrypted.
//
// # Protocol
//
// A rank has one reliable, unconnected endpoint, and receives from all peers into the
// same buffers. Two ranks first greet each other, so that neither sends to a rank that
// could leave without a goodbye.
//
// Messages are cut into numbered fragments, which the receiver puts back in order. Each
// says how many of the peer's its sender has taken, and at most a window of them are
// on their way. So a provider buffers only so much for a rank that does not poll.
//
// Large messages and windows use the provider's RDMA on the program's own memory, whose
// registrations are cached. What is too small to be worth registering, or cannot be
// registered, is copied through the fragments' buffers.
//
// libfabric does not say when a peer has died, so ranks send each other heartbeats. While
// the engine does not poll, a goroutine keeps the provider going, and sleeps in between.
package ofi
