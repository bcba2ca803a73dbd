// Package pmi speaks PMI-1, the protocol through which the ranks of a job
// learn who they are and exchange their addresses.
//
// The Client works with Tandem's launcher, Hydra, Slurm's pmi2 plugin and
// Flux, so it keeps to what the strictest of them accepts: one request at a
// time, in one write of under 1024 bytes, with values in hexadecimal. The
// Server serves one node's ranks, whether they use this Client or MPICH's.
//
// Without a launcher, [Join] has rank 0 run the Server for the others.
//
// Tandem's server adds "tandem=1" to its reply to init. A client that sees it
// may use these extensions:
//
//	cmd=get_secret           answered by cmd=secret value=HEX
//	cmd=inspectable          not answered; the server may now send cmd=inspect
//	cmd=inspect              from the server, at any time
//	cmd=inspection value=HEX the client's answer to it
//	cmd=join size=N          before init, to rank 0; answered by cmd=joined
//	cmd=ended exitcode=C value=HEX   from rank 0: exit, for this reason
package pmi
