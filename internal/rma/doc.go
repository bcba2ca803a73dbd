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
//     are loads, stores and hardware atomics.
//  2. A region: any other memory that the target has exposed. The origin asks
//     for it once, and learns whether it can map it, copy through the kernel, or
//     have a device move the bytes. Detach makes the askers forget.
//  3. Messages. Each rank's server keeps a receive posted and handles one request
//     at a time in the engine's callbacks, so also while the program computes.
//     One origin's requests keep their order, and so do their replies.
//
// # Atomicity
//
// An accumulate runs in a process that maps the memory: the origin if it can, or
// else the target. Either way the element alone decides how. One of 1, 2, 4 or 8
// bytes without gaps, on a multiple of its size, is changed by hardware atomics.
// Any other is changed under the mutex in the target's control block. So are all
// elements while the origin holds an exclusive lock, since nobody else is there.
//
// # Lifetime
//
// A goroutine may race with Free or Finalize. The segment's addresses therefore
// stay valid until the Window is collected, which lets the fast paths check
// without counting. What belongs to others, such as regions and bells, is touched
// only under Window.guard.
//
// Every method is safe from any goroutine, and reports a nil receiver as an error.
package rma
