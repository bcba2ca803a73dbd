// Package pmix is a client of the launchers that speak PMIx: Slurm's plug-in of that
// name, PRRTE, and Open MPI's mpirun.
//
// Their wire protocol is private, so the site's own libpmix speaks it, in a helper
// process from package proxy. The client keeps to calls, records and numbers that
// have been the same since PMIx 3.
//
// A rank's values stay with the servers until another rank asks for them, so a Get must
// know whom to ask: a key ends in the number of the rank that puts it, and one that ends
// in no number is rank 0's.
package pmix
