// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[506] = function{"MPI_Close_port", owner{}, unsupported}
	functions[507] = function{"MPI_Comm_accept", owner{commKind, 3, false}, unsupported}
	functions[508] = function{"MPI_Comm_connect", owner{commKind, 3, false}, unsupported}
	functions[509] = function{"MPI_Comm_disconnect", owner{commKind, 0, true}, func(a *Args) error {
		mpiCommDisconnect(required[Handle](a[0]))
		return nil
	}}
	functions[510] = function{"MPI_Comm_get_parent", owner{}, func(a *Args) error {
		need(a[0], "parent")
		r0 := mpiCommGetParent()
		*at[Handle](Addr(a[0])) = comms.handleOf(r0)
		return nil
	}}
	functions[511] = function{"MPI_Comm_join", owner{}, unsupported}
	functions[512] = function{"MPI_Comm_spawn", owner{commKind, 5, false}, unsupported}
	functions[513] = function{"MPI_Comm_spawn_multiple", owner{commKind, 6, false}, unsupported}
	functions[514] = function{"MPI_Lookup_name", owner{}, unsupported}
	functions[515] = function{"MPI_Open_port", owner{}, unsupported}
	functions[516] = function{"MPI_Publish_name", owner{}, unsupported}
	functions[517] = function{"MPI_Unpublish_name", owner{}, unsupported}
}
