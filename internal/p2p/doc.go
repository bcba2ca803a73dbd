// Package p2p is the point-to-point engine: matching, protocols, flow control
// and progress, over any transports.
//
// # Protocols
//
// An eager message carries its payload, and waits in the receiver's memory if
// no receive is posted. Any other message is only announced. Once a receive
// matches it, the receiver chooses how each range of its bytes moves: it reads
// them from the sender's memory, has the sender write them, or asks for them in
// messages. A refused read or write falls back to messages. Each side counts
// down the bytes that it still answers for, and completes at zero.
//
// Waiting payloads have a budget. Past it the receiver throttles its senders,
// who then announce everything. The receiver never stops taking messages, so
// flow control cannot deadlock.
//
// # Progress
//
// One mutex guards the engine and its transports. A goroutine that waits polls
// briefly by itself. After that one waiter, the driver, polls, yields and
// sleeps for all, and the others park. The assistant polls while the program
// computes: when a stalled peer nudges it, and on a timer while the engine has
// debts, which are work that nobody else would ask for.
//
// Every method is safe from any goroutine. Arguments are the caller's to check.
package p2p
