// Package core holds MPI's semantics, untyped: the job, communicators, groups
// and the checks of every argument. Package mpi and the C library are thin
// wrappers over it. A buffer here is a datatype.Buffer, and a request is a
// p2p.Request.
//
// Methods of Comm accept a nil receiver, and report it as an error.
package core
