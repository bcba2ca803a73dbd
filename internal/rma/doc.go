// Package rma is the engine of one-sided communication: windows, their
// operations and their epochs. A window is addressed by a displacement, which
// the target's own unit scales to bytes, and every argument is checked here.
//
// # Paths
//
// An operation takes the first path that reaches its bytes.
//
//  1. The window's segment. The ranks of a node share one, which holds their
//     control blocks and, in an allocated window, their parts. Operations there
//     are loads, stores and hardware atomics (fast.go).
//  2. A region: any other memory that the target has registered. The origin asks
//     for it once, and learns whether it can map it, copy through the kernel, or
//     have a device move the bytes. Detach makes the askers forget. A neighbour
//     that is in MPI does the work on its private memory itself, by its mailbox.
//  3. Messages. A link gathers operations in batches. Each rank's server keeps a
//     receive posted and does one request at a time in the engine's callbacks, so
//     also while the program computes. One origin's requests keep their order, and
//     so do their replies.
//
// # Synchronization
//
// A rank is near if the shared-memory transport reaches it, and otherwise far.
// Among near ranks, locks (ticket.go), Post and Complete (pscw.go) and fences
// (fence.go) are words in the control blocks. For a far rank they are records of a
// request, and the target's server works the same words in its place (proxy.go).
//
// # Atomicity
//
// An accumulate runs in a process that maps the memory: the origin if it can, or
// else the target. A single element of 1, 2, 4 or 8 bytes, on a multiple of its
// size, is changed by a hardware atomic, and anything else by a vector kernel. The
// target's gate keeps the two apart.
//
// # Lifetime
//
// A goroutine may race with Free or Finalize. The segment's addresses therefore
// stay valid until the Window is collected, which lets the fast paths check
// without counting. Regions belong to others, and are touched only under Window.guard.
//
// Every method is safe from any goroutine, and reports a nil receiver as an error.
package rma
