// Package abi implements the functions of the C library over package core.
//
// # Adding a function
//
// MPI_Comm_set_name and its large-count form, if any, are served by a function
// named mpiCommSetName. The generator reads its signature. Its parameters take
// C's from the left, by their Go types:
//
//	int, bool, a named integer    a scalar
//	*Comm, *Datatype, *Win, ...   a live handle's object; *Info is nil for MPI_INFO_NULL
//	Handle                        a handle, unchecked
//	*Handle                       a pointer to one, not null
//	datatype.Buffer               three: an address, a count and a committed datatype
//	Region                        the same three, unchecked: they may be MPI_IN_PLACE or ignored
//	Ints                          a pointer to integers of either width
//	string                        a C string
//	*Status                       nil for MPI_STATUS_IGNORE
//	Addr                          any pointer
//	Large                         none: true in the large-count form
//
// Its results are stored through the pointers that remain: integers, bool, Handle,
// Addr, *Comm and the like (nil is the null handle), core.Group, p2p.Status,
// p2p.Request and *core.Persistent. A last result may be an error.
//
// A function named collBcast that returns a *call serves MPI_Bcast, MPI_Ibcast
// and MPI_Bcast_init.
//
// A function or macro named quick_Comm_set_name, in a header beside main.go, is tried
// first, in C: see quick.h there.
//
// # Errors
//
// An error goes to the handler of the call's communicator, window, file or session, or
// else of MPI_COMM_SELF. Conversions do not return theirs: they call fail, which unwinds
// to Enter. So nothing that can fail is called with a lock held.
package abi
