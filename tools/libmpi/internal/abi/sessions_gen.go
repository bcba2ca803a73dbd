// Code generated from tools/libmpi/table. DO NOT EDIT.

package abi

func init() {
	functions[524] = function{"MPI_Group_from_session_pset", owner{}, unsupported}
	functions[525] = function{"MPI_Session_attach_buffer", owner{}, unsupported}
	functions[526] = function{"MPI_Session_attach_buffer_c", owner{}, unsupported}
	functions[527] = function{"MPI_Session_call_errhandler", owner{}, unsupported}
	functions[528] = function{"MPI_Session_create_errhandler", owner{}, unsupported}
	functions[529] = function{"MPI_Session_detach_buffer", owner{}, unsupported}
	functions[530] = function{"MPI_Session_detach_buffer_c", owner{}, unsupported}
	functions[531] = function{"MPI_Session_finalize", owner{}, unsupported}
	functions[532] = function{"MPI_Session_flush_buffer", owner{}, unsupported}
	functions[533] = function{"MPI_Session_get_errhandler", owner{}, unsupported}
	functions[534] = function{"MPI_Session_get_info", owner{}, unsupported}
	functions[535] = function{"MPI_Session_get_nth_pset", owner{}, unsupported}
	functions[536] = function{"MPI_Session_get_num_psets", owner{}, unsupported}
	functions[537] = function{"MPI_Session_get_pset_info", owner{}, unsupported}
	functions[538] = function{"MPI_Session_iflush_buffer", owner{}, unsupported}
	functions[539] = function{"MPI_Session_init", owner{errhandlerKind, 1, false}, unsupported}
	functions[540] = function{"MPI_Session_set_errhandler", owner{errhandlerKind, 1, false}, unsupported}
}
