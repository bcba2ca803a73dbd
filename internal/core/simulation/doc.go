// Package simulation holds the tests that run a job of up to 1,000 nodes in one process,
// and count what each rank sends and keeps.
//
// A rank is a goroutine that runs the real Init, communicators, collectives, engine and
// Finalize, against the launcher's real servers and directory, or the real coordinator.
// Only the transport and the connections to those are made up. Ranks of one node use
// messages, as on a communicator without a segment.
//
// Time stands still, so no timer fires. A message between nodes arrives once all ranks
// are waiting, which ends a round.
package simulation
