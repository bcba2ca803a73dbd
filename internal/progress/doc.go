// Package progress decides who polls a rank's transports, and holds the one policy
// for spinning, yielding and sleeping. It knows nothing of messages: those are the
// business of its Protocol, the point-to-point engine, which embeds the Loop.
//
// # Waiting
//
// One mutex guards the loop, its protocol and the transports. A goroutine that
// waits polls briefly by itself: at first only the transports, if the loop is Quiet.
// After that one waiter, the driver, polls, yields and sleeps for all, and the others
// park. Where ranks outnumber CPUs nobody spins.
//
// Code that waits for a word in shared memory has a Condition. Spin spins on that
// alone, without the lock. WaitUntil spins on it and the transports by turns, and
// then waits like any other.
//
// # Tasks
//
// A Task is a state machine, such as a nonblocking collective, that every poll
// steps until it is done. The engine's Start makes a request of one.
//
// # The progress goroutine
//
// It polls while the program computes: when a stalled peer wakes it up, and on a
// timer while there is pending work, which is work that nobody else would ask for.
//
// Spin, WaitUntil, Poll, Ring and Oversubscribed are for everybody, from any
// goroutine. The other methods are the protocol's, and need the lock.
package progress
