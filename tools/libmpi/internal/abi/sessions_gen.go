// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[552] = function{"MPI_Group_from_session_pset", owner{}, unsupported}
	functions[553] = function{"MPI_Session_attach_buffer", owner{}, unsupported}
	functions[554] = function{"MPI_Session_attach_buffer_c", owner{}, unsupported}
	functions[555] = function{"MPI_Session_call_errhandler", owner{}, unsupported}
	functions[556] = function{"MPI_Session_create_errhandler", owner{}, unsupported}
	functions[557] = function{"MPI_Session_detach_buffer", owner{}, unsupported}
	functions[558] = function{"MPI_Session_detach_buffer_c", owner{}, unsupported}
	functions[559] = function{"MPI_Session_finalize", owner{}, unsupported}
	functions[560] = function{"MPI_Session_flush_buffer", owner{}, unsupported}
	functions[561] = function{"MPI_Session_get_errhandler", owner{}, unsupported}
	functions[562] = function{"MPI_Session_get_info", owner{}, unsupported}
	functions[563] = function{"MPI_Session_get_nth_pset", owner{}, unsupported}
	functions[564] = function{"MPI_Session_get_num_psets", owner{}, unsupported}
	functions[565] = function{"MPI_Session_get_pset_info", owner{}, unsupported}
	functions[566] = function{"MPI_Session_iflush_buffer", owner{}, unsupported}
	functions[567] = function{"MPI_Session_init", owner{errhandlerKind, 1, false}, unsupported}
	functions[568] = function{"MPI_Session_set_errhandler", owner{errhandlerKind, 1, false}, unsupported}
}
