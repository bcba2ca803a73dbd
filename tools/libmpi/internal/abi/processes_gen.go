// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[478] = function{"MPI_Close_port", owner{}, unsupported}
	functions[479] = function{"MPI_Comm_accept", owner{commKind, 3, false}, unsupported}
	functions[480] = function{"MPI_Comm_connect", owner{commKind, 3, false}, unsupported}
	functions[481] = function{"MPI_Comm_disconnect", owner{commKind, 0, true}, func(a *Args) error {
		mpiCommDisconnect(required[Handle](a[0]))
		return nil
	}}
	functions[482] = function{"MPI_Comm_get_parent", owner{}, func(a *Args) error {
		need(a[0], "parent")
		r0 := mpiCommGetParent()
		*at[Handle](Addr(a[0])) = comms.handleOf(r0)
		return nil
	}}
	functions[483] = function{"MPI_Comm_join", owner{}, unsupported}
	functions[484] = function{"MPI_Comm_spawn", owner{commKind, 5, false}, unsupported}
	functions[485] = function{"MPI_Comm_spawn_multiple", owner{commKind, 6, false}, unsupported}
	functions[486] = function{"MPI_Lookup_name", owner{}, unsupported}
	functions[487] = function{"MPI_Open_port", owner{}, unsupported}
	functions[488] = function{"MPI_Publish_name", owner{}, unsupported}
	functions[489] = function{"MPI_Unpublish_name", owner{}, unsupported}
}
