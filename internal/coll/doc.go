// Package coll runs collective operations.
//
// A [Call] describes one operation, and a [Channel] runs it: blocking, nonblocking
// or persistent.
//
// # Plans and schedules
//
// A plan is a call with its checks made, but without the addresses of its buffers.
// A channel keeps its latest plans, so a call that a loop repeats is only looked up.
// An algorithm only writes the plan's schedule: a list of sends, receives, waits,
// copies, reductions, and programs for the shared memory of package sm. An
// operation walks that list, and can stop wherever it would wait. A blocking call
// runs it to the end, and the engine's polls step a nonblocking one.
//
// The members on a node set up their shared memory once a channel has made a few
// calls. Where there are several nodes, common operations gather within each and run
// between their leaders.
//
// # Between nodes
//
// Long data moves in segments, so that the next one travels while a node shares the
// last. With N nodes and V bytes in the whole vector, a node sends:
//
//   - Bcast: V along a chain. Where the nodes far outnumber the segments they form a
//     binary tree, in which half of them send 2V and the rest nothing.
//   - Reduce: V.
//   - Allreduce: 2V(N-1)/N, or up to 3V if N is over 32 and no power of two.
//   - ReduceScatter and Allgather: V, less one node's part.
//   - Scan and Exscan: V along a chain, or V log N by doubling. Past 8 nodes only
//     integers form a chain, and only in enough segments to fill it.
//   - Gather, Scatter and Alltoall: its own blocks.
//
// # Agreement
//
// An algorithm is chosen only from what all members share: their placement, the
// settings, and a number of bytes. Every reduction groups its operands by one
// [sm.Tree], in rank order, so on one node its bits do not depend on the algorithm.
//
// Every message and record carries a [digest.Digest], which its receiver compares
// before it goes on. A member whose operation stalls audits the peers that it waits
// for, and Finalize settles what no call has noticed. A bad argument or a wrong size
// fails one call, on the members that need its data. Any other disagreement breaks
// the channel on all members, since their later calls may pair up wrongly.
//
// # Deaths
//
// A call that a member had finished before it died still completes. One that waits for
// a dead member breaks the channel, from that call on.
package coll
