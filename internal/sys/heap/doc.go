// Package heap allocates memory that the other processes of a node can map.
//
// A [Heap] consists of pieces: memfds, each reserved in full and known by an id
// that is never reused. Blocks are cut from pieces, and all bookkeeping stays in
// private memory, out of reach of peers and of buffer overruns. The owner names
// a buffer to a peer by piece and offset ([Heap.Locate]). The peer maps the
// piece the first time that it sees the id ([Peer.Map]); a goroutine of the
// owner hands over the descriptor, so the owner need not call anything.
//
// Allocating and freeing take constant time, and make a system call only when a
// piece is added or given back. Empty pieces beyond a total of 64 MiB go back at
// once, and any free memory beyond 4 MiB after a second without use. Its pages are
// punched out, which frees them although peers still map them. Peers drop the
// mappings of dead pieces as they make new ones.
package heap
