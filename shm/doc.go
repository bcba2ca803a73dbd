// Package shm shares memory between the processes of one user on Linux.
//
// One process calls [Create] and sends the segment's [Segment.Handle] to the
// others, which call [Attach]. Once all have, the creator calls
// [Segment.Unlink]. From then on the memory lives exactly as long as some
// process maps it, however the processes end.
//
// The package promises:
//
//   - No SIGBUS and no OOM kill. Pages are reserved before use, after a look at
//     what the machine and the cgroup have free. A shortage is [ErrNoSpace].
//   - A directory that is missing, unwritable or too small is no obstacle. A
//     memfd takes the file's place, and peers get it over a Unix socket.
//   - Nothing collides and nothing is exposed: names are random, files have
//     mode 0600, and the socket checks its peer's uid.
//   - A crash leaves nothing that [Sweep] cannot tell from a live segment. The
//     creator locks the file before its name appears.
//   - No descriptor lands on 0, 1 or 2, where the program's output would go into
//     a segment. A standard descriptor that is closed gets /dev/null first.
//
// The race detector sees neither the accesses in a segment nor the order that
// atomics there establish. Never store a Go pointer in a segment.
package shm
