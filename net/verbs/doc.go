// Package verbs is an RDMA device in software. It has the semantics of ibverbs'
// reliable connections, and runs over TCP, so it needs no adapter, kernel
// module or privilege.
//
// Open a [Device], and make a [ProtectionDomain] and a [CompletionQueue] on it.
// In the domain, register memory as a [MemoryRegion] and create a [QueuePair].
// Tell the peer the device's [Address] and the pair's number, by any means or
// with [Device.Introduce], and take the pair through its states. Then post
// work, and poll for its completions.
//
// # Promises
//
// The requests of one queue pair execute and complete in order, so a send that
// follows a write finds the written bytes in place. The bytes of one request
// land in no promised order. The target's program takes no part in a read, a
// write or an atomic. Atomics are the target CPU's own, and so are atomic
// against [sync/atomic] there.
//
// A request that fails completes with its [Status] and moves the pair to
// [StateError], which flushes all its other work. Every key, address and length
// from a peer is checked, and once [MemoryRegion.Close] has returned, the device
// does not touch that memory through the region again.
//
// Only devices with the same secret can connect. Between hosts their traffic is
// encrypted and authenticated, unless [Config.Encrypt] says otherwise. Bytes that
// were changed on the way never reach registered memory, and fail the pair.
//
// Every method is safe from any goroutine.
//
// # Progress
//
// Posting writes to the socket at once, and polling a completion queue serves
// all of the device's sockets, so a program that polls pays for no hand-off
// between goroutines. A thread of the device takes over within about two
// milliseconds of the last poll, or at once when the program waits.
//
// # Differences from ibverbs
//
// TCP does the retransmitting, so there are no sequence numbers, path MTU or
// read depths, and one timeout stands for the product of timeout and retry
// count. Local buffers are slices instead of addresses. A region keeps its
// memory alive, unless [ProtectionDomain.RegisterWeak] made it. There are no
// asynchronous events: see [QueuePair.Err].
package verbs
