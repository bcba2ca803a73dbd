// Package worlds connects this process to those of other worlds, its guests, and
// parts from them again.
//
// # Meeting
//
// Two groups meet through a Line between their leaders, in rounds. In each, every
// member of both gets what every other has to say, or else all get the same error.
//
//  1. They introduce themselves, and compare versions and settings.
//  2. They find out which pairs are tied already. If a pair is just parting, or
//     meeting elsewhere, all try again a moment later.
//  3. New pairs on a node give each other seats in shared memory. If any other pair is
//     new, all open a network transport with a new secret, as if they were a job.
//  4. They say that they are ready. So no message comes from a stranger.
//
// Every communicator that spans worlds descends from a meeting of all its members, or
// from a communicator that has them all. So each two of its members are tied.
//
// # Parting
//
// A tie is held by each communicator with that guest, until it is freed and its
// operations have ended. A process says goodbye once nothing holds the tie and a
// Disconnect has included it, or else in Finalize. It goes on serving the guest until
// that has said goodbye too. Then the tie is gone, with all that it took.
//
// A goodbye carries the number of the pair's meetings, so another meeting voids one
// that is still on its way.
package worlds
