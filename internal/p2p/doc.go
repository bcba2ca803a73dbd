// Package p2p is the point-to-point engine: matching, protocols and flow control,
// over any transports. Package progress decides who drives it, and when.
//
// # Protocols
//
// An eager message carries its payload, and waits in the receiver's memory if
// no receive is posted. Any other is a rendezvous, which starts with an RTS (ready
// to send). Once a receive matches that, the receiver chooses how each range of
// the bytes moves: it reads them from the sender's memory and sends a FIN, or sends
// a CTS (clear to send) to have the sender write them or put them in messages. A
// refused read or write falls back to messages. Each side counts down the bytes
// that it still answers for, and completes at zero. The RTS of a short
// synchronous send carries the bytes, so that only a FIN follows.
//
// Waiting payloads have a budget. Past it the receiver throttles its senders,
// who then use a rendezvous for everything. The receiver never stops taking
// messages, so flow control cannot deadlock.
//
// # Peers that have entered Finalize
//
// A rank that has called Leave goes on serving, so a wait for it fails only if it
// opts in. There are two ways:
//
//   - Open the context, naming the process behind each source. Its receives, probes
//     and rendezvous sends then fail with ErrLeft when they are waited for in vain,
//     by a goroutine, a callback or a task. Retire the context when its owner is
//     freed. Keep what a rank answers from within Finalize, such as the requests to
//     a window's server, in another context.
//   - In a Condition or a Task, ask Left for the rank that is awaited. If it has,
//     look once more for what it may have stored before leaving, and then end with
//     ErrLeft.
//
// # Deaths and revocations
//
// Bury delivers what a dead process had sent, and then fails the sends to it, the
// transfers with it, and the receives that name it in an open context. Bar fails a
// whole context, and Break the whole engine.
//
// Every method is safe from any goroutine. Arguments are the caller's to check.
package p2p
