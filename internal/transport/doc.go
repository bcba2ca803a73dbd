// Package transport is the byte transfer layer (BTL): the interface between the
// point-to-point engine and the transports that move its bytes.
//
// A transport carries messages, each an opaque Header and any number of bytes,
// reliably and in order from one rank to another. It knows nothing of tags or
// communicators, and nothing above it knows which transport it is.
//
// # Lifecycle
//
// Every rank calls the constructors of the selected transports in the same
// order, so a constructor may use the job's Exchange. It must pass a barrier
// after its last step that can fail: that is where other ranks learn of a failure.
//
// The engine then calls Start, and gives each peer to the first transport that
// Reaches it. It asks for a peer's Endpoint on first use; a message may arrive
// before that. A rank never sends to itself through a transport.
//
// Close comes after a barrier of all ranks, whose last messages may have only
// just been accepted: Close sends what it still holds, and a peer that has
// closed in good order is no failure.
//
// # Progress
//
// The engine makes one call at a time, under its lock, except where a method
// says otherwise. No call blocks: where there is no room, or no connection yet,
// Send and Stream say so, and the engine tries again after a Poll. A transport
// calls its Receiver only from Poll, Read and Write, and the Receiver may call
// Send and Stream from there. The Receiver takes whatever arrives, so a rank
// that polls never blocks its senders.
//
// The first microseconds of a wait poll only shared memory, unless a network has
// stirred the Bell. A network.Pacer does that whenever there may be traffic.
//
// To sleep, the engine arms its Bell, calls Arm on each transport, polls once
// more, and sleeps if that found nothing. From Arm until Disarm, a transport
// rings the bell when a Poll would have work. With shared memory the sender
// rings it; with sockets, a thread that waits in epoll. Room for a refused send
// need not ring, because the engine then sleeps only briefly.
//
// While the program computes, the engine's progress goroutine polls in its place. Over a
// Shared transport it runs when a stalled peer sends a wake-up. With any other
// transport it looks in every few milliseconds, and arms the bell for itself
// when nobody else polls. Such a transport may therefore buffer bytes and leave
// them to a later Poll.
//
// # Growth
//
// Processes of other worlds are guests, and have indices past the job's ranks. Shared
// memory takes them in as a Host. A network transport never reaches them: it is
// opened anew for each meeting of two groups, behind a Link, and closed when they
// have parted. So a process may have several of one kind.
//
// # Options
//
// An Endpoint that can copy from and to the peer's memory is a Remote. One
// whose peer shares this node's memory is also a Neighbour. Collectives and
// windows take their direct paths only among neighbours.
package transport
