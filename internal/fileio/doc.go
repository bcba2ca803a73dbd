// Package fileio is MPI's parallel I/O on POSIX files, with all of its checks.
//
// # Accesses
//
// A view turns the file into a sequence of visible bytes, and an access is a
// range of that sequence together with a buffer. Nothing is cached: a write has
// reached the operating system when it returns. No write ever stores a byte that
// its caller did not give, so none needs a lock to spare another rank's bytes.
//
// # Collective calls
//
// Each begins and ends with an agreement, in which all ranks learn of any failure
// and compare their calls, so they fail together.
//
// Interleaved accesses move in two phases: the file is cut into windows, which the
// aggregators take in turn, and in each round every aggregator trades one window
// with the ranks and moves it in few system calls.
// Ranks of an aggregator's node copy straight into and out of its window.
//
// # The server
//
// Rank 0 keeps the shared pointer and the locks of atomic mode, and answers from
// an engine callback. That needs no file locks, and works while it computes.
//
// # Failed writes
//
// The error of a nonblocking write that the program does not take from its request
// comes from Sync, Close or Finalize instead.
//
// # Order
//
// A file has two queues, one for collective calls and one for nonblocking
// independent ones. Each runs its tasks in the order of the calls, on a goroutine
// unless a blocking call finds it idle. Every method is safe from any goroutine.
package fileio
