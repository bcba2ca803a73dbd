// Package sm runs collective operations among the ranks of one node, through
// shared memory.
//
// # Lanes
//
// Each member of a [Group] has a lane that it alone writes: a ring of slots, a
// ring of payload bytes, and a word that says how far it has read. It posts
// records there, and any number of members read them. A record is named by its
// stamp: the number of the call, and a step within that call. The stamp alone
// chooses the slot, so a reader needs no cursor in a writer's lane, and a call
// that fails halfway leaves nothing for later calls to skip.
//
// A writer waits only for room. So a member that only gives leaves at once, and
// back-to-back calls overlap. proof/lanes.pml checks the protocol.
//
// # Programs
//
// An algorithm only writes a [Program]: a list of moves that wait for records,
// copy, reduce and post. It depends on no address, and serves any number of
// calls. Long data repeats the list for each piece. [Group.Step] runs a program
// until it would wait, so the caller chooses how to wait and when to go on.
//
// # Hierarchy
//
// Members form domains: those that share an L3 cache, a NUMA node, a package.
// Short data passes through one leader in each domain. Long reductions give
// every member a share of the work at every level. Either way a byte crosses a
// boundary once in each direction.
package sm
